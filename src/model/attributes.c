/* The attributes of items: their table, and the terms that read them. */
#include "model/attributes.h"

#include "base/compiler.h"
#include "base/shortage.h"
#include "model/formula.h"
#include "model/loaded.h"

#include <math.h>

static const attribute BUILT_IN[THRONG_ITEM_ATTRIBUTES] = {
    [THRONG_ITEM_PRIORITY] = {"priority", true, {{0}}, .source = FROM_MODEL},
    [THRONG_ITEM_SIZE] = {"size", true, {{[AXIS_LENGTH] = 1}}, .source = FROM_MODEL},
    [THRONG_ITEM_SPEED] = {"speed",
                           true,
                           {{[AXIS_LENGTH] = 1, [AXIS_TIME] = -1}},
                           .source = FROM_MODEL},
    [THRONG_ITEM_BORN] = {"born", true, {{[AXIS_TIME] = 1}}, .source = FROM_MODEL},
    [THRONG_ITEM_NUMBER] = {"number", true, {{0}}, .source = FROM_MODEL},
    [THRONG_ITEM_COUNT] = {"count", true, {{0}}, .source = FROM_MODEL},
};

bool throng_attribute_describe(size_t index, throng_attribute_info *info)
{
    static const throng_attribute_info described[] = {
        {"priority", "A lower number goes first; 0 unless it is set."},
        {"size", "The length that it takes on a path; 0 unless it is set."},
        {"speed", "Its own top speed, if it has been set. A bare number is in metres a time unit."},
        {"born", "When it was made. Read only."},
        {"age", "The time since then. Read only."},
        {"number", "1 for the first item of its origin, 2 for the next. Read only."},
        {"count", "How many items a pack holds; else 1. Read only."},
    };
    if (index >= COUNT_OF(described))
        return false;
    *info = described[index];
    return true;
}

size_t throng_section_attribute_count(const throng_section *any)
{
    return any->model->attributes.all.count;
}

const char *throng_section_attribute_name(const throng_section *any, size_t index)
{
    return index < THRONG_ITEM_ATTRIBUTES ? BUILT_IN[index].name
                                          : any->model->attributes.all.items[index].name;
}

static bool add(throng_model *model, attribute added, span folded)
{
    attribute_table *table = &model->attributes;
    if (!added.name || !name_index_reserve(&table->names, &model->memory, table->all.count + 1) ||
        !ARRAY_PUSH(table->all, added))
        return false;
    *name_index_claim(&table->names, folded) = (uint32_t)table->all.count;
    return true;
}

/* `name` must last as long as the model. */
static bool find_or_add(throng_model *model, span name, size_t *index, throng_error *cause)
{
    attribute_table *table = &model->attributes;
    span folded;
    bool fits = span_fold(&model->memory, name, &folded);
    for (size_t i = table->all.count; fits && i < THRONG_ITEM_ATTRIBUTES; i++)
        fits = add(model, BUILT_IN[i], span_of(BUILT_IN[i].name));
    if (fits && name_index_find(&table->names, folded) == NAME_ABSENT) {
        if (table->all.count == THRONG_ITEM_ATTRIBUTES + MOST_ATTRIBUTES)
            return throng_error_set(cause, THRONG_BAD_MODEL,
                                    "there are more than 1,000 attributes, which is the limit\n"
                                    "  every item has room for them all, so use a name again");
        fits = add(model, (attribute){.name = span_copy(&model->memory, name)}, folded);
    }
    if (!fits)
        return shortage_give_cause(cause);
    *index = name_index_find(&table->names, folded) - 1;
    return true;
}

bool attribute_to_set(throng_model *model, span name, size_t *index, throng_error *cause)
{
    if (span_position(name, "age born number count") >= 0)
        return throng_error_set(cause, THRONG_BAD_MODEL,
                                "item.%.*s is kept by throng, and can only be read\n"
                                "  give your attribute another name",
                                SHOWN(name));
    if (!find_or_add(model, name, index, cause))
        return false;
    model->attributes.all.items[*index].is_set = true;
    return true;
}

bool dimension_has_plain_unit(dimension measured)
{
    return dimension_is_pure(measured) || dimension_same(measured, dimension_of_time(1)) ||
           dimension_same(measured, dimension_of_time(-1)) ||
           dimension_same(measured, BUILT_IN[THRONG_ITEM_SIZE].dimension);
}

