/* Stepping agents on a lane, and beginning the waits that they return. */
#include "kernel/sim.h"

HOT throng_wait lane_step(throng_agent *lane, record *agent)
{
    lane->current = agent;
    lane->steps++;
    return agent->kind->def.step(lane);
}

void lane_answer(throng_agent *lane, record *agent)
{
    lane->current = agent;
    if (agent->alive && agent->kind->def.answer)
        agent->kind->def.answer(lane);
    throng_drop(lane, handle_of(lane, agent));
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

HOT void lane_defer(throng_agent *lane, record *agent, throng_wait wait)
{
    if (wait.entry && !may_call(lane, agent))
        return;
    waiter *own = waiter_of(agent);
    const throng_handle handle = handle_of(lane, agent);
    own->pending = wait;
    own->clock = lane->now;
    own->next = THRONG_NOBODY;
    if (lane->first_ready)
        waiter_of(record_of(lane, lane->last_ready))->next = handle;
    else
        lane->first_ready = handle;
    lane->last_ready = handle;
}

HOT void lane_dispatch(throng_agent *lane, record *agent, throng_wait wait)
{
    const engine_hooks *hooks = &lane->sim->hooks;
    if (wait.entry)
        wait = may_call(lane, agent) ? entry_call(lane, agent, wait) : throng_kept();

    if (wait.until >= 0) {
        hooks->set_timer(lane, agent, wait.until);
    } else if (wait.until == WAIT_END) {
        if (UNLIKELY(hooks->retire))
            hooks->retire(lane, agent);
        agent->alive = false;
        lane->births_less_deaths--;
        throng_drop(lane, handle_of(lane, agent));
    } else if (wait.until == WAIT_GO_ON) {
        /* This lane may not own the agent's surroundings, so that takes a further round. */
        if (UNLIKELY(agent->kind->def.lockstep))
            hooks->set_timer(lane, agent, lane->now);
        else
            lane_defer(lane, agent, wait);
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
        record *agent = record_of(lane, lane->first_ready);
        const waiter *own = waiter_of(agent);
        lane->first_ready = own->next;
        if (LIKELY(own->pending.until == WAIT_GO_ON && !agent->kind->def.lockstep))
            return agent;
        dispatch_deferred(lane, agent);
    }
    return NULL;
}
