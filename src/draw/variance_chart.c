/* Seeds stand in the order of their means. The scatter about each is the schedule's doing. */
#include "draw/variance_chart.h"

#include "base/compare.h"
#include "draw/axes.h"
#include "draw/numerals.h"
#include "draw/scene.h"
#include "draw/snapshot.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_SEEDS_SHOWN = 400, SEED_COLOUR = COLOUR_ACCENT, SCHEDULE_COLOUR = COLOUR_ITEM };

static const text_style heading = {FONT_STRONG, COLOUR_TEXT, ALIGN_LEFT};
static const text_style note = {FONT_BODY, COLOUR_MUTED, ALIGN_LEFT};

typedef struct {
    double mean;
    const double *values;
} column;

static int by_mean(const void *left, const void *right)
{
    const column *a = left, *b = right;
    if (a->mean != b->mean)
        return a->mean < b->mean ? -1 : 1;
    return (a->values > b->values) - (a->values < b->values);
}

static void draw_key(pen with, box line)
{
    canvas_fill(with.cr, box_around(box_centre(box_cut_left(&line, 14, 6)), 14, 2), SEED_COLOUR);
    box_cut_left(&line, text_draw(with, line, note, "a seed's mean"), 20);
    canvas_colour(with.cr, SCHEDULE_COLOUR);
    canvas_circle(with.cr, box_centre(box_cut_left(&line, 8, 6)), 2.5);
    cairo_fill(with.cr);
    text_draw(with, line, note, "one schedule of that seed");
}

static void draw_columns(pen with, const axes *chart, const column *columns, size_t count,
                         size_t shuffles)
{
    const double width = fmin(14, chart->field.width / (double)count);
    for (size_t i = 0; i < count; i++) {
        const point middle = axes_place(chart, (point){(double)i + 1, columns[i].mean});
        for (size_t k = 0; k < shuffles; k++) {
            const point run = axes_place(chart, (point){(double)i + 1, columns[i].values[k]});
            canvas_fill(with.cr,
                        (box){run.x - 0.5, fmin(run.y, middle.y), 1, fabs(run.y - middle.y)},
                        COLOUR_RULE);
        }
        canvas_tint(with.cr, SCHEDULE_COLOUR, 0.8);
        for (size_t k = 0; k < shuffles; k++) {
            canvas_circle(with.cr, axes_place(chart, (point){(double)i + 1, columns[i].values[k]}),
                          clamp(width / 3, 1, 2.5));
            cairo_fill(with.cr);
        }
        canvas_fill(with.cr, box_around(middle, width, 2), SEED_COLOUR);
    }
}

static void draw_runs(pen with, box area, const variance_chart *shown)
{
    column columns[MOST_SEEDS_SHOWN];
    const size_t count = shown->seeds < MOST_SEEDS_SHOWN ? shown->seeds : MOST_SEEDS_SHOWN;
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        columns[i] = (column){0, shown->values + i * shown->shuffles};
        for (size_t k = 0; k < shown->shuffles; k++) {
            columns[i].mean += columns[i].values[k] / (double)shown->shuffles;
            low = fmin(low, columns[i].values[k]);
            high = fmax(high, columns[i].values[k]);
        }
    }
    qsort(columns, count, sizeof *columns, by_mean);

    char text[THRONG_MESSAGE_SIZE];
    snprintf(text, sizeof text, *shown->unit ? "%s (%s)" : "%s%s", shown->metric, shown->unit);
    text_draw(with, box_cut_top(&area, 22, 2), heading, text);
    draw_key(with, box_cut_top(&area, 20, 6));
    snprintf(text, sizeof text, "%s%zu seeds, in the order of their means",
             count < shown->seeds ? "the first " : "", count);
    text_draw(with, box_cut_bottom(&area, 20, 4),
              (text_style){FONT_BODY, COLOUR_MUTED, ALIGN_CENTRE}, text);
    axes chart;
    axes_lay_out(&chart, area);
    /* Differences that are only rounding must not fill the picture. */
    axes_rise(&chart, low, fmax(high, low + 1e-4 * fabs(low)), false);
    axes_run(&chart, 0, (double)count + 1, 1);
    axes_draw(with, &chart, "");
    draw_columns(with, &chart, columns, count, shown->shuffles);
}

typedef struct {
    const char *label;
    rgb colour;
    double value, low, high;
} share;

static void draw_share(pen with, box area, share part)
{
    char text[96];
    text_draw(with, box_cut_top(&area, 22, 0), note, part.label);
    snprintf(text, sizeof text, "%.1f%%", 100 * part.value);
    box line = box_cut_top(&area, 34, 8);
    box_cut_left(
        &line, text_draw(with, line, (text_style){FONT_FIGURE, COLOUR_TEXT, ALIGN_LEFT}, text), 14);
    snprintf(text, sizeof text, "%.1f%% to %.1f%%", 100 * part.low, 100 * part.high);
    text_draw(with, line, note, text);

    const box bar = box_cut_top(&area, 22, 10);
    canvas_fill(with.cr, bar, COLOUR_RAISED);
    canvas_fill(with.cr, (box){bar.x, bar.y, bar.width * part.value, bar.height}, part.colour);
    const double from = bar.x + bar.width * part.low, to = bar.x + bar.width * part.high;
    canvas_fill(with.cr, (box){from, area.y - 1, to - from, 2}, COLOUR_TEXT);
    canvas_fill(with.cr, box_around((point){from, area.y}, 2, 10), COLOUR_TEXT);
    canvas_fill(with.cr, box_around((point){to, area.y}, 2, 10), COLOUR_TEXT);
}

static void draw_shares(pen with, box area, const variance_chart *shown)
{
    text_draw(with, box_cut_top(&area, 22, 2), heading, "Shares of the variance");
    const bool varies = !isnan(shown->share);
    text_draw(with, box_cut_top(&area, 20, 24), note,
              varies ? "with 95% intervals" : "none: all runs gave the same value");
    if (!varies)
        return;
    draw_share(
        with, box_cut_top(&area, 110, 20),
        (share){"from the seed", SEED_COLOUR, 1 - shown->share, 1 - shown->high, 1 - shown->low});
    draw_share(
        with, area,
        (share){"from the schedule", SCHEDULE_COLOUR, shown->share, shown->low, shown->high});
}

static void paint(pen with, const void *subject)
{
    const variance_chart *shown = subject;
    box page = {0, 0, SCENE_WIDTH, SCENE_HEIGHT};
    canvas_fill(with.cr, page, COLOUR_PAGE);
    page = box_inset(page, 20, 14);
    box top = box_cut_top(&page, 36, 6);
    char design[96];
    snprintf(design, sizeof design, "%s seeds, each under %zu schedules",
             numeral_full((double)shown->seeds).text, shown->shuffles);
    box_cut_left(
        &top, text_draw(with, top, (text_style){FONT_TITLE, COLOUR_TEXT, ALIGN_LEFT}, shown->title),
        20);
    text_draw(with, top, note, design);
    canvas_fill(with.cr, box_cut_top(&page, 2, 16), COLOUR_RULE);
    draw_shares(with, box_cut_right(&page, 300, 40), shown);
    draw_runs(with, page, shown);
}

bool variance_chart_write(const variance_chart *shown, const char *path, throng_error *error)
{
    return snapshot_write_figure(paint, shown, path, error);
}
