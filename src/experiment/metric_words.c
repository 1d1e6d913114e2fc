/* Joins the parts of a metric's name, and asks its section for its unit. */
#include "experiment/metric_words.h"

#include "experiment/csv_cells.h"
#include "kernel/metric.h"

#include <stdlib.h>
#include <string.h>

char *metric_full_name(const throng_sim *sim, throng_metric metric)
{
    const throng_metric_info name = throng_metric_describe(sim, metric);
    const size_t size = metric_write_name(NULL, 0, name) + 1;
    char *full = malloc(size);
    if (full)
        metric_write_name(full, size, name);
    return full;
}

bool metric_put_cell(FILE *file, const throng_sim *sim, throng_metric metric)
{
    char *name = metric_full_name(sim, metric);
    if (!name)
        return false;
    csv_put_text(file, name);
    free(name);
    return true;
}

bool metric_list_next(metric_list *list)
{
    const char *start = list->rest + strspn(list->rest, ", ");
    const size_t length = strcspn(start, ", ");
    const bool found = length || !list->begun;
    snprintf(list->pattern, sizeof list->pattern, "%.*s", (int)length, start);
    list->rest = start + length;
    list->begun = true;
    return found;
}

unit_name metric_unit(const throng_sim *sim, int time_power)
{
    unit_name words = {0};
    if (time_power)
        snprintf(words.text, sizeof words.text, "%s%s", time_power < 0 ? "1/" : "",
                 throng_sim_settings(sim)->time_unit);
    return words;
}

const char *unit_stated_by(const throng_section *section)
{
    for (const throng_key_def *key = throng_section_kind_of(section)->keys; key && key->name; key++)
        if (key->type == THRONG_KEY_UNIT)
            return *(const char *const *)((const char *)throng_section_object(section) +
                                          key->offset);
    return NULL;
}

static bool same_unit(throng_measure one, throng_measure other)
{
    return memcmp(one.power, other.power, sizeof one.power) == 0 && one.size == other.size;
}

unit_name metric_unit_in(const throng_model *model, throng_metric metric)
{
    const throng_metric_info name = throng_metric_describe(throng_model_sim(model), metric);
    unit_name words = metric_unit(throng_model_sim(model), name.time_power);
    const throng_section *owner = name.time_power ? NULL : throng_model_find(model, name.entity);
    if (!owner)
        return words;
    const throng_section_kind *kind = throng_section_kind_of(owner);
    const throng_measure measure =
        kind->measure ? kind->measure(owner, name.metric) : throng_plain_number;
    const char *stated = unit_stated_by(owner);
    if (stated && (!kind->measure || same_unit(measure, throng_measure_of_unit(owner, stated))))
        snprintf(words.text, sizeof words.text, "%s", stated);
    else if (measure.footing != THRONG_BARE)
        throng_measure_spell(owner, measure, words.text);
    return words;
}

unit_name metric_unit_by_name(const throng_model *model, const char *name, int time_power)
{
    throng_sim *sim = throng_model_sim(model);
    throng_metric found;
    return throng_metric_find(sim, name, &found) ? metric_unit_in(model, found)
                                                 : metric_unit(sim, time_power);
}
