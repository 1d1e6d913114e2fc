/* The `realtime` engine: a thread for each agent, each on its own clock, paced by the wall.
 *
 * Nothing drives the agents. Each sleeps until its own next time falls due, borrows a lane, and
 * takes its step; one that is late goes straight on to the next. The thread that called throng_run
 * only supervises: at each tick of the global clock it takes all lanes, which makes a safepoint. */
#include "engine/engine.h"
#include "engine/strand.h"

#include <sched.h>

typedef struct {
    _Alignas(CACHE_LINE) uint32_t lock; /* whoever holds it has the lane of the same index */
    throng_time latest;                 /* that a step on it has run at */
    int64_t missed;
} berth;

typedef struct {
    engine common;
    strand_pool strands;
    berth *berths;
    /* Agents run only before this time: the end of the warm-up, then of the run. */
    _Atomic throng_time boundary;
} realtime;

static realtime *realtime_of(const throng_sim *sim)
{
    return (realtime *)sim->engine;
}

/* ---- Hooks ---- */

static void set_timer(throng_agent *lane, record *agent, throng_time time)
{
    strand *own = waiter_of(agent)->strand;
    atomic_store(&own->due, time);
    if (agent != lane->current)
        bell_ring(&own->bell);
}

static bool clear_deadline(throng_agent *lane, record *agent)
{
    (void)lane;
    return atomic_exchange(&waiter_of(agent)->strand->due, THRONG_NEVER) != THRONG_NEVER;
}

/* The wall time of one time unit, or 0 while paused. */
static wall_time period(run_control *control, throng_time from)
{
    const throng_time unit = control->sim->def.ticks_per_unit;
    const wall_time start = control_wall_of(control, from - unit);
    const wall_time end = control_wall_of(control, from);
    return start == WALL_NEVER || end == WALL_NEVER ? 0 : end - start;
}

/* A creature's clock starts at the wall time of its birth, so a population's turns spread over the
 * day. Lateness past a whole day is not inherited. */
static bool adopt(throng_agent *lane, record *agent)
{
    realtime *own = realtime_of(lane->sim);
    if (!strand_adopt(&own->strands, lane->sim, agent))
        return false;
    wall_time lag = 0;
    if (agent->kind->def.lockstep && lane->current) {
        const wall_time day = period(&own->common.control, lane->now);
        const wall_time late = wall_now() - control_wall_of(&own->common.control, lane->now);
        lag = day > 0 && late > 0 ? late % day : 0;
    }
    atomic_store(&waiter_of(agent)->strand->lag, lag);
    return true;
}

static void retire(throng_agent *lane, record *agent)
{
    strand *own = waiter_of(agent)->strand;
    strand_pool *strands = &realtime_of(lane->sim)->strands;
    /* A summons keeps the record, so those not yet answered must let go of it. */
    word_lock(&strands->lock);
    atomic_store(&own->agent, NULL);
    int unanswered = atomic_exchange(&own->summonses, 0);
    word_unlock(&strands->lock);
    for (; unanswered > 0; unanswered--)
        throng_drop(lane, handle_of(lane, agent));
    strand_retire(strands, lane->sim, agent);
}

/* ---- An agent's thread ---- */

static throng_agent *borrow_lane(throng_sim *sim)
{
    berth *berths = realtime_of(sim)->berths;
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
    word_lock(&own->strands.lock);
    strand *theirs = waiter_of(agent)->strand;
    const bool alive = theirs && atomic_load(&theirs->agent) == agent;
    if (alive) {
        atomic_store(&theirs->summoned_at, lane->now);
        atomic_fetch_add(&theirs->summonses, 1);
    }
    word_unlock(&own->strands.lock);
    if (alive)
        bell_ring(&theirs->bell);
    else
        throng_drop(lane, handle);
}

/* Wakes whoever the step readied or summoned, and gives the lane back. */
static void return_lane(realtime *own, throng_agent *lane)
{
    lane->current = NULL;
    for (record *ready; (ready = lane_next_ready(lane));)
        set_timer(lane, ready, waiter_of(ready)->clock);
    for (size_t i = 0; i < lane->summoned.count; i++)
        send_summons(own, lane, lane->summoned.items[i]);
    lane->summoned.count = 0;
    event_buffer_flush(lane);
    word_unlock(&own->berths[lane->index].lock);
}

