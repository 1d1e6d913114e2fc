/* Moving through a run, and leaving restore points on the way. */
#include "debug/navigator.h"

#include "base/shortage.h"
#include "debug/refusal.h"

#include <stdlib.h>
#include <string.h>

/* A step back runs again from the latest restore point, so they are this far apart in running time,
 * unless saving them would then take over a fifth of it. */
enum { SPACING = 12 * WALL_MILLISECOND, RUNNING_FOR_SAVING = 4, LONGEST_TRAIL = 4096 };

static const execution_goal ONE_INSTANT = {CONTROL_STEP, {ANY_STEPS, THRONG_NEVER}, true};

static bool is_replay(const navigator *nav, size_t edits)
{
    return nav->subject.replayed && edits == 0;
}

/* ---- On an execution ---- */

/* A mark that cannot be made only makes the way back longer. */
static void leave_mark(navigator *nav, execution *exec)
{
    const wall_time began = wall_now();
    restore_point mark = {exec->meter, .edits = nav->under_way.edits};
    if (is_replay(nav, mark.edits) && !playback_bookmark(exec->sim, &mark.replayed))
        return;
    const restore_point *latest = timeline_before(&nav->marks, exec->meter.here, mark.edits);
    if (latest->meter.here.steps <= nav->marked_steps &&
        throng_save(exec->sim, &mark.image, &(throng_error){0})) {
        timeline_add(&nav->marks, mark);
        const wall_time fair = RUNNING_FOR_SAVING * (wall_now() - began);
        nav->spacing = fair > nav->least_spacing ? fair : nav->least_spacing;
    }
    nav->marked_steps = exec->meter.here.steps;
    nav->unmarked = 0;
    nav->went_at = wall_now();
}

static bool instant_ends(void *context, execution *exec)
{
    navigator *nav = context;
    const throng_sim *sim = exec->sim;
    if (nav->unmarked + wall_now() - nav->went_at >= nav->spacing && !throng_failure(sim) &&
        !atomic_load(&sim->at_limit))
        leave_mark(nav, exec);
    if (nav->under_way.breakpoints == BREAKPOINTS_IGNORED)
        return false;
    const bool hit = breakpoints_test(&nav->breaks) || exec->tripped;
    if (nav->under_way.breakpoints == BREAKPOINTS_HEEDED)
        return hit;
    if (hit && run_point_precedes(exec->meter.here, nav->under_way.limit))
        nav->under_way.noted = exec->meter.ends[1];
    return false;
}

static bool halts(void *context, const execution *exec)
{
    const navigator *nav = context;
    (void)exec;
    return nav->client.halts(nav->client.context, nav->under_way.runs_free);
}

static void run_ends(void *context, execution *exec)
{
    const navigator *nav = context;
    if (nav->under_way.last_state && !throng_failure(exec->sim))
        throng_save(exec->sim, nav->under_way.last_state, &(throng_error){0});
}

/* ---- Executions ---- */

static throng_model *load(const navigator *nav, size_t edits, throng_error *error)
{
    if (is_replay(nav, edits))
        return playback_load(nav->subject.replayed, error);
    const char **overrides = calloc(edits + 1, sizeof *overrides);
    for (size_t i = 0; overrides && i < edits; i++)
        overrides[i] = nav->edits.items[i].is_override ? nav->edits.items[i].text : NULL;
    throng_model *model = overrides ? subject_load(&nav->subject, overrides, edits, error) : NULL;
    if (!overrides)
        shortage_give_cause(error);
    free((void *)overrides);
    return model;
}

throng_model *navigator_restore(navigator *nav, const restore_point *mark, throng_error *error)
{
    throng_model *model = load(nav, mark->edits, error);
    if (!model)
        return NULL;
    throng_sim *sim = throng_model_sim(model);
    bool restored = true;
    if (mark->image.bytes)
        restored = throng_restore(sim, mark->image.bytes, mark->image.size, "the run", error);
    else if (nav->subject.saved)
        restored = checkpoint_restore(nav->subject.saved, model, error);
    if (!restored) {
        throng_model_destroy(model);
        return NULL;
    }
    if (mark->image.bytes && is_replay(nav, mark->edits))
        playback_resume(sim, &mark->replayed);
    return model;
}

