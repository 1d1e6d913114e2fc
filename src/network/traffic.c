/* The two agents that serve all paths of a model. The dispatcher keeps their timers. The warden
 * acts as an instant ends, and stops the paths whose leaders are still blocked; so blocking that
 * lasts no time stops nothing. */
#include "network/heap.h"
#include "network/path.h"

#include <stdlib.h>

/* In one step of the dispatcher, so that a crowded instant still has safepoints. */
enum { MOST_TURNS = 256 };

struct traffic {
    throng_protected guard;
    ARRAY_OF(path *) paths;
    throng_kind *dispatchers, *wardens;
    throng_handle dispatcher, warden;

    /* Under the guard. */
    heap agenda;
    throng_time wakes;        /* the dispatcher's timer */
    bool awake;               /* it is bound to look at the agenda again before that */
    ARRAY_OF(path *) refused; /* the warden is kept while there are none */
};

static throng_time first_due(const traffic *all)
{
    return !heap_is_empty(&all->agenda) ? heap_least_key(&all->agenda) : THRONG_NEVER;
}

void traffic_book(throng_agent *self, path *way)
{
    throng_time due = way->arrival_tick;
    if (way->change_tick < due && path_mouth_is_watched(way))
        due = way->change_tick;
    if (due == way->booked)
        return;
    traffic *all = way->all;
    way->booked = due;
    if (due == THRONG_NEVER)
        heap_remove(&all->agenda, way->index);
    else
        heap_file(&all->agenda, way->index, due);
    if (!all->awake && first_due(all) != all->wakes) {
        all->awake = true;
        throng_rouse(self, all->dispatcher);
    }
}

/* The dispatcher carries it on, as a server does its item, and leaves the guard meanwhile. */
static void send_leader(throng_agent *self, path *way)
{
    const throng_handle leader = path_leader(way)->item;
    way->sent = true;
    way->arrival_tick = THRONG_NEVER;
    way->ahead = NULL;
    item_pick_up(self, &way->at);
    station_tell(self, THRONG_EVENT_START, leader, &way->at, &way->at, 0);
    throng_leave_quietly(self, way->at.guard);
    item_move_on(self, leader);
    throng_enter(self, way->at.guard);
}

static throng_wait dispatch(throng_agent *self)
{
    traffic *all = throng_shared(self);
    throng_enter(self, &all->guard);
    all->awake = true;
    int turns = 0;
    for (; turns < MOST_TURNS && first_due(all) <= throng_now(self); turns++) {
        path *way = all->paths.items[heap_least(&all->agenda)];
        if (way->change_tick <= throng_now(self) && path_mouth_is_watched(way))
            path_mouth_advance(self, way);
        const bool sends = way->arrival_tick <= throng_now(self);
        if (sends)
            send_leader(self, way);
        if (!sends || way->sent) /* a leader that has left has booked what is next */
            traffic_book(self, way);
    }
    all->awake = false;
    const throng_time wakes = all->wakes = first_due(all);
    if (turns > 0)
        throng_leave(self, &all->guard);
    else
        throng_leave_quietly(self, &all->guard);
    return throng_doze(self, wakes);
}

void traffic_note_refusal(throng_agent *self, station *at)
{
    path *way = (path *)at;
    traffic *all = way->all;
    if (way->refused)
        return;
    way->refused = true;
    all->refused.items[all->refused.count++] = way;
    if (all->refused.count == 1)
        throng_release(self, all->warden, throng_sleep(self, 0));
}

static throng_wait watch_over(throng_agent *self)
{
    traffic *all = throng_shared(self);
    throng_enter(self, &all->guard);
    while (all->refused.count > 0) {
        path *way = all->refused.items[--all->refused.count];
        way->refused = false;
        if (way->sent)
            path_end_hold(self, way);
    }
    throng_leave(self, &all->guard);
    return throng_kept();
}

/* ---- Before and after the run ---- */

/* Two pieces of one rigid belt. */
static void couple(path *way)
{
    if (way->motion != PATH_RIGID || way->at.links.count != 1 || way->at.onward.settings.count)
        return;
    station *to = way->at.links.items[0].to;
    path *next = (path *)to;
    if (to->type == THRONG_NODE_PATH && to->feeder_count == 1 && next != way &&
        next->motion == PATH_RIGID && next->clearance == way->clearance &&
        !is_slower(next->speed, way->speed) && !is_slower(way->speed, next->speed)) {
        way->driver = next;
        next->driven = way;
    }
}

