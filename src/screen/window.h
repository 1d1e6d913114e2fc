/* The SDL window. It belongs to the main thread. */
#ifndef SCREEN_WINDOW_H
#define SCREEN_WINDOW_H

#include "screen/input_reader.h"
#include "screen/screen_control.h"

typedef struct {
    struct SDL_Window *handle;
    const char *title;
    int width, height; /* in pixels */
    input_reader reader;
    bool exposed;    /* so all of it must be presented */
    frame presented; /* without its image */
    frame_meter meter;
} window;

bool window_open(window *view, const char *title, throng_error *error);
void window_hide(window *view);
void window_close(window *view);

/* Waits a short while for a frame, posts any input and presents the frame. False when the user has
 * closed the window, or it is lost. */
bool window_serve(window *view, screen_link *link);

#endif
