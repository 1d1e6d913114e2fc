/* Rounds of tied timers, and the batons on which their agents race. */
#include "engine/rounds.h"

#include "kernel/journal.h"

#include <stdlib.h>

static rounds *rounds_of(const throng_sim *sim)
{
    return (rounds *)sim->engine;
}

bool rounds_init(throng_sim *sim)
{
    sim->engine->timers = &rounds_of(sim)->timers;
    return agenda_init(&rounds_of(sim)->timers, sim) &&
           (!sim->def.skew || drift_init(&rounds_of(sim)->clocks, sim));
}

void rounds_free(throng_sim *sim)
{
    agenda_free(&rounds_of(sim)->timers);
    free(rounds_of(sim)->summoned.items);
}

/* ---- Hooks ---- */

void rounds_set_timer(throng_agent *lane, record *agent, throng_time time)
{
    rounds *own = rounds_of(lane->sim);
    word_lock(&own->lock);
    agenda_set(&own->timers, lane, agent, time, false);
    word_unlock(&own->lock);
}

bool rounds_clear_deadline(throng_agent *lane, record *agent)
{
    rounds *own = rounds_of(lane->sim);
    word_lock(&own->lock);
    const bool cleared = agenda_clear(&own->timers, agent);
    word_unlock(&own->lock);
    return cleared;
}

/* ---- Rounds ---- */

record *rounds_take_due(const throng_agent *lane)
{
    rounds *own = rounds_of(lane->sim);
    record *first = agenda_first_due(&own->timers, lane);
    if (!first || first->kind->def.phase != own->phase)
        return NULL;
    agenda_clear(&own->timers, first);
    own->lockstep_ran |= first->kind->def.lockstep;
    return first;
}

/* The dead have no thread, and nothing to say. */
static record *take_summoned(rounds *own, throng_agent *lane)
{
    while (own->answered < own->summoned.count) {
        record *agent = record_of(lane, own->summoned.items[own->answered++]);
        if (agent->alive)
            return agent;
        lane_answer(lane, agent);
    }
    return NULL;
}

static bool advance_time(rounds *own, throng_sim *sim)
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
    /* Lockstep agents cannot join a round that drifts, so one that it released may be late. */
    own->now = next > own->now ? next : own->now;
    journal_note_safepoint(sim, JOURNAL_ROUND, own->now);
    for (int i = 0; i < sim->def.workers; i++)
        sim->lanes[i].now = next;
    return true;
}

static throng_agent *lane_after(const throng_agent *lane, int places)
{
    return &lane->sim->lanes[(lane->index + (size_t)places) % (size_t)lane->sim->def.workers];
}

/* Hands out the other batons, and returns the agent for this one. */
static record *deal(rounds *own, throng_agent *lane)
{
    throng_sim *sim = lane->sim;
    record *starters[THRONG_MAX_WORKERS];
    int count = 0;
    while (count < sim->def.workers && (starters[count] = rounds_take_due(lane)))
        count++;
    own->batons = count;
    if (own->begin_round)
        own->begin_round(lane);
    for (int i = 1; i < count; i++) {
        throng_agent *other = lane_after(lane, i);
        other->current = starters[i];
        own->pass_baton(other);
    }
    return count ? starters[0] : NULL;
}

/* ---- Rounds that drift ---- */

/* Returns the agent for this baton, and deals idle ones to whoever else may run. */
static record *deal_adrift(rounds *own, throng_agent *lane, bool *last)
{
    throng_sim *sim = lane->sim;
    throng_agent *dealt[THRONG_MAX_WORKERS];
    int count = 0;
    word_lock(&own->lock);
    record *next = drift_take(&own->clocks, &own->timers, lane);
    for (int i = 1; next && i < sim->def.workers; i++) {
        throng_agent *other = lane_after(lane, i);
        if (!drift_is_idle(&own->clocks, other->index))
            continue;
        record *agent = drift_take(&own->clocks, &own->timers, other);
        if (!agent)
            break;
        other->current = agent;
        dealt[count++] = other;
    }
    own->batons += count - !next;
    *last = own->batons == 0;
    word_unlock(&own->lock);
    for (int i = 0; i < count; i++)
        own->pass_baton(dealt[i]);
    return next;
}

static record *begin_drift(rounds *own, throng_agent *lane)
{
    drift_begin(&own->clocks, (moment){lane->now, own->phase});
    if (own->begin_round)
        own->begin_round(lane);
    bool last = false;
    return deal_adrift(own, lane, &last);
}

static record *successor_adrift(rounds *own, throng_agent *lane)
{
    bool last = false;
    record *next = deal_adrift(own, lane, &last);
    if (!last)
        return next;
    if (own->clocks.furthest > own->now)
        own->now = own->clocks.furthest;
    lane->now = own->now;
    return rounds_open(lane);
}

/* ---- Passing batons ---- */

record *rounds_open(throng_agent *lane)
{
    throng_sim *sim = lane->sim;
    rounds *own = rounds_of(sim);
    sim_collect_summoned(sim, &own->summoned);
    own->answered = 0;
    own->batons = 1;
    record *first = take_summoned(own, lane);
    while (!first) {
        own->summoned.count = 0;
        if (sim->def.skew)
            agenda_rewind(&own->timers, lane);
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
        own->drifting = sim->def.skew && !due->kind->def.lockstep;
        first = own->drifting ? begin_drift(own, lane) : deal(own, lane);
    }
    return first;
}

static record *successor(rounds *own, throng_agent *lane)
{
    record *next = NULL;
    if (own->summoned.count) {
        /* What an answer readies takes its turn in the next round, not among the answers. */
        lane_schedule_readied(lane);
        next = take_summoned(own, lane);
        return next ? next : rounds_open(lane);
    }
    next = lane_next_ready(lane);
    event_buffer_flush(lane);
    if (next && own->drifting)
        lane->now = waiter_of(next)->clock;
    if (next)
        return next;
    if (own->drifting)
        return successor_adrift(own, lane);

    word_lock(&own->lock);
    next = own->choose_turn ? own->choose_turn(lane) : rounds_take_due(lane);
    const bool last = !next && --own->batons == 0;
    word_unlock(&own->lock);
    return last ? rounds_open(lane) : next;
}

record *rounds_take_turn(throng_agent *lane, record *agent)
{
    rounds *own = rounds_of(lane->sim);
    if (own->summoned.count)
        lane_answer(lane, agent);
    else
        lane_take_turn(lane, agent);
    return successor(own, lane);
}
