/* The `realtime` engine: a thread for each agent, each on its own clock, paced by the wall.
 *
 * Nothing drives the agents. Each sleeps until its own next time falls due, borrows a lane, and
 * takes its step; one that is late goes straight on to the next. The thread that called throng_run
 * only supervises: at each tick of the global clock it takes all lanes, which makes a safepoint.
 *
 * On a machine that cannot keep the pace, whoever had the core would live through days while the
 * rest stood still. So nobody runs more than one time unit ahead of the slowest, a leash that is
 * slack until deadlines are missed. */
#include "engine/agent_thread.h"
#include "engine/engine.h"
#include "kernel/journal.h"

#include <sched.h>
#include <stdlib.h>

enum { SHORTEST_REST = WALL_MILLISECOND / 20, REST_PER_COST = 8 };

typedef struct {
    _Alignas(CACHE_LINE) uint32_t lock; /* whoever holds it has the lane of the same index */
    throng_time latest;                 /* that a step on it has run at */
    int64_t missed;
} berth;

typedef struct {
    engine common;
    thread_pool threads;
    berth *berths;
    /* Whoever makes a safepoint holds this, and says so, so that busy agents cannot starve it. */
    uint32_t turnstile;
    atomic_bool safepoint_wanted;
    uint32_t counting;                  /* taken before the turnstile */
    _Atomic throng_time counted_before; /* populations have been counted up to turns of this time */
    /* Agents run only before this time: the leash's end, or sooner if the gate has work to do. */
    _Atomic throng_time boundary;
    atomic_bool over;
    ARRAY_OF(agent_thread *) to_wake; /* the supervisor's */
} realtime;

static realtime *realtime_of(const throng_sim *sim)
{
    return (realtime *)sim->engine;
}

/* ---- Hooks ---- */

static void set_timer(throng_agent *lane, record *agent, throng_time time)
{
    agent_thread *own = waiter_of(agent)->agent_thread;
    atomic_store(&own->due, time);
    if (agent != lane->current)
        bell_ring(&own->bell);
}

static bool clear_deadline(throng_agent *lane, record *agent)
{
    (void)lane;
    return atomic_exchange(&waiter_of(agent)->agent_thread->due, THRONG_NEVER) != THRONG_NEVER;
}

/* How late the wall is for a time, in ticks. */
static throng_time lateness(run_control *control, throng_time time)
{
    const throng_time late = control_time_now(control) - time;
    return late > 0 ? late : 0;
}

/* A creature's clock starts at the wall time of its birth, so a population's turns spread over the
 * day. Lateness past a whole day is not inherited. */
static bool adopt(throng_agent *lane, record *agent)
{
    realtime *own = realtime_of(lane->sim);
    if (!thread_pool_adopt(&own->threads, lane->sim, agent))
        return false;
    atomic_store(&waiter_of(agent)->agent_thread->lockstep, agent->kind->def.lockstep);
    const bool newborn = agent->kind->def.lockstep && lane->current;
    atomic_store(&waiter_of(agent)->agent_thread->lag,
                 newborn ? lateness(&own->common.control, lane->now) % lane->sim->def.ticks_per_unit
                         : 0);
    return true;
}

static void retire(throng_agent *lane, record *agent)
{
    agent_thread *own = waiter_of(agent)->agent_thread;
    thread_pool *threads = &realtime_of(lane->sim)->threads;
    /* A summons keeps the record, so those not yet answered must let go of it. */
    word_lock(&threads->lock);
    atomic_store(&own->agent, NULL);
    int unanswered = atomic_exchange(&own->summonses, 0);
    word_unlock(&threads->lock);
    for (; unanswered > 0; unanswered--)
        lane_drop(lane, agent);
    thread_pool_retire(threads, lane->sim, agent);
}

/* ---- Safepoints ---- */

static void take_all_lanes(realtime *own, const throng_sim *sim)
{
    word_lock(&own->turnstile);
    atomic_store(&own->safepoint_wanted, true);
    for (int i = 0; i < sim->def.workers; i++)
        word_lock(&own->berths[i].lock);
}

static void return_all_lanes(realtime *own, const throng_sim *sim)
{
    for (int i = 0; i < sim->def.workers; i++)
        word_unlock(&own->berths[i].lock);
    atomic_store(&own->safepoint_wanted, false);
    word_unlock(&own->turnstile);
}

