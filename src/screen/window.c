/* Pumps input, and copies finished frames to the window's surface. */
#include "screen/window.h"

#include "screen/lifeline.h"

#include <SDL.h>

/* The main thread waits for frames and polls for input. If it waited in SDL, a frame would have to
 * wake it by a message on a second X connection, which can reach the server after the window has
 * gone: a fatal error. */
static const double input_period = 0.02; /* seconds */

static bool refuse(throng_error *error, const char *cause)
{
    throng_error_set(error, THRONG_SYSTEM_FAILURE,
                     "throng: cannot open a window: %s\n"
                     "  check DISPLAY, or use --view none, with --snapshot FILE.png for a picture",
                     cause);
    SDL_Quit();
    return false;
}

bool window_open(window *view, const char *title, throng_error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return refuse(error, SDL_GetError());
    /* SDL falls back on this driver, and would show the run to nobody. */
    if (strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0)
        return refuse(error, "no display answers");
    /* Without a GPU, a texture is ten times slower. Only X11 can do without one. */
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");

    SDL_Rect room;
    if (SDL_GetDisplayUsableBounds(0, &room) != 0)
        return refuse(error, SDL_GetError());
    *view = (window){
        .width = SDL_clamp(room.w, LEAST_WINDOW_WIDTH, SCENE_WIDTH),
        .height = SDL_clamp(room.h - 28, LEAST_WINDOW_HEIGHT, SCENE_HEIGHT + TOOLBAR_HEIGHT),
        .hovered = COMMAND_NONE,
    };
    char caption[512];
    snprintf(caption, sizeof caption, "%s - throng", title);
    view->handle = SDL_CreateWindow(caption, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                    view->width, view->height, SDL_WINDOW_RESIZABLE);
    if (!view->handle || !SDL_GetWindowSurface(view->handle))
        return refuse(error, SDL_GetError());
    SDL_SetWindowMinimumSize(view->handle, LEAST_WINDOW_WIDTH, LEAST_WINDOW_HEIGHT);
    /* An input method would swallow the keys. */
    SDL_StopTextInput();
    lifeline_attach();
    return true;
}

static void hide(void *handle)
{
    SDL_HideWindow(handle);
}

void window_hide(window *view)
{
    lifeline_call(hide, view->handle);
}

static void destroy(void *handle)
{
    SDL_DestroyWindow(handle);
    SDL_Quit();
}

void window_close(window *view)
{
    lifeline_call(destroy, view->handle);
    lifeline_detach();
}

static command command_of_key(const SDL_KeyboardEvent *key)
{
    command order = command_for_key(key->keysym.sym);
    if (key->keysym.sym == SDLK_KP_PLUS)
        order = COMMAND_FASTER;
    if (key->keysym.sym == SDLK_KP_MINUS)
        order = COMMAND_SLOWER;
    if (key->keysym.sym == SDLK_c && key->keysym.mod & KMOD_CTRL)
        order = COMMAND_QUIT;
    return key->repeat && order == COMMAND_PAUSE ? COMMAND_NONE : order;
}

static command command_at(const window *view, int x, int y)
{
    const window_layout layout = window_layout_for(view->width, view->height);
    return toolbar_command_at(&layout, x, y);
}

static void hover(window *view, mailbox *inbox, command order)
{
    if (order != view->hovered)
        mailbox_post_hover(inbox, order);
    view->hovered = order;
}

static void note_change(window *view, mailbox *inbox, const SDL_WindowEvent *change)
{
    if (change->event == SDL_WINDOWEVENT_SIZE_CHANGED) {
        view->width = SDL_max(1, change->data1);
        view->height = SDL_max(1, change->data2);
        mailbox_post_size(inbox, view->width, view->height);
    }
    if (change->event == SDL_WINDOWEVENT_LEAVE)
        hover(view, inbox, COMMAND_NONE);
    /* SDL reports a destroyed window as hidden. Only presenting to it tells the two apart. */
    view->exposed |= change->event == SDL_WINDOWEVENT_SIZE_CHANGED ||
                     change->event == SDL_WINDOWEVENT_EXPOSED ||
                     change->event == SDL_WINDOWEVENT_HIDDEN;
}

static command interpret(window *view, mailbox *inbox, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        return COMMAND_QUIT;
    case SDL_KEYDOWN:
        return command_of_key(&event->key);
    case SDL_MOUSEBUTTONDOWN:
        if (event->button.button == SDL_BUTTON_LEFT)
            return command_at(view, event->button.x, event->button.y);
        break;
    case SDL_MOUSEMOTION:
        hover(view, inbox, command_at(view, event->motion.x, event->motion.y));
        break;
    case SDL_WINDOWEVENT:
        note_change(view, inbox, &event->window);
        break;
    default:
        break;
    }
    return COMMAND_NONE;
}

/* During a resize the frame's size may not be the window's, so only what both have is copied. */
static bool copy_to_window(const window *view, cairo_surface_t *image, cairo_rectangle_int_t area)
{
    const SDL_Rect wanted = {area.x, area.y, area.width, area.height};
    SDL_Surface *target = SDL_GetWindowSurface(view->handle);
    SDL_Rect part;
    if (!target || !SDL_IntersectRect(&wanted, &(SDL_Rect){0, 0, target->w, target->h}, &part))
        return false;
    const ptrdiff_t stride = cairo_image_surface_get_stride(image);
    const uint8_t *from = cairo_image_surface_get_data(image) + part.y * stride + part.x * 4L;
    uint8_t *to = (uint8_t *)target->pixels + (ptrdiff_t)part.y * target->pitch +
                  (ptrdiff_t)part.x * target->format->BytesPerPixel;
    return SDL_ConvertPixels(part.w, part.h, SDL_PIXELFORMAT_RGB888, from, (int)stride,
                             target->format->format, to, target->pitch) == 0 &&
           SDL_UpdateWindowSurfaceRects(view->handle, &part, 1) == 0;
}

static void present(window *view, screen_link *link)
{
    const bool fresh = triple_buffer_acquire(&link->handover);
    const frame *shown = &link->frames[link->handover.front];
    if (!shown->image || !(fresh || view->exposed))
        return;
    const cairo_rectangle_int_t whole = {0, 0, cairo_image_surface_get_width(shown->image),
                                         cairo_image_surface_get_height(shown->image)};
    if (view->exposed || shown->version != view->presented.version)
        view->exposed = !copy_to_window(view, shown->image, whole);
    else
        view->exposed = !copy_to_window(view, shown->image, shown->clock) ||
                        !copy_to_window(view, shown->image, shown->heartbeat);
    if (view->exposed || !fresh)
        return;

    meter_record(&view->meter, seconds_now(), shown->rests != view->presented.rests,
                 shown->updates != view->presented.updates);
    mailbox_leave_meter(&link->inbox, view->meter.reading);
    view->presented = *shown;
    view->presented.image = NULL;
}

typedef struct {
    window *view;
    screen_link *link;
    bool quit;
} service;

static void serve(void *argument)
{
    service *turn = argument;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const command order = interpret(turn->view, &turn->link->inbox, &event);
        turn->quit = order == COMMAND_QUIT;
        if (turn->quit)
            return;
        if (order != COMMAND_NONE)
            mailbox_post_command(&turn->link->inbox, order);
    }
    present(turn->view, turn->link);
}

bool window_serve(window *view, screen_link *link)
{
    screen_link_await(link, seconds_now() + input_period);
    service turn = {view, link, .quit = false};
    return lifeline_call(serve, &turn) && !turn.quit;
}
