/* A value is converted to the unit in which its state is shown, which a bare number has too. */
#include "debug/assignment.h"

#include "base/append.h"
#include "base/shortage.h"
#include "debug/listing.h"
#include "debug/refusal.h"
#include "engine/checkpoint.h"
#include "model/condition.h"
#include "model/expression.h"
#include "model/measures.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static const metric_mention *metric_named(throng_model *model, const char *name)
{
    const throng_condition *read = model_quantity(model, "set", name, &(throng_error){0});
    return read ? condition_lone_metric(read) : NULL;
}

static const entity *owner_of(const throng_model *model, const metric_mention *named)
{
    return &model->sim->entities.all.items[named->metric.entity];
}

static bool is_a_key(throng_model *model, const char *name)
{
    const char *dot = strrchr(name, '.');
    const throng_section *section = dot ? model_find_section(model, span_between(name, dot)) : NULL;
    return section && kind_find_key(section->kind, span_of(dot + 1));
}

bool assignment_interpret(assignment *wanted, throng_model *model, throng_error *error)
{
    const metric_mention *named =
        is_a_key(model, wanted->name) ? NULL : metric_named(model, wanted->name);
    wanted->of = wanted->name[0] == '#' ? ASSIGNS_AGENT : named ? ASSIGNS_METRIC : ASSIGNS_KEY;
    return !named || owner_of(model, named)->def->assign ||
           REFUSE(error,
                  "%.200s is a result, which follows from what has happened\n"
                  "  set a key of the model, an integrator's value or a creature's number",
                  wanted->name);
}

static bool evaluate(throng_model *model, const char *text, unit wanted, double *value,
                     throng_error *error)
{
    const throng_condition *read = model_quantity_in(model, "set", text, wanted, error);
    *value = read ? condition_value(read) : NAN;
    return isfinite(*value) || REFUSE(error, "\"%.200s\" gives no finite number\n  give one", text);
}

static bool assign_metric(const assignment *wanted, throng_model *model, throng_error *error)
{
    const metric_mention *named = metric_named(model, wanted->name);
    const entity *owner = owner_of(model, named);
    throng_agent *observer = throng_observer(model->sim);
    double value = 0;
    if (!evaluate(model, wanted->value, unit_of_metric(model, named->metric), &value, error))
        return false;
    if (!owner->def->assign(observer, owner->object,
                            throng_metric_describe(model->sim, named->metric).metric, value, error))
        return REFUSE(error, "%.200s follows from other values\n  set one of those", wanted->name);
    lane_schedule_readied(observer);
    return true;
}

/* ---- An agent's numbers ---- */

typedef struct {
    throng_model *model;
    const char *name, *value;
    throng_error *error;
    bool found;
    char others[200]; /* each after a comma and a space */
} alteration;

static bool sets(void *context, const throng_settable *offered, double *value)
{
    alteration *wanted = context;
    if (strcasecmp(offered->name, wanted->name) != 0) {
        APPEND_TEXT(wanted->others, ", %s", offered->name);
        return false;
    }
    wanted->found = true;
    compilation in_unit;
    double given = 0;
    if (!compilation_start(&in_unit, wanted->model, USE_CONSTANT, offered->unit))
        return shortage_give_cause(wanted->error);
    if (!evaluate(wanted->model, wanted->value, in_unit.place, &given, wanted->error))
        return false;
    if (given < offered->least || given > offered->most ||
        (offered->whole && given != floor(given)))
        return REFUSE(wanted->error, "its %s cannot be %.9g\n  give a %snumber from %.10g to %.10g",
                      offered->name, given, offered->whole ? "whole " : "", offered->least,
                      offered->most);
    *value = given;
    return true;
}

static bool assign_agent(const assignment *wanted, throng_model *model, throng_error *error)
{
    const char *dot = strchr(wanted->name, '.');
    if (!dot)
        return REFUSE(error, "an agent has many numbers\n  name one, as in %.40s.energy",
                      wanted->name);
    alteration asked = {model, dot + 1, wanted->value, .error = error};
    archive_errand errand = {.context = &asked,
                             .agent =
                                 listing_find(model->sim, span_between(wanted->name, dot), error),
                             .sets = sets};
    if (!errand.agent)
        return false;
    if (!checkpoint_survey(model->sim, &errand))
        return shortage_give_cause(error);
    entities_settle(model->sim, throng_now(throng_observer(model->sim)));
    if (asked.found)
        return !error->status;
    return *asked.others ? REFUSE(error, "its \"%.80s\" cannot be set\n  set one of %s", asked.name,
                                  asked.others + 2)
                         : REFUSE(error, "only a living creature's numbers can be set\n"
                                         "  set a key of its section");
}

bool assignment_make(const assignment *wanted, throng_model *model, throng_error *error)
{
    return wanted->of == ASSIGNS_KEY ||
           (wanted->of == ASSIGNS_METRIC ? assign_metric(wanted, model, error)
                                         : assign_agent(wanted, model, error));
}
