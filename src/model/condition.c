/* Expressions from outside the model file: conditions on results, and times from options. */
#include "model/condition.h"

#include "base/append.h"
#include "model/expression.h"
#include "model/loaded.h"
#include "model/times.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool blame(const char *origin, const char *text, const compilation *job, throng_error *error)
{
    return throng_error_set(error, job->cause.status, "%s '%.*s': %s", origin, SHOWN(span_of(text)),
                            job->cause.message);
}

static const metric_mention *reverse(metric_mention *mentions)
{
    metric_mention *reversed = NULL;
    while (mentions) {
        metric_mention *moved = mentions;
        mentions = moved->next;
        moved->next = reversed;
        reversed = moved;
    }
    return reversed;
}

static const throng_condition *compile_condition(compilation *job, const char *origin,
                                                 const char *text,
                                                 bool (*read)(compilation *, span, term *))
{
    term test = {0};
    if (!read(job, span_of(text), &test) || !term_plant(job, &test))
        return NULL;
    arena *memory = &job->model->memory;
    throng_condition *condition = ARENA_NEW(memory, throng_condition, 1);
    origin = span_copy(memory, span_of(origin));
    text = span_copy(memory, span_of(text));
    if (!condition || !origin || !text) {
        compilation_out_of_memory(job);
        return NULL;
    }
    *condition = (throng_condition){.model = job->model,
                                    .origin = origin,
                                    .text = text,
                                    .root = test.tree,
                                    .mentions = reverse(job->mentions)};
    return condition;
}

static const throng_condition *compile(throng_model *model, const char *origin, const char *text,
                                       bool (*read)(compilation *, span, term *), const unit *place,
                                       throng_error *error)
{
    compilation job;
    compilation_start(&job, model, USE_CONDITION, NULL);
    if (place)
        job.place = *place;
    const throng_condition *condition = compile_condition(&job, origin, text, read);
    if (!condition)
        blame(origin, text, &job, error);
    return condition;
}

const throng_condition *throng_model_condition(throng_model *model, const char *origin,
                                               const char *text, throng_error *error)
{
    return compile(model, origin, text, expression_compile, NULL, error);
}

const throng_condition *model_quantity(throng_model *model, const char *origin, const char *text,
                                       throng_error *error)
{
    return compile(model, origin, text, expression_read, NULL, error);
}

/* A value of the wrong dimension is refused as a key's would be, and not as a condition's. */
static bool read_in_place(compilation *job, span text, term *result)
{
    if (!expression_read(job, text, result))
        return false;
    job->use = USE_FORMULA;
    return term_settle(job, result);
}

const throng_condition *model_quantity_in(throng_model *model, const char *origin, const char *text,
                                          unit wanted, throng_error *error)
{
    return compile(model, origin, text, read_in_place, &wanted, error);
}

const metric_mention *condition_lone_metric(const throng_condition *condition)
{
    const span text = span_of(condition->text);
    return span_path(text).length == text.length ? condition->mentions : NULL;
}

double condition_reading(const throng_condition *condition)
{
    const metric_mention *lone = condition_lone_metric(condition);
    return lone ? throng_metric_value(condition->model->sim, lone->metric)
                : condition_value(condition);
}

double condition_value(const throng_condition *condition)
{
    return node_value(condition->root, throng_observer(condition->model->sim), NULL);
}

static bool is_first_mention(const throng_condition *condition, const metric_mention *mention)
{
    const metric_mention *first = condition->mentions;
    while (strcmp(first->name, mention->name) != 0)
        first = first->next;
    return first == mention;
}

static void list_values(const throng_condition *condition, char *list, size_t size)
{
    static const char *const before_unit[] = {" per ", "", " "};
    const throng_model *model = condition->model;
    for (const metric_mention *mention = condition->mentions; mention; mention = mention->next) {
        if (!is_first_mention(condition, mention))
            continue;
        const double value = throng_metric_value(model->sim, mention->metric);
        const int power = throng_metric_describe(model->sim, mention->metric).time_power;
        const char *joint = *list ? ", " : "";
        const int digits = value == floor(value) ? 15 : 6; /* a count is given in full */
        if (isnan(value))
            append_text(list, size, "%s%s has no data", joint, mention->name);
        else
            append_text(list, size, "%s%s is %.*g%s%s", joint, mention->name, digits, value,
                        before_unit[(power > 0) - (power < 0) + 1],
                        power ? model->time_unit_name : "");
    }
}

bool throng_condition_holds(const throng_condition *condition, throng_error *error)
{
    const double truth = condition_value(condition);
    if (truth != 0 && !isnan(truth))
        return true;
    char values[THRONG_MESSAGE_SIZE / 2] = "";
    list_values(condition, values, sizeof values);
    return throng_error_set(error, THRONG_BROKEN_INVARIANT, "%s '%.*s' %s\n  %s", condition->origin,
                            SHOWN(span_of(condition->text)),
                            isnan(truth) ? "cannot be decided" : "does not hold",
                            *values ? values : "it reads no metric");
}

bool throng_model_time(throng_model *model, const char *origin, const char *text, throng_time *time,
                       throng_error *error)
{
    compilation job;
    number value = {0};
    return (compilation_start(&job, model, USE_CONSTANT, "time") &&
            time_compile(&job, span_of(text), &value, time)) ||
           blame(origin, text, &job, error);
}
