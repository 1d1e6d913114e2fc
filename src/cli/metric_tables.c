/* Lays out metrics by their names and units, so a new kind needs nothing here. */
#include "cli/metric_tables.h"

#include "cli/figure.h"
#include "cli/table.h"
#include "experiment/metric_words.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLAIN_PER_LINE = 3, MAX_DECIMALS = 5 };

#define EVERY_SECOND_COLUMN 0xAAAAAAAAU
#define ALL_BUT_THE_FIRST (~1U)

/* The columns of levels and tallies, after the one for their names. */
static const struct {
    const char *statistic, *heading;
} spread_columns[] = {{"", "now"},    {"mean", "mean"}, {"sd", "sd"},
                      {"min", "min"}, {"p50", "p50"},   {"p95", "p95"},
                      {"p99", "p99"}, {"max", "max"},   {"max_at", "at"}};

bool entity_has_metric(const throng_sim *sim, throng_metric entity, throng_metric metric)
{
    return throng_is_metric(sim, metric) && strcmp(throng_metric_describe(sim, entity).entity,
                                                   throng_metric_describe(sim, metric).entity) == 0;
}

/* Whether it is part of a level or a tally. A level's bare value comes before its statistics. */
static bool has_spread(const throng_sim *sim, throng_metric value)
{
    const throng_metric_info name = throng_metric_describe(sim, value);
    const throng_metric next = throng_next_metric(sim, value);
    return *name.statistic || (entity_has_metric(sim, value, next) &&
                               strcmp(throng_metric_describe(sim, next).metric, name.metric) == 0);
}

static bool is_share(throng_metric_info name)
{
    return strstr(name.metric, "_fraction") || strcmp(name.metric, "utilization") == 0;
}

/* That of a signal's or a field's metric, unless it is a time or a share; else empty. */
static unit_name own_unit(const throng_model *model, throng_metric metric)
{
    const throng_metric_info name = throng_metric_describe(throng_model_sim(model), metric);
    return name.time_power || is_share(name) ? (unit_name){0} : metric_unit_in(model, metric);
}

