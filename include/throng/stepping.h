/* What a model may tell a debugger. Without one, each of these is a single test. */
#ifndef THRONG_STEPPING_H
#define THRONG_STEPPING_H

#include "throng/agent.h"

THRONG_BEGIN_API

/* Whether a debugger counts the parts of the running step. */
bool throng_is_stepped(const throng_agent *self);
/* Begins a part of the running step, such as one block's, which `step` takes by itself. The
 * debugger may stop here, and read metrics. Call it at the same points in every run, restored or
 * not, and with a name that lasts as long as the simulation. */
void throng_small_step(throng_agent *self, const char *name);

/* Stops a debugger as this instant ends, in that name. False if there is none. */
bool throng_break(throng_agent *self, const char *name);

/* A number of an agent's that `set` may change. */
typedef struct {
    const char *name;
    const char *unit; /* as a key's, or NULL */
    double least, most;
    bool whole;
} throng_settable;

/* From a kind's `keep` hook: whether `set` has named this agent; and whether it has named that
 * number, and its value. The hook makes the change, and whatever keeps the model's invariants. */
bool throng_is_altering(const throng_archive *archive);
bool throng_is_being_set(throng_archive *archive, throng_settable number, double *value);

THRONG_END_API

#endif