/* ---- Reading ---- */

COLD static double refuse_unset(const node *at, const throng_agent *self)
{
    const char *name = throng_section_attribute_name(at->reader->section, at->attribute);
    throng_error cause = {0};
    if (throng_subject(self))
        throng_error_set(&cause, THRONG_BAD_MODEL,
                         "an item came here whose attribute \"%s\" was never set\n"
                         "  add `set.%s = ...` where such items are made, or on their way here",
                         name, name);
    else
        throng_error_set(&cause, THRONG_BAD_MODEL,
                         "there is no item here to read \"%s\" from\n"
                         "  use a number, a draw or a metric",
                         name);
    formula_fail_now(at->reader, self, &cause);
    return NAN;
}

double node_attribute(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)stream;
    const double *attributes = throng_subject(self);
    if (UNLIKELY(!attributes || isnan(attributes[at->attribute])))
        return refuse_unset(at, self);
    return attributes[at->attribute];
}

double age_at(const node *at, throng_agent *self, throng_time time)
{
    /* In ticks, so that an item is exactly 0.3 old at 0.4 if it was born at 0.1. */
    const double ticks_per_unit = (double)at->reader->section->model->ticks_per_unit;
    const double born = round(node_attribute(at, self, NULL) * ticks_per_unit);
    return ((double)time - born) / ticks_per_unit;
}

double node_age(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)stream;
    return age_at(at, self, throng_now(self));
}

static const attribute *find_set(throng_model *model, span name)
{
    span folded;
    if (span_is(name, "age"))
        return &BUILT_IN[THRONG_ITEM_BORN];
    if (!span_fold(&model->memory, name, &folded))
        return NULL;
    const uint32_t position = name_index_find(&model->attributes.names, folded);
    const attribute *found = position ? &model->attributes.all.items[position - 1] : NULL;
    return found && found->is_set ? found : NULL;
}

bool attribute_is_named(const compilation *job, span name)
{
    if (!span_is(span_head(name), "item"))
        return false;
    if (!scope_find_section(job->model, job->scope, span_head(name)))
        return true;
    return job->of_item && (!job->model->has_metrics || find_set(job->model, span_tail(name)));
}

static bool refuse_unknown(compilation *job, span name)
{
    const attribute_table *table = &job->model->attributes;
    guess nearest = {.word = name};
    guess_offer_words(&nearest, "age");
    for (size_t i = 0; i < table->all.count; i++)
        if (table->all.items[i].is_set)
            guess_offer(&nearest, span_of(table->all.items[i].name));
    return compilation_refuse(job,
                              "no item has an attribute \"%.*s\", as nothing sets one\n"
                              "  %sadd `set.%.*s = ...` to a source",
                              SHOWN(name), guess_question(&nearest).text, SHOWN(name));
}

bool attribute_compile(compilation *job, span name, term *result)
{
    if (!job->of_item)
        return compilation_refuse(
            job,
            "cannot read \"%.*s\", because there is no item at hand here\n"
            "  use %s",
            SHOWN(name), job->use == USE_CONSTANT ? "a fixed value" : "a number or a metric");
    name = span_tail(name);
    const bool is_age = span_is(name, "age");
    size_t index = 0;
    if (!find_or_add(job->model, is_age ? span_of("born") : name, &index, &job->cause))
        return false;
    if (!job->model->has_metrics) {
        attribute_mention *mention = ARENA_NEW(&job->model->memory, attribute_mention, 1);
        if (!mention)
            return compilation_out_of_memory(job);
        *mention = (attribute_mention){.next = job->attributes, .attribute = index};
        job->attributes = mention;
        return term_postpone(job, result);
    }
    const attribute *read = &job->model->attributes.all.items[index];
    if (!read->is_set)
        return refuse_unknown(job, name);
    if (!dimension_has_plain_unit(read->dimension))
        job->unclear = read->dimension;
    *result = (term){.dimension = read->dimension, .source = read->source};
    if (!term_sprout(job, result, is_age ? node_age : node_attribute))
        return false;
    result->tree->attribute = index;
    result->tree->reader = job->formula;
    result->tree->reads_clock = is_age;
    return true;
}
