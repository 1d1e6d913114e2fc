/* Saves the run, restores it into a model that has the change, and saves that as a restore point.
 */
#include "debug/edits.h"

#include "base/shortage.h"
#include "debug/assignment.h"
#include "debug/refusal.h"
#include "engine/checkpoint.h"

#include <stdlib.h>

/* Then a key is changed as an option would change it, in a model that starts anew. */
static bool is_unstarted(const navigator *nav)
{
    const odometer *meter = &nav->exec->meter;
    return !nav->subject.saved && !nav->subject.replayed && meter->here.steps == 0 &&
           meter->here.time == 0 &&
           !timeline_before(&nav->marks, meter->here, SIZE_MAX)->image.bytes;
}

/* An execution that is past its last safepoint, or short of its next, has a double go there. */
static bool save_present(navigator *nav, restore_point *present, throng_error *error)
{
    const execution *exec = nav->exec;
    if (throng_failure(exec->sim))
        return REFUSE(error, "the run has failed\n  go `back` first");
    if (exec->sim->def.engine != THRONG_FIBERS && !replay_can_be_saved(exec->sim))
        return REFUSE(error, "a recording of free, skewed or unprotected agents cannot be changed\n"
                             "  record it on --engine threads alone, or debug its model");
    if (exec->at_gate && !exec->meter.within)
        return throng_save(exec->sim, &present->image, error);

    const restore_point mark = *timeline_before(&nav->marks, exec->meter.here, SIZE_MAX);
    execution *twin =
        navigator_open_execution(nav, navigator_restore(nav, &mark, error), &mark, error);
    if (!twin)
        return false;
    nav->under_way.last_state = &present->image;
    navigator_drive(nav, twin, (execution_goal){CONTROL_REWIND, exec->meter.here, false});
    if (twin->meter.within)
        navigator_drive(nav, twin,
                        (execution_goal){CONTROL_REWIND, {ANY_STEPS, THRONG_NEVER}, true});
    present->meter = twin->meter;
    if (twin->outcome == EXECUTION_ARRIVED)
        throng_save(twin->sim, &present->image, error);
    else if (throng_failure(twin->sim))
        REFUSE(error, "%s", throng_failure(twin->sim)->message);
    nav->under_way.last_state = NULL;
    execution_close(twin);
    return present->image.bytes || REFUSE(error, "it was halted, and nothing is changed");
}

/* The present state with the change, which is also saved in `changed` if the model has started. */
static throng_model *branch(navigator *nav, const restore_point *present, const assignment *wanted,
                            restore_point *changed, throng_error *error)
{
    throng_model *model = navigator_restore(nav, present, error);
    if (!model || !present->image.bytes ||
        (assignment_make(wanted, model, error) &&
         throng_save(throng_model_sim(model), &changed->image, error)))
        return model;
    throng_model_destroy(model);
    return NULL;
}

static bool carry_out(navigator *nav, const restore_point *present, const assignment *wanted,
                      throng_error *error)
{
    const run_point from = nav->exec->meter.here;
    restore_point changed = {present->meter, present->edits, .pinned = true};
    throng_model *model = branch(nav, present, wanted, &changed, error);
    execution *fresh = navigator_open_execution(nav, model, &changed, error);
    if (fresh && throng_failure(fresh->sim))
        REFUSE(error, "%s", throng_failure(fresh->sim)->message);
    if (!fresh || error->status || !ARRAY_RESERVE(nav->marks, nav->marks.count + 1)) {
        execution_close(fresh);
        free(changed.image.bytes);
        return shortage_give_cause(error);
    }
    timeline_cut(&nav->marks, SIZE_MAX, &changed.meter.here);
    timeline_add(&nav->marks, changed);
    nav->furthest = changed.meter.here.time;
    navigator_adopt(nav, fresh, nav->edits.count);
    navigator_note_leg(nav, LEG_EDIT, from, nav->edits.count - 1);
    return true;
}

bool navigator_set(navigator *nav, const char *name, const char *value, throng_error *error)
{
    assignment wanted = {name, .value = value};
    if (!assignment_interpret(&wanted, nav->exec->model, error))
        return false;
    restore_point present = {nav->exec->meter, .edits = nav->edits.count + 1};
    edit made = {.is_override = wanted.of == ASSIGNS_KEY};
    bool done = (made.is_override && is_unstarted(nav)) || save_present(nav, &present, error);
    if (done && asprintf(&made.text, "%s=%s", name, value) < 0)
        made.text = NULL;
    if (done && made.text && ARRAY_PUSH(nav->edits, made)) {
        done = carry_out(nav, &present, &wanted, error);
        nav->edits.count -= !done;
    } else {
        done = shortage_give_cause(error);
    }
    if (!done)
        free(made.text);
    free(present.image.bytes);
    return done;
}
