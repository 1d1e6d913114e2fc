/* Results for a program of a user's. */
#include "throng/results.h"
#include "kernel/metric.h"

#include "extension/json_run.h"
#include "kernel/sim.h"
#include "throng/model.h"
#include "throng/units.h"

#include <math.h>

typedef struct {
    char text[THRONG_MESSAGE_SIZE / 2];
} full_name;

static full_name name_of(const throng_sim *sim, throng_metric metric)
{
    full_name name;
    metric_write_name(name.text, sizeof name.text, throng_metric_describe(sim, metric));
    return name;
}

static void refuse_name(const throng_sim *sim, const char *wanted, throng_error *error)
{
    throng_suggestion guess = {.word = wanted};
    full_name best = {""};
    for (throng_metric each = throng_first_metric(); throng_is_metric(sim, each);
         each = throng_next_metric(sim, each)) {
        const full_name name = name_of(sim, each);
        if (throng_suggest(&guess, name.text))
            best = name;
    }
    throng_error_set(error, THRONG_BAD_MODEL,
                     "there is no metric \"%.200s\"\n  %s%s%sthrong_print lists them", wanted,
                     *best.text ? "did you mean \"" : "", best.text, *best.text ? "\"? " : "");
}

double throng_read(throng_sim *sim, const char *name, throng_error *error)
{
    throng_metric metric;
    if (throng_metric_find(sim, name, &metric))
        return throng_metric_value(sim, metric);
    if (error)
        refuse_name(sim, name, error);
    return NAN;
}

bool throng_print(throng_sim *sim, FILE *file)
{
    const throng_result *result = &sim->result;
    fprintf(file, "stopped (%s) at %.9g %s, on %s\n", throng_stop_name(result->stop),
            throng_units(sim, result->time), sim->def.time_unit,
            throng_engine_name(sim->def.engine));
    if (result->deadlock)
        fprintf(file, "deadlock: %s\n", result->deadlock);
    if (result->stop == THRONG_STOP_FAILED)
        fprintf(file, "%s\n", result->error.message);
    for (throng_metric each = throng_first_metric(); throng_is_metric(sim, each);
         each = throng_next_metric(sim, each)) {
        const double value = throng_metric_value(sim, each);
        if (isnan(value))
            fprintf(file, "%-32s no data\n", name_of(sim, each).text);
        else
            fprintf(file, "%-32s %.*g\n", name_of(sim, each).text, value == floor(value) ? 15 : 6,
                    value);
    }
    return fflush(file) == 0 && !ferror(file);
}

bool throng_print_json(throng_sim *sim, FILE *file)
{
    return json_open_run(file, sim, &sim->result) && fputs("\n}\n", file) >= 0 &&
           fflush(file) == 0 && !ferror(file);
}
