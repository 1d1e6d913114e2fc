/* Saves the run, restores it into a model that has the change, and saves that as a waymark. */
#include "debug/edits.h"

#include "base/shortage.h"
#include "debug/assignment.h"
#include "debug/refusal.h"
#include "engine/checkpoint.h"

#include <stdlib.h>

/* Then a key is changed as an option would change it, in a model that starts anew. */
static bool is_unstarted(const voyage *way)
{
    const odometer *meter = &way->trip->meter;
    return !way->subject.saved && !way->subject.replayed && meter->here.steps == 0 &&
           meter->here.time == 0 &&
           !timeline_before(&way->marks, meter->here, SIZE_MAX)->image.bytes;
}

/* A ride that is past its last safepoint, or short of its next, has a double go there. */
static bool save_present(voyage *way, waymark *present, throng_error *error)
{
    const ride *trip = way->trip;
    if (throng_failure(trip->sim))
        return REFUSE(error, "the run has failed\n  go `back` first");
    if (trip->sim->def.engine != THRONG_FIBERS && !replay_can_be_saved(trip->sim))
        return REFUSE(error, "a recording of free, skewed or unprotected agents cannot be changed\n"
                             "  record it on --engine threads alone, or debug its model");
    if (trip->at_gate && !trip->meter.within)
        return throng_save(trip->sim, &present->image, error);

    const waymark mark = *timeline_before(&way->marks, trip->meter.here, SIZE_MAX);
    ride *twin = voyage_board(way, voyage_restore(way, &mark, error), &mark, error);
    if (!twin)
        return false;
    way->under_way.last_state = &present->image;
    voyage_drive(way, twin, (ride_goal){CONTROL_REWIND, trip->meter.here, false});
    if (twin->meter.within)
        voyage_drive(way, twin, (ride_goal){CONTROL_REWIND, {ANY_STEPS, THRONG_NEVER}, true});
    present->meter = twin->meter;
    if (twin->outcome == RIDE_ARRIVED)
        throng_save(twin->sim, &present->image, error);
    else if (throng_failure(twin->sim))
        REFUSE(error, "%s", throng_failure(twin->sim)->message);
    way->under_way.last_state = NULL;
    ride_close(twin);
    return present->image.bytes || REFUSE(error, "it was halted, and nothing is changed");
}

/* The present state with the change, which is also saved in `changed` if the model has started. */
static throng_model *branch(voyage *way, const waymark *present, const assignment *wanted,
                            waymark *changed, throng_error *error)
{
    throng_model *model = voyage_restore(way, present, error);
    if (!model || !present->image.bytes ||
        (assignment_make(wanted, model, error) &&
         throng_save(throng_model_sim(model), &changed->image, error)))
        return model;
    throng_model_destroy(model);
    return NULL;
}

static bool carry_out(voyage *way, const waymark *present, const assignment *wanted,
                      throng_error *error)
{
    const juncture from = way->trip->meter.here;
    waymark changed = {present->meter, present->edits, .pinned = true};
    throng_model *model = branch(way, present, wanted, &changed, error);
    ride *fresh = voyage_board(way, model, &changed, error);
    if (fresh && throng_failure(fresh->sim))
        REFUSE(error, "%s", throng_failure(fresh->sim)->message);
    if (!fresh || error->status || !ARRAY_RESERVE(way->marks, way->marks.count + 1)) {
        ride_close(fresh);
        free(changed.image.bytes);
        return shortage_give_cause(error);
    }
    timeline_cut(&way->marks, SIZE_MAX, &changed.meter.here);
    timeline_add(&way->marks, changed);
    way->furthest = changed.meter.here.time;
    voyage_adopt(way, fresh, way->edits.count);
    voyage_note_leg(way, LEG_EDIT, from, way->edits.count - 1);
    return true;
}

bool voyage_set(voyage *way, const char *name, const char *value, throng_error *error)
{
    assignment wanted = {name, .value = value};
    if (!assignment_interpret(&wanted, way->trip->model, error))
        return false;
    waymark present = {way->trip->meter, .edits = way->edits.count + 1};
    edit made = {.is_override = wanted.of == ASSIGNS_KEY};
    bool done = (made.is_override && is_unstarted(way)) || save_present(way, &present, error);
    if (done && asprintf(&made.text, "%s=%s", name, value) < 0)
        made.text = NULL;
    if (done && made.text && ARRAY_PUSH(way->edits, made)) {
        done = carry_out(way, &present, &wanted, error);
        way->edits.count -= !done;
    } else {
        done = shortage_give_cause(error);
    }
    if (!done)
        free(made.text);
    free(present.image.bytes);
    return done;
}
