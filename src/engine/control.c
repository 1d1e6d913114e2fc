/* Run control, and the global clock thread that bounds and paces a run by it. */
#include "engine/control.h"

#include "engine/engine.h"
#include "engine/lent_clock.h"

#include <math.h>

enum {
    PACED_TICK = 4 * WALL_MILLISECOND,
    REALTIME_TICK = 10 * WALL_MILLISECOND, /* its safepoints cost more */
    PROGRESS_TICK = 40 * WALL_MILLISECOND,
    MAX_ARREARS = 250 * WALL_MILLISECOND
};

static bool is_realtime(const run_control *control)
{
    return engine_runs_free(control->sim);
}

void control_init(run_control *control, throng_sim *sim)
{
    *control = (run_control){.sim = sim, .permit.pause_at = THRONG_NEVER};
    pthread_mutex_init(&control->lock, NULL);
    if (is_realtime(control)) {
        control->pace = sim->def.pace;
        control->permit.state = THRONG_PACED;
    }
}

void control_free(run_control *control)
{
    pthread_mutex_destroy(&control->lock);
}

/* ---- The wall. All under the lock. ---- */

static double wall_per_tick(const run_control *control)
{
    return control->pace * WALL_SECOND / (double)control->sim->def.ticks_per_unit;
}

/* Saturates well short of INT64_MAX, which means never on both clocks. */
static int64_t plus(int64_t start, double span)
{
    const double far = 0x1p63 - 0x1p12;
    return (double)start + span < far ? start + (int64_t)fmax(span, -far) : INT64_MAX - 1;
}

static wall_time wall_of(const run_control *control, throng_time time)
{
    return plus(control->anchor_wall,
                (double)(time - control->anchor_time) * wall_per_tick(control));
}

static throng_time time_now(const run_control *control)
{
    if (control->permit.state != THRONG_PACED)
        return control->permit.granted;
    return plus(control->anchor_time,
                (double)(wall_now() - control->anchor_wall) / wall_per_tick(control));
}

static void anchor(run_control *control, throng_time time)
{
    control->anchor_wall = wall_now();
    control->anchor_time = time;
    control->permit.granted = time;
    control->permit.epoch++;
}

static void apply(run_control *control, run_command command)
{
    permit *now = &control->permit;
    if (!statechart_follow(&now->state, command, control->pace > 0))
        return;
    if (now->state == THRONG_PAUSED)
        now->pause_at = THRONG_NEVER;
    anchor(control, is_realtime(control) ? now->granted : control->reached);
    bell_ring(&control->clock_bell);
    sim_alert(control->sim);
}

/* ---- Operations ---- */

void control_command(run_control *control, run_command command)
{
    pthread_mutex_lock(&control->lock);
    apply(control, command);
    pthread_mutex_unlock(&control->lock);
}

permit control_permit(run_control *control)
{
    pthread_mutex_lock(&control->lock);
    const permit copy = control->permit;
    pthread_mutex_unlock(&control->lock);
    return copy;
}

throng_time control_time_now(run_control *control)
{
    pthread_mutex_lock(&control->lock);
    const throng_time now = time_now(control);
    pthread_mutex_unlock(&control->lock);
    return now;
}

wall_time control_wall_of(run_control *control, throng_time time)
{
    pthread_mutex_lock(&control->lock);
    const bool paced = control->permit.state == THRONG_PACED;
    const wall_time wall = paced ? wall_of(control, time) : WALL_NEVER;
    pthread_mutex_unlock(&control->lock);
    return wall;
}

void control_note_reached(run_control *control, throng_time reached)
{
    pthread_mutex_lock(&control->lock);
    control->reached = reached;
    const permit *now = &control->permit;
    if (now->state == THRONG_PACED && !is_realtime(control) &&
        (double)(now->granted - reached) * wall_per_tick(control) > MAX_ARREARS)
        anchor(control, reached);
    pthread_mutex_unlock(&control->lock);
}

void throng_pause(throng_sim *sim)
{
    control_command(&sim->engine->control, CONTROL_PAUSE);
}

void throng_pause_at_breaks(throng_sim *sim)
{
    sim->stepper.pauses = throng_pause;
}

void throng_resume(throng_sim *sim)
{
    control_command(&sim->engine->control, CONTROL_RESUME);
}

void throng_pause_at(throng_sim *sim, throng_time time)
{
    run_control *control = &sim->engine->control;
    pthread_mutex_lock(&control->lock);
    control->permit.pause_at = time;
    pthread_mutex_unlock(&control->lock);
    sim_alert(sim);
}

void throng_step_instant(throng_sim *sim)
{
    if (!is_realtime(&sim->engine->control))
        control_command(&sim->engine->control, CONTROL_STEP);
}

void throng_set_pace(throng_sim *sim, double pace)
{
    run_control *control = &sim->engine->control;
    if (!(pace > 0) && is_realtime(control))
        return;
    pthread_mutex_lock(&control->lock);
    control->pace = pace > 0 ? pace : 0;
    apply(control, CONTROL_NEW_PACE);
    pthread_mutex_unlock(&control->lock);
}

void throng_interrupt(throng_sim *sim)
{
    atomic_store(&sim->interrupted, true);
    bell_ring(&sim->engine->control.clock_bell);
}

throng_progress throng_progress_of(throng_sim *sim)
{
    run_control *control = &sim->engine->control;
    pthread_mutex_lock(&control->lock);
    const throng_progress progress = {control->permit.state, control->reached, control->pace};
    pthread_mutex_unlock(&control->lock);
    return progress;
}

/* ---- The global clock thread ---- */

/* Grants the time that the wall allows, passes on an interrupt, and calls for a safepoint. */
static throng_run_state tick(run_control *control)
{
    pthread_mutex_lock(&control->lock);
    permit *now = &control->permit;
    now->stopping = atomic_load(&control->sim->interrupted);
    now->granted = time_now(control);
    const throng_run_state state = now->state;
    pthread_mutex_unlock(&control->lock);
    sim_alert(control->sim);
    return state;
}

static void *keep_time(void *argument)
{
    run_control *control = argument;
    const wall_time paced_tick = is_realtime(control) ? REALTIME_TICK : PACED_TICK;
    for (throng_run_state state; (state = tick(control)) != THRONG_ENDED;) {
        const wall_time next = wall_now() + (state == THRONG_PACED ? paced_tick : PROGRESS_TICK);
        bell_wait(&control->clock_bell, state == THRONG_PAUSED ? WALL_NEVER : next);
    }
    return NULL;
}

bool clock_start(run_control *control)
{
    pthread_mutex_lock(&control->lock);
    anchor(control, control->reached);
    pthread_mutex_unlock(&control->lock);
    tick(control);
    return control->clock_is_lent || engine_start_thread(control->sim, &control->clock_thread,
                                                         "throng-clock", keep_time, control);
}

void clock_join(run_control *control)
{
    if (!control->clock_is_lent)
        pthread_join(control->clock_thread, NULL);
}

void clock_lend(throng_sim *sim)
{
    sim->engine->control.clock_is_lent = !engine_runs_free(sim);
}

void clock_tick(throng_sim *sim)
{
    tick(&sim->engine->control);
}
