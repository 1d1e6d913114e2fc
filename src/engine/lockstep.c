/* Lockstep phases on `fibers`: workers take a cohort's tiles colour by colour, and step the agents
 * without locks. One worker does exactly the same, so results do not depend on their number. */
#include "engine/fibers.h"
#include "throng/keep.h"
#include "throng/turns.h"

#include <stdlib.h>

enum {
    WORTH_WORKERS = 2048, /* agents; fewer are done before another thread has joined in */
    TILES_TO_LOOK_AHEAD = 32
};

static throng_wait convene(throng_agent *lane);

/* ---- Filing ---- */

static size_t guess_size(fibers *own, throng_time time, throng_phase phase)
{
    for (size_t i = 0; i < own->restored.count; i++) {
        const cohort_guess saved = own->restored.items[i];
        if (saved.time == time && saved.phase == phase) {
            own->restored.items[i] = own->restored.items[--own->restored.count];
            return saved.population;
        }
    }
    return own->population;
}

static cohort *add_cohort(fibers *own, throng_agent *lane, throng_time time, throng_phase phase)
{
    const size_t guess = guess_size(own, time, phase);
    convener *added = calloc(1, sizeof *added);
    const throng_handle place = pool_take(lane, own->convener_records);
    if (!added || !place || !cohort_init(&added->group, lane->sim, time, phase, guess)) {
        free(added);
        return NULL;
    }
    added->kind.def = (throng_kind_def){.step = convene, .shared = added, .phase = phase};
    added->guess = guess;
    added->next = own->conveners;
    own->conveners = added;
    record *stand_in = record_of(lane, place);
    *stand_in = (record){.key = added->group.salt, .kind = &added->kind};
    agenda_set(&own->timers, lane, stand_in, time, false);
    return &added->group;
}

static HOT tile_worker *worker_of(const throng_agent *lane)
{
    return &fibers_of(lane->sim)->workers[lane->index];
}

static HOT bool is_for(const filing *recent, throng_time time, throng_phase phase)
{
    return LIKELY(recent->time == time) && LIKELY(recent->phase == phase);
}

static bool turn_to_cohort(tile_worker *worker, throng_agent *lane, throng_time time,
                           throng_phase phase)
{
    const filing other = worker->previous;
    worker->previous = worker->latest;
    worker->latest = other;
    if (is_for(&other, time, phase))
        return true;

    fibers *own = fibers_of(lane->sim);
    word_lock(&own->lock);
    convener *found = own->conveners;
    while (found && (found->group.time != time || found->group.phase != phase))
        found = found->next;
    const cohort *group = found ? &found->group : add_cohort(own, lane, time, phase);
    word_unlock(&own->lock);
    if (!group)
        return false;
    worker->latest = (filing){time, phase, cohort_filer(group, lane, &worker->room)};
    return true;
}

static OUT_OF_LINE void file_with_care(throng_agent *lane, const record *agent, throng_time time)
{
    tile_worker *worker = worker_of(lane);
    const throng_phase phase = agent->kind->def.phase;
    if ((!is_for(&worker->latest, time, phase) && !turn_to_cohort(worker, lane, time, phase)) ||
        !cohort_file(&worker->latest.into, agent, handle_of(lane, agent)))
        throng_out_of_memory(lane->sim);
}

static HOT void file(tile_worker *worker, throng_agent *lane, const record *agent,
                     throng_handle handle, throng_time time, throng_phase phase)
{
    if (UNLIKELY(!is_for(&worker->latest, time, phase) ||
                 !cohort_file_if_room(&worker->latest.into, agent, handle)))
        file_with_care(lane, agent, time);
}

HOT void lockstep_set_timer(throng_agent *lane, record *agent, throng_time time)
{
    file(worker_of(lane), lane, agent, handle_of(lane, agent), time, agent->kind->def.phase);
}

static void stop_filing(throng_sim *sim)
{
    tile_worker *workers = fibers_of(sim)->workers;
    for (int i = 0; i <= sim->def.workers; i++)
        workers[i].latest.time = workers[i].previous.time = -1;
}

/* ---- Running ---- */

/* Whoever a turn readies may live anywhere, so they wait for the serial loop. */
static OUT_OF_LINE void dispatch_rare(throng_agent *lane, record *agent, throng_wait wait)
{
    lane_dispatch(lane, agent, wait);
    lane_schedule_readied(lane);
}

static HOT void take_turn(tile_worker *worker, throng_agent *lane, throng_handle handle,
                          throng_phase phase, throng_step *likely)
{
    record *agent = record_of(lane, handle);
    lane->current = agent;
    throng_step *const step = agent->kind->def.step;
    const throng_wait wait = likely && LIKELY(step == likely) ? likely(lane) : step(lane);
    if (LIKELY(!wait.entry && wait.until >= 0 && !lane->first_ready))
        file(worker, lane, agent, handle, wait.until, phase);
    else if (!wait.entry && wait.until == WAIT_END && !lane->first_ready)
        lane_dispatch(lane, agent, throng_end());
    else
        dispatch_rare(lane, agent, wait);
}

