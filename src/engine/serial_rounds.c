/* The rounds of `threads` on one thread, with a chooser who says which lane wins each lock. */
#include "engine/lane_stacks.h"
#include "engine/rounds.h"

typedef struct {
    rounds order;
    throng_stage *stage;

    /* The round. Its racers have successive lanes, from that of whoever opened it. */
    bool opened; /* and not yet begun */
    size_t opener, racer_count;
    throng_handle *racers;
    size_t latecomers[THRONG_MAX_WORKERS], late_count; /* racers dealt a baton since, by a skew */
    throng_move *moves;                                /* of the lanes that are not done */
    lock_request wanted;                               /* by the lane that paused last */
    bool nested;                                       /* that lane holds another lock */
    bool was_queued; /* the agent of the latest move, as that began */
    moment latest_race;
} serial_rounds;

static serial_rounds *serial_rounds_of(const throng_sim *sim)
{
    return (serial_rounds *)sim->engine;
}

/* ---- On a lane's stack ---- */

static void begin_round(throng_agent *lane)
{
    serial_rounds *own = serial_rounds_of(lane->sim);
    own->opened = true;
    own->opener = lane->index;
    own->racer_count = 1;
}

static void pass_baton(throng_agent *lane)
{
    serial_rounds *own = serial_rounds_of(lane->sim);
    const size_t lanes = (size_t)lane->sim->def.workers;
    if (own->opened)
        own->racer_count++;
    else
        own->latecomers[own->late_count++] = (lane->index + lanes - own->opener) % lanes;
}

/* Whoever opens a round stops there, so that all its racers begin alike. */
static void carry_baton(throng_agent *lane)
{
    serial_rounds *own = serial_rounds_of(lane->sim);
    record *agent = lane->current;
    while (agent && !own->opened) {
        agent = rounds_take_turn(lane, agent);
        if (agent && own->order.summoned.count)
            begin_round(lane);
    }
    if (agent)
        lane->current = agent;
}

static void acquire(throng_agent *lane, const lock_request *request)
{
    serial_rounds *own = serial_rounds_of(lane->sim);
    own->wanted = *request;
    own->nested = lane->held_count > 0;
    lane_stack_pause(own->stage, lane);
    own->was_queued = waiter_of(lane->current)->queued;
    if (request->guard)
        request->guard->lock = 1;
}

static void release(throng_agent *lane, const lock_request *request)
{
    const throng_chooser *chooser = &lane->sim->chooser;
    if (request->guard)
        request->guard->lock = 0;
    if (chooser->release)
        chooser->release(chooser->context, request->object,
                         !serial_rounds_of(lane->sim)->was_queued &&
                             waiter_of(lane->current)->queued);
}

/* ---- On the caller's ---- */

static throng_agent *lane_of(const serial_rounds *own, throng_sim *sim, size_t racer)
{
    const size_t index = own->opener + racer;
    const size_t count = (size_t)sim->def.workers;
    return &sim->lanes[index < count ? index : index - count];
}

/* Lets a lane go on to its next move. False if it has none. */
static bool advance(serial_rounds *own, throng_sim *sim, size_t racer, throng_move *next)
{
    throng_agent *lane = lane_of(own, sim, racer);
    lane->emitting = sim->chooser.witness;
    lane_stack_resume(own->stage, lane);
    if (!own->stage->stacks[lane->index].busy)
        return false;
    *next = (throng_move){.lane = racer,
                          .agent = handle_of(lane, lane->current),
                          .guard = own->wanted.guard,
                          .object = own->wanted.object,
                          .nested = own->nested};
    return true;
}

/* Whether the round that begins comes no later than the last race. It may be the next such race. */
static bool cuts_into_race(serial_rounds *own, const throng_agent *opener, bool crowded)
{
    const rounds *order = &own->order;
    if (order->summoned.count || opener->current->kind->def.lockstep)
        return false;
    const bool cuts_in =
        order->now == own->latest_race.time && order->phase <= own->latest_race.phase;
    if (!cuts_in && (own->racer_count > 1 || crowded))
        own->latest_race = (moment){order->now, order->phase};
    return cuts_in;
}

