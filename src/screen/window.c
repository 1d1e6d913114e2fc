/* Pumps input, and copies finished frames to the window's surface. */
#include "screen/window.h"

#include "draw/scene.h"
#include "screen/display_loss.h"
#include "screen/doorbell.h"
#include "screen/input_reader.h"
#include "screen/layout.h"
#include "screen/screen_control.h"

#include <SDL.h>
#include <math.h>

/* The main thread sleeps on the X connection and the doorbell. If it waited in SDL, a frame would
 * have to wake it by a message on a second X connection, which can reach the server after the
 * window has gone: a fatal error. An input method answers by another route, so it also polls for a
 * moment after each input; and always, where there is no such connection. */
enum { POLL_MILLISECONDS = 10 };
static const double polling_time = 0.5; /* seconds */

typedef struct {
    SDL_Window *handle;
    int connection;    /* or -1 */
    int width, height; /* in pixels */
    input_reader reader;
    double polls_until;
    bool exposed;             /* so all of it must be presented */
    const atomic_bool *urged; /* the content's, and what it was last seen to be */
    bool was_urged;
    frame presented; /* without its image */
    frame_meter meter;
    screen_link link;
} window;

static bool refuse(throng_error *error, const char *cause)
{
    throng_error_set(error, THRONG_SYSTEM_FAILURE,
                     "throng: cannot open a window: %s\n"
                     "  check DISPLAY, or use --view none, with --snapshot FILE.png for a picture",
                     cause);
    SDL_Quit();
    return false;
}

/* On Wayland the window has more pixels than points, in which the pointer is given. */
static bool measure(window *view)
{
    const SDL_Surface *surface = SDL_GetWindowSurface(view->handle);
    if (!surface)
        return false;
    int points = 0;
    SDL_GetWindowSize(view->handle, &points, NULL);
    view->width = SDL_max(1, surface->w);
    view->height = SDL_max(1, surface->h);
    view->reader.pixels_in_point = (double)view->width / SDL_max(1, points);
    return true;
}

static bool open_window(window *view, const char *title, double roominess, throng_error *error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    if (!doorbell_fit())
        return refuse(error, "too many files are open");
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
    /* Where the system counts in pixels, as X11 does, a dense screen needs more of them. */
    const double density =
        roominess * fmax(1, floor(4 * fmin(room.w / 1920.0, room.h / 1000.0)) / 4);
    const int width = SDL_clamp(room.w, LEAST_WINDOW_WIDTH, (int)(density * SCENE_WIDTH));
    const int height = SDL_clamp(room.h - 28, LEAST_WINDOW_HEIGHT,
                                 (int)(density * (SCENE_HEIGHT + TOOLBAR_HEIGHT)));
    view->handle = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                    height, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!view->handle || !measure(view))
        return refuse(error, SDL_GetError());
    SDL_SetWindowMinimumSize(view->handle, LEAST_WINDOW_WIDTH, LEAST_WINDOW_HEIGHT);
    SDL_StartTextInput();
    view->connection = display_loss_watch(view->handle);
    return true;
}

static void hide(void *handle)
{
    SDL_HideWindow(handle);
}

static void destroy(void *handle)
{
    SDL_DestroyWindow(handle);
    SDL_Quit();
}

