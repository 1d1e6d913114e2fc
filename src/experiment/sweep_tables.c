/* Every row begins with its point's number, name and values, so each file stands alone. */
#include "experiment/sweep_tables.h"

#include "experiment/csv_cells.h"
#include "experiment/metric_words.h"
#include "experiment/report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const char *const sweep_table_names[SWEEP_TABLES] = {"runs.csv", "summary.csv", "differences.csv",
                                                     "series.csv"};

bool tables_include(const sweep_design *design, sweep_table which)
{
    if (which == TABLE_DIFFERENCES)
        return design->points.count > 1;
    return which != TABLE_SERIES || design->request.series.every;
}

/* ---- Headings ---- */

static bool points_are_ascii(const sweep_points *points)
{
    bool plain = true;
    for (size_t i = 0; plain && i < points->sheet.rows.count; i++)
        plain = csv_is_ascii(points->sheet.rows.items[i].label);
    for (size_t key = 0; key < points_key_count(points); key++) {
        const factor *varied = &points->sheet.factors.items[key];
        plain &= csv_is_ascii(varied->name);
        for (size_t i = 0; plain && i < varied->levels.count; i++)
            plain = csv_is_ascii(varied->levels.items[i].text);
    }
    return plain;
}

/* If each value is a number with the same unit, that unit, which then heads a column of numbers. */
static const char *quantity_unit(const sweep_points *points, size_t key)
{
    const char *unit = points->keys[key].unit;
    if (!unit || !*unit)
        return NULL;
    char *rest = NULL;
    strtod(points_value(points, 0, key).text, &rest);
    return strcmp(rest + strspn(rest, " "), unit) == 0 ? unit : NULL;
}

static void put_opening_headings(FILE *file, const sweep_design *design)
{
    const sweep_points *points = &design->points;
    if (points_are_ascii(points))
        csv_put_mark(file, design->model);
    else
        fputs("\uFEFF", file);
    fputs(points->sheet.rows.count ? "point,scenario" : "point", file);
    for (size_t key = 0; key < points_key_count(points); key++) {
        putc(',', file);
        const char *unit = quantity_unit(points, key);
        csv_put_text(file, caption_with_unit(sweep_key_heading(design, key).text, unit).text);
    }
}

static void put_names(FILE *file, const catalogue *metrics)
{
    for (size_t i = 0; i < metrics->entries.count; i++) {
        putc(',', file);
        csv_put_text(file, metrics->entries.items[i].name);
    }
}

/* The catalogue begins with the metrics of the first point, in their order. */
static bool prepare_labels(sweep_tables *tables)
{
    const catalogue *metrics = &tables->design->metrics;
    const throng_model *model = tables->design->model;
    const throng_sim *sim = throng_model_sim(model);
    throng_metric own = throng_first_metric();
    const bool open = memory_file_open(&tables->labels);
    for (size_t i = 0; open && i < metrics->entries.count; i++) {
        unit_name unit = metric_unit(sim, metrics->entries.items[i].time_power);
        if (throng_is_metric(sim, own)) {
            unit = metric_unit_in(model, own);
            own = throng_next_metric(sim, own);
        }
        csv_put_text(tables->labels.file, metrics->entries.items[i].name);
        fprintf(tables->labels.file, ",%s%c", unit.text, '\0');
    }
    return memory_file_close(&tables->labels);
}

bool tables_begin(sweep_tables *tables)
{
    static const char *const HEADINGS[SWEEP_TABLES] = {
        ",replication,seed,stop", ",metric,unit,mean,sd,ci95,n", ",metric,unit,mean,sd,ci95,n",
        ",replication,time"};
    const sweep_design *design = tables->design;
    for (sweep_table which = 0; which < SWEEP_TABLES; which++) {
        FILE *file = tables->files[which];
        if (!file)
            continue;
        put_opening_headings(file, design);
        fputs(HEADINGS[which], file);
        if (which == TABLE_RUNS || which == TABLE_SERIES)
            put_names(file, which == TABLE_RUNS ? &design->metrics : &design->series);
        fputs(which == TABLE_RUNS ? ",error\n" : "\n", file);
    }
    return prepare_labels(tables);
}

