/* Lists only the signs that are in use. Items' classes get the room that is left. */
#include "draw/network_legend.h"

#include "draw/numerals.h"
#include "draw/symbols.h"

#include <math.h>
#include <stdio.h>

enum { LINE_HEIGHT = 20, MARGIN = 6, ONE_LINE_WIDTH = 760, MARK = 12, MARK_GAP = 5, GAP = 14 };
static const text_style quiet = {FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT};

double network_legend_height(double width)
{
    return MARGIN + LINE_HEIGHT * (width < ONE_LINE_WIDTH ? 2 : 1);
}

static void say(pen with, box *line, const char *words, double gap)
{
    box_cut_left(line, text_draw(with, *line, quiet, words), gap);
}

/* From the right. Returns where its mark goes. */
static point say_last(pen with, box *line, const char *words)
{
    text_draw(with, box_cut_right(line, text_width(with, quiet.font, words), MARK_GAP), quiet,
              words);
    return box_centre(box_cut_right(line, MARK, GAP));
}

static void list_swatch(pen with, box *line, const char *words, rgb colour)
{
    canvas_fill_rounded(with.cr, box_around(say_last(with, line, words), MARK, MARK - 2), 2,
                        colour);
}

static void list_cargoes(pen with, box *line, const throng_scenery *scenery)
{
    bool signals = false, fluids = false;
    for (size_t i = 0; scenery->block_count > 0 && i < scenery->link_count; i++) {
        signals |= scenery->links[i].cargo == THRONG_CARRIES_SIGNAL;
        fluids |= scenery->links[i].cargo == THRONG_CARRIES_FLUID;
    }
    if (fluids)
        canvas_fill(with.cr, box_around(say_last(with, line, "fluid: wider is more flow"), MARK, 6),
                    COLOUR_FLUID);
    if (signals)
        canvas_fill(with.cr, box_around(say_last(with, line, "signal"), MARK, 2), COLOUR_SIGNAL);
}

static void list_signs(pen with, box *line, const network_drawing *drawing)
{
    static const char *const names[SERVER_STATES] = {"idle", "busy", "blocked", "broken",
                                                     "off duty"};
    const shown_state *state = drawing->state;
    bool used[SERVER_STATES] = {0}, deadlocked = false;
    for (size_t i = 0; i < state->scenery->node_count; i++) {
        const throng_node_state *known = &state->keyframe->nodes[i];
        deadlocked |= known->deadlocked;
        if (state->scenery->nodes[i].type != THRONG_NODE_QUEUE)
            continue;
        used[SERVER_IDLE] = used[SERVER_BUSY] = used[SERVER_BLOCKED] = true;
        used[SERVER_BROKEN] |= state->nodes[i].halted.count > 0 || known->down_fraction > 0;
        used[SERVER_OFF_DUTY] |= state->nodes[i].off_duty.count > 0;
    }
    if (state->keyframe->fault)
        list_swatch(with, line, "loop at fault", COLOUR_DEADLOCK);
    list_cargoes(with, line, state->scenery);
    if (deadlocked)
        list_swatch(with, line, "deadlock", COLOUR_DEADLOCK);
    const bool dots = drawing_detail(drawing) == DETAIL_DOTS;
    const rgb swatches[] = {COLOUR_RULE, COLOUR_BUSY, COLOUR_TROUBLE, COLOUR_TEXT};
    for (int each = dots                       ? SERVER_BLOCKED
                    : drawing->options.average ? SERVER_BROKEN
                                               : SERVER_OFF_DUTY;
         each >= 0; each--) {
        if (used[each] && (dots || drawing->options.average))
            list_swatch(with, line, names[each], swatches[each]);
        else if (used[each])
            symbol_draw_server(with.cr, say_last(with, line, names[each]), MARK / 2.0,
                               (server_state)each);
    }
    if (used[SERVER_IDLE] && (dots || drawing->options.average))
        list_swatch(with, line, "waiting", COLOUR_ITEM);
}

/* False, with nothing drawn, if it would leave less than `spare`. */
static bool list_token(pen with, box *line, token look, const char *words, double spare)
{
    const double width = fmin(180, text_width(with, quiet.font, words));
    if (MARK + MARK_GAP + width + spare > line->width)
        return false;
    token_draw(with.cr, look, box_centre(box_cut_left(line, MARK, MARK_GAP)), 4.6, 1);
    text_draw(with, box_cut_left(line, width, GAP), quiet, words);
    return true;
}

