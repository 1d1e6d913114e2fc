/* Rousing agents when metrics change. */
#include "kernel/lookout.h"

#include "kernel/archive.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

/* The values strictly between the two, if any. */
typedef struct {
    double low, high;
} band;

struct throng_lookout {
    throng_entry entry;
    const throng_probe *probe;
    double seen;
    throng_time seen_at;
    throng_handle watcher;
    bool alone; /* it is in no crew, and its entry is always listed */
    bool leads_crew;
    bool alerted; /* it leads one, and its entry is listed */
    lookout *next_of_crew;

    /* Those on one metric that have limits, and look one after another, form a file. Its `leader`
     * looks for all, and finds whom to rouse in a tree that has them in the same order. */
    bool has_limit;
    band calm, all_calm; /* what does not concern it; nor any below it in the tree */
    lookout *leader, *parent, *before, *after;
    lookout *root, *last; /* only the leader's */
};

const throng_entry_def lookout_def = {throng_by_invitation, NULL};

static bool is_same(double one, double other)
{
    return one == other || (isnan(one) && isnan(other));
}

/* ---- Files ---- */

static lookout *next_to_look(const lookout *post)
{
    const throng_entry *next = post->entry.next_awaited;
    if (!post->alone)
        return post->next_of_crew;
    return next && next->def == &lookout_def ? next->object : NULL;
}

static band narrowed(band calm, const lookout *below)
{
    return below ? (band){MAX(calm.low, below->all_calm.low), MIN(calm.high, below->all_calm.high)}
                 : calm;
}

/* Returns whether that has changed it. */
static HOT bool sum_up(lookout *post)
{
    const band old = post->all_calm;
    post->all_calm = narrowed(narrowed(post->calm, post->before), post->after);
    return post->all_calm.low != old.low || post->all_calm.high != old.high;
}

/* Makes a tree of the next so many of the file. */
static lookout *plant(lookout *leader, size_t count)
{
    if (count == 0)
        return NULL;
    lookout *before = plant(leader, count / 2);
    lookout *post = leader->last = leader->last ? next_to_look(leader->last) : leader;
    ASSUME(post);
    post->leader = leader;
    post->before = before;
    post->after = plant(leader, (count - 1) / 2);
    if (before)
        before->parent = post;
    if (post->after)
        post->after->parent = post;
    sum_up(post);
    return post;
}

static bool may_follow(const lookout *post, const lookout *leader)
{
    const throng_metric one = post->probe->metric, other = leader->probe->metric;
    return post->has_limit && !post->leader && post->alone == leader->alone &&
           memcmp(&one, &other, sizeof one) == 0 && is_same(post->seen, leader->seen);
}

static COLD void form_file(lookout *leader)
{
    size_t count = 0;
    for (const lookout *each = leader; each && may_follow(each, leader); each = next_to_look(each))
        count++;
    leader->root = plant(leader, count);
}

static bool lies_in(band calm, double value)
{
    return calm.low < value && value < calm.high;
}

static OUT_OF_LINE void rouse_concerned(throng_agent *self, const lookout *post, double value)
{
    for (; post && !lies_in(post->all_calm, value); post = post->after) {
        rouse_concerned(self, post->before, value);
        if (!lies_in(post->calm, value))
            throng_rouse(self, post->watcher);
    }
}

void throng_lookout_set_limit(throng_agent *self, lookout *post, double limit)
{
    const double value = probe_peek(self, post->probe);
    const band calm = value < limit   ? (band){-INFINITY, limit}
                      : value > limit ? (band){limit, INFINITY}
                                      : (band){INFINITY, -INFINITY};
    /* Newcomers to a crew go just after its first, which therefore stays out of any file. */
    post->has_limit = post->probe->guard && !post->probe->continuous && !post->leads_crew;
    post->calm = calm;
    while (post && sum_up(post))
        post = post->parent;
}

/* ---- Looking ---- */

/* Returns the last that it has looked for. */
static HOT lookout *look(throng_agent *self, lookout *post)
{
    if (UNLIKELY(post->has_limit) && !post->leader)
        form_file(post);
    const double value = probe_peek(self, post->probe);
    if (!is_same(value, post->seen)) {
        post->seen = value;
        post->seen_at = self->now;
        if (UNLIKELY(post->root))
            rouse_concerned(self, post->root, value);
        else
            throng_rouse(self, post->watcher);
    }
    return UNLIKELY(post->root) ? post->last : post;
}

HOT throng_entry *lookout_check(throng_agent *self, lookout *post)
{
    if (post->alone)
        return look(self, post)->entry.next_awaited;
    if (post->alerted)
        entry_delist(&post->entry);
    post->alerted = false;
    for (lookout *each = post; each;)
        each = look(self, each)->next_of_crew;
    return post->entry.next_awaited;
}

void throng_lookouts_alert(lookout *crew)
{
    if (!crew->alerted)
        entry_enlist(&crew->entry);
    crew->alerted = true;
}

throng_time throng_lookout_last_change(const lookout *post)
{
    return (post->leader ? post->leader : post)->seen_at;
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
        post->leads_crew = true;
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
    lookout *looker = post->leader ? post->leader : post;
    throng_keep_group(archive, name);
    throng_keep(archive, "seen", &looker->seen);
    throng_keep(archive, "seen_at", &looker->seen_at);
    throng_keep(archive, "alerted", &alerted);
    if (alerted && !post->alone && post->entry.guard)
        throng_lookouts_alert(post);
    keep_rank(archive, &post->entry, post->alone || post->alerted);
    throng_keep_close(archive);
}
