/* The `fibers` engine: agents are records, and one loop steps them in the agenda's order. Lockstep
 * agents appear on it only as whole cohorts. */
#include "engine/fibers.h"

#include "kernel/process.h"
#include "throng/turns.h"

#include <stdlib.h>

#define EMPTY_HANDED UINT64_MAX

static OUT_OF_LINE void set_timer_in_crowd(throng_agent *lane, record *agent, throng_time time,
                                           bool is_deadline)
{
    fibers *own = fibers_of(lane->sim);
    word_lock(&own->lock);
    agenda_set(&own->timers, lane, agent, time, is_deadline);
    word_unlock(&own->lock);
}

static OUT_OF_LINE void set_own_timer(throng_agent *lane, record *agent, throng_time time)
{
    fibers *own = fibers_of(lane->sim);
    if (UNLIKELY(own->crowded))
        set_timer_in_crowd(lane, agent, time, false);
    else
        agenda_set(&own->timers, lane, agent, time, false);
}

static void set_timer(throng_agent *lane, record *agent, throng_time time)
{
    if (agent->kind->def.lockstep)
        lockstep_set_timer(lane, agent, time);
    else
        set_own_timer(lane, agent, time);
}

static void set_deadline(throng_agent *lane, record *agent, throng_time time)
{
    fibers *own = fibers_of(lane->sim);
    if (UNLIKELY(own->crowded))
        set_timer_in_crowd(lane, agent, time, true);
    else
        agenda_set(&own->timers, lane, agent, time, true);
}

static bool clear_deadline(throng_agent *lane, record *agent)
{
    fibers *own = fibers_of(lane->sim);
    if (LIKELY(!own->crowded))
        return agenda_clear(&own->timers, agent);
    word_lock(&own->lock);
    const bool cleared = agenda_clear(&own->timers, agent);
    word_unlock(&own->lock);
    return cleared;
}

static OUT_OF_LINE void run_readied(throng_agent *lane)
{
    int64_t steps = 0;
    for (record *agent; (agent = lane_next_ready(lane)); steps++)
        lane_dispatch(lane, agent, lane_step(lane, agent));
    lane->steps += steps;
}

OUT_OF_LINE void fibers_hear_answers(throng_agent *lane)
{
    handle_array *summoned = &fibers_of(lane->sim)->summoned;
    do {
        sim_collect_summoned(lane->sim, summoned);
        for (size_t i = 0; i < summoned->count; i++)
            lane_answer(lane, record_of(lane, summoned->items[i]));
        run_readied(lane);
    } while (summoned->count > 0);
}

/* The general case: the gate and ties. Runs until nothing is due, and returns false if
 * the run has ended. */
static OUT_OF_LINE bool run_with_care(fibers *own, throng_agent *lane)
{
    throng_sim *sim = lane->sim;
    do {
        if (lane->summoned.count)
            fibers_hear_answers(lane);
        const throng_time next = agenda_next_time(&own->timers);
        const size_t timers = agenda_count(&own->timers);
        if (gate_is_due(sim, next, timers) && !gate_pass(sim, lane->now, next, timers))
            return false;
        lane->now = next;
        agenda_gather(&own->timers, lane);
        record *agent = agenda_first_due(&own->timers, lane);
        if (!agent)
            break;
        agenda_clear(&own->timers, agent);
        lane_take_turn(lane, agent);
        run_readied(lane);
    } while (agenda_first_due(&own->timers, lane));
    return true;
}

/* A deadline that ties with nothing needs no care, unless it may be all that keeps the run going.
 */
static HOT bool is_plain_deadline(const fibers *own, const throng_sim *sim, entrant rival,
                                  bool others_wait)
{
    return !entrant_is_tied(rival) &&
           (others_wait || !gate_is_due(sim, (throng_time)rival.key, agenda_count(&own->timers)));
}

/* Among many processes, each turn would wait for memory twice: for the record, and then for the
 * stack. The path that was just replayed tells who is some 16 turns off, and who some 4. */
static HOT void fetch_ahead(const tournament *future, const throng_agent *lane, uint32_t leaf)
{
    enum { MANY = 2048, FAR = 16, NEAR = 4 };
    if (LIKELY(future->leaves < MANY))
        return;
    const record *far = record_of(lane, entrant_agent(tournament_best_around(future, leaf, FAR)));
    prefetch(far);
    prefetch((const char *)far - CACHE_LINE);
    const throng_handle near = entrant_agent(tournament_best_around(future, leaf, NEAR));
    if (near && record_of(lane, near)->kind->process)
        process_prefetch(record_of(lane, near));
}

static HOT record *take_winner(tournament *future, throng_agent *lane, entrant rival,
                               record *in_hand, uint64_t due, bool revocable)
{
    if (revocable && due != EMPTY_HANDED)
        agenda_note_leaf(in_hand, entrant_leaf(rival));
    if (LIKELY(due != EMPTY_HANDED))
        tournament_succeed(future, entrant_after(rival, due, handle_of(lane, in_hand)));
    else
        tournament_withdraw(future, entrant_leaf(rival));
    if (revocable)
        fetch_ahead(future, lane, entrant_leaf(rival));
    return record_of(lane, entrant_agent(rival));
}

static OUT_OF_LINE void begin_wait(throng_agent *lane, record *agent, throng_wait wait)
{
    lane_dispatch(lane, agent, wait);
}

/* Leaving the entry's guard may serve others, and they may interrupt this one. */
static HOT void time_out(throng_agent *lane, record *agent, bool revocable)
{
    if (revocable)
        agenda_note_taken(agent);
    entry_time_out(lane, agent);
}