static void note_change(window *view, mailbox *inbox, const SDL_WindowEvent *change)
{
    if (change->event == SDL_WINDOWEVENT_SIZE_CHANGED && measure(view))
        mailbox_post_size(inbox, view->width, view->height);
    /* SDL reports a destroyed window as hidden. Only presenting to it tells the two apart. */
    view->exposed |= change->event == SDL_WINDOWEVENT_SIZE_CHANGED ||
                     change->event == SDL_WINDOWEVENT_EXPOSED ||
                     change->event == SDL_WINDOWEVENT_HIDDEN;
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

static void point_input_method(const window *view, cairo_rectangle_int_t caret)
{
    const double points = 1 / view->reader.pixels_in_point;
    SDL_SetTextInputRect(&(SDL_Rect){(int)(caret.x * points), (int)(caret.y * points), 1,
                                     (int)(caret.height * points)});
}

static void pass_on_words(window *view, const frame *shown)
{
    if (shown->copies != view->presented.copies)
        SDL_SetClipboardText(shown->clipboard);
    if (shown->pastes != view->presented.pastes && mailbox_has_room(&view->link.inbox)) {
        const input pasted = input_read_clipboard();
        mailbox_post_input(&view->link.inbox, &pasted);
    }
    if (memcmp(&shown->caret, &view->presented.caret, sizeof shown->caret) != 0)
        point_input_method(view, shown->caret);
    if (strcmp(shown->caption, view->presented.caption) != 0)
        SDL_SetWindowTitle(view->handle, shown->caption);
}

static void present(window *view)
{
    screen_link *link = &view->link;
    const bool fresh = triple_buffer_acquire(&link->handover);
    const frame *shown = &link->frames[link->handover.front];
    if (!shown->image || !(fresh || view->exposed))
        return;
    cairo_rectangle_int_t areas[ZONES];
    const int count = zones_to_copy(view->exposed ? &(zone_map){0} : &view->presented.zones,
                                    &shown->zones, areas);
    view->exposed = false;
    for (int i = 0; i < count; i++)
        view->exposed |= !copy_to_window(view, shown->image, areas[i]);
    if (!fresh)
        return;

    pass_on_words(view, shown);
    meter_record(&view->meter, seconds_now(), shown->rests != view->presented.rests,
                 shown->updates != view->presented.updates);
    mailbox_leave_meter(&link->inbox, view->meter.reading);
    view->presented = *shown;
    view->presented.image = NULL;
}

static void read_input(window *view)
{
    mailbox *inbox = &view->link.inbox;
    for (SDL_Event event; mailbox_has_room(inbox) && SDL_PollEvent(&event);) {
        view->polls_until = seconds_now() + polling_time;
        if (event.type == SDL_QUIT)
            mailbox_ask_to_leave(inbox);
        if (event.type == SDL_WINDOWEVENT)
            note_change(view, inbox, &event.window);
        const input meant = input_read(&view->reader, &event);
        if (meant.type != INPUT_NONE)
            mailbox_post_input(inbox, &meant);
    }
}

/* The content may have a question, and the user is looking at the terminal. */
static void pass_on_urging(window *view)
{
    const bool is_urged = view->urged && atomic_load(view->urged);
    if (is_urged && !view->was_urged) {
        mailbox_ask_to_leave(&view->link.inbox);
        SDL_RaiseWindow(view->handle);
    }
    view->was_urged = is_urged;
}

/* Presenting may read events from the connection, which a sleep on it would then miss. */
static void serve(void *argument)
{
    window *view = argument;
    read_input(view);
    pass_on_urging(view);
    present(view);
    SDL_PumpEvents();
    if (SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT))
        view->polls_until = seconds_now() + polling_time;
}

bool window_show(const window_content *content, const char *title, const atomic_bool *dismissed,
                 throng_error *error)
{
    window view = {.urged = content->urged};
    if (!open_window(&view, title, content->roominess, error))
        return false;
    screen_link_init(&view.link, view.width, view.height);
    screen_control *control = screen_control_start(content, &view.link, error);
    while (control && display_loss_guard(serve, &view) && !atomic_load(&view.link.quit) &&
           !(dismissed && atomic_load(dismissed))) {
        const bool polls = view.connection < 0 || seconds_now() < view.polls_until;
        doorbell_wait(view.connection, polls ? POLL_MILLISECONDS : -1);
    }
    display_loss_guard(hide, view.handle);
    const bool hosted = control && screen_control_stop(control, error);
    screen_link_release(&view.link);
    display_loss_guard(destroy, view.handle);
    display_loss_unwatch();
    return hosted;
}
