/* What only an engine knows of an agent: its thread, its own clock and its next turn. */
#include "engine/agent_thread.h"
#include "engine/engine.h"

typedef struct {
    throng_handle agent;
    throng_time due;
} timer_search;

static void note_if_sought(void *context, throng_handle agent, throng_time time)
{
    timer_search *search = context;
    if (agent == search->agent)
        search->due = time;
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
    /* The fast path of `fibers` moves timers between leaves without telling their agents. */
    if (common->timers) {
        timer_search search = {handle_of(throng_observer(sim), agent), THRONG_NEVER};
        agenda_visit(common->timers, note_if_sought, &search);
        report->due = search.due;
    }
    const agent_thread *own = common->def->has_threads ? waiter_of(agent)->agent_thread : NULL;
    if (own)
        report->thread = atomic_load(&own->system_id);
    if (own && sim->def.engine == THRONG_REALTIME) {
        const throng_time lag = atomic_load(&own->lag);
        report->clock = report->clock > lag ? report->clock - lag : 0;
        report->due = atomic_load(&own->due);
    }
}
