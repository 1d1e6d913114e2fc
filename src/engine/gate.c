/* The safepoint that all engines pass: it decides whether time may go on, and ends the run. */
#include "engine/engine.h"
#include "kernel/journal.h"
#include "kernel/stranded.h"

static throng_time earlier(throng_time a, throng_time b)
{
    return a < b ? a : b;
}

static throng_time later(throng_time a, throng_time b)
{
    return a > b ? a : b;
}

void gate_end_warmup(throng_sim *sim, throng_time time)
{
    if (!sim->engine->warm)
        entities_restart(sim, time);
    sim->engine->warm = true;
}

/* Lets time pass with nothing happening. */
static void advance(throng_sim *sim, throng_time time)
{
    engine *common = sim->engine;
    common->reached = later(common->reached, time);
    if (common->reached >= sim->def.warmup)
        gate_end_warmup(sim, sim->def.warmup);
    throng_observer(sim)->now = common->reached;
}

static void advance_and_sample(throng_sim *sim, throng_time time)
{
    while (sim->scenery.past.due <= time) {
        advance(sim, sim->scenery.past.due);
        history_note_due(sim);
    }
    advance(sim, time);
}

static void advance_and_show(throng_sim *sim, throng_time time)
{
    if (sim->buffer.booked_at <= time) {
        advance_and_sample(sim, sim->buffer.booked_at);
        event_buffer_keep_booking(sim);
    }
    advance_and_sample(sim, time);
    event_buffer_answer_viewer(sim);
    control_note_reached(&sim->engine->control, sim->engine->reached);
}

/* False if it stopped short, since the run is to end. */
static bool advance_and_visit(throng_sim *sim, throng_time time)
{
    for (throng_time due = 0; (due = visits_next_due(sim)) <= time && due != THRONG_NEVER;) {
        if (throng_failure(sim))
            return false;
        advance_and_show(sim, later(due, sim->engine->reached));
        visits_pay(sim);
        if (atomic_load(&sim->interrupted) && visits_next_due(sim) <= time)
            return false;
    }
    advance_and_show(sim, time);
    visits_glance(sim);
    return !throng_failure(sim);
}

void gate_end(throng_sim *sim, throng_stop stop, throng_time time)
{
    journal_end(sim, stop, later(time, sim->engine->reached));
    advance(sim, time);
    visits_end(sim);
    time = sim->engine->reached;
    entities_settle(sim, time);
    gate_end_warmup(sim,
                    time); /* so a run that ends early reports no statistics, not biased ones */
    entities_verify(sim, time);

    sim->ended = true;
    event_buffer_tune(sim, false);
    event_buffer_answer_viewer(sim);
    control_note_reached(&sim->engine->control, time);
    sim->result.stop = stop;
    sim->result.time = time;
}

throng_time gate_next_boundary(const throng_sim *sim)
{
    const throng_time warmup = sim->engine->warm ? THRONG_NEVER : sim->def.warmup;
    /* Clocks that run free are not stopped for a sample. */
    const throng_time sample = engine_runs_free(sim) ? THRONG_NEVER : sim->scenery.past.due;
    const throng_time viewer =
        earlier(earlier(sim->buffer.booked_at, sample), sim->engine->pause_at);
    return earlier(earlier(warmup, viewer), earlier(visits_next_due(sim), sim->def.until));
}

/* Whether the run is over where it stands, and why. */
static bool is_over(const throng_sim *sim, const permit *leave, throng_time next, throng_stop *why)
{
    const bool deadlocked = atomic_load(&sim->deadlocked);
    if (throng_failure(sim))
        *why = THRONG_STOP_FAILED;
    else if (deadlocked && (sim->stop_on_deadlock || next == THRONG_NEVER))
        *why = THRONG_STOP_DEADLOCK;
    else if (atomic_load(&sim->at_limit))
        *why = THRONG_STOP_LIMIT;
    else if (next == THRONG_NEVER && sim->def.until == THRONG_NEVER)
        *why = THRONG_STOP_EMPTY;
    else if (leave->stopping)
        *why = THRONG_STOP_INTERRUPTED;
    else
        return false;
    return true;
}

