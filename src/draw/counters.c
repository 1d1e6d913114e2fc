/* Sets out the figures that change as a run goes on. */
#include "draw/counters.h"

#include "draw/numerals.h"

#include <math.h>
#include <stdio.h>

enum { MAX_ROWS = 3 };
static const double tile_height = 52, least_tile_width = 108, widest_tile = 220;

static size_t columns_in(const throng_scenery *scenery, double width)
{
    const size_t room = (size_t)fmax(1, width / least_tile_width);
    const size_t rows = (scenery->gauge_count + room - 1) / room;
    return rows == 0 ? room : (scenery->gauge_count + rows - 1) / rows;
}

double counters_height(const throng_scenery *scenery, double width, double room)
{
    const double rows = ceil((double)scenery->gauge_count / (double)columns_in(scenery, width));
    return fmin(fmin(rows, MAX_ROWS), floor(fmax(0, room) / tile_height)) * tile_height;
}

static void draw_counter(pen with, box tile, const throng_gauge *gauge, double value,
                         const char *unit)
{
    canvas_fill_rounded(with.cr, box_inset(box_cut_left(&tile, 3, 8), 0, 2), 1.5,
                        gauge->plotted ? gauge->colour : COLOUR_RULE);
    const bool wordy = text_width(with, FONT_SMALL, gauge->label) > tile.width;
    text_draw(with, box_cut_top(&tile, 17, 0),
              (text_style){wordy ? FONT_TINY : FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT}, gauge->label);
    /* An elided number would mislead, so round it instead. */
    numeral shown = numeral_full(value);
    if (text_width(with, FONT_FIGURE, shown.text) > tile.width)
        shown = numeral_brief(value);
    const bool fits = text_width(with, FONT_FIGURE, shown.text) <= tile.width;
    const text_style style = {fits ? FONT_FIGURE : FONT_STRONG, COLOUR_TEXT, ALIGN_LEFT};
    box_cut_left(&tile, text_draw(with, tile, style, shown.text), 5);
    if (unit && !isnan(value)) {
        tile.y += 3;
        text_draw(with, tile, (text_style){FONT_BODY, COLOUR_MUTED, ALIGN_LEFT},
                  unit_after(value, unit).text);
    }
}

static box tile_at(box area, size_t columns, size_t index)
{
    const double width = fmin(widest_tile, area.width / (double)columns);
    const size_t column = index % columns, row = index / columns;
    return (box){area.x + (double)column * width, area.y + (double)row * tile_height + 4, width - 6,
                 tile_height - 8};
}

void counters_draw(pen with, box area, const throng_scenery *scenery, const char *const *units,
                   const throng_keyframe *frame)
{
    const size_t columns = columns_in(scenery, area.width);
    const size_t places = columns * (size_t)(area.height / tile_height + 0.01);
    if (places == 0)
        return;

    /* Where some must go, those with a curve stay, since they are the plot's only legend. */
    const size_t room = scenery->gauge_count > places ? places - 1 : places;
    size_t spare = room, shown = 0;
    for (size_t i = 0; i < scenery->gauge_count; i++)
        spare -= spare > 0 && scenery->gauges[i].plotted;
    for (size_t i = 0; i < scenery->gauge_count && shown < room; i++) {
        if (!scenery->gauges[i].plotted && spare == 0)
            continue;
        spare -= !scenery->gauges[i].plotted;
        draw_counter(with, tile_at(area, columns, shown++), &scenery->gauges[i], frame->gauges[i],
                     units[i]);
    }
    if (shown < scenery->gauge_count) {
        char more[64];
        snprintf(more, sizeof more, "and %s more",
                 numeral_full((double)(scenery->gauge_count - shown)).text);
        text_draw(with, tile_at(area, columns, shown),
                  (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT}, more);
    }
}