static figure figure_of_metric(throng_sim *sim, throng_metric metric, bool with_unit)
{
    const throng_metric_info name = throng_metric_describe(sim, metric);
    const double value = throng_metric_value(sim, metric);
    if (is_share(name))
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

typedef struct {
    table plain, spreads;
    size_t plain_count, plain_total, spread_count;
} entity_tables;

/* These count what few models have, so their zeros would be clutter. */
static bool goes_unsaid(throng_sim *sim, throng_metric metric)
{
    static const char *const RARE[] = {
        "reneged",   "reneged_fraction", "down_fraction", "found_full",  "balked", "interrupted",
        "cancelled", "delivered",        "incomplete",    "left_behind", "missed", "missing"};
    const char *name = throng_metric_describe(sim, metric).metric;
    for (size_t i = 0; i < COUNT_OF(RARE); i++)
        if (strcmp(name, RARE[i]) == 0)
            return !(throng_metric_value(sim, metric) > 0);
    return false;
}

bool entity_find_metric(const throng_sim *sim, throng_metric entity, const char *metric,
                        const char *statistic, throng_metric *found)
{
    for (*found = entity; entity_has_metric(sim, entity, *found);
         *found = throng_next_metric(sim, *found)) {
        const throng_metric_info name = throng_metric_describe(sim, *found);
        if (strcmp(name.metric, metric) == 0 && strcmp(name.statistic, statistic) == 0)
            return true;
    }
    return false;
}

static double mean_of(throng_sim *sim, throng_metric entity, const char *metric)
{
    throng_metric mean;
    return entity_find_metric(sim, entity, metric, "mean", &mean) ? throng_metric_value(sim, mean)
                                                                  : 0;
}

/* Where items only wait, or only pass, `present` would repeat `length` or be all zeros. */
static bool repeats_the_line(throng_sim *sim, throng_metric entity, const char *metric)
{
    return strcmp(metric, "present") == 0 &&
           mean_of(sim, entity, "present") == mean_of(sim, entity, "length");
}

static size_t count_plain(throng_sim *sim, throng_metric entity)
{
    size_t count = 0;
    for (throng_metric metric = entity; entity_has_metric(sim, entity, metric);
         metric = throng_next_metric(sim, metric))
        count += !has_spread(sim, metric) && !goes_unsaid(sim, metric);
    return count;
}

/* Where the last value would be alone on its line, the one before it moves down too. */
static size_t next_plain_slot(entity_tables *page)
{
    const size_t rank = page->plain_count++;
    const size_t total = page->plain_total;
    return rank + (total > 1 && total % PLAIN_PER_LINE == 1 && rank + 2 >= total);
}

/* `part` is what the entity's name adds to the main entity's, such as "from.door", or is empty. */
static void place_entity(const throng_model *model, entity_tables *page, throng_metric entity,
                         const char *part)
{
    throng_sim *sim = throng_model_sim(model);
    const char *dot = *part ? "." : "";
    const char *latest = "";
    for (throng_metric metric = entity; entity_has_metric(sim, entity, metric);
         metric = throng_next_metric(sim, metric)) {
        const throng_metric_info name = throng_metric_describe(sim, metric);
        if (repeats_the_line(sim, entity, name.metric))
            continue;
        if (has_spread(sim, metric)) {
            if (strcmp(name.metric, latest) != 0)
                table_set(&page->spreads, ++page->spread_count, 0, "%s%s%s%s", part, dot,
                          name.metric, unit_note(sim, name.time_power).text);
            latest = name.metric;
            place_statistic(sim, &page->spreads, page->spread_count, metric);
        } else if (!goes_unsaid(sim, metric)) {
            const size_t slot = next_plain_slot(page);
            const size_t row = slot / PLAIN_PER_LINE;
            const size_t column = 2 * (slot % PLAIN_PER_LINE);
            table_set(&page->plain, row, column, "%s%s%s%s", column ? "  " : "", part, dot,
                      name.metric);
            const unit_name unit = own_unit(model, metric);
            const bool has_unit = *unit.text && !isnan(throng_metric_value(sim, metric));
            table_set(&page->plain, row, column + 1, "%s%s%s",
                      figure_of_metric(sim, metric, true).text, has_unit ? " " : "",
                      has_unit ? unit.text : "");
        }
    }
}

bool metric_tables_print(const throng_model *model, throng_metric entity,
                         const throng_metric *parts, size_t part_count)
{
    throng_sim *sim = throng_model_sim(model);
    entity_tables page = {.plain.flush_right = EVERY_SECOND_COLUMN,
                          .spreads.flush_right = ALL_BUT_THE_FIRST};
    page.plain_total = count_plain(sim, entity);
    for (size_t i = 0; i < part_count; i++)
        page.plain_total += count_plain(sim, parts[i]);
    place_entity(model, &page, entity, "");
    const size_t shared = strlen(throng_metric_describe(sim, entity).entity) + 1;
    for (size_t i = 0; i < part_count; i++)
        place_entity(model, &page, parts[i], throng_metric_describe(sim, parts[i]).entity + shared);
    const bool complete = table_print(&page.plain);
    return table_print(&page.spreads) && complete;
}

/* ---- A row for each ---- */

static bool is_chief(const throng_sim *sim, throng_metric entity, throng_metric metric)
{
    const throng_metric_info name = throng_metric_describe(sim, metric);
    /* These follow from a line's other columns, and without them its row fits the screen. */
    throng_metric other;
    if (strcmp(name.metric, "idle_fraction") == 0 ||
        (strcmp(name.metric, "present") == 0 &&
         entity_find_metric(sim, entity, "length", "", &other)) ||
        (strcmp(name.metric, "throughput") == 0 &&
         entity_find_metric(sim, entity, "served", "", &other)))
        return false;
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

/* As many as give the column's largest fraction three digits, and its smallest two. */
static int decimals_for(throng_sim *sim, const throng_metric *metrics, size_t count)
{
    double largest = 0, smallest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const double size = fabs(throng_metric_value(sim, metrics[i]));
        if (size > floor(size)) {
            largest = fmax(largest, size);
            smallest = fmin(smallest, size);
        }
    }
    if (largest == 0)
        return 0;
    const double wanted = fmax(2 - floor(log10(largest)), 1 - floor(log10(smallest)));
    return (int)fmin(fmax(wanted, 0), MAX_DECIMALS);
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
    const int decimals = decimals_for(sim, metrics, count);
    for (size_t i = 0; i < count; i++) {
        const double value = throng_metric_value(sim, metrics[i]);
        const figure cell =
            is_share(name) ? figure_of_share(value) : figure_to_decimals(value, decimals);
        table_set(sheet, i + 2, column, "%s", cell.text);
    }
}

bool metric_tables_print_group(const throng_model *model, const char *kind,
                               const throng_metric *entities, size_t count)
{
    throng_sim *sim = throng_model_sim(model);
    throng_metric *metrics = calloc(count, sizeof *metrics);
    if (!metrics)
        return false;
    table sheet = {.flush_right = ALL_BUT_THE_FIRST};
    table_set(&sheet, 1, 0, "%s", kind);
    for (size_t i = 0; i < count; i++) {
        metrics[i] = entities[i];
        const unit_name unit = own_unit(model, entities[i]);
        table_set(&sheet, i + 2, 0, *unit.text ? "%s (%s)" : "%s%s",
                  throng_metric_describe(sim, entities[i]).entity, unit.text);
    }
    size_t column = 1;
    while (column < TABLE_MAX_COLUMNS && entity_has_metric(sim, entities[0], metrics[0])) {
        if (is_chief(sim, entities[0], metrics[0]) && !all_blank(sim, metrics, count))
            place_column(sim, &sheet, column++, metrics, count);
        for (size_t i = 0; i < count; i++)
            metrics[i] = throng_next_metric(sim, metrics[i]);
    }
    free(metrics);
    return table_print(&sheet);
}