static void answer(realtime *own, strand *me)
{
    throng_agent *lane = borrow_lane(me->sim);
    if (atomic_load(&own->boundary) > 0) {
        lane->now = atomic_load(&me->summoned_at);
        for (int count = atomic_exchange(&me->summonses, 0); count > 0; count--)
            lane_answer(lane, atomic_load(&me->agent));
    }
    return_lane(own, lane);
}

static void take_turn(realtime *own, strand *me, throng_time due, wall_time due_wall)
{
    throng_agent *lane = borrow_lane(me->sim);
    if (due < atomic_load(&own->boundary) &&
        atomic_compare_exchange_strong(&me->due, &due, THRONG_NEVER)) {
        berth *mine = &own->berths[lane->index];
        const wall_time day = period(&own->common.control, due);
        mine->missed += day > 0 && wall_now() - due_wall > day;
        mine->latest = due > mine->latest ? due : mine->latest;

        record *agent = atomic_load(&me->agent);
        lane->now = due;
        entry_time_out(lane, agent);
        lane_dispatch(lane, agent, lane_step(lane, agent));
    }
    return_lane(own, lane);
}

static wall_time wall_of_turn(realtime *own, const strand *me, throng_time due)
{
    if (due >= atomic_load(&own->boundary))
        return WALL_NEVER;
    const wall_time wall = control_wall_of(&own->common.control, due);
    const wall_time lag = atomic_load(&me->lag);
    return wall > WALL_NEVER - lag ? WALL_NEVER : wall + lag;
}

static void live(strand *me)
{
    realtime *own = realtime_of(me->sim);
    while (!atomic_load(&own->strands.closing)) {
        const throng_time due = atomic_load(&me->due);
        const wall_time due_wall = wall_of_turn(own, me, due);
        if (atomic_load(&me->summonses) > 0 && atomic_load(&own->boundary) > 0)
            answer(own, me);
        else if (due_wall <= wall_now())
            take_turn(own, me, due, due_wall);
        else
            bell_wait(&me->bell, due_wall);
    }
}

/* ---- The supervisor ---- */

static throng_time next_due(const realtime *own)
{
    throng_time next = THRONG_NEVER;
    for (size_t i = 0; i < own->strands.count; i++) {
        const strand *each = strand_at(&own->strands, i);
        const throng_time due = atomic_load(&each->due);
        const throng_time asked =
            atomic_load(&each->summonses) ? atomic_load(&each->summoned_at) : THRONG_NEVER;
        next = due < next ? due : next;
        next = asked < next ? asked : next;
    }
    return next;
}

/* With all lanes held. */
static gate_verdict supervise(realtime *own, throng_sim *sim)
{
    throng_time done = sim->observed_from;
    sim->result.missed_deadlines = 0;
    for (int i = 0; i < sim->def.workers; i++) {
        done = own->berths[i].latest > done ? own->berths[i].latest : done;
        sim->result.missed_deadlines += own->berths[i].missed;
    }
    entities_settle(sim, done);
    return gate_try(sim, done, next_due(own));
}

static void run_realtime(throng_sim *sim)
{
    realtime *own = realtime_of(sim);
    uint64_t known_epoch = 0;
    for (;;) {
        for (int i = 0; i < sim->def.workers; i++)
            word_lock(&own->berths[i].lock);
        const bool over = supervise(own, sim) == GATE_END;
        const throng_time boundary = over ? 0 : gate_next_boundary(sim);
        const bool moved = atomic_exchange(&own->boundary, boundary) != boundary;
        const uint64_t epoch = control_permit(&own->common.control).epoch;
        /* Sleepers have worked out when to wake from what has now changed. */
        for (size_t i = 0; !over && (moved || epoch != known_epoch) && i < own->strands.count; i++)
            bell_ring(&strand_at(&own->strands, i)->bell);
        known_epoch = epoch;
        for (int i = 0; i < sim->def.workers; i++)
            word_unlock(&own->berths[i].lock);
        if (over)
            return;
        bell_wait(&sim->attention, WALL_NEVER);
    }
}

static bool open_realtime(throng_sim *sim)
{
    realtime *own = realtime_of(sim);
    own->strands.live = live;
    own->berths = throng_alloc(sim, (size_t)sim->def.workers, sizeof *own->berths);
    return own->berths;
}

static void close_realtime(throng_sim *sim)
{
    strand_pool_close(&realtime_of(sim)->strands, sim);
}

const engine_def realtime_engine = {.size = sizeof(realtime),
                                    .hooks = {set_timer, set_timer, clear_deadline, adopt, retire},
                                    .lanes_per_core = 2,
                                    .open = open_realtime,
                                    .run = run_realtime,
                                    .close = close_realtime};
