/* The [timer] section: the time that items take from one point of the network to another.
 *
 * An item gets one mark at a point, however many timers start there. Where only one does, stopping
 * it removes the mark. Otherwise the mark stays, and a timer that stops adds one of its own, which
 * says that this lap has been taken. */
#include "network/timer.h"

#include "network/marks.h"
#include "network/pack.h"

#include <stdlib.h>

enum { TIMERS_WITH_GAUGES = 2 };

typedef struct timer timer;

/* What all timers share. */
typedef struct {
    mark_store store;
    const item_trait *packs; /* or NULL */
    uint32_t keys;
    point *points; /* a list */
} timing;

struct point {
    const station *at;
    timing *all;
    uint32_t key;
    size_t starts;           /* how many timers start here */
    ARRAY_OF(timer *) stops; /* once the run starts, in the order of their starts' keys */
    point *next;
};

struct timer {
    throng_section *from, *to;
    moment start_on, stop_on;
    throng_points place;
    timing *all;
    uint32_t key;
    const point *start;

    throng_protected guard; /* innermost */
    throng_tally time;
    int64_t count;
};

/* ---- As items pass ---- */

static void stop(throng_agent *self, timer *watch, marks *held)
{
    mark *begun = marks_find(held, watch->start->key);
    if (!begun)
        return;
    const mark start = *begun;
    const mark *taken = held->count > 1 ? marks_find(held, watch->key) : NULL;
    if (taken && taken->lap >= start.lap)
        return;
    if (watch->start->starts == 1 && !held->inherited)
        marks_remove(held, begun);
    else
        marks_put(self, &watch->all->store, held, (mark){watch->key, start.lap, start.time});

    throng_enter(self, &watch->guard);
    const throng_time now = throng_now(self); /* where clocks run free, it may be the earlier */
    throng_tally_add(self, &watch->time, now > start.time ? now - start.time : 0);
    watch->count++;
    throng_leave(self, &watch->guard);
}

static void stop_those_from(throng_agent *self, const point *here, uint32_t key, marks *held)
{
    size_t low = 0;
    for (size_t high = here->stops.count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (here->stops.items[middle]->start->key < key)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < here->stops.count && here->stops.items[low]->start->key == key; low++)
        stop(self, here->stops.items[low], held);
}

/* Goes through the timers that stop here or the item's marks, whichever are fewer. */
static void stop_all(throng_agent *self, const point *here, marks *held)
{
    const size_t slot_count = marks_slot_count(held);
    if (here->stops.count <= slot_count) {
        for (size_t i = 0; held->count && i < here->stops.count; i++)
            stop(self, here->stops.items[i], held);
        return;
    }
    uint32_t *keys = malloc(slot_count * sizeof *keys); /* since stopping moves the marks */
    if (!keys) {
        throng_out_of_memory(throng_sim_of(self));
        return;
    }
    for (size_t i = 0; i < slot_count; i++)
        keys[i] = marks_slots(held)[i].key;
    for (size_t i = 0; i < slot_count; i++)
        if (keys[i])
            stop_those_from(self, here, keys[i], held);
    free(keys);
}

void point_pass(throng_agent *self, const point *here, throng_handle subject)
{
    timing *all = here->all;
    /* A pack that is to be opened has come to the end of its own journey. */
    const bool proxy = details_of(self, subject)->proxy_at == here->at;
    if (proxy && here->at->type != THRONG_NODE_UNPACK)
        return;
    for (throng_handle each = subject; each && here->stops.count;
         each = all->packs ? pack_next_within(self, all->packs, subject, each) : THRONG_NOBODY)
        stop_all(self, here, trait_of(self, &all->store.trait, each));
    if (here->starts && !proxy) {
        marks *held = trait_of(self, &all->store.trait, subject);
        marks_put(self, &all->store, held, (mark){here->key, ++held->laps, throng_now(self)});
    }
}

/* ---- The section ---- */

static int by_start(const void *left, const void *right)
{
    const uint32_t a = (*(timer *const *)left)->start->key;
    const uint32_t b = (*(timer *const *)right)->start->key;
    return (a > b) - (a < b);
}

static void sort_stops(throng_agent *self, void *all)
{
    (void)self;
    for (point *each = ((timing *)all)->points; each; each = each->next)
        if (each->stops.count)
            qsort(each->stops.items, each->stops.count, sizeof(timer *), by_start);
}

static void destroy(void *object)
{
    timing *all = object;
    for (point *each = all->points; each; each = each->next)
        free(each->stops.items);
    mark_store_free(&all->store);
}

static void verify(throng_agent *self, const void *object)
{
    const timer *watch = object;
    if (watch->count != throng_tally_count(&watch->time))
        throng_fail(throng_sim_of(self), THRONG_BROKEN_INVARIANT,
                    "a timer from %s to %s counts more or fewer items than it has timed\n"
                    "  an update of the timer was lost",
                    throng_section_name(watch->from), throng_section_name(watch->to));
}

/* Items' marks have these numbers, which follow from the order of the timers. */
static void keep(throng_archive *archive, void *object)
{
    const timer *watch = object;
    throng_archive_check(archive, keep_is_same(archive, "mark", watch->key) &&
                                      keep_is_same(archive, "start_mark", watch->start->key));
}