execution *navigator_open_execution(navigator *nav, throng_model *model, const restore_point *mark,
                                    throng_error *error)
{
    if (!model)
        return NULL;
    nav->under_way = (__typeof__(nav->under_way)){.edits = mark->edits};
    nav->marked_steps = mark->meter.here.steps;
    nav->unmarked = 0;
    if (nav->client.furnish)
        nav->client.furnish(nav->client.context, model, nav->exec ? nav->exec->model : NULL);
    execution *fresh =
        execution_open(model, mark->meter, (execution_hooks){instant_ends, halts, run_ends, nav});
    if (!fresh)
        shortage_give_cause(error);
    return fresh;
}

static execution *restore_and_open(navigator *nav, const restore_point *mark, throng_error *error)
{
    return navigator_open_execution(nav, navigator_restore(nav, mark, error), mark, error);
}

execution_outcome navigator_drive(navigator *nav, execution *exec, execution_goal goal)
{
    nav->went_at = wall_now();
    const execution_outcome outcome = execution_go(exec, goal);
    nav->unmarked += wall_now() - nav->went_at;
    if (exec->meter.here.time > nav->furthest)
        nav->furthest = exec->meter.here.time;
    return outcome;
}

void navigator_adopt(navigator *nav, execution *fresh, size_t edits)
{
    if (edits < nav->edits.count)
        timeline_cut(&nav->marks, edits, NULL);
    while (nav->edits.count > edits)
        free(nav->edits.items[--nav->edits.count].text);
    while (nav->trail.count &&
           !run_point_precedes(nav->trail.items[nav->trail.count - 1].from, fresh->meter.here) &&
           nav->trail.items[nav->trail.count - 1].edits >= edits)
        nav->trail.count--;
    if (nav->exec)
        throng_set_pace(fresh->sim, throng_progress_of(nav->exec->sim).pace);
    breakpoints_move(&nav->breaks, fresh->model);
    if (nav->client.adopt)
        nav->client.adopt(nav->client.context, fresh->model);
    execution_close(nav->exec);
    nav->exec = fresh;
    nav->outcome = fresh->result ? EXECUTION_ENDED : EXECUTION_ARRIVED;
}

bool navigator_open(navigator *nav, const debug_subject *subject, navigator_client client,
                    throng_error *error)
{
    *nav = (navigator){
        .subject = *subject, .client = client, .least_spacing = SPACING, .spacing = SPACING};
    restore_point start = {.meter.instant = -1, .pinned = true};
    execution *first = restore_and_open(nav, &start, error);
    if (!first)
        return false;
    const run_point origin = first->meter.here;
    first->meter.ends[0] = first->meter.ends[1] = origin;
    start.meter = first->meter;
    nav->furthest = origin.time;
    navigator_adopt(nav, first, 0);
    return timeline_add(&nav->marks, start) || shortage_give_cause(error);
}

void navigator_close(navigator *nav)
{
    execution_close(nav->exec);
    breakpoints_free(&nav->breaks);
    timeline_free(&nav->marks);
    for (size_t i = 0; i < nav->edits.count; i++)
        free(nav->edits.items[i].text);
    free(nav->edits.items);
    free(nav->trail.items);
}

/* ---- Forwards ---- */

void navigator_note_leg(navigator *nav, leg_kind kind, run_point from, size_t edits)
{
    if (nav->trail.count == LONGEST_TRAIL)
        memmove(nav->trail.items, nav->trail.items + 1, --nav->trail.count * sizeof(leg));
    /* Without it, `back` goes to the end of the instant before. */
    (void)ARRAY_PUSH(nav->trail, ((leg){kind, from, nav->exec->meter.here, edits}));
}

