/* Rousing agents when metrics change. */
#include "kernel/lookout.h"

#include "kernel/sim.h"

#include <math.h>

struct lookout {
    throng_entry entry;
    const throng_probe *probe;
    double seen;
    throng_handle watcher;
};

const throng_entry_def lookout_def = {throng_by_invitation, NULL};

void lookout_check(throng_agent *self, lookout *post)
{
    const double value = probe_peek(self, post->probe);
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
    *post = (lookout){.probe = probe, .seen = probe_peek(self, probe), .watcher = watcher};
    throng_protected *guard = probe->guard;
    if (guard) {
        throng_entry_init(&post->entry, &lookout_def, guard, post);
        entry_enlist(&post->entry);
    } else if (!ARRAY_PUSH(table->lookouts, post)) {
        throng_out_of_memory(self->sim);
        return false;
    }
    return true;
}