static throng_handle hire(throng_agent *self, const traffic *all, throng_kind *kind,
                          child_key child)
{
    return throng_spawn(self, kind, key_below(all->paths.items[0]->at.section, child));
}

static void prepare(throng_agent *self, void *object)
{
    traffic *all = object;
    if (!heap_init(&all->agenda, all->paths.count) ||
        !ARRAY_RESERVE(all->refused, all->paths.count)) {
        throng_out_of_memory(throng_sim_of(self));
        return;
    }
    for (size_t i = 0; i < all->paths.count; i++)
        couple(all->paths.items[i]);
}

static void start(throng_agent *self, void *object)
{
    traffic *all = object;
    all->awake = true;
    all->dispatcher = hire(self, all, all->dispatchers, DISPATCHER_KEY);
    all->warden = hire(self, all, all->wardens, WARDEN_KEY);
    if (all->dispatcher)
        throng_release(self, all->dispatcher, throng_go_on());
}

static void keep(throng_archive *archive, void *object)
{
    traffic *all = object;
    keep_required_agent(archive, "dispatcher", all->dispatchers, &all->dispatcher);
    keep_required_agent(archive, "warden", all->wardens, &all->warden);
    throng_keep(archive, "wakes", &all->wakes);
    throng_keep(archive, "awake", &all->awake);
    const size_t count = throng_keep_list(archive, "refused", all->refused.count);
    all->refused.count = throng_archive_check(archive, count <= all->paths.count) ? count : 0;
    for (size_t i = 0; i < all->refused.count; i++) {
        throng_keep_next(archive);
        throng_archive_check(archive,
                             !throng_is_restoring(archive) || throng_has_kept(archive, "path"));
        throng_keep_pointer(archive, "path", "path", &all->refused.items[i]);
    }
    throng_keep_close(archive);
}

void traffic_keep_booking(throng_archive *archive, path *way)
{
    throng_keep(archive, "booked", &way->booked);
    if (throng_is_restoring(archive) && way->booked != THRONG_NEVER)
        heap_file(&way->all->agenda, way->index, way->booked);
}

static void destroy(void *object)
{
    traffic *all = object;
    for (size_t i = 0; i < all->paths.count; i++) {
        path *way = all->paths.items[i];
        free(way->riders.items);
        free(way->bounds.items);
        pacers_free(&way->pacers);
    }
    free(all->paths.items);
    free(all->refused.items);
    heap_free(&all->agenda);
}

static traffic *create(throng_sim *sim)
{
    static const throng_entity_def entity = {
        .prepare = prepare, .start = start, .keep = keep, .destroy = destroy};
    traffic *all = throng_alloc(sim, 1, sizeof *all);
    if (!all || !throng_entity_add(sim, NULL, &entity, all, NULL))
        return NULL;
    throng_protected_init(&all->guard, THRONG_RANK_STATION);
    throng_label_guard(sim, &all->guard, "the traffic on paths");
    throng_kind_def kind = {
        .name = "dispatcher", .step = dispatch, .shared = all, .phase = THRONG_PHASE_COMPLETION};
    all->dispatchers = throng_kind_add(sim, &kind);
    kind.name = "warden";
    kind.step = watch_over;
    kind.phase = THRONG_PHASE_OBSERVER;
    all->wardens = throng_kind_add(sim, &kind);
    return throng_failure(sim) ? NULL : all;
}

throng_protected *traffic_enrol(path *way, const throng_section *section)
{
    throng_sim *sim = throng_section_sim(section);
    const path *first = throng_section_object(throng_section_first(section, throng_path_kind.name));
    way->all = first->all ? first->all : network_of(section) ? create(sim) : NULL;
    if (!way->all)
        return NULL;
    way->index = (uint32_t)way->all->paths.count;
    if (ARRAY_PUSH(way->all->paths, way) && path_end_start(way))
        return &way->all->guard;
    throng_out_of_memory(sim);
    return NULL;
}