static bool advance(navigator *nav, execution_goal goal, throng_error *error)
{
    if (nav->exec->result && nav->exec->result->stop == THRONG_STOP_FAILED)
        return REFUSE(error, "the run has ended: it has failed\n%.900s",
                      nav->exec->result->error.message);
    if (nav->exec->result)
        return REFUSE(error, "the run has ended\n  go `back`, `goto` an earlier time, or `reset`");
    nav->under_way = (__typeof__(nav->under_way)){
        .edits = nav->edits.count,
        .breakpoints = goal.manner == CONTROL_SEEK ? BREAKPOINTS_IGNORED : BREAKPOINTS_HEEDED,
        .runs_free = goal.manner == CONTROL_RESUME};
    for (size_t i = 0; i < nav->breaks.all.count; i++)
        nav->breaks.all.items[i].hit = false;
    nav->steps_rerun = 0;
    nav->outcome = navigator_drive(nav, nav->exec, goal);
    return true;
}

static bool advance_by(navigator *nav, leg_kind kind, execution_goal goal, throng_error *error)
{
    const run_point from = nav->exec->meter.here;
    if (!advance(nav, goal, error))
        return false;
    navigator_note_leg(nav, kind, from, nav->edits.count);
    return true;
}

bool navigator_next(navigator *nav, throng_error *error)
{
    return advance_by(nav, LEG_INSTANT, ONE_INSTANT, error);
}

bool navigator_step(navigator *nav, throng_error *error)
{
    const run_point goal = {nav->exec->meter.here.steps + 1, AT_ONCE};
    return advance_by(nav, LEG_STEP, (execution_goal){CONTROL_SMALL_STEP, goal, false}, error);
}

bool navigator_continue(navigator *nav, throng_error *error)
{
    return advance(nav, (execution_goal){CONTROL_RESUME, {ANY_STEPS, THRONG_NEVER}, false}, error);
}

/* ---- Backwards ---- */

/* The present execution shows the state while another does the work. */
static void begin_rewinding(const navigator *nav)
{
    control_command(&nav->exec->sim->engine->control, CONTROL_REWIND);
}

static bool give_up(navigator *nav, execution *fresh, throng_error *error)
{
    breakpoints_move(&nav->breaks, nav->exec->model);
    execution_close(fresh);
    control_command(&nav->exec->sim->engine->control,
                    nav->exec->result ? CONTROL_END : CONTROL_PAUSE);
    return REFUSE(error, "it was halted on the way, so the run is where it was");
}

static bool is_there(const odometer *meter, run_point goal)
{
    return goal.steps == ANY_STEPS ? meter->here.time >= goal.time
                                   : !run_point_precedes(meter->here, goal);
}

static bool travel(navigator *nav, run_point goal, size_t edits, throng_error *error)
{
    const restore_point mark = *timeline_before(&nav->marks, goal, edits);
    begin_rewinding(nav);
    execution *fresh = restore_and_open(nav, &mark, error);
    if (!fresh || (!is_there(&fresh->meter, goal) &&
                   navigator_drive(nav, fresh, (execution_goal){CONTROL_REWIND, goal, false}) ==
                       EXECUTION_HALTED))
        return give_up(nav, fresh, error);
    nav->steps_rerun = fresh->meter.here.steps - mark.meter.here.steps;
    navigator_adopt(nav, fresh, mark.edits);
    return true;
}

bool navigator_goto(navigator *nav, throng_time time, throng_error *error)
{
    const odometer *meter = &nav->exec->meter;
    const run_point goal = {ANY_STEPS, time};
    const throng_sim_def *settings = throng_sim_settings(nav->exec->sim);
    if (time < nav->marks.items[0].meter.here.time)
        return REFUSE(error, "the run was restored at a later time\n  `reset` goes back to that");
    if (time > settings->until)
        return REFUSE(
            error, "the run ends at %.9g %s\n  choose an earlier time, or `set run.until`",
            (double)settings->until / (double)settings->ticks_per_unit, settings->time_unit);
    const restore_point *mark = timeline_before(&nav->marks, goal, SIZE_MAX);
    if (time <= meter->instant || time < meter->here.time || nav->exec->result ||
        run_point_precedes(meter->here, mark->meter.here))
        return travel(nav, goal, SIZE_MAX, error);
    return advance(nav, (execution_goal){CONTROL_SEEK, goal, false}, error) &&
           (breakpoints_move(&nav->breaks, nav->exec->model) || shortage_give_cause(error));
}

