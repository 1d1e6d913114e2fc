/* What only an engine knows of an agent: its thread, its own clock and its next turn. */
#include "engine/engine.h"
#include "engine/strand.h"

/* The fast path of `fibers` moves timers between leaves without telling their agents. */
static throng_time timer_of(const tournament *games, throng_handle agent)
{
    for (size_t leaf = games->leaves; leaf < 2 * games->leaves; leaf++) {
        const entrant each = {games->keys[leaf], games->tags[leaf]};
        if (!entrant_is_nobody(each) && entrant_agent(each) == agent)
            return (throng_time)each.key;
    }
    return THRONG_NEVER;
}

void engine_visit_timers(throng_sim *sim, timer_visitor visit, void *context)
{
    const engine *common = sim->engine;
    if (common->open && common->timers)
        agenda_visit(common->timers, visit, context);
    if (common->open && common->def->visit_timers)
        common->def->visit_timers(sim, visit, context);
}

void engine_describe_schedule(throng_sim *sim, record *agent, throng_report *report)
{
    const engine *common = sim->engine;
    if (!common->open)
        return;
    if (common->timers)
        report->due = timer_of(&common->timers->future, handle_of(throng_observer(sim), agent));
    const strand *own = common->def->has_threads ? waiter_of(agent)->strand : NULL;
    if (own)
        report->thread = atomic_load(&own->system_id);
    if (own && sim->def.engine == THRONG_REALTIME) {
        const throng_time lag = atomic_load(&own->lag);
        report->clock = report->clock > lag ? report->clock - lag : 0;
        report->due = atomic_load(&own->due);
    }
}
