/* The formulas of `set.NAME` keys, which give each attribute its dimension. A bare one fits any
 * dimension, and the others must agree. */
#include "model/setters.h"

#include "base/compiler.h"
#include "model/expression.h"

/* A pass settles all attributes but those that feed each other in a ring, which may need more. */
enum { MOST_PASSES = 8 };

static attribute *attribute_of(const throng_formula *setter)
{
    return &setter->section->model->attributes.all.items[setter->sets];
}

static bool fits_any(const term *value)
{
    return value->source != FROM_UNIT && dimension_is_pure(value->dimension);
}

/* Whether it changed anything. */
static bool give_shape(const throng_formula *setter, const term *value)
{
    attribute *set = attribute_of(setter);
    if (fits_any(value) || (set->shaped_by && (value->source <= set->source ||
                                               !dimension_same(value->dimension, set->dimension))))
        return false;
    set->dimension = value->dimension;
    set->source = value->source;
    set->shaped_by = setter;
    return true;
}

bool setter_compile(compilation *job, const throng_formula *setter, term *result)
{
    if (setter->sets < THRONG_ITEM_ATTRIBUTES) {
        job->place.dimension = attribute_of(setter)->dimension;
        return expression_compile(job, setter->given.value, result);
    }
    if (!expression_read(job, setter->given.value, result))
        return false;
    if (job->postponed)
        return true;
    give_shape(setter, result);
    attribute *set = attribute_of(setter);
    if (fits_any(result) && (result->tree || result->constant.value != 0))
        set->bare_setter = setter;
    if (fits_any(result) || dimension_same(result->dimension, set->dimension))
        return true;
    return compilation_refuse(job,
                              "this makes item.%s %s, but %s makes it %s\n"
                              "  check the units of both, or use two attributes",
                              set->name, dimension_describe(result->dimension).text,
                              section_title_of(set->shaped_by->section).text,
                              dimension_describe(set->dimension).text);
}

void setter_postpone(throng_formula *setter)
{
    if (setter->sets < THRONG_ITEM_ATTRIBUTES)
        return;
    setter->next_setter = attribute_of(setter)->unfinished;
    attribute_of(setter)->unfinished = setter;
}

/* Apart from `settle`, whose frame is on the stack once for each attribute in a chain. */
OUT_OF_LINE static bool try_setter(const throng_formula *setter)
{
    compilation job;
    term value = {0};
    compilation_start_for(&job, setter->section, &setter->given, USE_FORMULA, NULL);
    job.is_trial = true;
    return expression_read(&job, setter->given.value, &value) && give_shape(setter, &value);
}

/* After the attributes that it is made from. Whether anything changed. */
static bool settle(attribute_table *table, size_t index)
{
    if (table->all.items[index].visited)
        return false;
    table->all.items[index].visited = true;
    bool changed = false;
    for (const throng_formula *setter = table->all.items[index].unfinished; setter;
         setter = setter->next_setter) {
        for (const attribute_mention *read = setter->reads; read; read = read->next)
            changed |= settle(table, read->attribute);
        changed |= try_setter(setter);
    }
    return changed;
}

void setters_settle(throng_model *model)
{
    attribute_table *table = &model->attributes;
    bool changed = true;
    for (int pass = 0; changed && pass < MOST_PASSES; pass++) {
        changed = false;
        for (size_t i = 0; i < table->all.count; i++)
            table->all.items[i].visited = false;
        for (size_t i = 0; i < table->all.count; i++)
            changed |= settle(table, i);
    }
}

bool setters_check(const throng_model *model)
{
    for (size_t i = 0; i < model->attributes.all.count; i++) {
        const attribute *set = &model->attributes.all.items[i];
        if (set->bare_setter && !dimension_has_plain_unit(set->dimension))
            return throng_section_error(set->bare_setter->section,
                                        set->bare_setter->given.key->name,
                                        "this is a bare number, but %s makes item.%s %s\n"
                                        "  give the number a unit",
                                        section_title_of(set->shaped_by->section).text, set->name,
                                        dimension_describe(set->dimension).text);
    }
    return true;
}
