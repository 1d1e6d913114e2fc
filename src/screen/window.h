/* The SDL window. It belongs to the main thread. */
#ifndef SCREEN_WINDOW_H
#define SCREEN_WINDOW_H

#include "screen/window_content.h"

#include <stdatomic.h>

/* Opens the window, and returns when the content is done, the window is lost, or `dismissed` is
 * true. That may be NULL; whoever sets it must then ring the doorbell. False, with `error` set, if
 * the window cannot be opened or the content cannot enter. */
bool window_show(const window_content *content, const char *title, const atomic_bool *dismissed,
                 throng_error *error);

#endif
