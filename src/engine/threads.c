/* The `threads` engine: a thread for each agent, in virtual time.
 *
 * A round is all timers of one time and phase. Its agents race, a few at a time: each lane is a
 * baton, which a thread passes to the next agent that its step readied, or else to the next that is
 * due. The thread that puts down the last baton is alone, so it is at a safepoint; it opens the
 * next round itself. Summoned agents answer in a round of their own, on one baton. */
#include "engine/agenda.h"
#include "engine/engine.h"
#include "engine/strand.h"

#include <stdlib.h>

typedef struct {
    engine common;
    strand_pool strands;
    bell finished;

    uint32_t lock; /* guards the agenda and `batons` during a round */
    agenda timers;
    int batons;
    bool lockstep_ran;

    /* Set between rounds. */
    throng_time now;
    throng_phase phase;
    handle_array summoned; /* not empty only in a round of answers */
    size_t answered;
} threads;

static threads *threads_of(const throng_sim *sim)
{
    return (threads *)sim->engine;
}

/* ---- Hooks ---- */

static void set_timer(throng_agent *lane, record *agent, throng_time time)
{
    threads *own = threads_of(lane->sim);
    word_lock(&own->lock);
    agenda_set(&own->timers, lane, agent, time, false);
    word_unlock(&own->lock);
}

static bool clear_deadline(throng_agent *lane, record *agent)
{
    threads *own = threads_of(lane->sim);
    word_lock(&own->lock);
    const bool cleared = agenda_clear(&own->timers, agent);
    word_unlock(&own->lock);
    return cleared;
}

static bool adopt(throng_agent *lane, record *agent)
{
    return strand_adopt(&threads_of(lane->sim)->strands, lane->sim, agent);
}

static void retire(throng_agent *lane, record *agent)
{
    strand_retire(&threads_of(lane->sim)->strands, lane->sim, agent);
}

/* ---- Rounds ---- */

static void pass_baton(throng_agent *lane, record *agent)
{
    strand *next = waiter_of(agent)->strand;
    lane->current = agent;
    atomic_store_explicit(&next->baton, lane, memory_order_release);
    bell_ring(&next->bell);
}

/* Under the lock, or between rounds. */
static record *take_due(threads *own, const throng_agent *lane)
{
    record *first = agenda_first_due(&own->timers, lane);
    if (!first || first->kind->def.phase != own->phase)
        return NULL;
    agenda_clear(&own->timers, first);
    own->lockstep_ran |= first->kind->def.lockstep;
    return first;
}

/* The dead have no thread, and nothing to say. */
static record *take_summoned(threads *own, throng_agent *lane)
{
    while (own->answered < own->summoned.count) {
        record *agent = record_of(lane, own->summoned.items[own->answered++]);
        if (agent->alive)
            return agent;
        lane_answer(lane, agent);
    }
    return NULL;
}

static bool advance_time(threads *own, throng_sim *sim)
{
    if (own->lockstep_ran)
        entities_settle(sim, own->now);
    else
        sim_take_census(sim);
    own->lockstep_ran = false;

    const throng_time next = agenda_next_time(&own->timers);
    const size_t timers = agenda_count(&own->timers);
    if (gate_is_due(sim, next, timers) && !gate_pass(sim, own->now, next, timers))
        return false;
    own->now = next;
    for (int i = 0; i < sim->def.workers; i++)
        sim->lanes[i].now = next;
    return true;
}

/* Hands out the other batons, and returns the agent for this one. */
static record *deal(threads *own, throng_agent *lane)
{
    throng_sim *sim = lane->sim;
    record *starters[THRONG_MAX_WORKERS];
    int count = 0;
    while (count < sim->def.workers && (starters[count] = take_due(own, lane)))
        count++;
    own->batons = count;
    for (int i = 1; i < count; i++)
        pass_baton(&sim->lanes[(lane->index + (size_t)i) % (size_t)sim->def.workers], starters[i]);
    return count ? starters[0] : NULL;
}

/* At a safepoint. Returns the first agent for `lane`, or NULL if the run is over. */
static record *open_round(threads *own, throng_agent *lane)
{
    throng_sim *sim = lane->sim;
    sim_collect_summoned(sim, &own->summoned);
    own->answered = 0;
    own->batons = 1;
    record *first = take_summoned(own, lane);
    while (!first) {
        own->summoned.count = 0;
        if (!advance_time(own, sim)) {
            bell_ring(&own->finished);
            return NULL;
        }
        agenda_gather(&own->timers, lane);
        const record *due = agenda_first_due(&own->timers, lane);
        if (!due)
            continue;
        own->phase = due->kind->def.phase;
        if (due->kind->def.lockstep)
            entities_sample(sim, own->now);
        first = deal(own, lane);
    }
    return first;
}

/* Who gets the baton next. With NULL, the lane is no longer the caller's. */
static record *successor(threads *own, throng_agent *lane)
{
    record *next = NULL;
    if (own->summoned.count) {
        /* What an answer readies takes its turn in the next round, not among the answers. */
        lane_schedule_readied(lane);
        next = take_summoned(own, lane);
        return next ? next : open_round(own, lane);
    }
    next = lane_next_ready(lane);
    event_buffer_flush(lane);
    if (next)
        return next;

    word_lock(&own->lock);
    next = take_due(own, lane);
    const bool last = !next && --own->batons == 0;
    word_unlock(&own->lock);
    return last ? open_round(own, lane) : next;
}

static void carry_baton(threads *own, const strand *carrier, throng_agent *lane)
{
    record *agent = lane->current;
    do {
        if (own->summoned.count) {
            lane_answer(lane, agent);
        } else {
            lane->steps++;
            entry_time_out(lane, agent);
            lane_dispatch(lane, agent, lane_step(lane, agent));
        }
        agent = successor(own, lane);
    } while (agent && waiter_of(agent)->strand == carrier);
    if (agent)
        pass_baton(lane, agent);
}

static void live(strand *carrier)
{
    while (!atomic_load(&carrier->pool->closing)) {
        bell_wait(&carrier->bell, WALL_NEVER);
        throng_agent *lane = atomic_exchange_explicit(&carrier->baton, NULL, memory_order_acquire);
        if (lane)
            carry_baton(threads_of(carrier->sim), carrier, lane);
    }
}

/* ---- The engine ---- */

static bool open_threads(throng_sim *sim)
{
    threads_of(sim)->strands.live = live;
    sim->engine->timers = &threads_of(sim)->timers;
    return agenda_init(&threads_of(sim)->timers);
}

static void run_threads(throng_sim *sim)
{
    threads *own = threads_of(sim);
    record *first = open_round(own, sim->lanes);
    if (first)
        pass_baton(sim->lanes, first);
    bell_await(&own->finished);
}

static void close_threads(throng_sim *sim)
{
    threads *own = threads_of(sim);
    strand_pool_close(&own->strands, sim);
    agenda_free(&own->timers);
    free(own->summoned.items);
}

const engine_def threads_engine = {.size = sizeof(threads),
                                   .hooks = {set_timer, set_timer, clear_deadline, adopt, retire},
                                   .lanes_per_core = 2,
                                   .open = open_threads,
                                   .run = run_threads,
                                   .close = close_threads};
