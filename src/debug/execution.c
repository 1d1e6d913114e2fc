/* An execution stops by pausing run control and leaving its stack where the gate would wait, or
 * else by leaving it just before a step. */
#include "debug/execution.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    STACK_SIZE = 8 << 20,
    STEPS_UNHEEDING = 1 << 20 /* an instant that is longer can be halted within */
};

static run_control *control_of(const execution *exec)
{
    return &exec->sim->engine->control;
}

static void leave_stack(execution *exec)
{
    context_switch(&exec->own, &exec->caller);
}

static void stop(execution *exec, execution_outcome why)
{
    static const run_command commands[] = {[EXECUTION_ARRIVED] = CONTROL_ARRIVE,
                                           [EXECUTION_BROKE] = CONTROL_BREAK,
                                           [EXECUTION_HALTED] = CONTROL_PAUSE};
    exec->outcome = why;
    control_command(control_of(exec), commands[why]);
}

static void identify(const execution *exec, const small_step *step, step_taker *taker)
{
    *taker = (step_taker){.known = true,
                          .agent = handle_of(step->lane, step->agent),
                          .part = step->part,
                          .answers = step->answers,
                          .resumes = step->resumes,
                          .lane = step->lane->threaded ? (int)step->lane->index : -1};
    throng_observer(exec->sim)->now = exec->meter.here.time;
    /* One that has begun its step may be at any stage of a change. */
    if (step->resumes || !step->agent->alive) {
        taker->report = (throng_report){.key = step->agent->key, .place = step->agent->place};
        snprintf(taker->report.title, sizeof taker->report.title, "%s",
                 step->agent->kind->def.name);
    } else {
        throng_describe(exec->sim, taker->agent, &taker->report);
    }
    if (step->awaited)
        taker->awaited = throng_label_of(exec->sim, step->awaited);
}

/* ---- Hooks ---- */

static void before(void *context, const small_step *coming)
{
    execution *exec = context;
    odometer *meter = &exec->meter;
    if (exec->leaving)
        return;
    meter->here.time = meter->instant = exec->next;
    const bool arrives = meter->here.steps == exec->goal.at.steps;
    if (arrives || (meter->within && meter->here.steps % STEPS_UNHEEDING == 0 &&
                    exec->guide.halts(exec->guide.context, exec))) {
        identify(exec, coming, &exec->coming);
        stop(exec, arrives ? EXECUTION_ARRIVED : EXECUTION_HALTED);
        exec->at_gate = false;
        leave_stack(exec);
    }
    if (!meter->within)
        exec->tripped = NULL;
    meter->within = true;
    exec->last.known = false;
    if (++meter->here.steps == exec->goal.at.steps && !exec->leaving)
        identify(exec, coming, &exec->last);
}

/* Whether a breakpoint holds. */
static bool end_instant(execution *exec)
{
    odometer *meter = &exec->meter;
    meter->within = false;
    meter->ends[1] = meter->ends[0];
    meter->ends[0] = meter->here;
    return exec->guide.instant_ends(exec->guide.context, exec);
}

static void between(void *context, throng_time next)
{
    execution *exec = context;
    odometer *meter = &exec->meter;
    const execution_goal *goal = &exec->goal;
    if (!exec->begun && exec->sim->def.engine == THRONG_FIBERS)
        stepper_intercept(exec->sim);
    exec->begun = true;
    exec->next = next;
    exec->at_gate = true;
    meter->here.time = exec->sim->engine->reached;
    if (exec->leaving || (meter->within && next <= meter->instant))
        return;
    const bool ended = meter->within;
    const bool counted = meter->here.steps == goal->at.steps;
    if (ended && end_instant(exec))
        stop(exec, EXECUTION_BROKE);
    else if ((ended && goal->one_instant) || (counted && meter->here.time >= goal->at.time))
        stop(exec, EXECUTION_ARRIVED);
    else if (exec->guide.halts(exec->guide.context, exec))
        stop(exec, EXECUTION_HALTED);
    else if (counted)
        throng_pause_at(exec->sim, goal->at.time);
}

