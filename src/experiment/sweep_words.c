/* A label is the user's, and a unit the model's. */
#include "experiment/sweep_words.h"

#include "experiment/metric_words.h"
#include "model/span.h"

#include <string.h>
#include <strings.h>

/* NULL for a subnet's parameter or a member of a family. */
static const throng_key_def *definition_of(const throng_model *model, const char *name)
{
    const char *dot = strrchr(name, '.');
    const throng_section *section =
        dot ? throng_model_find(model, caption_of("%.*s", (int)(dot - name), name).text) : NULL;
    const throng_key_def *key = section ? throng_section_kind_of(section)->keys : NULL;
    while (key && key->name && strcasecmp(key->name, dot + 1) != 0)
        key++;
    return key && key->name ? key : NULL;
}

caption sweep_key_unit(const sweep_summary *sweep, const sweep_key *key)
{
    const throng_key_def *def =
        key->unit && !*key->unit ? definition_of(sweep->model, key->name) : NULL;
    const char *unit = !def ? key->unit : def->type == THRONG_KEY_TIME ? "time" : def->unit;
    const char *time = def && unit ? strstr(unit, "time") : NULL;
    return time ? caption_of("%.*s%s", (int)(time - unit), unit,
                             throng_sim_settings(throng_model_sim(sweep->model))->time_unit)
                : caption_of("%s", unit ? unit : "");
}

/* The last that was given for the name, or else `otherwise`. */
static const char *label_for(const sweep_summary *sweep, const char *name, const char *otherwise)
{
    for (size_t i = sweep->label_count; i-- > 0;) {
        const char *sign = strchr(sweep->labels[i], '=');
        const span named = span_trim(span_between(sweep->labels[i], sign));
        if (named.length == strlen(name) && strncasecmp(named.start, name, named.length) == 0)
            return sign + 1 + strspn(sign + 1, " ");
    }
    return otherwise;
}

const char *sweep_metric_title(const sweep_summary *sweep, const sweep_metric *metric)
{
    return label_for(sweep, metric->name, metric->name);
}

/* One that shares a metric's name is known as set.NAME. */
const char *sweep_key_title(const sweep_summary *sweep, const sweep_key *key)
{
    for (size_t i = 0; sweep->label_count && i < sweep->metric_count; i++)
        if (strcasecmp(sweep->metrics[i].name, key->name) == 0)
            return label_for(sweep, caption_of("set.%s", key->name).text, key->name);
    return label_for(sweep, key->name, key->name);
}

caption sweep_metric_label(const sweep_summary *sweep, const sweep_metric *metric)
{
    return caption_with_unit(
        sweep_metric_title(sweep, metric),
        metric_unit_by_name(sweep->model, metric->name, metric->time_power).text);
}

caption sweep_key_label(const sweep_summary *sweep, const sweep_key *key)
{
    return caption_with_unit(sweep_key_title(sweep, key), sweep_key_unit(sweep, key).text);
}

caption sweep_replications(const sweep_summary *sweep)
{
    size_t fewest = SIZE_MAX, most = 0;
    for (size_t i = 0; i < sweep->point_count; i++) {
        fewest = sweep->points[i].runs < fewest ? sweep->points[i].runs : fewest;
        most = sweep->points[i].runs > most ? sweep->points[i].runs : most;
    }
    if (fewest >= most)
        return caption_of("%s", numeral_full((double)most).text);
    return caption_of("%s to %s", numeral_full((double)fewest).text,
                      numeral_full((double)most).text);
}
