/* Chooses the columns of a time series, and reads them as a visitor. */
#include "experiment/series.h"

#include "draw/numerals.h"
#include "experiment/metric_words.h"
#include "throng/signals.h"
#include "throng/visits.h"
#include "throng/watch.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { USUAL_COLUMNS = 100, USUAL_ROWS = 500, ROWS_BEFORE_WIDENING = 1000, NO_ROW = -1 };

static bool out_of_memory(throng_error *error)
{
    return throng_error_set(error, THRONG_SYSTEM_FAILURE,
                            "throng: out of memory for the time series\n  free some");
}

/* ---- The columns ---- */

/* Only the first `earlier` columns can be the same. */
static bool add_column(series *sampler, throng_metric metric, size_t earlier)
{
    for (size_t i = 0; i < earlier; i++)
        if (throng_metric_same(sampler->columns.items[i], metric))
            return true;
    return ARRAY_PUSH(sampler->columns, metric);
}

/* Levels as they stand, and then counts: those cost nothing to read, and tell what happened when.
 */
static bool add_plain_columns(series *sampler, bool levels)
{
    const throng_sim *sim = sampler->sim;
    bool added = true;
    for (throng_metric metric = throng_first_metric();
         added && throng_is_metric(sim, metric) && sampler->columns.count < USUAL_COLUMNS;
         metric = throng_next_metric(sim, metric)) {
        const throng_metric_info name = throng_metric_describe(sim, metric);
        const bool counts = name.type == THRONG_METRIC_COUNT || name.type == THRONG_METRIC_COUNTER;
        if (levels ? name.type == THRONG_METRIC_LEVEL && !*name.statistic : counts)
            added = add_column(sampler, metric, sampler->columns.count);
    }
    return added;
}

static bool add_blocks(series *sampler, size_t most)
{
    bool added = true;
    throng_block_info block;
    for (size_t i = 0;
         added && sampler->columns.count < most && throng_block_describe(sampler->sim, i, &block);
         i++) {
        char name[THRONG_MESSAGE_SIZE];
        snprintf(name, sizeof name, "%s.%s", throng_section_name(block.section), block.metric);
        throng_metric chief;
        if (throng_metric_find(sampler->sim, name, &chief))
            added = add_column(sampler, chief, sampler->columns.count);
    }
    return added;
}

static bool add_usual_columns(series *sampler, bool brief)
{
    enum { FOREMOST_WITHOUT_FOCUS = 4, FOREMOST_WITH_BLOCKS = 8 };
    const throng_focus usual = throng_usual_focus(sampler->sim);
    bool added = true;
    for (size_t i = 0; added && i < usual.plot_count; i++)
        if (!usual.plots[i].histogram)
            added = add_column(sampler, usual.plots[i].metric, sampler->columns.count);
    added = added && add_blocks(sampler, FOREMOST_WITH_BLOCKS);
    sampler->foremost = sampler->columns.count;
    if (brief && sampler->foremost)
        return added;

    const throng_scenery *scenery = throng_scenery_of(sampler->sim);
    for (size_t i = 0; added && i < scenery->gauge_count && i < USUAL_COLUMNS / 2; i++)
        added = add_column(sampler, scenery->gauges[i].metric, sampler->columns.count);
    added = added && add_blocks(sampler, USUAL_COLUMNS) && add_plain_columns(sampler, true) &&
            add_plain_columns(sampler, false);
    if (!sampler->foremost)
        sampler->foremost = (size_t)fmin(FOREMOST_WITHOUT_FOCUS, (double)sampler->columns.count);
    if (brief)
        sampler->columns.count = sampler->foremost;
    return added;
}

static bool refuse_pattern(const char *pattern, const char *nearest, throng_error *error)
{
    return throng_error_set(error, THRONG_BAD_MODEL,
                            "throng: --series: there is no metric \"%.200s\"\n"
                            "  %s%.200s%s`throng run MODEL --json` lists them",
                            pattern, nearest ? "did you mean \"" : "", nearest ? nearest : "",
                            nearest ? "\"? " : "");
}