/* A process mostly yields one of these two, if not a time. */
static HOT void begin_other_wait(throng_agent *lane, record *agent, throng_wait wait,
                                 bool revocable)
{
    if (revocable && wait.until == WAIT_END)
        lane_dispatch(lane, agent, throng_end());
    else if (!revocable || UNLIKELY(wait.until != WAIT_KEPT))
        begin_wait(lane, agent, wait);
}

/* Returns the end of a sleep, or begins any other wait and returns EMPTY_HANDED. */
static HOT uint64_t due_after(throng_agent *lane, record *agent, throng_wait wait, bool revocable)
{
    if (LIKELY(!wait.entry)) {
        OWN_BRANCH();
        if (LIKELY(wait.until >= 0))
            return (uint64_t)wait.until;
    }
    begin_other_wait(lane, agent, wait, revocable);
    return EMPTY_HANDED;
}

/* Each likely step has its own due_after, whose tests then fold into the step's. */
static HOT uint64_t take_step(throng_agent *lane, record *agent, throng_step *likely,
                              throng_step *also_likely, bool revocable)
{
    lane->current = agent;
    lane->steps++;
    throng_step *const step = agent->kind->def.step;
    if (likely && step == likely)
        return due_after(lane, agent, likely(lane), revocable);
    if (also_likely && LIKELY(step == also_likely))
        return due_after(lane, agent, also_likely(lane), revocable);
    return due_after(lane, agent, step(lane), revocable);
}

/* Runs those that were readied, and returns whoever is then in hand. It is inlined, as a return
 * would be mispredicted once a process has run. */
static HOT record *run_readied_in_turn(fibers *own, throng_agent *lane, record *in_hand,
                                       uint64_t *due)
{
    if (*due != EMPTY_HANDED)
        agenda_note_in_hand(in_hand);
    for (record *agent; (agent = lane_next_ready(lane));) {
        const uint64_t until = take_step(lane, agent, NULL, process_step, true);
        if (until == EMPTY_HANDED)
            continue;
        if (*due != EMPTY_HANDED && agenda_is_in_hand(in_hand))
            agenda_set(&own->timers, lane, in_hand, (throng_time)*due, false);
        in_hand = agent;
        *due = until;
        agenda_note_in_hand(in_hand);
    }
    if (*due != EMPTY_HANDED && UNLIKELY(!agenda_is_in_hand(in_hand)))
        *due = EMPTY_HANDED;
    return in_hand;
}

/* The agent that has just gone to sleep is kept in hand, off the agenda. If it is due first it runs
 * again at no cost. Otherwise it takes over the winner's leaf, and the winner's step need not wait
 * for that replay.
 *
 * A process's sleep can be cut short. So where timers are `revocable`, each agent knows where its
 * own is. */
static HOT void take_turns(throng_agent *self, throng_step *likely, throng_step *also_likely,
                           bool revocable)
{
    throng_sim *sim = self->sim;
    fibers *own = fibers_of(sim);
    tournament *future = &own->timers.future;
    record *agent = NULL;
    uint64_t due = EMPTY_HANDED;
    for (;;) {
        const entrant rival = tournament_winner(future);
        const uint64_t horizon =
            (uint64_t)atomic_load_explicit(&sim->horizon, memory_order_relaxed);
        if (rival.key < due && LIKELY(rival.key < horizon && !entrant_is_flagged(rival))) {
            agent = take_winner(future, self, rival, agent, due, revocable);
            due = rival.key;
        } else if (UNLIKELY(rival.key < due) && rival.key < horizon &&
                   is_plain_deadline(own, sim, rival, due != EMPTY_HANDED)) {
            agent = take_winner(future, self, rival, agent, due, revocable);
            due = rival.key;
            self->now = (throng_time)due;
            time_out(self, agent, revocable);
        } else if (UNLIKELY(rival.key <= due || due >= horizon)) {
            if (due != EMPTY_HANDED)
                set_timer(self, agent, (throng_time)due);
            due = EMPTY_HANDED;
            if (run_with_care(own, self))
                continue;
            return;
        }

        self->now = (throng_time)due;
        due = take_step(self, agent, likely, also_likely, revocable);
        if (revocable && self->first_ready)
            agent = run_readied_in_turn(own, self, agent, &due);
        else if (UNLIKELY(self->first_ready))
            run_readied(self);
    }
}

HOT void throng_take_turns(throng_agent *self, throng_step *likely, throng_step *also_likely)
{
    take_turns(self, likely, also_likely, false);
}

static OUT_OF_LINE INLINES_ALL void take_revocable_turns(throng_agent *self)
{
    take_turns(self, NULL, process_step, true);
}

void throng_set_turns(throng_sim *sim, void (*turns)(throng_agent *self))
{
    sim->turns = turns;
}

bool throng_has_processes(const throng_sim *sim)
{
    return sim->processes;
}

static void run_fibers(throng_sim *sim)
{
    if (sim->processes)
        take_revocable_turns(sim->lanes);
    else if (sim->turns)
        sim->turns(sim->lanes);
    else
        throng_take_turns(sim->lanes, NULL, NULL);
}

static bool open_fibers(throng_sim *sim)
{
    sim->engine->timers = &fibers_of(sim)->timers;
    return agenda_init(&fibers_of(sim)->timers, sim) && lockstep_open(sim);
}

static void close_fibers(throng_sim *sim)
{
    lockstep_close(sim);
    agenda_free(&fibers_of(sim)->timers);
    free(fibers_of(sim)->summoned.items);
}

const engine_def fibers_engine = {.size = sizeof(fibers),
                                  .hooks = {set_timer, set_deadline, clear_deadline, NULL, NULL},
                                  .lanes_per_core = 1,
                                  .open = open_fibers,
                                  .run = run_fibers,
                                  .close = close_fibers,
                                  .visit_timers = lockstep_visit_timers,
                                  .keep = lockstep_keep};
