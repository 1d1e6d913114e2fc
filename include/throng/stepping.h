/* What a model may tell a debugger. Without one, each of these is a single test. */
#ifndef THRONG_STEPPING_H
#define THRONG_STEPPING_H

#include "throng/base.h"

/* Whether a debugger counts the parts of the running step. */
bool throng_is_stepped(const throng_agent *self);
/* Begins a part of the running step, such as one block's, which `step` takes by itself. The
 * debugger may stop here, and read metrics. Call it at the same points in every run, restored or
 * not, and with a name that lasts as long as the simulation. */
void throng_small_step(throng_agent *self, const char *name);

/* Stops a debugger as this instant ends, in that name. False if there is none. */
bool throng_break(throng_agent *self, const char *name);

#endif