static void idle(void *context)
{
    execution *exec = context;
    exec->meter.here.time = exec->sim->engine->reached;
    if (!exec->leaving && control_permit(control_of(exec)).state == THRONG_PAUSED)
        leave_stack(exec);
    else
        bell_wait(&exec->sim->attention, WALL_NEVER);
}

static void breaks(void *context, const char *name)
{
    execution *exec = context;
    exec->tripped = name;
}

static void farewell(throng_agent *self, void *context)
{
    execution *exec = context;
    exec->meter.here.time = throng_now(self);
    if (!exec->leaving)
        exec->guide.run_ends(exec->guide.context, exec);
}

static void live(context *own)
{
    execution *exec = (execution *)own;
    exec->result = throng_run(exec->sim);
    exec->outcome = EXECUTION_ENDED;
    exec->at_gate = false;
    for (;;)
        leave_stack(exec);
}

/* ---- The caller's side ---- */

execution *execution_open(throng_model *model, odometer meter, execution_hooks guide)
{
    throng_sim *sim = throng_model_sim(model);
    execution *exec = malloc(sizeof *exec);
    char *stack = mmap(NULL, STACK_SIZE, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (!exec || stack == MAP_FAILED ||
        !throng_appoint(sim, THRONG_NEVER,
                        (throng_visitor){.farewell = farewell, .context = exec})) {
        if (stack != MAP_FAILED)
            munmap(stack, STACK_SIZE);
        free(exec);
        throng_model_destroy(model);
        return NULL;
    }
    mprotect(stack, (size_t)sysconf(_SC_PAGESIZE), PROT_NONE);
    *exec = (execution){.model = model,
                        .sim = sim,
                        .meter = meter,
                        .guide = guide,
                        .stack = stack,
                        .goal.at = {ANY_STEPS, THRONG_NEVER}};
    sim->stepper = (stepper){between, before, idle, breaks, .context = exec};
    context_open(&exec->own, stack, STACK_SIZE, live);
    throng_pause(sim);
    context_switch(&exec->caller, &exec->own);
    return exec;
}

execution_outcome execution_go(execution *exec, execution_goal goal)
{
    if (exec->result)
        return EXECUTION_ENDED;
    exec->goal = goal;
    /* Unless a hook says otherwise, a pause comes from the goal's time, or from a viewer. */
    exec->outcome = EXECUTION_ARRIVED;
    exec->coming.known = false;
    control_command(control_of(exec), goal.manner);
    if (goal.at.steps == ANY_STEPS)
        throng_pause_at(exec->sim, goal.at.time);
    context_switch(&exec->caller, &exec->own);
    if (exec->outcome == EXECUTION_ARRIVED && goal.manner == CONTROL_RESUME)
        exec->outcome = EXECUTION_HALTED;
    return exec->outcome;
}

void execution_finish(execution *exec)
{
    exec->leaving = true;
    throng_interrupt(exec->sim);
    throng_events_subscribe(exec->sim, false);
    if (!exec->result)
        context_switch(&exec->caller, &exec->own);
}

void execution_close(execution *exec)
{
    if (!exec)
        return;
    /* That is noticed sooner than an interrupt, which goes by way of the clock thread. */
    throng_fail(exec->sim, THRONG_SYSTEM_FAILURE, "the run is no longer wanted");
    execution_finish(exec);
    context_close(&exec->own);
    munmap(exec->stack, STACK_SIZE);
    throng_model_destroy(exec->model);
    free(exec);
}

void execution_serve_viewer(execution *exec)
{
    throng_observer(exec->sim)->now = exec->meter.here.time;
    event_buffer_tune(exec->sim, !exec->result);
    event_buffer_answer_viewer(exec->sim);
}
