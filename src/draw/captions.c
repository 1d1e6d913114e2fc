/* Words are set in the largest font that fits their cell, and in a shorter form if none does. */
#include "draw/captions.h"

#include "base/utf8.h"
#include "draw/block_symbols.h"
#include "draw/item_slots.h"
#include "draw/numerals.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define WRITE(text, ...) snprintf(text, sizeof(text), __VA_ARGS__)

/* ---- What they say ---- */

static numeral mean_of(double value)
{
    return value > 0 && value < 10 ? numeral_fixed(value, value < 1 ? 2 : 1)
                                   : numeral_brief(round(value));
}

static void add_remark(symbol_state *look, const char *number, const char *words)
{
    WRITE(look->full_caption, "%s · %.10s%.9s", look->brief_caption, number, words);
}

static void write_terminal(const network_drawing *drawing, bool source,
                           const throng_node_state *known, const shown_node *seen,
                           symbol_state *look)
{
    if (look->average)
        WRITE(look->brief_caption, "%.12s per %.12s", numeral_brief(known->throughput).text,
              drawing->time_unit);
    else
        WRITE(look->brief_caption, "%.12s %s", numeral_brief((double)seen->total).text,
              source ? "sent" : "departed");
    if (known->lost > 0 && look->average)
        add_remark(look, numeral_fixed(100 * (double)known->lost / (double)known->count, 0).text,
                   "% lost");
    else if (seen->lost > 0 && !look->average)
        add_remark(look, numeral_brief((double)seen->lost).text, " lost");
}

static void write_line(const network_drawing *drawing, const throng_node_def *def,
                       const throng_node_state *known, headcount heads, symbol_state *look)
{
    const bool serves = def->type == THRONG_NODE_QUEUE, unlimited = def->servers == INT64_MAX;
    if (serves && unlimited) {
        WRITE(look->brief_caption, "%.12s in service",
              look->average ? mean_of(heads.present).text
                            : numeral_brief((double)look->taken).text);
        return;
    }
    if (tray_capacity(def) == 0) {
        if (serves && isfinite(known->utilization))
            WRITE(look->brief_caption, "%.0f%% busy", 100 * known->utilization);
        else if (def->type == THRONG_NODE_GATE && !look->average)
            WRITE(look->brief_caption, "%s", look->halted ? "shut" : "open");
        return;
    }
    WRITE(look->brief_caption, "%.12s waiting",
          look->average ? mean_of(heads.waiting).text : numeral_brief(heads.waiting).text);
    if (serves && isfinite(known->utilization))
        add_remark(look, numeral_fixed(100 * known->utilization, 0).text, "% busy");
    else if (def->type == THRONG_NODE_GATE && !look->average)
        add_remark(look, "", look->halted ? "shut" : "open");
    if (isfinite(known->mean_wait))
        WRITE(look->second_caption, "mean wait %.12s %.12s", numeral_brief(known->mean_wait).text,
              unit_after(known->mean_wait, drawing->time_unit).text);
}

static void write_store(const throng_node_def *def, const throng_node_state *known, headcount heads,
                        symbol_state *look)
{
    const numeral used =
        look->average ? mean_of(known->mean_present) : numeral_brief(heads.present);
    if (def->capacity == INT64_MAX)
        WRITE(look->brief_caption, "%.12s", used.text);
    else
        WRITE(look->brief_caption, "%.12s of %.12s", used.text,
              numeral_brief((double)def->capacity).text);
    WRITE(look->full_caption, "%s %s", look->brief_caption,
          def->type == THRONG_NODE_BUFFER ? "taken" : "in use");
    if (!look->average && isfinite(known->mean_present))
        WRITE(look->second_caption, "mean %.12s", mean_of(known->mean_present).text);
}

static void write_count(double present, const char *place, symbol_state *look)
{
    WRITE(look->brief_caption, "%.12s %s",
          look->average ? mean_of(present).text : numeral_brief(present).text, place);
}

