/* Lockstep phases on `fibers`: workers take a cohort's tiles colour by colour, and step the agents
 * without locks. One worker does exactly the same, so results do not depend on their number. */
#include "engine/fibers.h"

#include <stdlib.h>

enum { WORTH_A_CREW = 2048 }; /* agents; fewer are done before another thread has joined in */

static throng_wait convene(throng_agent *lane);

/* ---- Filing ---- */

static cohort *add_cohort(fibers *own, throng_agent *lane, throng_time time, throng_phase phase)
{
    convener *added = calloc(1, sizeof *added);
    record *stand_in = pool_take(lane, own->convener_records);
    if (!added || !stand_in ||
        !cohort_init(&added->group, lane->sim, time, phase, own->population)) {
        free(added);
        return NULL;
    }
    added->kind.def = (throng_kind_def){.step = convene, .shared = added, .phase = phase};
    added->next = own->conveners;
    own->conveners = added;
    *stand_in = (record){.key = added->group.salt, .kind = &added->kind};
    agenda_set(&own->timers, lane, stand_in, time, false);
    return &added->group;
}

static OUT_OF_LINE cohort *find_cohort(fibers *own, throng_agent *lane, throng_time time,
                                       throng_phase phase)
{
    word_lock(&own->lock);
    convener *found = own->conveners;
    while (found && (found->group.time != time || found->group.phase != phase))
        found = found->next;
    cohort *group = found ? &found->group : add_cohort(own, lane, time, phase);
    word_unlock(&own->lock);
    return group;
}

static inline void file(fibers *own, tile_worker *worker, throng_agent *lane, const record *agent,
                        throng_time time)
{
    const throng_phase phase = agent->kind->def.phase;
    if (UNLIKELY(!worker->latest || worker->latest->time != time || worker->latest->phase != phase))
        worker->latest = find_cohort(own, lane, time, phase);
    if (UNLIKELY(!worker->latest || !cohort_file(worker->latest, lane, agent)))
        throng_out_of_memory(lane->sim);
}

void lockstep_set_timer(throng_agent *lane, record *agent, throng_time time)
{
    fibers *own = fibers_of(lane->sim);
    file(own, &own->workers[lane->index], lane, agent, time);
}

/* ---- Running ---- */

/* Whoever a turn readies may live anywhere, so they wait for the serial loop. */
static OUT_OF_LINE void dispatch_rare(throng_agent *lane, record *agent, throng_wait wait)
{
    lane_dispatch(lane, agent, wait);
    for (record *ready; (ready = lane_next_ready(lane));)
        lane->sim->hooks.set_timer(lane, ready, lane->now);
}

/* `next` is the tile that this worker runs afterwards, or NULL. */
static void run_tile(fibers *own, throng_agent *lane, size_t tile, const size_t *next)
{
    tile_worker *worker = &own->workers[lane->index];
    if (!cohort_draw_tile(own->running, tile, lane, &worker->room)) {
        throng_out_of_memory(lane->sim);
        return;
    }
    const cohort *group = own->running;
    const ticket *tickets = worker->room.tickets.items;
    const size_t count = worker->room.tickets.count;
    const size_t unfetched = worker->fetched ? 0 : count;
    worker->coming.count = 0;
    worker->fetched = next && prefetch_list_tile(&worker->coming, group, lane->sim, *next, count);
    const size_t lines_per_turn = count ? (worker->coming.count + count - 1) / count : 0;
    for (size_t i = 0; i < RECORDS_AHEAD && i < count; i++)
        prefetch_record(group, lane, tickets[i]);

    for (size_t i = 0; i < count; i++) {
        if (i + RECORDS_AHEAD < count)
            prefetch_record(group, lane, tickets[i + RECORDS_AHEAD]);
        if (i + LOCATIONS_AHEAD < unfetched)
            prefetch_location(group, lane, tickets[i + LOCATIONS_AHEAD]);
        for (size_t k = 0; k < lines_per_turn && worker->coming.count > 0; k++)
            prefetch(worker->coming.lines[--worker->coming.count]);

        record *agent = record_of(lane, (throng_handle)tickets[i]);
        const throng_wait wait = lane_step(lane, agent);
        if (LIKELY(!wait.entry && wait.until >= 0 && !lane->first_ready))
            file(own, worker, lane, agent, wait.until);
        else
            dispatch_rare(lane, agent, wait);
    }
}