/* Settles the counters as of the furthest clock, which it returns. */
static throng_time settle(const realtime *own, throng_sim *sim)
{
    throng_time done = sim->observed_from;
    for (int i = 0; i < sim->def.workers; i++)
        done = own->berths[i].latest > done ? own->berths[i].latest : done;
    entities_settle(sim, done);
    entities_sample(sim, done > own->common.reached ? done : own->common.reached);
    return done;
}

/* The first creature to begin a day has the last day's populations counted. Unless deadlines were
 * missed, everyone has then had that day's turn. */
static void count_before(realtime *own, throng_sim *sim, throng_time day)
{
    if (day <= atomic_load(&own->counted_before))
        return;
    word_lock(&own->counting);
    if (day > atomic_load(&own->counted_before)) {
        take_all_lanes(own, sim);
        if (day < atomic_load(&own->boundary))
            settle(own, sim);
        return_all_lanes(own, sim);
        atomic_store(&own->counted_before, day);
    }
    word_unlock(&own->counting);
}

/* ---- An agent's thread ---- */

static throng_agent *borrow_lane(throng_sim *sim)
{
    realtime *own = realtime_of(sim);
    if (atomic_load(&own->safepoint_wanted)) {
        word_lock(&own->turnstile);
        word_unlock(&own->turnstile);
    }
    berth *berths = own->berths;
    const int count = sim->def.workers;
    const int core = sched_getcpu();
    const int home = core > 0 ? core * realtime_engine.lanes_per_core % count : 0;
    for (int i = 0; i < count; i++)
        if (word_try_lock(&berths[(home + i) % count].lock))
            return &sim->lanes[(home + i) % count];
    word_lock(&berths[home].lock);
    return &sim->lanes[home];
}

static void send_summons(realtime *own, throng_agent *lane, throng_handle handle)
{
    record *agent = record_of(lane, handle);
    word_lock(&own->threads.lock);
    agent_thread *theirs = waiter_of(agent)->agent_thread;
    const bool alive = theirs && atomic_load(&theirs->agent) == agent;
    if (alive) {
        atomic_store(&theirs->summoned_at, lane->now);
        atomic_fetch_add(&theirs->summonses, 1);
    }
    word_unlock(&own->threads.lock);
    if (alive)
        bell_ring(&theirs->bell);
    else
        throng_drop(lane, handle);
}

/* Wakes whoever the step readied or summoned, and gives the lane back. */
static void return_lane(realtime *own, throng_agent *lane)
{
    lane->current = NULL;
    lane_schedule_readied(lane);
    for (size_t i = 0; i < lane->summoned.count; i++)
        send_summons(own, lane, lane->summoned.items[i]);
    lane->summoned.count = 0;
    event_buffer_flush(lane);
    word_unlock(&own->berths[lane->index].lock);
}

static void answer(realtime *own, agent_thread *me)
{
    throng_agent *lane = borrow_lane(me->sim);
    if (!atomic_load(&own->over)) {
        lane->now = atomic_load(&me->summoned_at);
        for (int count = atomic_exchange(&me->summonses, 0); count > 0; count--) {
            lane_answer(lane, atomic_load(&me->agent));
            lane_schedule_readied(lane);
        }
    }
    return_lane(own, lane);
}

static void take_turn(realtime *own, agent_thread *me, throng_time due)
{
    if (atomic_load(&me->lockstep))
        count_before(own, me->sim, due);
    throng_agent *lane = borrow_lane(me->sim);
    if (due < atomic_load(&own->boundary) &&
        atomic_compare_exchange_strong(&me->due, &due, THRONG_NEVER)) {
        berth *mine = &own->berths[lane->index];
        const throng_time late = lateness(&own->common.control, due) - atomic_load(&me->lag);
        mine->missed += late > me->sim->def.ticks_per_unit;
        mine->latest = due > mine->latest ? due : mine->latest;

        record *agent = atomic_load(&me->agent);
        lane->now = due;
        lane_take_turn(lane, agent);
    }
    return_lane(own, lane);
}

static wall_time wall_of_turn(realtime *own, const agent_thread *me, throng_time due)
{
    if (due == THRONG_NEVER)
        return WALL_NEVER;
    const throng_time lag = atomic_load(&me->lag);
    return control_wall_of(&own->common.control, due < THRONG_NEVER - lag ? due + lag : due);
}

static void await_boundary(const realtime *own, agent_thread *me, throng_time due)
{
    atomic_store(&me->held_back, true);
    if (due >= atomic_load(&own->boundary))
        bell_wait(&me->bell, WALL_NEVER);
    atomic_store(&me->held_back, false);
}