void captions_write(const network_drawing *drawing, size_t part, headcount heads,
                    symbol_state *look)
{
    const throng_node_def *def = &drawing->folds.nodes[part];
    const size_t node = drawing->folds.parts[part].node;
    const throng_node_state *known = &drawing->state->keyframe->nodes[node];
    if (drawing_is_group(drawing, part) && node >= throng_station_count(drawing->folds.whole)) {
        WRITE(look->brief_caption, "%.12s blocks",
              numeral_full(drawing->folds.parts[part].members).text);
    } else if (drawing_is_group(drawing, part)) {
        write_count(heads.present, "inside", look);
    } else if (def->type == THRONG_NODE_SOURCE || def->type == THRONG_NODE_SINK) {
        write_terminal(drawing, def->type == THRONG_NODE_SOURCE, known,
                       &drawing->state->nodes[node], look);
    } else if (node_is_store(def)) {
        write_store(def, known, heads, look);
    } else if (def->type == THRONG_NODE_PATH) {
        write_count(heads.present, "on it", look);
        if (look->halted)
            add_remark(look, "", "stopped");
    } else if (def->type == THRONG_NODE_SPLIT || def->type == THRONG_NODE_UNPACK) {
        write_count(heads.present, "held", look);
    } else if (has_tray(def)) {
        write_line(drawing, def, known, heads, look);
    }
}

/* ---- Where they go ---- */

double captions_scale(const network_drawing *drawing)
{
    return fmax(1, 0.4 + 0.6 * drawing->zoom);
}

/* In units of text, about `centre`. */
typedef struct {
    point centre;
    double scale, width;
    double name, first, second; /* the heights of the lines' middles; NAN for one without room */
    double ceiling;
    bool large;
    text_align align;
} text_frame;

static text_frame frame_beside(text_frame frame, box patch, double zoom)
{
    frame.centre.x = patch.x + patch.width - zoom * (WORDS_BESIDE / 2.0 + 5);
    frame.width = zoom * (WORDS_BESIDE + 4) / frame.scale;
    frame.align = ALIGN_LEFT;
    frame.name = frame.large ? -15 : -6;
    frame.first = frame.large ? 1 : 6;
    frame.second = frame.large ? 15 : NAN;
    return frame;
}

static text_frame frame_for(const network_drawing *drawing, size_t part)
{
    const node_spot *at = &drawing->plan.spots[part];
    const box patch = drawing_patch(drawing, part);
    const double scale = captions_scale(drawing), half = patch.height / scale / 2;
    const bool large = drawing_detail(drawing) == DETAIL_FULL;
    text_frame frame = {box_centre(patch), scale, patch.width / scale, NAN, NAN, NAN, -half, large,
                        ALIGN_CENTRE};
    if (at->type != SPOT_CELL) {
        const bool two_lines = at->cell.height > LANE_HEIGHT && half >= 10.5;
        frame.name = two_lines ? -fmin(7.5, half / 2) : half >= 4 ? 0 : NAN;
        frame.first = two_lines ? -frame.name : NAN;
        frame.large &= half >= (two_lines ? 12.5 : 6);
        return frame;
    }
    if (at->upright)
        return frame_beside(frame, patch, drawing->zoom);
    const throng_node_def *def = &drawing->folds.nodes[part];
    const double reach = def->block ? block_symbol_box(def->block).height / 2 + 1
                         : def->type == THRONG_NODE_PATH   ? 9
                         : def->type == THRONG_NODE_BRANCH ? 13
                                                           : 19;
    frame.first = reach * drawing->zoom / scale + (large ? 9 : 6);
    frame.name = -frame.first - 1;
    const double second = frame.first + (!large ? 11 : drawing->zoom < 0.9 ? 12.5 : 14);
    frame.second = second + (large ? 4 : 5) <= half ? second : NAN;
    return frame;
}

static bool fits(pen with, const text_frame *frame, text_font font, const char *text)
{
    return text_width(with, font, text) <= frame->width;
}

static void set_line(pen with, const text_frame *frame, double level, text_font font, rgb colour,
                     const char *text)
{
    if (isnan(level) || !*text)
        return;
    cairo_save(with.cr);
    cairo_translate(with.cr, round(frame->centre.x), round(frame->centre.y));
    cairo_scale(with.cr, frame->scale, frame->scale);
    text_draw(with, box_around((point){0, level}, frame->width, 16),
              (text_style){font, colour, frame->align}, text);
    cairo_restore(with.cr);
}

static text_font font_for(pen with, const text_frame *frame, const char *text)
{
    return frame->large && fits(with, frame, FONT_SMALL, text) ? FONT_SMALL : FONT_TINY;
}