typedef struct {
    bool exists;
    size_t tile, after;
} claim;

static claim claim_tile(fibers *own)
{
    const tiling *tiles = &own->running->tiles;
    const size_t turn = atomic_fetch_add(&own->tiles_begun, 1);
    claim next = {.exists = turn < tiling_count(tiles)};
    if (next.exists)
        next.tile = tiling_nth(tiles, turn, &next.after);
    return next;
}

/* A worker that claimed ahead among few tiles would leave the others without any. */
static void run_tiles(throng_agent *lane)
{
    fibers *own = fibers_of(lane->sim);
    const size_t plenty = (size_t)lane->sim->def.workers * TILE_COLOURS * TILE_COLOURS;
    const bool looks_ahead = !own->crowded || tiling_count(&own->running->tiles) >= plenty;
    own->workers[lane->index].fetched = false;
    for (claim mine = claim_tile(own); mine.exists;) {
        const claim next = looks_ahead ? claim_tile(own) : (claim){0};
        for (unsigned tries = 0; atomic_load(&own->tiles_done) < mine.after;)
            crew_bide(&tries);
        run_tile(own, lane, mine.tile, next.exists ? &next.tile : NULL);
        atomic_fetch_add(&own->tiles_done, 1);
        mine = looks_ahead ? next : claim_tile(own);
    }
}

static void run_cohort(fibers *own, throng_agent *lane, cohort *group)
{
    throng_sim *sim = lane->sim;
    if (!cohort_close(group, lane, &own->population)) {
        throng_out_of_memory(sim);
        return;
    }
    /* Which lane sees a birth or a death depends on the workers, so in a phase of several tiles
     * max_agents is tested as the phase ends. */
    const bool tiled = tiling_count(&group->tiles) > 1;
    for (int i = 0; i < sim->def.workers; i++) {
        sim->lanes[i].now = group->time;
        if (tiled)
            sim->lanes[i].room_for_agents = INT64_MAX;
    }
    own->running = group;
    atomic_store(&own->tiles_begun, 0);
    atomic_store(&own->tiles_done, 0);
    own->crowded = tiled && sim->def.workers > 1 && own->population >= WORTH_A_CREW;
    if (own->crowded)
        crew_run(&own->crew, sim, run_tiles);
    else
        run_tiles(lane);
    own->crowded = false;
}

static throng_wait convene(throng_agent *lane)
{
    throng_sim *sim = lane->sim;
    fibers *own = fibers_of(sim);
    record *stand_in = lane->current;
    convener *mine = throng_shared(lane);
    lane->steps--; /* this is no step of the model's */

    /* From here, whoever sleeps until this very time and phase joins a new cohort. */
    convener **link = &own->conveners;
    while (*link != mine)
        link = &(*link)->next;
    *link = mine->next;
    for (int i = 0; i <= sim->def.workers; i++)
        own->workers[i].latest = NULL;

    entities_sample(sim, lane->now);
    run_cohort(own, lane, &mine->group);
    fibers_hear_answers(lane);
    entities_settle(sim, lane->now);

    stand_in->kind = own->convener_records;
    pool_return(lane, stand_in);
    cohort_free(&mine->group);
    free(mine);
    return throng_kept();
}

bool lockstep_open(throng_sim *sim)
{
    fibers *own = fibers_of(sim);
    own->workers = throng_alloc(sim, (size_t)sim->def.workers + 1, sizeof *own->workers);
    own->convener_records = throng_kind_add(sim, &(throng_kind_def){.name = "convener"});
    return own->workers && own->convener_records;
}

void lockstep_close(throng_sim *sim)
{
    fibers *own = fibers_of(sim);
    crew_dismiss(&own->crew);
    while (own->conveners) {
        convener *first = own->conveners;
        own->conveners = first->next;
        cohort_free(&first->group);
        free(first);
    }
    for (int i = 0; own->workers && i <= sim->def.workers; i++) {
        free(own->workers[i].room.tickets.items);
        free(own->workers[i].room.spare.items);
    }
}
