/* Each button posts the command that one could type. */
#include "screen/debug_bar.h"

#include "base/array.h"
#include "base/compare.h"
#include "draw/numerals.h"
#include "screen/status.h"
#include "throng/units.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

static const double button_gap = 3, group_gap = 12, end_width = 84, mark_room = 90;

typedef struct {
    command_def def;
    const char *line;
    double width;
    bool forwards;
} move;

// clang-format off
static const move moves[] = {
    {{"Reset", "R", "Goes to the start, and undoes every change", {'r'}}, "reset", 50, false},
    {{"Reverse", "J", "Runs backwards to a breakpoint, or to the start", {'j'}}, "reverse", 64, false},
    {{"Back", "B", "Undoes an instant, or a change", {'b'}}, "back", 46, false},
    {{"Back step", ",", "Undoes a small step", {','}}, "back step", 74, false},
    {{"Step", ".", "Takes a small step: one agent's, or one block's", {'.', 's'}}, "step", 46, true},
    {{"Next", "N", "Takes a big step: one instant", {'n'}}, "next", 46, true},
    {{"Go", "space", "Runs until a breakpoint, or pauses", {' ', 'p'}}, "continue", 56, true},
};
// clang-format on

static const move *const go = &moves[COUNT_OF(moves) - 1];

const command_def *debug_bar_describe(size_t index)
{
    return index < COUNT_OF(moves) ? &moves[index].def : NULL;
}

static bool is_moving(const console *desk)
{
    return desk->progress.state != THRONG_PAUSED && desk->progress.state != THRONG_ENDED;
}

static bool is_allowed(const console *desk, const move *wanted)
{
    return !wanted->forwards || desk->progress.state != THRONG_ENDED;
}

/* Any move first stops a run that is going on. A held key does not get ahead of the debugger. */
static void make(console *desk, const move *wanted, bool repeated)
{
    debug_link *link = desk->run->options->debugged;
    debug_link_read(link, &desk->debugging);
    desk->progress = throng_progress_of(desk->run->sim);
    const bool runs =
        desk->progress.state == THRONG_RUNNING || desk->progress.state == THRONG_PACED;
    if (repeated && (desk->debugging.busy || wanted == go))
        return;
    if (runs || (wanted == go && is_moving(desk)))
        debug_link_halt(link);
    else if (is_allowed(desk, wanted))
        debug_link_post(link, wanted->line);
}

bool debug_bar_obey(console *desk, const input *event)
{
    const int key = event->type == INPUT_TEXT ? tolower((unsigned char)event->text[0]) : -1;
    for (const move *each = moves; each < moves + COUNT_OF(moves); each++) {
        if (key == each->def.keys[0] || (key && key == each->def.keys[1])) {
            make(desk, each, event->repeated);
            return true;
        }
    }
    return false;
}

box debug_bar_run_buttons(ui *face, console *desk, box row)
{
    for (const move *each = moves; each < moves + COUNT_OF(moves); each++) {
        const bool stops = each == go && is_moving(desk);
        const button def = {stops ? "Pause" : each->def.label,
                            each->line,
                            each->def.keycap,
                            each->def.help,
                            .lit = each == go && desk->progress.state == THRONG_PAUSED,
                            .disabled = !is_allowed(desk, each)};
        if (ui_button(face, box_cut_left(&row, each->width, each == go ? group_gap : button_gap),
                      def))
            make(desk, each, false);
    }
    return row;
}

/* ---- The timeline ---- */

typedef struct {
    box track;
    throng_time from, to;
} ruler;

static double x_of(const ruler *scale, throng_time time)
{
    const double share = (double)(time - scale->from) / (double)(scale->to - scale->from);
    return scale->track.x + scale->track.width * clamp(share, 0, 1);
}

/* A run without an end is shown as far as it has been, and half as far again. */
static ruler ruler_in(const console *desk, box area)
{
    const throng_sim_def *settings = throng_sim_settings(desk->run->sim);
    const debug_news *news = &desk->debugging;
    const throng_time reached =
        news->furthest > desk->progress.now ? news->furthest : desk->progress.now;
    ruler scale = {box_inset(area, 8, 0), news->start, settings->until};
    if (scale.to == THRONG_NEVER)
        scale.to = reached < THRONG_NEVER / 2 ? reached + reached / 2 : reached;
    if (scale.to <= scale.from)
        scale.to = scale.from + settings->ticks_per_unit;
    return scale;
}