/* Where the value stands on a link, a formula has both lines. */
static void set_block_lines(pen with, const text_frame *frame, const symbol_state *look)
{
    const char *rest = look->second_caption;
    const text_font font = font_for(with, frame, rest);
    if (*look->brief_caption) {
        set_line(with, frame, frame->first, font_for(with, frame, look->brief_caption),
                 look->full ? COLOUR_TROUBLE : COLOUR_TEXT, look->brief_caption);
    } else if (isnan(frame->second)) {
        set_line(with, frame, frame->first, font, COLOUR_MUTED, rest);
    } else {
        const wrapped_line first = text_wrap(with, font, frame->width, &rest);
        set_line(with, frame, frame->first, font, COLOUR_MUTED, first.text);
    }
    set_line(with, frame, frame->second, font, COLOUR_MUTED, rest);
}

void captions_draw(pen with, const network_drawing *drawing, size_t part, const symbol_state *look)
{
    const text_frame frame = frame_for(drawing, part);
    if (drawing->folds.nodes[part].block) {
        set_block_lines(with, &frame, look);
        return;
    }
    const bool in_full = *look->full_caption && fits(with, &frame, FONT_TINY, look->full_caption);
    const char *first = in_full ? look->full_caption : look->brief_caption;
    set_line(with, &frame, frame.first, font_for(with, &frame, first),
             look->is_remark ? COLOUR_MUTED : COLOUR_TEXT, first);
    if (fits(with, &frame, FONT_TINY, look->second_caption))
        set_line(with, &frame, frame.second, font_for(with, &frame, look->second_caption),
                 COLOUR_MUTED, look->second_caption);
}

/* After the dot or underscore that is nearest the middle, or else at the middle. */
static size_t break_in(const char *name)
{
    size_t middle = strlen(name) / 2;
    for (size_t step = 0; step < middle / 2; step++) {
        if (strchr("._", name[middle + step]))
            return middle + step + 1;
        if (strchr("._", name[middle - step - 1]))
            return middle - step;
    }
    while (middle > 0 && utf8_continues(name[middle]))
        middle--;
    return middle;
}

/* Long names tend to differ at the end, so the second line keeps that. */
static void set_in_two_lines(pen with, const text_frame *frame, rgb colour, const char *name)
{
    enum { LONGEST = 160 };
    const size_t cut = break_in(name), length = strlen(name);
    char line[LONGEST + 1];
    WRITE(line, "%.*s", (int)(cut < LONGEST ? cut : LONGEST), name);
    set_line(with, frame, frame->name - 10, FONT_TINY, colour, line);
    for (size_t start = length - cut < LONGEST - 3 ? cut : length - (LONGEST - 3); start < length;
         start++) {
        WRITE(line, "%s%.157s", start > cut ? "…" : "", name + start);
        if (!utf8_continues(name[start]) && fits(with, frame, FONT_TINY, line))
            break;
    }
    set_line(with, frame, frame->name + 1, FONT_TINY, colour, line);
}

/* They stand after the name, and the two together are aligned. Leaves the name the rest. */
static void set_letters(pen with, text_frame *frame, const char *name, const char *letters)
{
    const text_font font = frame->large ? FONT_STRONG : FONT_TINY;
    const double width = text_width(with, font, letters) + 5;
    frame->width -= width;
    text_frame after = *frame;
    const double step = frame->scale * (fmin(frame->width, text_width(with, font, name)) + 5);
    after.centre.x += frame->align == ALIGN_LEFT ? step - frame->scale * width / 2 : step / 2;
    set_line(with, &after, frame->name, font, COLOUR_SHARED, letters);
    frame->centre.x -= frame->scale * width / 2;
}

void captions_draw_name(pen with, const network_drawing *drawing, size_t part)
{
    text_frame frame = frame_for(drawing, part);
    const char *name = drawing->folds.nodes[part].name,
               *letters = drawing->folds.parts[part].letters;
    if (*letters)
        set_letters(with, &frame, name, letters);
    const node_spot *at = &drawing->plan.spots[part];
    const bool minor = at->cell.height <= LANE_HEIGHT;
    const rgb colour = minor && at->type == SPOT_COURSE ? COLOUR_MUTED : COLOUR_TEXT;
    if (!minor && frame.large && fits(with, &frame, FONT_STRONG, name))
        set_line(with, &frame, frame.name, FONT_STRONG, colour, name);
    else if (frame.name - 15 >= frame.ceiling && !fits(with, &frame, FONT_TINY, name))
        set_in_two_lines(with, &frame, colour, name);
    else
        set_line(with, &frame, frame.name, font_for(with, &frame, name), colour, name);
}