/* Returns what is left of the line. */
static box draw_time(pen with, box line, const throng_sim_def *settings, throng_time now)
{
    const double unit = (double)settings->ticks_per_unit;
    const double until = (double)settings->until / unit;
    char rest[96];
    if (settings->until == THRONG_NEVER)
        snprintf(rest, sizeof rest, "%s", unit_after(2, settings->time_unit).text);
    else
        snprintf(rest, sizeof rest, "of %s %s", numeral_full(until).text,
                 unit_after(until, settings->time_unit).text);
    const text_style after = {FONT_BODY, COLOUR_MUTED, ALIGN_RIGHT};
    const box lowered = {line.x, line.y + 3, line.width, line.height};
    box_cut_right(&line, text_draw(with, lowered, after, rest), 8);

    const int decimals = now % settings->ticks_per_unit == 0 ? 0 : until < 10 ? 3 : 1;
    const double width = text_draw(with, line, (text_style){FONT_FIGURE, COLOUR_TEXT, ALIGN_RIGHT},
                                   numeral_fixed((double)now / unit, decimals).text);
    /* In coarse steps, so that what stands to the left does not shake with each digit. */
    box_cut_right(&line, ceil(width / 120) * 120, 12);
    return line;
}

static void draw_deadlock(pen with, box line, const throng_sim_def *settings,
                          const throng_keyframe *frame)
{
    const double at = (double)frame->deadlock_at / (double)settings->ticks_per_unit;
    char notice[THRONG_MESSAGE_SIZE + 96];
    snprintf(notice, sizeof notice, "Deadlock at %s %s: %s", numeral_full(at).text,
             unit_after(at, settings->time_unit).text, frame->deadlock);
    box banner = box_inset(line, 0, line.height / 2 - 13);
    banner.width = fmin(line.width, text_width(with, FONT_STRONG, notice) + 22);
    canvas_fill_rounded(with.cr, banner, 5, COLOUR_TROUBLE);
    text_draw(with, box_inset(banner, 10, 0), (text_style){FONT_STRONG, COLOUR_PAGE, ALIGN_LEFT},
              notice);
}

/* Unannounced, counters that fall back to zero look like a fault. */
static void draw_warmup(pen with, box line, const throng_sim_def *settings)
{
    const double end = (double)settings->warmup / (double)settings->ticks_per_unit;
    char notice[128];
    snprintf(notice, sizeof notice, "Warming up: statistics restart at %s %s",
             numeral_full(end).text, unit_after(end, settings->time_unit).text);
    text_draw(with, line, (text_style){FONT_STRONG, COLOUR_ITEM, ALIGN_LEFT}, notice);
}

static void draw_engine(pen with, box line, const throng_sim_def *settings,
                        const throng_keyframe *frame)
{
    char words[128];
    const int length =
        snprintf(words, sizeof words, "%s engine", throng_engine_name(settings->engine));
    if (settings->engine != THRONG_FIBERS && frame->threads > 0)
        snprintf(words + length, sizeof words - (size_t)length, " · %s thread%s",
                 numeral_full((double)frame->threads).text, frame->threads == 1 ? "" : "s");
    if (text_width(with, FONT_BODY, words) <= line.width)
        text_draw(with, line, (text_style){FONT_BODY, COLOUR_MUTED, ALIGN_LEFT}, words);
}

void clock_draw(pen with, box area, const char *title, const throng_sim_def *settings,
                const throng_keyframe *frame)
{
    box bar = box_cut_bottom(&area, 3, 4);
    canvas_fill(with.cr, bar, COLOUR_RULE);
    if (settings->until != THRONG_NEVER && settings->until > 0) {
        bar.width *= fmin(1, (double)frame->time / (double)settings->until);
        canvas_fill(with.cr, bar, COLOUR_ACCENT);
    }

    box line = draw_time(with, area, settings, frame->time);
    const double width =
        text_draw(with, line, (text_style){FONT_TITLE, COLOUR_TEXT, ALIGN_LEFT}, title);
    box_cut_left(&line, width, 20);
    line.y += 3;

    if (frame->deadlock)
        draw_deadlock(with, line, settings, frame);
    else if (frame->time < settings->warmup)
        draw_warmup(with, line, settings);
    else
        draw_engine(with, line, settings, frame);
}
