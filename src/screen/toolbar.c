/* The toolbar's geometry, which the main thread shares to find clicks, and its words. */
#include "screen/toolbar.h"

#include "draw/numerals.h"
#include "draw/scene.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double margin = 20, button_gap = 4, group_gap = 10;

window_layout window_layout_for(int width, int height)
{
    const double room =
        fmin((double)width / SCENE_WIDTH, (double)height / (SCENE_HEIGHT + TOOLBAR_HEIGHT));
    window_layout layout = {.scale = room < 0.8 ? 0.8 : fmax(1, floor(room * 4) / 4)};
    layout.scene = (box){0, 0, width / layout.scale, height / layout.scale};
    layout.toolbar = box_cut_bottom(&layout.scene, TOOLBAR_HEIGHT, 0);
    layout.heartbeat =
        (box){layout.toolbar.width - margin - 24, box_centre(layout.toolbar).y - 12, 24, 24};
    return layout;
}

box toolbar_button(const window_layout *layout, command order)
{
    box row = box_inset(layout->toolbar, margin, 7), button = row;
    for (command each = 0; each <= order; each++) {
        const bool ends_group = each == COMMAND_STEP || each == COMMAND_FULL_SPEED;
        const bool wide = each == COMMAND_PAUSE || each == COMMAND_FULL_SPEED;
        button = box_cut_left(&row, wide ? 76 : 58, ends_group ? group_gap : button_gap);
    }
    return button;
}

command toolbar_command_at(const window_layout *layout, int x, int y)
{
    for (command order = 0; order < COMMAND_NONE; order++)
        if (box_holds(toolbar_button(layout, order), (point){x / layout->scale, y / layout->scale}))
            return order;
    return COMMAND_NONE;
}

static const char *ending_of(const throng_result *result)
{
    switch (result->stop) {
    case THRONG_STOP_UNTIL:
        return "Ended: the time is up";
    case THRONG_STOP_LIMIT:
        return "Ended: a limit was reached";
    case THRONG_STOP_EMPTY:
        return "Ended: nothing is left to happen";
    case THRONG_STOP_DEADLOCK:
        return "Ended in deadlock";
    case THRONG_STOP_INTERRUPTED:
        return "Interrupted";
    case THRONG_STOP_FAILED:
        break;
    }
    return "Failed: the terminal says why";
}

static void describe_run(toolbar_state *shown, const throng_sim_def *settings, double pace)
{
    const char *doing = shown->state == THRONG_PAUSED     ? "Paused"
                        : shown->state == THRONG_STEPPING ? "Stepping"
                                                          : "Running";
    if (pace > 0)
        snprintf(shown->status, sizeof shown->status, "%s · pace %s %s a second", doing,
                 numeral_full(1 / pace).text, unit_after(1 / pace, settings->time_unit).text);
    else
        snprintf(shown->status, sizeof shown->status, "%s · full speed, skipping states", doing);
    shown->chosen = pace == 0                ? COMMAND_FULL_SPEED
                    : pace == settings->pace ? COMMAND_DEFAULT_SPEED
                                             : COMMAND_NONE;
}

toolbar_state toolbar_describe(const throng_sim_def *settings, throng_progress progress,
                               const throng_result *result, meter_reading meter, command hovered)
{
    toolbar_state shown = {.engine = settings->engine,
                           .state = result ? THRONG_ENDED : progress.state,
                           .hovered = hovered,
                           .chosen = COMMAND_NONE};
    if (result)
        snprintf(shown.status, sizeof shown.status, "%s", ending_of(result));
    else
        describe_run(&shown, settings, progress.pace);

    const bool resting = shown.state == THRONG_ENDED || shown.state == THRONG_PAUSED;
    const frame_count count = resting ? meter.total : meter.latest;
    if (count.seconds > 0)
        snprintf(shown.rate, sizeof shown.rate, "%s%.*f fps (%.0f new) · longest %.0f ms",
                 resting ? "in all, " : "", resting ? 1 : 0, (double)count.frames / count.seconds,
                 (double)count.updates / count.seconds, 1000 * count.longest);
    return shown;
}

