/* Joins the parts of a metric's name. */
#include "experiment/metric_words.h"

#include "experiment/csv_cells.h"

#include <stdlib.h>

char *metric_full_name(const throng_sim *sim, throng_metric metric)
{
    const throng_metric_info name = throng_metric_describe(sim, metric);
    char *full = NULL;
    const int length = asprintf(&full, "%s.%s%s%s", name.entity, name.metric,
                                *name.statistic ? "." : "", name.statistic);
    return length < 0 ? NULL : full;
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

unit_name metric_unit(const throng_sim *sim, int time_power)
{
    unit_name words = {0};
    if (time_power)
        snprintf(words.text, sizeof words.text, "%s%s", time_power < 0 ? "1/" : "",
                 throng_sim_settings(sim)->time_unit);
    return words;
}
