/* Saves the run, restores it into a model that has the change, and saves that as a waymark. */
#include "debug/edits.h"

#include "debug/roster.h"
#include "engine/checkpoint.h"
#include "model/loaded.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define REFUSE(error, ...) throng_error_set((error), THRONG_BAD_MODEL, __VA_ARGS__)

typedef struct {
    const char *name;
    enum { EDIT_KEY, EDIT_METRIC, EDIT_AGENT } of;
    double number; /* the value, for all but a key */
} change;

/* ---- What is meant ---- */

static const entity *owner_of_metric(throng_model *model, const char *name, const char **metric)
{
    const throng_condition *read = model_quantity(model, "set", name, &(throng_error){0});
    if (!read || !read->mentions || read->root->evaluate != node_metric)
        return NULL;
    throng_sim *sim = throng_model_sim(model);
    *metric = throng_metric_describe(sim, read->mentions->metric).metric;
    return &sim->entities.all.items[read->mentions->metric.entity];
}

static bool is_a_key(throng_model *model, const char *name)
{
    const char *dot = strrchr(name, '.');
    const throng_section *section = dot ? model_find_section(model, span_between(name, dot)) : NULL;
    return section && kind_find_key(section->kind, span_of(dot + 1));
}

static bool interpret(throng_model *model, change *wanted, const char *value, throng_error *error)
{
    const char *metric = NULL;
    const entity *owner =
        is_a_key(model, wanted->name) ? NULL : owner_of_metric(model, wanted->name, &metric);
    wanted->of = wanted->name[0] == '#' ? EDIT_AGENT : owner ? EDIT_METRIC : EDIT_KEY;
    if (wanted->of == EDIT_KEY)
        return true;
    if (owner && !owner->def->assign)
        return REFUSE(error,
                      "%.200s is a result, which follows from what has happened\n"
                      "  set a key of the model, an integrator's value or a creature's number",
                      wanted->name);
    const throng_condition *number = model_quantity(model, "set", value, error);
    wanted->number = number ? condition_value(number) : NAN;
    return isfinite(wanted->number) ||
           REFUSE(error, "\"%.200s\" gives no finite number\n  give one", value);
}

/* ---- Changing a restored model ---- */

static bool assign_metric(throng_model *model, const change *wanted, throng_error *error)
{
    const char *metric = NULL;
    const entity *owner = owner_of_metric(model, wanted->name, &metric);
    throng_agent *observer = throng_observer(throng_model_sim(model));
    if (!owner->def->assign(observer, owner->object, metric, wanted->number, error))
        return REFUSE(error, "%.200s follows from other values\n  set one of those", wanted->name);
    lane_schedule_readied(observer);
    return true;
}

/* The numbers of a network's agents are tied to its stations' own. */
static bool assign_agent(throng_sim *sim, const change *wanted, throng_error *error)
{
    const char *dot = strchr(wanted->name, '.');
    if (!dot)
        return REFUSE(error, "an agent has many numbers\n  name one, as in %.40s.energy",
                      wanted->name);
    archive_errand errand = {.agent = roster_find(sim, span_between(wanted->name, dot), error),
                             .name = dot + 1,
                             .value = wanted->number};
    if (!errand.agent)
        return false;
    if (!record_of(sim->lanes, errand.agent)->kind->def.lockstep)
        return REFUSE(error, "only a creature's numbers can be set\n  set a key of its section");
    if (!checkpoint_survey(sim, &errand))
        return VOYAGE_OUT_OF_MEMORY(error);
    return errand.assigned ||
           REFUSE(error,
                  "it has no number \"%.80s\" that can be %.9g\n"
                  "  try energy, or of a salp its age or peak, as a whole number",
                  errand.name, wanted->number);
}

static throng_model *branch(voyage *way, const waymark *from, const change *wanted,
                            throng_error *error)
{
    throng_model *model = voyage_restore(way, from, error);
    if (!model || wanted->of == EDIT_KEY)
        return model;
    if (wanted->of == EDIT_METRIC ? assign_metric(model, wanted, error)
                                  : assign_agent(throng_model_sim(model), wanted, error))
        return model;
    throng_model_destroy(model);
    return NULL;
}

/* ---- The state to change ---- */

/* A ride that is past its last safepoint, or short of its next, has a double go there. */
static bool save_present(voyage *way, waymark *present, throng_error *error)
{
    const ride *trip = way->trip;
    if (throng_failure(trip->sim))
        return REFUSE(error, "the run has failed\n  go `back` first");
    if (trip->sim->def.engine != THRONG_FIBERS && !replay_can_be_saved(trip->sim))
        return REFUSE(error, "a recording of free, skewed or unprotected agents cannot be changed\n"
                             "  record it on --engine threads alone, or debug its model");
    present->meter = trip->meter;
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
        throng_error_set(error, THRONG_BAD_MODEL, "%s", throng_failure(twin->sim)->message);
    way->under_way.last_state = NULL;
    ride_close(twin);
    return present->image.bytes || REFUSE(error, "it was halted, and nothing is changed");
}

static bool carry_out(voyage *way, waymark *present, const change *wanted, throng_error *error)
{
    const spot from = way->trip->meter.here;
    throng_model *model = branch(way, present, wanted, error);
    waymark changed = {present->meter, present->edits, .pinned = true};
    if (model && !throng_save(throng_model_sim(model), &changed.image, error)) {
        throng_model_destroy(model);
        return false;
    }
    ride *fresh = voyage_board(way, model, &changed, error);
    if (!fresh || !ARRAY_RESERVE(way->marks, way->marks.count + 1)) {
        ride_close(fresh);
        free(changed.image.bytes);
        return VOYAGE_OUT_OF_MEMORY(error);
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
    change wanted = {.name = name};
    waymark present = {.edits = way->edits.count + 1};
    edit made = {0};
    bool done =
        interpret(way->trip->model, &wanted, value, error) && save_present(way, &present, error);
    made.is_override = wanted.of == EDIT_KEY;
    if (done && asprintf(&made.text, "%s=%s", name, value) < 0)
        made.text = NULL;
    if (done && made.text && ARRAY_PUSH(way->edits, made)) {
        done = carry_out(way, &present, &wanted, error);
        way->edits.count -= !done;
    } else {
        done = VOYAGE_OUT_OF_MEMORY(error);
    }
    if (!done)
        free(made.text);
    free(present.image.bytes);
    return done;
}
