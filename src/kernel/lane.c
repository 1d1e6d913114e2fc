/* Stepping agents on a lane, and beginning the waits that they return. */
#include "kernel/journal.h"
#include "kernel/meter.h"

#include <string.h>

HOT throng_wait lane_step(throng_agent *lane, record *agent)
{
    lane->current = agent;
    return agent->kind->def.step(lane);
}

HOT void lane_take_turn(throng_agent *lane, record *agent)
{
    if (UNLIKELY(lane->journal))
        journal_note_turn(lane, JOURNAL_STEP, agent);
    lane->steps++;
    lane->current = agent;
    if (UNLIKELY(lane->meter))
        meter_begin_step(lane);
    entry_time_out(lane, agent);
    lane_dispatch(lane, agent, lane_step(lane, agent));
    if (UNLIKELY(lane->meter))
        meter_end_step(lane);
}

HOT void lane_acquire(throng_agent *lane, const lock_request *request)
{
    if (UNLIKELY(lane->sim->locks.acquire))
        lane->sim->locks.acquire(lane, request);
    else
        word_lock(request->word);
    if (UNLIKELY(lane->journal))
        journal_note_lock(lane, request);
}

HOT void lane_release(throng_agent *lane, const lock_request *request)
{
    if (UNLIKELY(lane->sim->locks.release))
        lane->sim->locks.release(lane, request);
    else
        word_unlock(request->word);
}

OUT_OF_LINE void lane_lock_agent(throng_agent *lane, const record *agent, throng_key key,
                                 bool taken)
{
    const lock_request request = {&lane->sim->doze_locks[handle_of(lane, agent) % DOZE_LOCKS], NULL,
                                  agent, key};
    if (taken)
        lane_acquire(lane, &request);
    else
        lane_release(lane, &request);
}

void lane_take_over(throng_agent *lane, const throng_agent *copy)
{
    const size_t from = offsetof(throng_agent, first_ready);
    lane->now = copy->now;
    memcpy((char *)lane + from, (const char *)copy + from, sizeof *lane - from);
}

HOT bool lane_clear_deadline(throng_agent *lane, record *agent)
{
    const bool cleared = lane->sim->hooks.clear_deadline(lane, agent);
    if (UNLIKELY(lane->journal))
        journal_note(lane, cleared ? JOURNAL_CLEARED : JOURNAL_TOO_LATE);
    return cleared;
}

void lane_answer(throng_agent *lane, record *agent)
{
    if (UNLIKELY(lane->journal))
        journal_note_turn(lane, JOURNAL_ANSWER, agent);
    lane->current = agent;
    if (UNLIKELY(lane->meter))
        meter_begin_step(lane);
    if (agent->alive && agent->kind->def.answer)
        agent->kind->def.answer(lane);
    if (UNLIKELY(lane->meter))
        meter_end_step(lane);
    lane_drop(lane, agent);
}

static COLD void refuse_entry(throng_agent *lane, const record *agent)
{
    throng_fail(lane->sim, THRONG_BAD_MODEL,
                "an agent of kind %s calls an entry\n  set calls_entries in the kind's definition",
                agent->kind->def.name);
}

static bool may_call(throng_agent *lane, const record *agent)
{
    const throng_kind_def *def = &agent->kind->def;
    if (LIKELY(!def->lockstep) || def->calls_entries)
        return true;
    refuse_entry(lane, agent);
    return false;
}

static HOT void append_ready(throng_agent *lane, record *agent, throng_time pending)
{
    waiter *own = waiter_of(agent);
    own->pending.until = pending;
    own->clock = lane->now;
    own->next_ready = NULL;
    if (LIKELY(!lane->first_ready))
        lane->first_ready = agent;
    else
        waiter_of(lane->last_ready)->next_ready = agent;
    lane->last_ready = agent;
}

HOT void lane_ready(throng_agent *lane, record *agent)
{
    append_ready(lane, agent, WAIT_GO_ON);
}

HOT void lane_defer(throng_agent *lane, record *agent, throng_wait wait)
{
    if (wait.entry && !may_call(lane, agent))
        return;
    waiter_of(agent)->pending.entry = wait.entry;
    append_ready(lane, agent,
                 wait.until == WAIT_GO_ON && agent->kind->def.lockstep ? lane->now : wait.until);
}

HOT void lane_drop(throng_agent *lane, record *held)
{
    const bool last = UNLIKELY(lane->locking)
                          ? __atomic_sub_fetch(&held->retains, 1, __ATOMIC_ACQ_REL) == 0
                          : LIKELY(held->retains == 1) || --held->retains == 0;
    if (LIKELY(last))
        pool_return(lane, held);
}

HOT void lane_dispatch(throng_agent *lane, record *agent, throng_wait wait)
{
    const engine_hooks *hooks = &lane->sim->hooks;
    if (UNLIKELY(wait.entry))
        wait = may_call(lane, agent) ? entry_call(lane, agent, wait) : throng_kept();

    if (wait.until >= 0) {
        hooks->set_timer(lane, agent, wait.until);
    } else if (wait.until == WAIT_END) {
        if (UNLIKELY(lane->threaded))
            hooks->retire(lane, agent);
        agent->alive = false;
        lane->births_less_deaths--;
        lane_drop(lane, agent);
    } else if (wait.until == WAIT_GO_ON) {
        /* This lane may not own the agent's surroundings, so that takes a further round. */
        if (UNLIKELY(agent->kind->def.lockstep))
            hooks->set_timer(lane, agent, lane->now);
        else
            append_ready(lane, agent, WAIT_GO_ON);
    }
}

static OUT_OF_LINE void dispatch_deferred(throng_agent *lane, record *agent)
{
    const throng_time now = lane->now;
    lane->now = waiter_of(agent)->clock;
    lane_dispatch(lane, agent, waiter_of(agent)->pending);
    lane->now = now;
}

HOT record *lane_next_ready(throng_agent *lane)
{
    while (lane->first_ready) {
        record *agent = lane->first_ready;
        lane->first_ready = waiter_of(agent)->next_ready;
        if (LIKELY(waiter_of(agent)->pending.until == WAIT_GO_ON))
            return agent;
        dispatch_deferred(lane, agent);
    }
    return NULL;
}

HOT void lane_schedule_readied(throng_agent *lane)
{
    for (record *ready; (ready = lane_next_ready(lane));)
        lane->sim->hooks.set_timer(lane, ready, waiter_of(ready)->clock);
}