/* Before each BURST of turns, from `turn` on. Inlined, it would take their registers. */
static OUT_OF_LINE void fetch_for_later(const throng_agent *lane, const ticket *turn)
{
    const cohort *group = fibers_of(lane->sim)->running;
    tile_worker *worker = worker_of(lane);
    for (size_t i = 0; i < BURST; i++)
        prefetch_record(lane, turn[RECORDS_AHEAD + i]);
    for (size_t i = 0; group->record_size > CACHE_LINE && i < BURST; i++)
        prefetch_rest_of_record(group, lane, turn[RECORDS_AHEAD + i]);
    for (size_t i = 0; !worker->fetched && i < BURST; i++)
        prefetch_location(group, lane, turn[LOCATIONS_AHEAD + i]);
    prefetch_next_lines(&worker->coming);
}

HOT void throng_take_tile_turns(throng_agent *self, throng_step *likely)
{
    tile_worker *worker = worker_of(self);
    const throng_phase phase = fibers_of(self->sim)->running->phase;
    const ticket *turn = worker->room.tickets.items;
    const ticket *const end = turn + worker->room.tickets.count;
    for (size_t i = 0; i < RECORDS_AHEAD + BURST; i++)
        prefetch_record(self, turn[i]);
    for (; turn < end; turn++) {
        if ((uintptr_t)turn % (BURST * sizeof *turn) == 0)
            fetch_for_later(self, turn);
        take_turn(worker, self, (throng_handle)*turn, phase, likely);
    }
}

static OUT_OF_LINE void take_any_turns(throng_agent *self)
{
    throng_take_tile_turns(self, NULL);
}

void throng_set_tile_turns(throng_kind *kind, void (*turns)(throng_agent *self))
{
    kind->tile_turns = turns;
}

/* `next` is the tile that this worker runs afterwards, or NULL. */
static void run_tile(cohort *group, tile_worker *worker, throng_agent *lane, size_t tile,
                     const size_t *next)
{
    if (!cohort_draw_tile(group, tile, lane, &worker->room)) {
        throng_out_of_memory(lane->sim);
        return;
    }
    const size_t count = worker->room.tickets.count;
    worker->coming.count = 0;
    const bool listed =
        next && count && prefetch_list_tile(&worker->coming, group, lane->sim, *next, count);
    lane->steps += (int64_t)count;
    if (count > 0)
        (group->turns ? group->turns : take_any_turns)(lane);
    worker->fetched = listed;
}

/* A worker's way through the waves. In each it takes its own share first, then its neighbours'. */
typedef struct {
    size_t workers, own_share;
    size_t wave, shares_done;
} rota;

static bool claim_tile(fibers *own, rota *way, size_t *tile)
{
    const tiling *tiles = &own->running->tiles;
    for (; way->wave < TILE_COLOURS; way->wave++, way->shares_done = 0) {
        const size_t size = tiling_wave_size(tiles, way->wave);
        for (; size > 0 && way->shares_done < way->workers; way->shares_done++) {
            const size_t share = (way->own_share + way->shares_done) % way->workers;
            const size_t rank = share * size / way->workers +
                                atomic_fetch_add(&own->workers[share].begun[way->wave], 1);
            if (rank < (share + 1) * size / way->workers) {
                *tile = tiling_tile(tiles, way->wave, rank);
                return true;
            }
        }
    }
    return false;
}

/* They have all been claimed, by workers that wait only for still earlier waves. */
static void await_forerunners(const fibers *own, size_t tile)
{
    size_t forerunners[TILE_NEIGHBOURS];
    unsigned tries = 0;
    for (size_t left = tiling_forerunners(&own->running->tiles, tile, forerunners); left > 0;
         left--)
        while (!atomic_load(&own->tile_is_done.items[forerunners[left - 1]]))
            worker_back_off(&tries);
}

static void run_tiles(throng_agent *lane)
{
    fibers *own = fibers_of(lane->sim);
    tile_worker *worker = worker_of(lane);
    rota way = {.workers = own->crowded ? (size_t)lane->sim->def.workers : 1,
                .own_share = lane->index};
    /* Claiming ahead lets it prefetch, but among few tiles would leave others without any. */
    const bool looks_ahead =
        tiling_count(&own->running->tiles) >= TILES_TO_LOOK_AHEAD * (way.workers - 1);
    size_t tile = 0;
    worker->fetched = false;
    for (bool more = claim_tile(own, &way, &tile); more;) {
        const size_t mine = tile;
        more = looks_ahead && claim_tile(own, &way, &tile);
        if (own->crowded)
            await_forerunners(own, mine);
        run_tile(own->running, worker, lane, mine, more ? &tile : NULL);
        if (own->crowded)
            atomic_store(&own->tile_is_done.items[mine], true);
        more = more || claim_tile(own, &way, &tile);
    }
}

