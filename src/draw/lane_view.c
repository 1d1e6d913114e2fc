/* A timeline for each lane, all over the same stretch of wall time. A wait is taller than a step,
 * as well as of another colour. */
#include "draw/lane_view.h"

#include "draw/numerals.h"
#include "throng/labels.h"

#include <math.h>
#include <stdio.h>

static const double head_height = 46, lane_height = 66, line_height = 18, strip_height = 20;

typedef struct {
    int64_t begin, end;
} stretch;

/* The longest of which no lane has forgotten anything. */
static stretch stretch_shown(const throng_keyframe *frame)
{
    int64_t first = INT64_MAX, remembered = 0, end = 0;
    for (const throng_lane_state *lane = frame->lanes; lane < frame->lanes + frame->lane_count;
         lane++) {
        if (lane->count == 0)
            continue;
        const int64_t oldest = lane->recent[0].begin, latest = lane->recent[lane->count - 1].end;
        first = oldest < first ? oldest : first;
        end = latest > end ? latest : end;
        if (lane->count == THRONG_RECENT_SPANS && oldest > remembered)
            remembered = oldest;
    }
    return (stretch){end == 0 ? 0 : remembered > first ? remembered : first, end};
}

static void draw_spans(cairo_t *cr, box strip, stretch shown, const throng_lane_state *lane,
                       throng_span_type type)
{
    const double scale = (strip.width - 1) / fmax(1, (double)(shown.end - shown.begin));
    const box band = type == THRONG_SPAN_WAIT ? strip : box_inset(strip, 0, 5);
    for (const throng_span *span = lane->recent; span < lane->recent + lane->count; span++) {
        if (span->type != type || span->end < shown.begin)
            continue;
        const double left = fmax(0, (double)(span->begin - shown.begin) * scale);
        const double right = (double)(span->end - shown.begin) * scale;
        cairo_rectangle(cr, band.x + left, band.y, fmax(1, right - left), band.height);
    }
    canvas_colour(cr, type == THRONG_SPAN_WAIT ? COLOUR_TROUBLE : COLOUR_BUSY);
    cairo_fill(cr);
}

static throng_label subject_of(const throng_span *span)
{
    if (span->key)
        return throng_label_agent(span->name, span->key);
    throng_label plain = {0};
    snprintf(plain.text, sizeof plain.text, "%s", span->name);
    return plain;
}

static const throng_span *latest_step(const throng_lane_state *lane)
{
    for (size_t i = lane->count; i-- > 0;)
        if (lane->recent[i].type == THRONG_SPAN_STEP)
            return &lane->recent[i];
    return NULL;
}

static void draw_captions(pen with, box strip, size_t index, const throng_lane_state *lane)
{
    box above = {strip.x, strip.y - line_height, strip.width, line_height};
    box below = {strip.x, strip.y + strip.height, strip.width, line_height};
    char words[256];
    snprintf(words, sizeof words, "lane %zu", index);
    box_cut_left(&above,
                 text_draw(with, above, (text_style){FONT_STRONG, COLOUR_TEXT, ALIGN_LEFT}, words),
                 8);
    const throng_span *step = latest_step(lane);
    snprintf(words, sizeof words, "ran %s", step ? subject_of(step).text : "nobody yet");
    text_draw(with, above, (text_style){FONT_SMALL, COLOUR_BUSY, ALIGN_RIGHT}, words);

    const text_style small = {FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT};
    if (!lane->last_wait.name) {
        text_draw(with, below, small, "has never waited");
        return;
    }
    snprintf(words, sizeof words, "waits %s%%",
             numeral_fixed(100 * fmin(1, (double)lane->waited / fmax(1, (double)lane->stepped)), 1)
                 .text);
    box_cut_left(&below, text_draw(with, below, small, words), 8);
    snprintf(words, sizeof words, "last for %s", subject_of(&lane->last_wait).text);
    text_draw(with, below, (text_style){FONT_SMALL, COLOUR_TROUBLE, ALIGN_RIGHT}, words);
}

static void draw_key(pen with, box *line, double height, rgb colour, const char *meaning)
{
    canvas_fill(with.cr, box_around(box_centre(box_cut_left(line, 12, 5)), 12, height), colour);
    box_cut_left(
        line, text_draw(with, *line, (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT}, meaning),
        14);
}

double lane_view_height(const throng_keyframe *frame)
{
    return head_height + lane_height * (double)frame->lane_count;
}

box lane_view_strip(box area, size_t lane)
{
    return (box){area.x, area.y + head_height + lane_height * (double)lane + line_height,
                 area.width, strip_height};
}

void lane_view_draw(pen with, box area, const throng_keyframe *frame)
{
    const stretch shown = stretch_shown(frame);
    box head = area;
    char words[96];
    snprintf(words, sizeof words, "The latest %s ms of wall time",
             numeral_full((double)(shown.end - shown.begin) / 1e6).text);
    text_draw(with, box_cut_top(&head, line_height, 2),
              (text_style){FONT_BODY, COLOUR_TEXT, ALIGN_LEFT}, words);
    box keys = box_cut_top(&head, line_height, 0);
    draw_key(with, &keys, 8, COLOUR_BUSY, "in a step");
    draw_key(with, &keys, 14, COLOUR_TROUBLE, "waiting for a lock");

    for (size_t i = 0; i < frame->lane_count; i++) {
        const box strip = lane_view_strip(area, i);
        canvas_fill(with.cr, strip, COLOUR_RAISED);
        draw_spans(with.cr, strip, shown, &frame->lanes[i], THRONG_SPAN_STEP);
        draw_spans(with.cr, strip, shown, &frame->lanes[i], THRONG_SPAN_WAIT);
        draw_captions(with, strip, i, &frame->lanes[i]);
    }
}
