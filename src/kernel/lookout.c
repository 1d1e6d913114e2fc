/* Rousing agents when metrics change. */
#include "kernel/lookout.h"

#include "kernel/archive.h"

#include <math.h>

struct throng_lookout {
    throng_entry entry;
    const throng_probe *probe;
    double seen;
    throng_time seen_at;
    throng_handle watcher;
    bool alone;   /* it is in no crew, and its entry is always listed */
    bool alerted; /* it leads a crew, and its entry is listed */
    lookout *next_of_crew;
};

const throng_entry_def lookout_def = {throng_by_invitation, NULL};

static void look(throng_agent *self, lookout *post)
{
    const double value = probe_peek(self, post->probe);
    if (value == post->seen || (isnan(value) && isnan(post->seen)))
        return;
    post->seen = value;
    post->seen_at = self->now;
    throng_rouse(self, post->watcher);
}

void lookout_check(throng_agent *self, lookout *post)
{
    if (post->alerted)
        entry_delist(&post->entry);
    post->alerted = false;
    for (; post; post = post->next_of_crew)
        look(self, post);
}

void throng_lookouts_alert(lookout *crew)
{
    if (!crew->alerted)
        entry_enlist(&crew->entry);
    crew->alerted = true;
}

throng_time throng_lookout_last_change(const lookout *post)
{
    return post->seen_at;
}

lookout *throng_probe_watch(throng_agent *self, const throng_probe *probe, throng_handle watcher,
                            lookout **crew)
{
    lookout *post = throng_alloc(self->sim, 1, sizeof *post);
    if (!post)
        return NULL;
    *post = (lookout){.probe = probe, .seen = probe_peek(self, probe), .watcher = watcher};
    throng_entry_init(&post->entry, &lookout_def, probe->guard, post);
    if (!probe->guard) {
        if (ARRAY_PUSH(self->sim->entities.lookouts, post))
            return post;
        throng_out_of_memory(self->sim);
        return NULL;
    }
    if (!crew) {
        post->alone = true;
        entry_enlist(&post->entry);
    } else if (!*crew) {
        *crew = post;
    } else {
        post->next_of_crew = (*crew)->next_of_crew;
        (*crew)->next_of_crew = post;
    }
    return post;
}

void throng_keep_lookout(throng_archive *archive, const char *name, lookout *post)
{
    if (!post) {
        throng_keep_ignore(archive, name);
        return;
    }
    bool alerted = post->alerted;
    throng_keep_group(archive, name);
    throng_keep(archive, "seen", &post->seen);
    throng_keep(archive, "seen_at", &post->seen_at);
    throng_keep(archive, "alerted", &alerted);
    if (alerted && !post->alone && post->entry.guard)
        throng_lookouts_alert(post);
    keep_rank(archive, &post->entry, post->alone || post->alerted);
    throng_keep_close(archive);
}
