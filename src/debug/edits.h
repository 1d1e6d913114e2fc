/* `set`: changing a parameter or a state in the middle of a run. Either is a branch from a
 * checkpoint of the present point, so going back before it undoes it. */
#ifndef DEBUG_EDITS_H
#define DEBUG_EDITS_H

#include "debug/navigator.h"

/* `name` is NAME.KEY, of a section's key or of a metric that can be set; or #AGENT.NUMBER. Within
 * an instant, that is first finished. */
bool navigator_set(navigator *nav, const char *name, const char *value, throng_error *error);

#endif
