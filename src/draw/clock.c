/* Sets out the line at the top of a scene. */
#include "draw/clock.h"

#include "base/append.h"
#include "draw/numerals.h"

#include <math.h>
#include <stdio.h>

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
    snprintf(words, sizeof words, "%s engine", throng_engine_name(settings->engine));
    if (settings->engine != THRONG_FIBERS && frame->threads > 0)
        APPEND_TEXT(words, " · %s thread%s", numeral_full((double)frame->threads).text,
                    frame->threads == 1 ? "" : "s");
    if (text_width(with, FONT_BODY, words) <= line.width)
        text_draw(with, line, (text_style){FONT_BODY, COLOUR_MUTED, ALIGN_LEFT}, words);
}

void clock_draw(pen with, box area, const char *title, const throng_sim_def *settings,
                const throng_keyframe *frame, throng_time now)
{
    box bar = box_cut_bottom(&area, 3, 4);
    canvas_fill(with.cr, bar, COLOUR_RULE);
    if (settings->until != THRONG_NEVER && settings->until > 0) {
        bar.width *= fmin(1, (double)now / (double)settings->until);
        canvas_fill(with.cr, bar, COLOUR_ACCENT);
    }

    box line = draw_time(with, area, settings, now);
    const double width =
        text_draw(with, line, (text_style){FONT_TITLE, COLOUR_TEXT, ALIGN_LEFT}, title);
    box_cut_left(&line, width, 20);
    line.y += 3;

    if (frame->deadlock)
        draw_deadlock(with, line, settings, frame);
    else if (now < settings->warmup)
        draw_warmup(with, line, settings);
    else
        draw_engine(with, line, settings, frame);
}
