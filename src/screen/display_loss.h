/* Survives the loss of the window or of the X server, at which Xlib would end the process and take
 * the run's results with it. All of this belongs to the main thread. */
#ifndef SCREEN_DISPLAY_LOSS_H
#define SCREEN_DISPLAY_LOSS_H

#include <stdbool.h>

struct SDL_Window;
/* Returns the file of the window's X connection. On other drivers than X11 there is nothing to
 * watch, and it is -1. */
int display_loss_watch(struct SDL_Window *handle);
void display_loss_unwatch(void);

/* Calls `work`, which may use SDL but must hold no lock or memory of its own while it does. False
 * if the display is lost, now or earlier: the work is then cut short, or not begun. */
bool display_loss_guard(void (*work)(void *), void *context);

#endif
