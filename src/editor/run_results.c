/* Copies a run's metrics, filed by the sections that they are about. */
#include "editor/run_results.h"

#include "draw/numerals.h"
#include "editor/parsed_text.h"
#include "throng/watch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WORDS_SIZE = 256 };
static const double row_height = 21, value_width = 96, least_width = 270, column_gap = 36;

static const char *kept(run_results *into, const char *words)
{
    return span_copy(&into->memory, span_of(words ? words : ""));
}

static bool add(run_results *into, throng_sim *sim, throng_metric metric, section_id id,
                const char *label)
{
    const throng_metric_info info = throng_metric_describe(sim, metric);
    const char *own_unit = throng_scenery_unit(throng_scenery_of(sim), metric);
    char unit[WORDS_SIZE];
    snprintf(unit, sizeof unit, "%s%s", info.time_power < 0 ? "per " : "",
             info.time_power ? throng_sim_settings(sim)->time_unit : "");
    const measurement figure = {id, kept(into, label), kept(into, info.help),
                                kept(into, own_unit ? own_unit : unit),
                                throng_metric_value(sim, metric)};
    return figure.label && figure.help && figure.unit && ARRAY_PUSH(into->figures, figure);
}

/* A sub-network's parts are filed under it, by their own names. */
static bool add_to_section(run_results *into, throng_sim *sim, throng_metric metric,
                           const model_text *ini)
{
    const throng_metric_info info = throng_metric_describe(sim, metric);
    const span entity = span_of(info.entity), part = span_tail(entity);
    const text_section *section = model_text_find(ini, span_head(entity));
    char label[WORDS_SIZE];
    snprintf(label, sizeof label, "%.*s%s%s%s%s", SHOWN(part), part.length ? "." : "", info.metric,
             *info.statistic ? "." : "", info.statistic);
    return !section || add(into, sim, metric, section->id, label);
}

/* Beside the gauges: how long items wait at each queue, and how busy it is. */
static bool add_to_headlines(run_results *into, throng_sim *sim, throng_metric metric)
{
    const throng_metric_info info = throng_metric_describe(sim, metric);
    const bool waits = strcmp(info.metric, "wait") == 0 && strcmp(info.statistic, "mean") == 0;
    if (!waits && strcmp(info.metric, "utilization") != 0)
        return true;
    char label[WORDS_SIZE];
    snprintf(label, sizeof label, "%s: %s", info.entity, waits ? "mean wait" : info.metric);
    return add(into, sim, metric, NO_SECTION, label);
}

/* A section's figures are listed in this order. */
typedef enum { STANDING_CHIEF, STANDING_PLAIN, STANDING_DETAIL, STANDINGS } standing;

static standing standing_of(throng_metric_info info)
{
    if (strcmp(info.statistic, "mean") == 0 || strcmp(info.metric, "utilization") == 0)
        return STANDING_CHIEF;
    return *info.statistic ? STANDING_DETAIL : STANDING_PLAIN;
}

void run_results_take(run_results *into, throng_sim *sim, const throng_result *result,
                      const model_text *ini)
{
    const throng_sim_def *settings = throng_sim_settings(sim);
    const throng_scenery *scenery = throng_scenery_of(sim);
    const span text = model_text_bytes(ini);
    *into = (run_results){0};
    into->text = (span){span_copy(&into->memory, text), text.length};
    snprintf(into->reach, sizeof into->reach, "%s %s",
             result->stop == THRONG_STOP_DEADLOCK      ? "deadlocked at"
             : result->stop == THRONG_STOP_FAILED      ? "failed at"
             : result->stop == THRONG_STOP_INTERRUPTED ? "stopped at"
                                                       : "ended at",
             quantity_in_words((double)result->time / (double)settings->ticks_per_unit,
                               settings->time_unit)
                 .text);
    bool whole = into->text.start;
    for (size_t i = 0; whole && i < scenery->gauge_count; i++)
        whole = add(into, sim, scenery->gauges[i].metric, NO_SECTION, scenery->gauges[i].label);
    for (standing rank = STANDING_CHIEF; rank < STANDINGS; rank++)
        for (throng_metric each = throng_first_metric(); whole && throng_is_metric(sim, each);
             each = throng_next_metric(sim, each))
            if (standing_of(throng_metric_describe(sim, each)) == rank)
                whole = add_to_section(into, sim, each, ini) && add_to_headlines(into, sim, each);
    if (!whole)
        run_results_free(into);
}

