/* A ride stops by pausing run control and leaving its stack where the gate would wait, or else by
 * leaving it just before a step. */
#include "debug/ride.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    STACK_SIZE = 8 << 20,
    STEPS_UNHEEDING = 1 << 20 /* an instant that is longer can be halted within */
};

static run_control *control_of(const ride *trip)
{
    return &trip->sim->engine->control;
}

static void leave_stack(ride *trip)
{
    context_switch(&trip->own, &trip->caller);
}

static void stop(ride *trip, ride_outcome why)
{
    static const run_command commands[] = {[RIDE_ARRIVED] = CONTROL_ARRIVE,
                                           [RIDE_BROKE] = CONTROL_BREAK,
                                           [RIDE_HALTED] = CONTROL_PAUSE};
    trip->outcome = why;
    control_command(control_of(trip), commands[why]);
}

static void identify(const ride *trip, const small_step *step, step_taker *taker)
{
    *taker = (step_taker){.known = true,
                          .agent = handle_of(step->lane, step->agent),
                          .part = step->part,
                          .answers = step->answers,
                          .resumes = step->resumes,
                          .lane = step->lane->threaded ? (int)step->lane->index : -1};
    throng_observer(trip->sim)->now = trip->meter.here.time;
    /* One that has begun its step may be at any stage of a change. */
    if (step->resumes || !step->agent->alive) {
        taker->report = (throng_report){.key = step->agent->key, .place = step->agent->place};
        snprintf(taker->report.title, sizeof taker->report.title, "%s",
                 step->agent->kind->def.name);
    } else {
        throng_describe(trip->sim, taker->agent, &taker->report);
    }
    if (step->awaited)
        taker->awaited = throng_label_of(trip->sim, step->awaited);
}

/* ---- Hooks ---- */

static void before(void *context, const small_step *coming)
{
    ride *trip = context;
    odometer *meter = &trip->meter;
    if (trip->leaving)
        return;
    meter->here.time = meter->instant = trip->next;
    const bool arrives = meter->here.steps == trip->goal.at.steps;
    if (arrives || (meter->within && meter->here.steps % STEPS_UNHEEDING == 0 &&
                    trip->guide.halts(trip->guide.context, trip))) {
        identify(trip, coming, &trip->coming);
        stop(trip, arrives ? RIDE_ARRIVED : RIDE_HALTED);
        trip->at_gate = false;
        leave_stack(trip);
    }
    if (!meter->within)
        trip->tripped = NULL;
    meter->within = true;
    trip->last.known = false;
    if (++meter->here.steps == trip->goal.at.steps && !trip->leaving)
        identify(trip, coming, &trip->last);
}

/* Whether a breakpoint holds. */
static bool end_instant(ride *trip)
{
    odometer *meter = &trip->meter;
    meter->within = false;
    meter->ends[1] = meter->ends[0];
    meter->ends[0] = meter->here;
    return trip->guide.instant_ends(trip->guide.context, trip);
}

static void between(void *context, throng_time next)
{
    ride *trip = context;
    odometer *meter = &trip->meter;
    const ride_goal *goal = &trip->goal;
    if (!trip->begun && trip->sim->def.engine == THRONG_FIBERS)
        stepper_intercept(trip->sim);
    trip->begun = true;
    trip->next = next;
    trip->at_gate = true;
    meter->here.time = trip->sim->engine->reached;
    if (trip->leaving || (meter->within && next <= meter->instant))
        return;
    const bool ended = meter->within;
    const bool counted = meter->here.steps == goal->at.steps;
    if (ended && end_instant(trip))
        stop(trip, RIDE_BROKE);
    else if ((ended && goal->one_instant) || (counted && meter->here.time >= goal->at.time))
        stop(trip, RIDE_ARRIVED);
    else if (trip->guide.halts(trip->guide.context, trip))
        stop(trip, RIDE_HALTED);
    else if (counted)
        throng_pause_at(trip->sim, goal->at.time);
}

static void idle(void *context)
{
    ride *trip = context;
    trip->meter.here.time = trip->sim->engine->reached;
    if (!trip->leaving && control_permit(control_of(trip)).state == THRONG_PAUSED)
        leave_stack(trip);
    else
        bell_wait(&trip->sim->attention, WALL_NEVER);
}

static void breaks(void *context, const char *name)
{
    ride *trip = context;
    trip->tripped = name;
}

static void farewell(throng_agent *self, void *context)
{
    ride *trip = context;
    trip->meter.here.time = throng_now(self);
    if (!trip->leaving)
        trip->guide.run_ends(trip->guide.context, trip);
}

static void live(context *own)
{
    ride *trip = (ride *)own;
    trip->result = throng_run(trip->sim);
    trip->outcome = RIDE_ENDED;
    trip->at_gate = false;
    for (;;)
        leave_stack(trip);
}

/* ---- The caller's side ---- */

ride *ride_open(throng_model *model, odometer meter, ride_guide guide)
{
    throng_sim *sim = throng_model_sim(model);
    ride *trip = malloc(sizeof *trip);
    char *stack = mmap(NULL, STACK_SIZE, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (!trip || stack == MAP_FAILED ||
        !throng_appoint(sim, THRONG_NEVER,
                        (throng_visitor){.farewell = farewell, .context = trip})) {
        if (stack != MAP_FAILED)
            munmap(stack, STACK_SIZE);
        free(trip);
        throng_model_destroy(model);
        return NULL;
    }
    mprotect(stack, (size_t)sysconf(_SC_PAGESIZE), PROT_NONE);
    *trip = (ride){.model = model,
                   .sim = sim,
                   .meter = meter,
                   .guide = guide,
                   .stack = stack,
                   .goal.at = {ANY_STEPS, THRONG_NEVER}};
    sim->stepper = (stepper){between, before, idle, breaks, .context = trip};
    context_open(&trip->own, stack, STACK_SIZE, live);
    throng_pause(sim);
    context_switch(&trip->caller, &trip->own);
    return trip;
}

ride_outcome ride_go(ride *trip, ride_goal goal)
{
    if (trip->result)
        return RIDE_ENDED;
    trip->goal = goal;
    /* Unless a hook says otherwise, a pause comes from the goal's time, or from a viewer. */
    trip->outcome = RIDE_ARRIVED;
    trip->coming.known = false;
    control_command(control_of(trip), goal.manner);
    if (goal.at.steps == ANY_STEPS)
        throng_pause_at(trip->sim, goal.at.time);
    context_switch(&trip->caller, &trip->own);
    if (trip->outcome == RIDE_ARRIVED && goal.manner == CONTROL_RESUME)
        trip->outcome = RIDE_HALTED;
    return trip->outcome;
}

void ride_finish(ride *trip)
{
    trip->leaving = true;
    throng_interrupt(trip->sim);
    throng_events_subscribe(trip->sim, false);
    if (!trip->result)
        context_switch(&trip->caller, &trip->own);
}

void ride_close(ride *trip)
{
    if (!trip)
        return;
    /* That is noticed sooner than an interrupt, which goes by way of the clock thread. */
    throng_fail(trip->sim, THRONG_SYSTEM_FAILURE, "the run is no longer wanted");
    ride_finish(trip);
    context_close(&trip->own);
    munmap(trip->stack, STACK_SIZE);
    throng_model_destroy(trip->model);
    free(trip);
}

void ride_serve_viewer(ride *trip)
{
    throng_observer(trip->sim)->now = trip->meter.here.time;
    event_buffer_tune(trip->sim, !trip->result);
    event_buffer_answer_viewer(trip->sim);
}
