/* --viewpoint and --show-field: how the window, the terminal, snapshots and video first show a
 * grid. */
#ifndef CLI_VIEW_OPTIONS_H
#define CLI_VIEW_OPTIONS_H

#include "throng/sim.h"

/* Before the run. Either text may be NULL. */
bool view_options_apply(throng_sim *sim, const char *viewpoint, const char *shown_field,
                        throng_error *error);

#endif