static bool add_matches(series *sampler, const char *pattern, throng_error *error)
{
    const throng_sim *sim = sampler->sim;
    const size_t earlier = sampler->columns.count;
    throng_suggestion guess = {.word = pattern};
    char *nearest = NULL;
    bool matched = false, added = true;
    for (throng_metric metric = throng_first_metric(); added && throng_is_metric(sim, metric);
         metric = throng_next_metric(sim, metric)) {
        char *name = metric_full_name(sim, metric);
        added = name != NULL;
        if (name && fnmatch(pattern, name, FNM_CASEFOLD) == 0) {
            matched = true;
            added = add_column(sampler, metric, earlier);
        } else if (name && !matched && throng_suggest(&guess, name)) {
            free(nearest);
            nearest = name;
            continue;
        }
        free(name);
    }
    const bool fine =
        (added || out_of_memory(error)) && (matched || refuse_pattern(pattern, nearest, error));
    free(nearest);
    return fine;
}

static bool add_list(series *sampler, const char *list, throng_error *error)
{
    for (metric_list names = {.rest = list}; metric_list_next(&names);)
        if (!add_matches(sampler, names.pattern, error))
            return false;
    sampler->foremost = sampler->columns.count;
    return true;
}

/* ---- The times ---- */

/* A grid's creatures take a turn each time unit, so nothing lies between those. */
static throng_time usual_interval(const throng_sim *sim)
{
    const throng_sim_def *settings = throng_sim_settings(sim);
    const double unit = (double)settings->ticks_per_unit;
    if (settings->until == THRONG_NEVER || settings->until == 0)
        return settings->ticks_per_unit;
    const double step = numeral_step((double)settings->until / unit / USUAL_ROWS);
    if (step >= 1)
        return llround(step) * settings->ticks_per_unit;
    return throng_scenery_of(sim)->width ? settings->ticks_per_unit : llround(fmax(1, step * unit));
}

static bool choose_interval(series *sampler, throng_model *model, const char *every,
                            throng_error *error)
{
    if (!every) {
        sampler->interval = usual_interval(sampler->sim);
        sampler->widens = throng_sim_settings(sampler->sim)->until == THRONG_NEVER;
        return true;
    }
    return throng_model_time(model, "--every", every, &sampler->interval, error) &&
           (sampler->interval > 0 ||
            throng_error_set(error, THRONG_BAD_MODEL,
                             "throng: --every %.80s is no time at all\n"
                             "  give the time between rows, such as 10 or 1h",
                             every));
}

bool series_plan(series *sampler, throng_model *model, const series_request *request,
                 throng_error *error)
{
    *sampler = (series){.model = model, .sim = throng_model_sim(model), .row_time = NO_ROW};
    for (size_t i = 0; i < request->lists.count; i++)
        if (!add_list(sampler, request->lists.items[i], error))
            return false;
    if (!request->lists.count && !add_usual_columns(sampler, request->brief))
        return out_of_memory(error);
    return choose_interval(sampler, model, request->every, error);
}

/* ---- The rows ---- */

static void read_row(series *sampler, throng_time time)
{
    if (sampler->row_time != NO_ROW && sampler->row_time < time)
        sampler->listener(sampler->context, sampler->row_time, sampler->row);
    sampler->row_time = time;
    for (size_t i = 0; i < sampler->columns.count; i++)
        sampler->row[i] = throng_metric_value(sampler->sim, sampler->columns.items[i]);
}

throng_time series_next_time(series *sampler, const throng_agent *self)
{
    while (sampler->widens && throng_now(self) / sampler->interval >= ROWS_BEFORE_WIDENING)
        sampler->interval *= 10;
    return throng_next_multiple(self, sampler->interval);
}

static throng_time visit(throng_agent *self, void *sampler)
{
    read_row(sampler, throng_now(self));
    return series_next_time(sampler, self);
}

bool series_start(series *sampler, series_listener *listener, void *context)
{
    sampler->listener = listener;
    sampler->context = context;
    sampler->row = throng_alloc(sampler->sim, sampler->columns.count + 1, sizeof *sampler->row);
    return sampler->row &&
           throng_appoint(sampler->sim, 0, (throng_visitor){.visit = visit, .context = sampler});
}

void series_finish(series *sampler, const throng_result *result)
{
    if (!sampler->row)
        return;
    read_row(sampler, result->time);
    sampler->listener(sampler->context, sampler->row_time, sampler->row);
    sampler->row = NULL;
}

void series_free(series *sampler)
{
    free(sampler->columns.items);
    *sampler = (series){0};
}
