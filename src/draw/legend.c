/* Lists each label once, beside every distinct look that bears it. */
#include "draw/legend.h"

#include "draw/raster.h"
#include "draw/sprites.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SAMPLES = 3 };
static const double line_height = 21, least_line_height = 14, sample_width = 19, ramp_height = 26;
static const text_style label_style = {FONT_SMALL, COLOUR_TEXT, ALIGN_LEFT};

typedef struct {
    const throng_look_def *samples[MAX_SAMPLES];
    size_t sample_count;
} entry;

typedef struct {
    entry entries[THRONG_MAX_LOOKS + 1];
    size_t count, columns;
    double indent; /* of the labels */
    bool glyphs;
} listing;

static void add_sample(entry *line, const throng_look_def *look, bool glyphs)
{
    for (size_t i = 0; i < line->sample_count; i++)
        if (line->samples[i]->colour == look->colour &&
            (glyphs ? line->samples[i]->glyph == look->glyph
                    : line->samples[i]->shape == look->shape))
            return;
    if (line->sample_count < MAX_SAMPLES)
        line->samples[line->sample_count++] = look;
}

/* `height` is without the ramp. */
static void list_looks(listing *list, pen with, const throng_scenery *scenery, double width,
                       double height)
{
    double widest = 0;
    for (size_t i = 0; i < scenery->look_count; i++) {
        const throng_look_def *look = &scenery->looks[i];
        if (!look->label)
            continue;
        size_t at = 0;
        while (at < list->count && strcmp(list->entries[at].samples[0]->label, look->label) != 0)
            at++;
        if (at == list->count) {
            list->count++;
            widest = fmax(widest, text_width(with, label_style.font, look->label));
        }
        add_sample(&list->entries[at], look, list->glyphs);
        list->indent =
            fmax(list->indent, (double)list->entries[at].sample_count * sample_width + 5);
    }
    /* A label is cut only where the alternative is to leave one out. */
    const bool narrow = list->indent + widest + 4 <= width / 2;
    list->columns = narrow || (double)list->count * least_line_height > height ? 2 : 1;
}

static size_t lines_of(const listing *list)
{
    return (list->count + list->columns - 1) / list->columns;
}

double legend_height(pen with, const throng_scenery *scenery, bool glyphs, double width,
                     double room)
{
    const double ramp = scenery->ground_count > 0 ? ramp_height : 0;
    listing list = {.glyphs = glyphs};
    list_looks(&list, with, scenery, width, room - ramp);
    return fmin(room, (double)lines_of(&list) * line_height + ramp);
}

static void draw_ramp(pen with, box line, const throng_ground_def *ground)
{
    const text_style ends = {FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT};
    const double last = text_width(with, ends.font, ground->high);
    const box name = {line.x, line.y, line.width - 130 - last, line.height};
    box_cut_left(&line, text_draw(with, name, label_style, ground->label), 12);
    box_cut_left(&line, text_draw(with, line, ends, ground->low), 6);
    const box ramp =
        box_inset(box_cut_left(&line, fmin(150, line.width - last - 8), 6), 0, line.height / 2 - 5);
    text_draw(with, line, ends, ground->high);

    enum { STEPS = 32 };
    for (int step = 0; step < STEPS; step++) {
        box rest = ramp;
        box_cut_left(&rest, ramp.width * step / STEPS, 0);
        canvas_fill(with.cr, rest,
                    shade_colour((uint8_t)(1 + 254 * step / (STEPS - 1)), ground->ramp));
    }
    canvas_colour(with.cr, COLOUR_RULE);
    cairo_set_line_width(with.cr, 1);
    cairo_rectangle(with.cr, ramp.x, ramp.y, ramp.width, ramp.height);
    cairo_stroke(with.cr);
}

static void draw_entry(pen with, box line, const entry *listed, const listing *list)
{
    for (size_t i = 0; i < listed->sample_count; i++) {
        const point at = {line.x + ((double)i + 0.45) * sample_width, box_centre(line).y};
        if (list->glyphs)
            glyph_draw(with, listed->samples[i], at, 13.5);
        else
            shape_draw(with.cr, listed->samples[i], at, 12, -0.5);
    }
    box_cut_left(&line, list->indent, 0);
    text_draw(with, line, label_style, listed->samples[0]->label);
}

void legend_draw(pen with, box area, const throng_scenery *scenery, bool glyphs, size_t ground,
                 const throng_ground_ends *ends)
{
    listing list = {.glyphs = glyphs};
    if (scenery->ground_count > 0) {
        const box line = box_cut_bottom(&area, line_height, ramp_height - line_height);
        if (ground < scenery->ground_count) {
            const throng_ground_def *usual = &scenery->grounds[ground];
            const throng_ground_def now = {usual->label, ends->low, ends->high, usual->ramp};
            draw_ramp(with, line, *ends->high ? &now : usual);
        }
    }

    list_looks(&list, with, scenery, area.width, area.height);
    const size_t lines =
        (size_t)fmin((double)lines_of(&list), fmax(0, area.height) / least_line_height + 0.01);
    const double pitch = fmin(line_height, area.height / fmax(1, (double)lines));
    const size_t places = lines * list.columns;
    const double width = area.width / (double)list.columns;
    for (size_t i = 0; i < places && i < list.count; i++) {
        const size_t column = i / lines, row = i % lines;
        const box line = {area.x + (double)column * width, area.y + (double)row * pitch, width - 4,
                          pitch};
        if (i + 1 < places || list.count == places) {
            draw_entry(with, line, &list.entries[i], &list);
        } else {
            char more[40];
            snprintf(more, sizeof more, "and %zu more", list.count - i);
            text_draw(with, line, (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT}, more);
        }
    }
}