static void list_classes(pen with, box *line, const item_styles *styles)
{
    const bool by_value = styles->colouring == COLOUR_BY_ATTRIBUTE;
    uint32_t left = by_value ? (uint32_t)__builtin_popcount(styles->values) : styles->node_count;
    for (uint32_t i = 0; i < ITEM_CLASSES && left > 0; i++) {
        if (by_value && !(styles->values >> i & 1))
            continue;
        if (!list_token(with, line, item_class_token(i),
                        by_value ? numeral_full(i).text
                                 : styles->scenery->nodes[styles->nodes[i]].name,
                        left > 1 ? 90 : 0))
            break;
        left--;
    }
    char more[48];
    snprintf(more, sizeof more, "%s more", numeral_full(left).text);
    if (left > 0)
        say(with, line, more, GAP);
}

static void list_scale(pen with, box *line, const item_styles *styles)
{
    enum { STEPS = 16, STEP = 5 };
    say(with, line, numeral_brief(styles->low).text, MARK_GAP);
    for (int i = 0; i < STEPS; i++)
        canvas_fill(with.cr, box_inset(box_cut_left(line, STEP, 0), -0.3, 6),
                    item_scale_colour(i / (STEPS - 1.0)));
    box_cut_left(line, 0, MARK_GAP);
    say(with, line, numeral_brief(styles->high).text, GAP);
}

static void list_items(pen with, box *line, const item_styles *styles)
{
    const bool by_sink = styles->colouring == COLOUR_BY_SINK,
               by_value = styles->colouring == COLOUR_BY_ATTRIBUTE;
    say(with, line,
        by_value  ? styles->scenery->attributes[styles->attribute]
        : by_sink ? "items for"
                  : "items from",
        8);
    if (styles->graded)
        list_scale(with, line, styles);
    else
        list_classes(with, line, styles);
    if (styles->saw_unknown)
        list_token(with, line, item_unknown_token(),
                   by_value  ? "unset"
                   : by_sink ? "undecided"
                             : "not listed",
                   0);
    if (styles->saw_pack)
        list_token(with, line, (token){TOKEN_PARCEL, COLOUR_TEXT}, "a pack", 0);
}

static void note_omissions(pen with, box *line, const network_drawing *drawing)
{
    const throng_scenery *whole = drawing->folds.whole;
    char note[96];
    if (drawing_detail(drawing) < DETAIL_BRIEF) {
        snprintf(note, sizeof note, "%s %s: zoom in for names",
                 numeral_full((double)whole->node_count).text,
                 whole->block_count == 0            ? "stations"
                 : throng_station_count(whole) == 0 ? "blocks"
                                                    : "stations and blocks");
        say(with, line, note, GAP);
    }
    if (drawing->folds.lettered && drawing->options.labels &&
        drawing_detail(drawing) >= DETAIL_BRIEF) {
        box_cut_left(
            line, text_draw(with, *line, (text_style){FONT_SMALL, COLOUR_SHARED, ALIGN_LEFT}, "A"),
            MARK_GAP);
        say(with, line, "shared by those so marked", GAP);
    }
    if (drawing->plan.hidden_links > 0) {
        snprintf(note, sizeof note, "%s links not drawn",
                 numeral_full((double)drawing->plan.hidden_links).text);
        say(with, line, note, GAP);
    }
}

void network_legend_draw(pen with, box strip, const network_drawing *drawing)
{
    box lines = box_inset(strip, 12, 0);
    box_cut_bottom(&lines, MARGIN, 0);
    const char *message = drawing->state->message;
    if (message) {
        const box pill =
            box_around(box_centre(lines),
                       fmin(lines.width, text_width(with, FONT_STRONG, message) + 28), LINE_HEIGHT);
        canvas_fill_rounded(with.cr, pill, LINE_HEIGHT / 2.0, COLOUR_TEXT);
        text_draw(with, pill, (text_style){FONT_STRONG, COLOUR_PAGE, ALIGN_CENTRE}, message);
        return;
    }
    box last = box_cut_bottom(&lines, LINE_HEIGHT, 0);
    list_signs(with, &last, drawing);
    box *first = lines.height > 1 ? &lines : &last;
    note_omissions(with, first, drawing);
    if (drawing->options.average)
        say(with, first, "averages over time", GAP);
    else if (first->width > 120 && throng_station_count(drawing->folds.whole) > 0)
        list_items(with, first, &drawing->styles);
}