static void announce(serial_rounds *own, throng_sim *sim)
{
    throng_agent *opener = lane_of(own, sim, 0);
    for (size_t i = 0; i < own->racer_count; i++)
        own->racers[i] = handle_of(opener, lane_of(own, sim, i)->current);
    const record *next = agenda_first_due(&own->order.timers, opener);
    const bool crowded = own->order.drifting || (!own->order.summoned.count && next &&
                                                 next->kind->def.phase == own->order.phase);
    sim->chooser.round(sim->chooser.context, opener,
                       &(throng_round){own->racers, own->racer_count, crowded,
                                       cuts_into_race(own, opener, crowded)});
}

/* Returns the new number of moves, which stay in the order of their lanes. */
static size_t admit_latecomers(serial_rounds *own, throng_sim *sim, size_t count)
{
    while (own->late_count > 0) {
        throng_move first;
        if (!advance(own, sim, own->latecomers[--own->late_count], &first))
            continue;
        size_t at = count++;
        for (; at > 0 && own->moves[at - 1].lane > first.lane; at--)
            own->moves[at] = own->moves[at - 1];
        own->moves[at] = first;
    }
    return count;
}

static void play_round(serial_rounds *own, throng_sim *sim)
{
    throng_move *moves = own->moves;
    const size_t racer_count = own->racer_count;
    size_t count = 0;
    /* What an agent does before its first lock is nobody else's concern. */
    for (size_t i = 0; i < racer_count; i++)
        count += advance(own, sim, i, &moves[count]);

    while ((count = admit_latecomers(own, sim, count)) > 0) {
        for (size_t i = 0; i < count; i++)
            moves[i].blocked = moves[i].guard && moves[i].guard->lock;
        size_t chosen =
            sim->chooser.choose(sim->chooser.context, lane_of(own, sim, moves->lane), moves, count);
        if (!advance(own, sim, moves[chosen].lane, &moves[chosen]))
            for (count--; chosen < count; chosen++)
                moves[chosen] = moves[chosen + 1];
    }
}

static void run_serial_rounds(throng_sim *sim)
{
    serial_rounds *own = serial_rounds_of(sim);
    own->stage->job = carry_baton;
    sim->lanes->current = rounds_open(sim->lanes);
    if (sim->lanes->current && own->order.summoned.count)
        begin_round(sim->lanes);
    while (own->opened) {
        own->opened = false;
        if (sim->chooser.round)
            announce(own, sim);
        play_round(own, sim);
    }
}

static bool open_serial_rounds(throng_sim *sim)
{
    serial_rounds *own = serial_rounds_of(sim);
    const size_t lanes = (size_t)sim->def.workers;
    own->order.pass_baton = pass_baton;
    own->order.begin_round = begin_round;
    own->latest_race.time = THRONG_NEVER;
    own->racers = throng_alloc(sim, lanes, sizeof *own->racers);
    own->moves = throng_alloc(sim, lanes, sizeof *own->moves);
    sim->locks = (lock_hooks){acquire, release};
    return rounds_init(sim) && !throng_failure(sim);
}

bool throng_conduct(throng_sim *sim, throng_stage *stage, throng_chooser chooser)
{
    static const engine_def def = {.size = sizeof(serial_rounds),
                                   .hooks = {rounds_set_timer, rounds_set_timer,
                                             rounds_clear_deadline, threadless_adopt,
                                             threadless_retire},
                                   .clockless = true,
                                   .open = open_serial_rounds,
                                   .run = run_serial_rounds,
                                   .close = rounds_free};
    if (sim->def.engine != THRONG_THREADS || stage->count < sim->def.workers) {
        throng_fail(sim, THRONG_BAD_MODEL,
                    "these schedules cannot be chosen\n"
                    "  use the threads engine, and a stage with a lane for each worker");
        return false;
    }
    if (!engine_install(sim, &def))
        return false;
    serial_rounds_of(sim)->stage = stage;
    sim->chooser = chooser;
    return true;
}