/* ---- Rows ---- */

static bool open_point(sweep_tables *tables, size_t point)
{
    const sweep_points *points = &tables->design->points;
    free(tables->opening.bytes);
    if (!memory_file_open(&tables->opening))
        return false;
    FILE *cells = tables->opening.file;
    tables->point = point;
    fprintf(cells, "%zu,", point + 1);
    if (points->sheet.rows.count) {
        csv_put_text(cells, points_label(points, point));
        putc(',', cells);
    }
    for (size_t key = 0; key < points_key_count(points); key++) {
        const char *text = points_value(points, point, key).text;
        if (!*text || text_is_number(text, &(double){0}))
            fputs(text, cells);
        else if (quantity_unit(points, key))
            csv_put_number(cells, points_value(points, point, key).number);
        else
            csv_put_text(cells, text);
        putc(',', cells);
    }
    return memory_file_close(&tables->opening);
}

static void put_numbers(FILE *file, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        putc_unlocked(',', file);
        csv_put_number(file, numbers[i]);
    }
}

static void put_on_one_line(FILE *file, const char *message)
{
    char line[THRONG_MESSAGE_SIZE];
    snprintf(line, sizeof line, "%s", message);
    for (char *at = line; (at = strchr(at, '\n'));) {
        *at++ = ';';
        if (strspn(at, " ") > 1)
            memmove(at, at + 1, strlen(at));
    }
    csv_put_text(file, line);
}

bool tables_put_run(sweep_tables *tables, const sweep_entry *run)
{
    if ((!tables->opening.bytes || tables->point != run->run.point) &&
        !open_point(tables, run->run.point))
        return false;
    FILE *file = tables->files[TABLE_RUNS];
    fprintf(file, "%s%" PRIu32 ",%" PRIu64 ",%s", tables->opening.bytes, run->run.replication + 1,
            sweep_seed_of(tables->design, run->run), throng_stop_name(run->stop));
    put_numbers(file, run->numbers, tables->design->metrics.entries.count);
    putc_unlocked(',', file);
    if (run->status)
        put_on_one_line(file, entry_message(run));
    putc_unlocked('\n', file);
    return true;
}

void tables_put_rows(const sweep_tables *tables, const sweep_entry *rows)
{
    FILE *file = tables->files[TABLE_SERIES];
    const size_t width = tables->design->series.entries.count;
    for (const double *row = rows->numbers; row < rows->numbers + rows->count;
         row += ROW_VALUES + width) {
        fputs_unlocked(tables->opening.bytes, file);
        csv_put_whole(file, rows->run.replication + 1);
        put_numbers(file, row + ROW_TIME, 1);
        put_numbers(file, row + ROW_VALUES, width);
        putc_unlocked('\n', file);
    }
}

static void put_intervals(const sweep_tables *tables, FILE *file, const mean_interval *intervals)
{
    const char *label = tables->labels.bytes;
    for (size_t i = 0; i < tables->design->metrics.entries.count; i++, label += strlen(label) + 1) {
        const mean_interval found = intervals[i];
        fputs_unlocked(tables->opening.bytes, file);
        fputs_unlocked(label, file);
        put_numbers(file, (double[]){found.mean, found.sd, found.ci95, (double)found.n}, 4);
        putc_unlocked('\n', file);
    }
}

void tables_put_point(const sweep_tables *tables, const sweep_point *point)
{
    put_intervals(tables, tables->files[TABLE_SUMMARY], point->metrics);
    if (point->differences)
        put_intervals(tables, tables->files[TABLE_DIFFERENCES], point->differences);
}

void tables_free(sweep_tables *tables)
{
    free(tables->opening.bytes);
    free(tables->labels.bytes);
}