static const throng_metric_def metrics[] = {
    {"time", THRONG_METRIC_TALLY, offsetof(timer, time), NULL, 1,
     "Time from the one point to the other."},
    {"count", THRONG_METRIC_COUNT, offsetof(timer, count), NULL, 0, "Items timed."},
    {0}};

static timing *begin_timing(const throng_section *section)
{
    static const throng_entity_def upkeep = {.prepare = sort_stops, .destroy = destroy};
    timing *all = throng_alloc(throng_section_sim(section), 1, sizeof *all);
    network *net = network_of(section);
    if (!all || !net || !throng_entity_add(throng_section_sim(section), NULL, &upkeep, all, NULL))
        return NULL;
    all->packs = pack_trait(section);
    mark_store_open(&all->store, net);
    throng_label_guard(throng_section_sim(section), &all->store.guard, "the marks of timers");
    return all;
}

static bool build(throng_section *section)
{
    static const throng_entity_def entity = {.metrics = metrics, .verify = verify, .keep = keep};
    timer *watch = throng_section_object(section);
    const timer *eldest = eldest_like(section);
    watch->all = watch == eldest ? begin_timing(section) : eldest->all;
    if (!watch->all)
        return false;
    watch->key = ++watch->all->keys;
    throng_protected_init(&watch->guard, THRONG_RANK_INNERMOST);
    if (!section_add_metrics(section, &entity, watch, &watch->guard))
        return false;
    const char *name = throng_section_name(section);
    if (watch->key <= TIMERS_WITH_GAUGES)
        throng_scenery_add_gauge(throng_section_sim(section), name, name, "time.mean", 0x009E73,
                                 false);
    return true;
}

/* A station's moments have successive keys, whichever of them are timed. */
static uint32_t key_for(timing *all, const station *at, moment what)
{
    for (moment each = 0; each <= MOMENT_LEAVES; each++)
        if (at->timed[each])
            return at->timed[each]->key - each + what;
    all->keys += MOMENTS;
    return all->keys - MOMENT_LEAVES + what;
}

static point *add_point(timing *all, station *at, moment what)
{
    point *added = throng_alloc(throng_section_sim(at->section), 1, sizeof *added);
    if (!added)
        return NULL;
    *added = (point){at, all, key_for(all, at, what), .next = all->points};
    at->net->tracked = true;
    return all->points = at->timed[what] = added;
}

static point *point_at(const throng_section *section, const char *key, station *at, moment what)
{
    const bool has_turns = at->type == THRONG_NODE_QUEUE || at->type == THRONG_NODE_SEIZE ||
                           at->type == THRONG_NODE_GATE || at->type == THRONG_NODE_PACK;
    if (what == MOMENT_STARTS && !has_turns) {
        throng_section_error(section, key,
                             "%s has no line, so no item's turn starts there\n"
                             "  write `entering` or `leaving`",
                             throng_section_name(at->section));
        return NULL;
    }
    timing *all = ((const timer *)throng_section_object(section))->all;
    what = at->type == THRONG_NODE_SINK ? MOMENT_ENTERS : what;
    return at->timed[what] ? at->timed[what] : add_point(all, at, what);
}

static bool connect(throng_section *section)
{
    timer *watch = throng_section_object(section);
    point *start = point_at(section, "start_on", station_of(watch->from), watch->start_on);
    point *end = start ? point_at(section, "stop_on", station_of(watch->to), watch->stop_on) : NULL;
    if (!end)
        return false;
    watch->start = start;
    start->starts++;
    if (ARRAY_PUSH(end->stops, watch))
        return true;
    throng_out_of_memory(throng_section_sim(section));
    return false;
}

#define MOMENT_WORDS "entering starting leaving"

static const throng_key_def keys[] = {
    {"from", THRONG_KEY_REFERENCE, offsetof(timer, from), .fixed = true, .required = true,
     .words = "source " STOP_KINDS, .help = "Where it starts for an item."},
    {"start_on", THRONG_KEY_CHOICE, offsetof(timer, start_on), .fixed = true,
     .fallback = "entering", .words = MOMENT_WORDS,
     .help = "When it starts there: as the item enters, as its turn starts, or as it leaves."},
    {"to", THRONG_KEY_REFERENCE, offsetof(timer, to), .fixed = true, .required = true,
     .words = "source " STOP_KINDS, .help = "Where it stops."},
    {"stop_on", THRONG_KEY_CHOICE, offsetof(timer, stop_on), .fixed = true, .fallback = "leaving",
     .words = MOMENT_WORDS, .help = "When it stops there."},
    {"position", THRONG_KEY_POINTS, offsetof(timer, place), .unit = "m",
     .help = "Where the builder shows it: x, y."},
    {0}};

const throng_section_kind throng_timer_kind = {
    .name = "timer",
    .help = "Takes the time that items need from one point of a network to another.",
    .object_size = sizeof(timer),
    .keys = keys,
    .metrics = metrics,
    .build = build,
    .connect = connect,
    .palette = {.heading = "Flow", .glyph = "Δt", .colour = 0x97a6ba}};