static void live(agent_thread *me)
{
    realtime *own = realtime_of(me->sim);
    while (!atomic_load(&own->threads.closing)) {
        const throng_time due = atomic_load(&me->due);
        const wall_time due_wall = wall_of_turn(own, me, due);
        if (atomic_load(&me->summonses) > 0 && !atomic_load(&own->over))
            answer(own, me);
        else if (due_wall > wall_now())
            bell_wait(&me->bell, due_wall);
        else if (due < atomic_load(&own->boundary))
            take_turn(own, me, due);
        else
            await_boundary(own, me, due);
    }
}

/* ---- The supervisor ---- */

static throng_time next_due(const realtime *own, size_t *timers)
{
    throng_time next = THRONG_NEVER;
    for (size_t i = 0; i < own->threads.count; i++) {
        const agent_thread *each = thread_pool_at(&own->threads, i);
        const throng_time due = atomic_load(&each->due);
        const throng_time asked =
            atomic_load(&each->summonses) ? atomic_load(&each->summoned_at) : THRONG_NEVER;
        *timers += (size_t)(due != THRONG_NEVER) + (asked != THRONG_NEVER);
        next = due < next ? due : next;
        next = asked < next ? asked : next;
    }
    return next;
}

/* With all lanes held. Returns the new boundary, which is 0 once the run is over. */
static throng_time supervise(realtime *own, throng_sim *sim)
{
    sim->result.missed_deadlines = 0;
    for (int i = 0; i < sim->def.workers; i++)
        sim->result.missed_deadlines += own->berths[i].missed;
    const throng_time done = settle(own, sim);
    size_t timers = 0;
    const throng_time next = next_due(own, &timers);
    if (gate_try(sim, done, next, timers) == GATE_END)
        return 0;
    journal_note_safepoint(sim, JOURNAL_ROUND, own->common.reached);
    const throng_time gate = gate_next_boundary(sim);
    return gate - next > sim->def.ticks_per_unit ? next + sim->def.ticks_per_unit + 1 : gate;
}

/* With `retimed`, every sleeper has worked out when to wake from a pace that no longer holds. They
 * are woken after the safepoint, or each would go straight back to sleep on the turnstile. */
static void list_to_wake(realtime *own, throng_time boundary, bool retimed)
{
    for (size_t i = 0; i < own->threads.count; i++) {
        agent_thread *each = thread_pool_at(&own->threads, i);
        const bool freed = atomic_load(&each->held_back) && atomic_load(&each->due) < boundary;
        if ((retimed || freed) && !ARRAY_PUSH(own->to_wake, each))
            bell_ring(&each->bell);
    }
}

static void run_realtime(throng_sim *sim)
{
    realtime *own = realtime_of(sim);
    uint64_t known_epoch = 0;
    for (;;) {
        take_all_lanes(own, sim);
        const wall_time began = wall_now();
        const throng_time boundary = supervise(own, sim);
        const wall_time cost = wall_now() - began;
        const uint64_t epoch = control_permit(&own->common.control).epoch;
        atomic_store(&own->boundary, boundary);
        atomic_store(&own->over, sim->ended);
        list_to_wake(own, boundary, epoch != known_epoch);
        known_epoch = epoch;
        return_all_lanes(own, sim);
        if (sim->ended)
            return;
        for (; own->to_wake.count > 0; own->to_wake.count--)
            bell_ring(&own->to_wake.items[own->to_wake.count - 1]->bell);

        /* Back when the wall reaches the boundary, but not so soon that nobody else gets to run. */
        const wall_time needed = control_wall_of(&own->common.control, boundary);
        const wall_time rested = wall_now() + SHORTEST_REST + REST_PER_COST * cost;
        bell_wait(&sim->attention, needed > rested ? needed : rested);
    }
}

static bool open_realtime(throng_sim *sim)
{
    realtime *own = realtime_of(sim);
    own->threads.live = live;
    own->berths = throng_alloc(sim, (size_t)sim->def.workers, sizeof *own->berths);
    return own->berths;
}

static void close_realtime(throng_sim *sim)
{
    thread_pool_close(&realtime_of(sim)->threads, sim);
    free(realtime_of(sim)->to_wake.items);
}

const engine_def realtime_engine = {.size = sizeof(realtime),
                                    .hooks = {set_timer, set_timer, clear_deadline, adopt, retire},
                                    .lanes_per_core = 2,
                                    .has_threads = true,
                                    .open = open_realtime,
                                    .run = run_realtime,
                                    .close = close_realtime};