/* The latest time at which something may happen, or -1. */
static throng_time allowance(engine *common, const permit *leave, throng_time target)
{
    if (leave->state != THRONG_STEPPING)
        common->stepping_through = THRONG_NEVER;
    switch (leave->state) {
    case THRONG_RUNNING:
    case THRONG_SMALL_STEPPING:
    case THRONG_SEEKING:
    case THRONG_REWINDING:
        return THRONG_NEVER;
    case THRONG_PACED:
        return later(leave->granted, common->reached);
    case THRONG_STEPPING:
        common->stepping_through = earlier(common->stepping_through, target);
        if (target == common->stepping_through)
            return target;
        common->stepping_through = THRONG_NEVER;
        control_command(&common->control, CONTROL_ARRIVE);
        break;
    case THRONG_PAUSED:
    case THRONG_ENDED:
        break;
    }
    return -1;
}

/* Then no viewer follows its events. */
static bool is_hurried(throng_run_state state)
{
    return state == THRONG_RUNNING || state == THRONG_SEEKING || state == THRONG_REWINDING;
}

/* A run with a set end goes on to it, unless it is deadlocked. */
static bool may_run_dry(const throng_sim *sim, size_t timers)
{
    return timers <= atomic_load(&sim->background_timers) &&
           (sim->def.until == THRONG_NEVER || atomic_load(&sim->deadlocked));
}

bool gate_is_due(const throng_sim *sim, throng_time next, size_t timers)
{
    return next >= atomic_load(&sim->horizon) || may_run_dry(sim, timers);
}

gate_verdict gate_try(throng_sim *sim, throng_time done, throng_time next, size_t timers)
{
    engine *common = sim->engine;
    bell_clear(&sim->attention);
    common->reached = later(common->reached, done);

    entities_inspect(sim, common->reached);
    if (may_run_dry(sim, timers) && !entities_expect(sim, common->reached))
        next = THRONG_NEVER;
    if (next == THRONG_NEVER)
        stranded_report(sim, common->reached);
    if (sim->stepper.context) {
        throng_observer(sim)->now = common->reached;
        sim->stepper.between(sim->stepper.context, next);
    }
    const permit leave = control_permit(&common->control);
    throng_stop why = THRONG_STOP_UNTIL;
    if (is_over(sim, &leave, next, &why)) {
        gate_end(sim, why, common->reached);
        return GATE_END;
    }

    common->pause_at = leave.pause_at;
    const throng_time target = earlier(earlier(next, leave.pause_at), sim->def.until);
    const throng_time leash = event_buffer_tune(sim, !is_hurried(leave.state));
    const bool leashed = leash != THRONG_NEVER && leave.state == THRONG_PACED;
    const throng_time granted = allowance(common, &leave, target);
    const throng_time allowed = leashed ? leash : granted;
    if (!advance_and_visit(sim, later(common->reached, earlier(target, allowed))))
        return GATE_WAIT;
    if (target > allowed || (leashed && target == leash))
        return GATE_WAIT;
    if (target == sim->def.until) {
        gate_end(sim, THRONG_STOP_UNTIL, target);
        return GATE_END;
    }
    if (target == leave.pause_at) {
        control_command(&common->control, CONTROL_PAUSE);
        return GATE_WAIT;
    }

    const bool runs_free = leave.state == THRONG_RUNNING && !sim->stepper.context;
    atomic_store(&sim->horizon, runs_free ? gate_next_boundary(sim) : 0);
    if (bell_has_rung(&sim->attention)) /* that store may have undone an alert */
        atomic_store(&sim->horizon, 0);
    return GATE_GO;
}

bool gate_pass(throng_sim *sim, throng_time done, throng_time next, size_t timers)
{
    gate_verdict verdict = GATE_WAIT;
    while ((verdict = gate_try(sim, done, next, timers)) == GATE_WAIT) {
        if (sim->stepper.context)
            sim->stepper.idle(sim->stepper.context);
        else
            bell_wait(&sim->attention, WALL_NEVER);
    }
    return verdict == GATE_GO;
}

void gate_finish(throng_sim *sim, throng_stop stop, throng_time time)
{
    if (stop == THRONG_STOP_DEADLOCK)
        stranded_report(sim, time);
    if (stop != THRONG_STOP_UNTIL || gate_pass(sim, sim->engine->reached, time, SIZE_MAX))
        gate_end(sim, stop, time);
}