static void run_cohort(fibers *own, throng_agent *lane, cohort *group)
{
    throng_sim *sim = lane->sim;
    if (!cohort_close(group, lane, &own->workers[lane->index].room, &own->population)) {
        throng_out_of_memory(sim);
        return;
    }
    /* Which lane sees a birth or a death depends on the workers, so in a phase of several tiles
     * max_agents is tested as the phase ends. */
    const bool tiled = tiling_count(&group->tiles) > 1;
    for (int i = 0; i < sim->def.workers; i++) {
        sim->lanes[i].now = group->time;
        sim->lanes[i].emitting = false; /* a grid is shown by keyframes; the gate sets it again */
        for (size_t wave = 0; wave < TILE_COLOURS; wave++)
            atomic_store_explicit(&own->workers[i].begun[wave], 0, memory_order_relaxed);
        if (tiled)
            sim->lanes[i].room_for_agents = INT64_MAX;
    }
    own->running = group;
    own->crowded = tiled && sim->def.workers > 1 && own->population >= WORTH_WORKERS &&
                   ARRAY_RESERVE(own->tile_is_done, tiling_count(&group->tiles));
    for (size_t tile = 0; own->crowded && tile < tiling_count(&group->tiles); tile++)
        atomic_init(&own->tile_is_done.items[tile], false);
    if (own->crowded)
        worker_pool_run(&own->worker_pool, sim, run_tiles);
    else
        run_tiles(lane);
    own->crowded = false;
}

static bool lend_lanes(throng_agent *lane, struct shared_work *work,
                       void (*job)(throng_agent *lane))
{
    throng_sim *sim = lane->sim;
    fibers *own = fibers_of(sim);
    if (own->crowded || lane != &sim->lanes[0] || !lane->current ||
        !lane->current->kind->def.lockstep)
        return false;
    for (int i = 1; i < sim->def.workers; i++)
        sim->lanes[i].current = lane->current;
    sim->shared_work = work;
    worker_pool_run(&own->worker_pool, sim, job);
    return true;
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
    stop_filing(sim);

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
    sim->lend_lanes = lend_lanes;
    own->workers = throng_alloc(sim, (size_t)sim->def.workers + 1, sizeof *own->workers);
    own->convener_records = throng_kind_add(sim, &(throng_kind_def){.name = "convener"});
    if (own->workers)
        stop_filing(sim);
    return own->workers && own->convener_records;
}

void lockstep_close(throng_sim *sim)
{
    fibers *own = fibers_of(sim);
    worker_pool_dismiss(&own->worker_pool);
    free(own->tile_is_done.items);
    free(own->restored.items);
    while (own->conveners) {
        convener *first = own->conveners;
        own->conveners = first->next;
        cohort_free(&first->group);
        free(first);
    }
    for (int i = 0; own->workers && i <= sim->def.workers; i++)
        sorting_room_free(&own->workers[i].room);
}

/* ---- Checkpoints ---- */

void lockstep_visit_timers(throng_sim *sim, timer_visitor visit, void *context)
{
    for (const convener *each = fibers_of(sim)->conveners; each; each = each->next)
        cohort_visit(&each->group, visit, context);
}

static void keep_guess(throng_archive *archive, cohort_guess *guess)
{
    throng_keep_next(archive);
    throng_keep(archive, "time", &guess->time);
    guess->phase = throng_keep_choice(archive, "phase", guess->phase, THRONG_PHASE_OBSERVER + 1);
    guess->population = throng_keep_choice(archive, "guess", guess->population, INT32_MAX);
}

void lockstep_keep(throng_archive *archive)
{
    throng_sim *sim = throng_archive_self(archive)->sim;
    fibers *own = fibers_of(sim);
    size_t count = 0;
    for (const convener *each = own->conveners; each; each = each->next)
        count++;
    throng_keep_group(archive, "lockstep");
    own->population = throng_keep_choice(archive, "population", own->population, INT32_MAX);
    count = throng_keep_list(archive, "cohorts", count);
    for (const convener *each = own->conveners; each; each = each->next)
        keep_guess(archive, &(cohort_guess){each->group.time, each->group.phase, each->guess});
    for (; throng_is_restoring(archive) && count > 0; count--) {
        cohort_guess saved = {0};
        keep_guess(archive, &saved);
        if (!ARRAY_PUSH(own->restored, saved))
            throng_out_of_memory(sim);
    }
    throng_keep_close(archive);
    throng_keep_close(archive);
}
