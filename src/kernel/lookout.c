/* Rousing agents when metrics change. */
#include "kernel/lookout.h"

#include "kernel/sim.h"

#include <math.h>

struct lookout {
    throng_entry entry;
    throng_metric metric;
    double seen;
    throng_handle watcher;
};

const throng_entry_def lookout_def = {throng_by_invitation, NULL};

void lookout_check(throng_agent *self, lookout *post)
{
    const double value = metric_read(self, post->metric);
    if (value == post->seen || (isnan(value) && isnan(post->seen)))
        return;
    post->seen = value;
    throng_rouse(self, post->watcher);
}

bool throng_probe_watch(throng_agent *self, const throng_probe *probe, throng_handle watcher)
{
    entities *table = &self->sim->entities;
    lookout *post = throng_alloc(self->sim, 1, sizeof *post);
    if (!post)
        return false;
    *post = (lookout){
        .metric = probe->metric, .seen = metric_read(self, probe->metric), .watcher = watcher};
    throng_protected *guard = table->all.items[probe->metric.entity].guard;
    if (guard) {
        throng_entry_init(&post->entry, &lookout_def, guard, post);
        entry_enlist(&post->entry);
    } else if (!ARRAY_PUSH(table->lookouts, post)) {
        throng_out_of_memory(self->sim);
        return false;
    }
    return true;
}
