/* Visitors look at a run from its safepoints, to write time series, maps and checkpoints. They are
 * no agents: a visit changes no result, and keeps no run going. */
#ifndef THRONG_VISITS_H
#define THRONG_VISITS_H

#include "throng/base.h"

THRONG_BEGIN_API

/* Any of the functions may be NULL. `self` is the simulation itself, as for an entity's hooks. */
typedef struct {
    /* Just before the events of the appointed time, so that metrics are what a run until then
     * reports. Returns a later time for the next visit, or THRONG_NEVER. */
    throng_time (*visit)(throng_agent *self, void *context);
    /* At every safepoint, perhaps within an instant: some 25 a second, if steps are short. */
    void (*glance)(throng_agent *self, void *context);
    /* As the run ends, however it does, before the last statistics are made. */
    void (*farewell)(throng_agent *self, void *context);
    void *context;
} throng_visitor;

/* Before the run. A time that is past when the run begins means then. */
bool throng_appoint(throng_sim *sim, throng_time first, throng_visitor visitor);
/* The first multiple of `interval` after the present time, or THRONG_NEVER if none fits. */
throng_time throng_next_multiple(const throng_agent *self, throng_time interval);

THRONG_END_API

#endif