/* The latest leg, if it led here and is of that kind or an edit. */
static const leg *leg_to_undo(const navigator *nav, leg_kind kind)
{
    const leg *last = nav->trail.count ? &nav->trail.items[nav->trail.count - 1] : NULL;
    const run_point here = nav->exec->meter.here;
    return last && last->to.steps == here.steps && last->to.time == here.time &&
                   (last->kind == kind || last->kind == LEG_EDIT)
               ? last
               : NULL;
}

static bool refuse_at_start(throng_error *error)
{
    return REFUSE(error, "the run is at its start\n  `next` or `step` goes forwards");
}

bool navigator_back(navigator *nav, throng_error *error)
{
    const leg *undone = leg_to_undo(nav, LEG_INSTANT);
    const odometer *meter = &nav->exec->meter;
    const run_point goal =
        undone ? undone->from : meter->ends[!run_point_precedes(meter->ends[0], meter->here)];
    if (!undone && !run_point_precedes(goal, meter->here))
        return refuse_at_start(error);
    if (!travel(nav, goal, undone ? undone->edits : SIZE_MAX, error))
        return false;
    nav->exec->last.known &= nav->exec->meter.within;
    return true;
}

bool navigator_back_step(navigator *nav, throng_error *error)
{
    const leg *undone = leg_to_undo(nav, LEG_STEP);
    if (undone)
        return travel(nav, undone->from, undone->edits, error);
    const int64_t steps = nav->exec->meter.here.steps;
    if (steps == 0)
        return refuse_at_start(error);
    /* An edit that was made just before the step is not undone with it. */
    const restore_point *mark = timeline_before(&nav->marks, (run_point){steps, AT_ONCE}, SIZE_MAX);
    while (!mark->pinned)
        mark--;
    const bool follows_edit = mark->edits > 0 && mark->meter.here.steps == steps - 1;
    return travel(nav, follows_edit ? mark->meter.here : (run_point){steps - 1, AT_ONCE}, SIZE_MAX,
                  error);
}

bool navigator_reset(navigator *nav, throng_error *error)
{
    return travel(nav, nav->marks.items[0].meter.here, 0, error);
}

/* Runs from the mark to `end`, and notes the latest hit before the present point. */
static bool scan(navigator *nav, const restore_point *mark, run_point end, throng_error *error)
{
    execution *scout = restore_and_open(nav, mark, error);
    if (!scout)
        return give_up(nav, NULL, error);
    breakpoints_move(&nav->breaks, scout->model);
    nav->under_way.breakpoints = BREAKPOINTS_NOTED;
    nav->under_way.limit = nav->exec->meter.here;
    nav->under_way.noted.steps = -1;
    if (navigator_drive(nav, scout,
                        (execution_goal){CONTROL_REWIND, {end.steps, AT_ONCE}, false}) ==
        EXECUTION_HALTED)
        return give_up(nav, scout, error);
    breakpoints_move(&nav->breaks, nav->exec->model);
    execution_close(scout);
    return true;
}

/* It comes by the instant before, so that each breakpoint sees its change. */
static bool return_to_hit(navigator *nav, const restore_point *mark, throng_error *error)
{
    const run_point earlier = nav->under_way.noted;
    return travel(nav, run_point_precedes(earlier, mark->meter.here) ? mark->meter.here : earlier,
                  mark->edits, error) &&
           advance(nav, ONE_INSTANT, error);
}

bool navigator_reverse(navigator *nav, throng_error *error)
{
    run_point end = nav->exec->meter.here;
    if (!run_point_precedes(nav->marks.items[0].meter.here, end))
        return refuse_at_start(error);
    begin_rewinding(nav);
    while (end.steps > 0) {
        const restore_point mark =
            *timeline_before(&nav->marks, (run_point){end.steps, AT_ONCE}, SIZE_MAX);
        if (!scan(nav, &mark, end, error))
            return false;
        if (nav->under_way.noted.steps >= 0)
            return return_to_hit(nav, &mark, error);
        end = mark.meter.here;
    }
    return travel(nav, nav->marks.items[0].meter.here, SIZE_MAX, error);
}
