/* A block is a box with its formula, its operator, or a small graph of what it does. */
#include "draw/block_symbols.h"

#include "base/compare.h"

#include <math.h>
#include <string.h>

enum { MOST_FORMULA_LINES = 3, MOST_CORNERS = 64 };
static const box graph_field = {-18, -11, 36, 22};

box block_symbol_box(const throng_block_def *block)
{
    const point centre = {0, 0};
    switch (block->symbol) {
    case THRONG_SYMBOL_FORMULA:
    case THRONG_SYMBOL_OUTSIDER: {
        const size_t letters = strlen(*block->formula ? block->formula : block->kind);
        return box_around(centre, clamp(14 + 7.0 * (double)letters, 52, 108),
                          letters > 32 ? 44 : 36);
    }
    case THRONG_SYMBOL_TANK:
        return box_around(centre, 60, 52);
    case THRONG_SYMBOL_PIPE:
        return box_around(centre, 60, 28);
    case THRONG_SYMBOL_VALVE:
    case THRONG_SYMBOL_PUMP:
        return box_around(centre, 44, 36);
    default:
        return box_around(centre, 52, 36);
    }
}

/* ---- Words ---- */

static void write_at(pen with, double level, double width, text_font font, const char *text)
{
    text_draw(with, box_around((point){0, level}, width, 16),
              (text_style){font, COLOUR_TEXT, ALIGN_CENTRE}, text);
}

/* The last line takes all that is left, and is elided. */
static void write_formula(pen with, box outline, const char *formula)
{
    const double width = outline.width - 6;
    if (text_width(with, FONT_SMALL, formula) <= width) {
        write_at(with, 0, width, FONT_SMALL, formula);
        return;
    }
    wrapped_line lines[MOST_FORMULA_LINES];
    const char *last = formula;
    int count = 0;
    for (const char *rest = formula; *rest && count < MOST_FORMULA_LINES; count++) {
        last = rest;
        lines[count] = text_wrap(with, FONT_TINY, width, &rest);
    }
    for (int i = 0; i < count; i++)
        write_at(with, 11 * (i - (count - 1) / 2.0), width, FONT_TINY,
                 i + 1 < count ? lines[i].text : last);
}

/* ---- Graphs ---- */

/* Points in a square from 0 to 1, with y upwards. */
static void trace(cairo_t *cr, const point *corners, size_t count)
{
    cairo_new_sub_path(cr);
    for (size_t i = 0; i < count; i++)
        cairo_line_to(cr, graph_field.x + graph_field.width * corners[i].x,
                      graph_field.y + graph_field.height * (1 - corners[i].y));
}

#define TRACE(cr, ...)                                                                             \
    trace(cr, (const point[]){__VA_ARGS__}, sizeof((const point[]){__VA_ARGS__}) / sizeof(point))

static void trace_sine(cairo_t *cr)
{
    point corners[MOST_CORNERS / 2];
    const size_t last = COUNT_OF(corners) - 1;
    for (size_t i = 0; i <= last; i++) {
        const double phase = (double)i / (double)last;
        corners[i] = (point){phase, 0.5 + 0.45 * sin(2 * M_PI * phase)};
    }
    trace(cr, corners, COUNT_OF(corners));
}

static void trace_table(cairo_t *cr, throng_points curve)
{
    double low = INFINITY, high = -INFINITY;
    point corners[MOST_CORNERS];
    const size_t count = curve.count < MOST_CORNERS ? curve.count : MOST_CORNERS;
    for (size_t i = 0; i < count; i++) {
        const throng_point at = curve.items[count > 1 ? i * (curve.count - 1) / (count - 1) : 0];
        corners[i] = (point){at.x, at.y};
        low = fmin(low, at.y);
        high = fmax(high, at.y);
    }
    if (count < 2)
        return;
    const double left = corners[0].x, width = corners[count - 1].x - left;
    for (size_t i = 0; i < count; i++)
        corners[i] = (point){(corners[i].x - left) / width,
                             high > low ? 0.1 + 0.9 * (corners[i].y - low) / (high - low) : 0.5};
    trace(cr, corners, count);
}

static void trace_integral(cairo_t *cr)
{
    cairo_move_to(cr, 7, -11);
    cairo_curve_to(cr, 4, -16, 1.2, -12, 0.6, -5);
    cairo_line_to(cr, -0.6, 5);
    cairo_curve_to(cr, -1.2, 12, -4, 16, -7, 11);
}

/* In a fainter line: axes, or the input beside the output. */
static void trace_background(cairo_t *cr, throng_symbol symbol)
{
    if (symbol == THRONG_SYMBOL_TABLE || symbol == THRONG_SYMBOL_SERIES)
        TRACE(cr, {-0.05, 1.05}, {-0.05, -0.05}, {1.05, -0.05});
    else if (symbol == THRONG_SYMBOL_DELAY)
        TRACE(cr, {0, 0.1}, {0.2, 0.1}, {0.2, 0.9}, {1, 0.9});
    else if (symbol == THRONG_SYMBOL_SAMPLE)
        TRACE(cr, {0, 0.05}, {0.85, 1.07});
    else if (symbol == THRONG_SYMBOL_DERIVATIVE)
        TRACE(cr, {0.25, 0.5}, {0.75, 0.5});
}