bool toolbar_same(const toolbar_state *a, const toolbar_state *b)
{
    return a->state == b->state && a->hovered == b->hovered && a->chosen == b->chosen &&
           strcmp(a->status, b->status) == 0 && strcmp(a->rate, b->rate) == 0;
}

static void draw_button(pen with, box button, command order, const toolbar_state *shown)
{
    const command_def *def = command_describe(order);
    const bool available = command_is_available(order, shown->engine, shown->state);
    const bool resumes = order == COMMAND_PAUSE && shown->state == THRONG_PAUSED;
    rgb face = available ? COLOUR_RAISED : COLOUR_PANEL;
    if (resumes || order == shown->chosen)
        face = rgb_mix(face, COLOUR_ACCENT, 0.25);
    if (available && order == shown->hovered)
        face = rgb_mix(face, COLOUR_TEXT, 0.12);
    canvas_fill_rounded(with.cr, button, 6, face);

    box lines = box_inset(button, 2, 4);
    text_draw(with, box_cut_top(&lines, 17, 0),
              (text_style){FONT_BODY, available ? COLOUR_TEXT : COLOUR_LINE, ALIGN_CENTRE},
              resumes ? "Resume" : def->label);
    text_draw(with, lines,
              (text_style){FONT_SMALL, available ? COLOUR_MUTED : COLOUR_RULE, ALIGN_CENTRE},
              def->hint);
}

void toolbar_draw(pen with, const window_layout *layout, const toolbar_state *shown)
{
    cairo_save(with.cr);
    canvas_clip(with.cr, layout->toolbar);
    canvas_colour(with.cr, COLOUR_PANEL);
    cairo_paint(with.cr);
    for (command order = 0; order < COMMAND_NONE; order++)
        draw_button(with, toolbar_button(layout, order), order, shown);

    const box last = toolbar_button(layout, COMMAND_QUIT);
    box lines = {last.x + last.width + 8, last.y + 2, 0, last.height - 4};
    lines.width = layout->heartbeat.x - 8 - lines.x;
    const text_font font = shown->state == THRONG_ENDED ? FONT_STRONG : FONT_BODY;
    text_draw(with, box_cut_top(&lines, 18, 0), (text_style){font, COLOUR_TEXT, ALIGN_RIGHT},
              shown->status);
    text_draw(with, lines, (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_RIGHT}, shown->rate);
    cairo_restore(with.cr);
}

void toolbar_draw_heartbeat(cairo_t *cr, const window_layout *layout, throng_run_state state,
                            double now)
{
    const point centre = box_centre(layout->heartbeat);
    cairo_save(cr);
    canvas_clip(cr, layout->heartbeat);
    canvas_colour(cr, COLOUR_PANEL);
    cairo_paint(cr);
    if (state == THRONG_ENDED) {
        canvas_fill_rounded(cr, box_inset(layout->heartbeat, 6, 6), 2, COLOUR_MUTED);
    } else if (state == THRONG_PAUSED) {
        canvas_fill(cr, (box){centre.x - 6, centre.y - 7, 4, 14}, COLOUR_MUTED);
        canvas_fill(cr, (box){centre.x + 2, centre.y - 7, 4, 14}, COLOUR_MUTED);
    } else {
        const double angle = M_PI * fmod(now, 2);
        cairo_set_line_width(cr, 2.5);
        canvas_colour(cr, COLOUR_RULE);
        canvas_circle(cr, centre, 8);
        cairo_stroke(cr);
        canvas_colour(cr, COLOUR_ACCENT);
        cairo_arc(cr, centre.x, centre.y, 8, angle, angle + M_PI_2);
        cairo_stroke(cr);
    }
    cairo_restore(cr);
}