void run_results_free(run_results *taken)
{
    arena_free(&taken->memory);
    free(taken->figures.items);
    *taken = (run_results){0};
}

/* ---- The pane ---- */

/* A NULL label finds the first of that section. */
static const measurement *find(const run_results *taken, section_id id, const char *label)
{
    for (size_t i = 0; i < taken->figures.count; i++) {
        const measurement *figure = &taken->figures.items[i];
        if (figure->id == id && (!label || strcmp(figure->label, label) == 0))
            return figure;
    }
    return NULL;
}

static void figure_row(ui *face, box line, const measurement *figure, const run_results *earlier,
                       rgb colour)
{
    if (!box_overlaps(line, face->clip))
        return;
    ui_touch(face, (uintptr_t)figure, line, figure->help);
    if (!face->drawing)
        return;
    canvas_fill(face->with.cr, (box){line.x, line.y + line.height - 1, line.width, 1},
                COLOUR_RAISED);
    char words[WORDS_SIZE];
    const numeral value = numeral_full(figure->value);
    const char *unit = isnan(figure->value) ? "" : figure->unit;
    snprintf(words, sizeof words, "%s%s%s", value.text, *unit ? " " : "",
             strchr(unit, ' ') || !*unit ? unit : unit_after(figure->value, unit).text);
    const double width = ui_text(face, line, (text_style){FONT_BODY, colour, ALIGN_RIGHT}, words);
    box_cut_right(&line, width, 8);

    const measurement *before = find(earlier, figure->id, figure->label);
    if (before && strcmp(before->unit, figure->unit) == 0 &&
        strcmp(numeral_full(before->value).text, value.text) != 0) {
        snprintf(words, sizeof words, "was %s", numeral_brief(before->value).text);
        box_cut_right(&line, fmax(0, value_width - 24 - width), 0);
        box_cut_right(
            &line, ui_text(face, line, (text_style){FONT_SMALL, COLOUR_LINE, ALIGN_RIGHT}, words),
            8);
    }
    ui_text(face, line, (text_style){FONT_BODY, COLOUR_MUTED, ALIGN_LEFT}, figure->label);
}

void run_results_pane(ui *face, box area, const workbench *bench, const run_results *latest,
                      const run_results *earlier, scroller *pane)
{
    const text_section *current = workbench_current(bench);
    const section_id id = current && find(latest, current->id, NULL) ? current->id : NO_SECTION;
    const bool outdated = face->drawing && !spans_equal(latest->text, model_text_bytes(bench->ini));
    char words[WORDS_SIZE] = "Last run";
    if (id)
        snprintf(words, sizeof words, "Last run: %.*s", SHOWN(current->name));

    area = box_inset(area, 0, 6);
    box_cut_left(&area, 12, 0);
    box head = box_cut_top(&area, 24, 2);
    box_cut_right(&head, 12, 0);
    const text_style aside = {FONT_SMALL, outdated ? COLOUR_ITEM : COLOUR_MUTED, ALIGN_RIGHT};
    box_cut_right(&head, ui_text(face, head, aside, outdated ? "out of date: F5" : latest->reach),
                  8);
    ui_text(face, head, (text_style){FONT_STRONG, COLOUR_TEXT, ALIGN_LEFT}, words);

    box column = ui_scroll_begin(face, pane, area);
    if (!find(latest, id, NULL))
        ui_paragraph(face, &column, COLOUR_MUTED, "Select a part of the model to see its results.");
    const double across = fmax(1, floor(column.width / least_width));
    const double width = floor((column.width + column_gap) / across) - column_gap;
    box row = {0};
    for (size_t i = 0; i < latest->figures.count; i++) {
        if (latest->figures.items[i].id != id)
            continue;
        if (row.width < width / 2)
            row = box_cut_top(&column, row_height, 0);
        figure_row(face, box_cut_left(&row, width, column_gap), &latest->figures.items[i], earlier,
                   outdated ? COLOUR_MUTED : COLOUR_TEXT);
    }
    ui_scroll_end(face, pane, column);
}