static void trace_graph(cairo_t *cr, const throng_block_def *block)
{
    switch (block->symbol) {
    case THRONG_SYMBOL_INTEGRAL:
        trace_integral(cr);
        break;
    case THRONG_SYMBOL_DELAY:
        TRACE(cr, {0, 0.1}, {0.7, 0.1}, {0.7, 0.9}, {1, 0.9});
        TRACE(cr, {0.3, 0.5}, {0.58, 0.5});
        TRACE(cr, {0.5, 0.65}, {0.59, 0.5}, {0.5, 0.35});
        break;
    case THRONG_SYMBOL_SAMPLE:
        TRACE(cr, {0, 0.05}, {0.25, 0.05}, {0.25, 0.35}, {0.5, 0.35}, {0.5, 0.65}, {0.75, 0.65},
              {0.75, 0.95}, {1, 0.95});
        break;
    case THRONG_SYMBOL_SINE:
        trace_sine(cr);
        break;
    case THRONG_SYMBOL_SQUARE:
        TRACE(cr, {0, 0.1}, {0, 0.9}, {0.33, 0.9}, {0.33, 0.1}, {0.67, 0.1}, {0.67, 0.9}, {1, 0.9},
              {1, 0.1});
        break;
    case THRONG_SYMBOL_TRIANGLE:
        TRACE(cr, {0, 0.5}, {0.25, 0.95}, {0.75, 0.05}, {1, 0.5});
        break;
    case THRONG_SYMBOL_SAWTOOTH:
        TRACE(cr, {0, 0.1}, {0.5, 0.9}, {0.5, 0.1}, {1, 0.9}, {1, 0.1});
        break;
    case THRONG_SYMBOL_SERIES:
        TRACE(cr, {0.05, 0.3}, {0.25, 0.7}, {0.42, 0.25}, {0.6, 0.95}, {0.78, 0.55}, {1, 0.75});
        break;
    case THRONG_SYMBOL_TABLE:
        trace_table(cr, block->curve);
        break;
    case THRONG_SYMBOL_RELAY:
        TRACE(cr, {0, 0.1}, {0.67, 0.1}, {0.67, 0.9});
        TRACE(cr, {1, 0.9}, {0.33, 0.9}, {0.33, 0.1});
        break;
    default:
        break;
    }
}

/* A stop sign, lit while its condition holds. */
static void draw_stop_sign(cairo_t *cr, bool lit)
{
    for (int corner = 0; corner < 8; corner++)
        cairo_line_to(cr, 12 * sin(M_PI * (corner + 0.5) / 4), 12 * cos(M_PI * (corner + 0.5) / 4));
    cairo_close_path(cr);
    canvas_colour(cr, lit ? COLOUR_TROUBLE : COLOUR_RAISED);
    cairo_fill_preserve(cr);
    canvas_colour(cr, COLOUR_TROUBLE);
    cairo_stroke(cr);
    for (int side = -1; side <= 1; side += 2)
        canvas_fill(cr, box_around((point){2.6 * side, 0}, 2.6, 10), COLOUR_TEXT);
}

static void write_operator(pen with, const throng_block_def *block, box outline)
{
    if (block->symbol == THRONG_SYMBOL_FORMULA) {
        write_formula(with, outline, block->formula);
    } else if (block->symbol == THRONG_SYMBOL_OUTSIDER) {
        write_formula(with, outline, block->kind);
    } else if (block->symbol == THRONG_SYMBOL_PID) {
        write_at(with, 0, outline.width, FONT_STRONG, "PID");
    } else if (block->symbol == THRONG_SYMBOL_DERIVATIVE) {
        write_at(with, -8, outline.width, FONT_BODY, "d");
        write_at(with, 8, outline.width, FONT_BODY, "dt");
    }
}

void block_symbol_draw(pen with, const throng_block_def *block, const symbol_state *look,
                       int facing, bool worded)
{
    cairo_t *cr = with.cr;
    cairo_new_path(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    if (block->symbol >= THRONG_SYMBOL_TANK) {
        fluid_symbol_draw(with, block, look, facing, worded);
        return;
    }
    const box outline = block_symbol_box(block);
    const bool outsider = block->symbol == THRONG_SYMBOL_OUTSIDER;
    canvas_rounded(cr, box_inset(outline, 0.8, 0.8), outsider ? 16 : 5);
    canvas_colour(cr, rgb_mix(COLOUR_RAISED, COLOUR_DEADLOCK, look->deadlocked ? 0.22 : 0));
    cairo_fill_preserve(cr);
    canvas_colour(cr, look->deadlocked ? COLOUR_DEADLOCK : outsider ? COLOUR_LINE : COLOUR_MUTED);
    cairo_set_line_width(cr, look->deadlocked ? 2.4 : 1.4);
    cairo_stroke(cr);

    trace_background(cr, block->symbol);
    canvas_colour(cr, block->symbol == THRONG_SYMBOL_DERIVATIVE ? COLOUR_TEXT : COLOUR_LINE);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    trace_graph(cr, block);
    canvas_colour(cr, COLOUR_TEXT);
    cairo_set_line_width(cr, 1.7);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_stroke(cr);
    if (block->symbol == THRONG_SYMBOL_BREAKPOINT)
        draw_stop_sign(cr, look->full);
    if (worded)
        write_operator(with, block, outline);
}
