/* Xlib exits if the handler of a broken connection returns, so the handlers jump out instead. That
 * leaves SDL and Xlib in mid-call, and neither may be used again. */
#include "screen/display_loss.h"

#include <SDL.h>
#include <SDL_syswm.h>
#include <setjmp.h>
#include <string.h>

typedef void (*x_handler)(void);

/* Xlib's handlers take no context. */
static struct {
    void *xlib; /* loaded as SDL loads it, so that the program needs none to start */
    x_handler usual_on_error, usual_on_hangup;
    Window window;
    jmp_buf escape;
    bool lost;
} line;

static int on_hangup(void *display)
{
    (void)display;
    longjmp(line.escape, 1);
}

/* Other windows may go at any time, as one that has just asked for the clipboard. */
static int on_error(void *display, XErrorEvent *event)
{
    return event->resourceid == line.window ? on_hangup(display) : 0;
}

/* Returns the handler that it replaces. */
static x_handler install(const char *setter_name, x_handler handler)
{
    void *address = SDL_LoadFunction(line.xlib, setter_name);
    x_handler (*set)(x_handler);
    memcpy(&set, &address, sizeof set); /* ISO C has no such cast */
    return set ? set(handler) : NULL;
}

int display_loss_watch(SDL_Window *handle)
{
    SDL_SysWMinfo system = {0};
    SDL_VERSION(&system.version);
    if (SDL_GetWindowWMInfo(handle, &system) && system.subsystem == SDL_SYSWM_X11)
        line.xlib = SDL_LoadObject("libX11.so.6");
    if (!line.xlib)
        return -1;
    line.window = system.info.x11.window;
    line.usual_on_error = install("XSetErrorHandler", (x_handler)on_error);
    line.usual_on_hangup = install("XSetIOErrorHandler", (x_handler)on_hangup);
    return ConnectionNumber(system.info.x11.display);
}

void display_loss_unwatch(void)
{
    if (!line.xlib)
        return;
    /* SDL_Quit takes down the error handler, ours or its own, if it was reached. */
    if (line.lost)
        install("XSetErrorHandler", line.usual_on_error);
    install("XSetIOErrorHandler", line.usual_on_hangup);
    SDL_UnloadObject(line.xlib);
    line.xlib = NULL;
}

bool display_loss_guard(void (*work)(void *), void *context)
{
    if (line.lost)
        return false;
    if (setjmp(line.escape) == 0)
        work(context);
    else
        line.lost = true;
    return !line.lost;
}