/* To the round number that is nearest within a pixel or two. */
static throng_time time_at(const ruler *scale, double x, throng_time ticks_per_unit)
{
    const double share = clamp((x - scale->track.x) / scale->track.width, 0, 1);
    const double span = (double)(scale->to - scale->from), unit = (double)ticks_per_unit;
    const double grain = unit * numeral_step(span / unit / scale->track.width);
    const double time = round(((double)scale->from + share * span) / grain) * grain;
    return time >= (double)scale->to     ? scale->to
           : time <= (double)scale->from ? scale->from
                                         : (throng_time)round(time);
}

static void draw_marks(ui *face, const console *desk, const ruler *scale, double y)
{
    const double unit = (double)throng_sim_settings(desk->run->sim)->ticks_per_unit;
    const double step =
        numeral_step((double)(scale->to - scale->from) / unit * mark_room / scale->track.width);
    for (int64_t i = llround(ceil((double)scale->from / unit / step));
         (double)i * step * unit <= (double)scale->to; i++) {
        const double x = x_of(scale, (throng_time)((double)i * step * unit));
        canvas_fill(face->with.cr, (box){round(x) - 0.5, y + 4, 1, 4}, COLOUR_LINE);
        ui_text(face, (box){x - mark_room / 2, y + 8, mark_room, 12},
                (text_style){FONT_TINY, COLOUR_MUTED, ALIGN_CENTRE},
                numeral_full((double)i * step).text);
    }
}

static void draw_timeline(ui *face, const console *desk, const ruler *scale, throng_time now)
{
    cairo_t *cr = face->with.cr;
    const debug_news *news = &desk->debugging;
    const box track = scale->track;
    const double y = track.y + 10;
    canvas_fill_rounded(cr, (box){track.x, y - 3, track.width, 6}, 3, COLOUR_RAISED);
    canvas_fill_rounded(cr, (box){track.x, y - 3, x_of(scale, news->furthest) - track.x, 6}, 3,
                        COLOUR_LINE);
    canvas_fill_rounded(cr, (box){track.x, y - 3, x_of(scale, now) - track.x, 6}, 3, COLOUR_ACCENT);
    draw_marks(face, desk, scale, y);
    for (size_t i = 0; i < news->edit_count; i++)
        canvas_fill(cr, (box){x_of(scale, news->edits[i]) - 1.5, y - 9, 3, 18}, COLOUR_ITEM);
    cairo_new_path(cr);
    canvas_circle(cr, (point){x_of(scale, now), y}, 7);
    canvas_colour(cr, COLOUR_TEXT);
    cairo_fill(cr);
}

void debug_bar_run_timeline(debug_bar *bar, ui *face, console *desk, box area)
{
    const box words = box_cut_right(&area, end_width, 14);
    const ruler scale = ruler_in(desk, area);
    if (face->drawing) {
        const throng_time now = bar->scrubbing || bar->owed ? bar->wanted : desk->progress.now;
        draw_timeline(face, desk, &scale, now);
        ui_text(face, (box){words.x, words.y, words.width, 20},
                (text_style){FONT_STRONG, COLOUR_TEXT, ALIGN_RIGHT},
                status_of_time(desk, now).text);
        return;
    }
    const widget_id id = widget_named("timeline");
    const input_type type = face->event.type;
    ui_touch(face, id, area, "Click or drag to go to a time, forwards or backwards");
    bar->scrubbing = face->pressed == id && type != INPUT_RELEASE;
    if (face->pressed != id || (type != INPUT_PRESS && type != INPUT_MOVE))
        return;
    const throng_time wanted =
        time_at(&scale, face->pointer.x, throng_sim_settings(desk->run->sim)->ticks_per_unit);
    if (type == INPUT_PRESS && is_moving(desk))
        debug_link_halt(desk->run->options->debugged);
    bar->owed |= type == INPUT_PRESS || wanted != bar->wanted;
    bar->wanted = wanted;
}

void debug_bar_follow(debug_bar *bar, console *desk)
{
    if (!bar->owed || desk->debugging.busy || is_moving(desk))
        return;
    char line[64];
    snprintf(line, sizeof line, "goto %.15g", throng_units(desk->run->sim, bar->wanted));
    debug_link_post(desk->run->options->debugged, line);
    bar->owed = false;
}
