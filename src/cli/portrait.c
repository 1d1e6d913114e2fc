/* Lays out metrics from their names and units alone, so a new kind needs nothing here. */
#include "cli/portrait.h"

#include "cli/figure.h"
#include "cli/table.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLAIN_PER_LINE = 3, MAX_LINES = 40 };

/* The columns of levels and tallies, after the one for their names. */
static const struct {
    const char *statistic, *heading;
} spread_columns[] = {{"", "now"},    {"mean", "mean"}, {"sd", "sd"},
                      {"min", "min"}, {"p50", "p50"},   {"p95", "p95"},
                      {"p99", "p99"}, {"max", "max"},   {"max_at", "at"}};

bool portrait_covers(const throng_sim *sim, throng_metric entity, throng_metric metric)
{
    return throng_is_metric(sim, metric) && strcmp(throng_metric_describe(sim, entity).entity,
                                                   throng_metric_describe(sim, metric).entity) == 0;
}

/* Whether it is part of a level or a tally. A level's bare value comes before its statistics. */
static bool has_spread(const throng_sim *sim, throng_metric value)
{
    const throng_metric_info name = throng_metric_describe(sim, value);
    const throng_metric next = throng_next_metric(sim, value);
    return *name.statistic || (portrait_covers(sim, value, next) &&
                               strcmp(throng_metric_describe(sim, next).metric, name.metric) == 0);
}

static figure figure_of_metric(throng_sim *sim, throng_metric metric, bool with_unit)
{
    const throng_metric_info name = throng_metric_describe(sim, metric);
    const double value = throng_metric_value(sim, metric);
    if (strstr(name.metric, "_fraction") || strcmp(name.metric, "utilization") == 0)
        return figure_of_share(value);
    return figure_with_unit(throng_sim_settings(sim), value, with_unit ? name.time_power : 0);
}

/* Such as " (min)" or " (/min)"; empty for a pure number. */
static figure unit_note(const throng_sim *sim, int time_power)
{
    figure note = {0};
    if (time_power)
        snprintf(note.text, sizeof note.text, " (%s%s)", time_power < 0 ? "/" : "",
                 throng_sim_settings(sim)->time_unit);
    return note;
}

/* ---- One entity ---- */

static void place_statistic(throng_sim *sim, table *spreads, size_t row, throng_metric metric)
{
    const char *statistic = throng_metric_describe(sim, metric).statistic;
    for (size_t i = 0; i < COUNT_OF(spread_columns); i++) {
        if (strcmp(statistic, spread_columns[i].statistic) != 0)
            continue;
        const bool is_moment = strcmp(statistic, "max_at") == 0;
        table_set(spreads, 0, i + 1, "%6s", spread_columns[i].heading);
        table_set(spreads, row, i + 1, "%s", figure_of_metric(sim, metric, is_moment).text);
    }
}

static void place_plain(throng_sim *sim, table *plain, size_t rank, throng_metric metric)
{
    const size_t row = rank / PLAIN_PER_LINE, column = 2 * (rank % PLAIN_PER_LINE);
    table_set(plain, row, column, "%s%s", column ? "  " : "",
              throng_metric_describe(sim, metric).metric);
    table_set(plain, row, column + 1, "%s", figure_of_metric(sim, metric, true).text);
}

bool portrait_print(throng_sim *sim, throng_metric entity)
{
    table plain = {.flush_right = 0xAAAAAAAA};
    table spreads = {.flush_right = ~1U};
    size_t plain_count = 0, spread_count = 0;
    const char *latest = "";
    for (throng_metric metric = entity; portrait_covers(sim, entity, metric);
         metric = throng_next_metric(sim, metric)) {
        if (!has_spread(sim, metric)) {
            place_plain(sim, &plain, plain_count++, metric);
            continue;
        }
        const throng_metric_info name = throng_metric_describe(sim, metric);
        if (strcmp(name.metric, latest) != 0 && ++spread_count <= MAX_LINES)
            table_set(&spreads, spread_count, 0, "%s%s", name.metric,
                      unit_note(sim, name.time_power).text);
        latest = name.metric;
        if (spread_count <= MAX_LINES)
            place_statistic(sim, &spreads, spread_count, metric);
    }
    if (spread_count > MAX_LINES)
        table_set(&spreads, MAX_LINES + 1, 0, "... and %zu more", spread_count - MAX_LINES);
    const bool complete = table_print(&plain);
    return table_print(&spreads) && complete;
}

/* ---- A row for each ---- */

static bool is_chief(const throng_sim *sim, throng_metric metric)
{
    const throng_metric_info name = throng_metric_describe(sim, metric);
    return !has_spread(sim, metric) || strcmp(name.statistic, "mean") == 0 ||
           strcmp(name.statistic, "p95") == 0 ||
           (strcmp(name.statistic, "max") == 0 && name.time_power == 0);
}

static bool all_blank(throng_sim *sim, const throng_metric *metrics, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const double value = throng_metric_value(sim, metrics[i]);
        if (value != 0 && !isnan(value))
            return false;
    }
    return true;
}

/* The heading takes two lines, split at a dot or an underscore, to keep the column narrow. */
static void place_column(throng_sim *sim, table *sheet, size_t column, const throng_metric *metrics,
                         size_t count)
{
    const throng_metric_info name = throng_metric_describe(sim, metrics[0]);
    const figure unit = unit_note(sim, name.time_power);
    const char *joint = *name.statistic ? NULL : strrchr(name.metric, '_');
    if (joint) {
        table_set(sheet, 0, column, "%.*s", (int)(joint - name.metric), name.metric);
        table_set(sheet, 1, column, "%s%s", joint + 1, unit.text);
    } else if (*name.statistic || name.time_power) {
        table_set(sheet, 0, column, "%s", name.metric);
        table_set(sheet, 1, column, "%s%s", name.statistic, unit.text + !*name.statistic);
    } else {
        table_set(sheet, 1, column, "%s", name.metric);
    }
    for (size_t i = 0; i < count; i++)
        table_set(sheet, i + 2, column, "%s", figure_of_metric(sim, metrics[i], false).text);
}

bool portrait_print_group(throng_sim *sim, const char *kind, const throng_metric *entities,
                          size_t count)
{
    throng_metric *metrics = calloc(count, sizeof *metrics);
    if (!metrics)
        return false;
    table sheet = {.flush_right = ~1U};
    table_set(&sheet, 1, 0, "%s", kind);
    for (size_t i = 0; i < count; i++) {
        metrics[i] = entities[i];
        table_set(&sheet, i + 2, 0, "%s", throng_metric_describe(sim, entities[i]).entity);
    }
    size_t column = 1;
    while (column < TABLE_MAX_COLUMNS && portrait_covers(sim, entities[0], metrics[0])) {
        if (is_chief(sim, metrics[0]) && !all_blank(sim, metrics, count))
            place_column(sim, &sheet, column++, metrics, count);
        for (size_t i = 0; i < count; i++)
            metrics[i] = throng_next_metric(sim, metrics[i]);
    }
    free(metrics);
    return table_print(&sheet);
}
