/* The SDL window. It belongs to the main thread. */
#ifndef SCREEN_WINDOW_H
#define SCREEN_WINDOW_H

#include "screen/tenant.h"

#include <stdatomic.h>

/* Opens the window, and returns when the tenant is done, the window is lost, or `dismissed` is
 * true. That may be NULL; whoever sets it must then ring the doorbell. False, with `error` set, if
 * the window cannot be opened or the tenant cannot enter. */
bool window_host(const tenant *guest, const char *title, const atomic_bool *dismissed,
                 throng_error *error);

#endif
