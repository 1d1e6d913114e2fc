/* An X server of the caller's own, with xdotool for hands and the server's memory for eyes. What
 * goes wrong with those two ends the program. */
#ifndef SUPPORT_DISPLAY_H
#define SUPPORT_DISPLAY_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* On X11, SDL would join the desktop's message bus. */
#define NO_MESSAGE_BUS "DBUS_SESSION_BUS_ADDRESS=disabled:"

typedef struct {
    pid_t server;
    char variable[32]; /* DISPLAY=:N */
    char folder[32];
    int width, height;
    void *mapping;
    size_t size;
    const volatile uint32_t *pixels;
    char window[32]; /* the number of the one that display_attach found */
} display;

typedef struct {
    char text[512];
} xdotool_output;

display display_open(int width, int height);
void display_close(display *screen);

/* Empty if xdotool fails. */
#define XDOTOOL(screen, ...) display_drive((screen), (const char *const[]){__VA_ARGS__, NULL})
xdotool_output display_drive(const display *screen, const char *const *arguments);
/* Starts it and does not wait. Its output goes to `out`, unless that is negative. */
pid_t display_launch(const display *screen, const char *const *command, int out);
/* What such a program has used so far; NAN once it has been waited for. */
double processor_seconds(pid_t program);

/* These wait without a limit. The first moves throng's window to the corner and gives it the keys.
 */
void display_attach(display *screen);
void display_await_title(const display *screen, const char *part);

void display_point(const display *screen, int x, int y);
void display_click(const display *screen, int x, int y);
uint32_t display_pixel(const display *screen, int x, int y);

#endif
