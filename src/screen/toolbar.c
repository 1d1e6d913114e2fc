/* The toolbar's geometry, its buttons and its line of status. */
#include "screen/toolbar.h"

#include "base/array.h"
#include "base/compare.h"
#include "draw/numerals.h"
#include "screen/status.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double button_gap = 3, group_gap = 12, stride_width = 76;
static const double widths[COMMAND_DEBUGGER + 1] = {[COMMAND_GO] = 58,
                                                    [COMMAND_STEP] = 48,
                                                    [COMMAND_GO_FOR] = 56,
                                                    [COMMAND_RESET] = 54,
                                                    [COMMAND_SLOWER] = 58,
                                                    [COMMAND_FASTER] = 56,
                                                    [COMMAND_DEFAULT_SPEED] = 60,
                                                    [COMMAND_SCAN] = 48,
                                                    [COMMAND_FULL_SPEED] = 78,
                                                    [COMMAND_NO_DISPLAY] = 80,
                                                    [COMMAND_PLOTS] = 52,
                                                    [COMMAND_VIEW] = 50,
                                                    [COMMAND_SETTINGS] = 68,
                                                    [COMMAND_HELP] = 48,
                                                    [COMMAND_DEBUGGER] = 76};

box toolbar_button(const window_layout *layout, command order)
{
    box row = layout->buttons, place = row;
    for (command each = COMMAND_HELP; order >= COMMAND_PLOTS && each >= order; each--)
        place = box_cut_right(&row, widths[each], button_gap);
    for (command each = 0; order < COMMAND_PLOTS && each <= order; each++) {
        place = box_cut_left(&row, widths[each], each == COMMAND_RESET ? group_gap : button_gap);
        if (each == COMMAND_GO_FOR)
            box_cut_left(&row, stride_width, button_gap);
    }
    return place;
}

button button_for(const console *desk, command order)
{
    const command_def *def = command_describe(order);
    return (button){def->label, .keycap = def->keycap, .hint = def->help,
                    .lit = console_has_on(desk, order), .disabled = !console_allows(desk, order)};
}

/* About a twentieth of the run, or else what takes a few seconds. */
static void offer_stride(toolbar *bar, console *desk)
{
    const throng_sim_def *settings = throng_sim_settings(desk->run->sim);
    const double unit = (double)settings->ticks_per_unit;
    const double length =
        settings->until == THRONG_NEVER ? INFINITY : (double)settings->until / unit;
    const double stride = numeral_step(clamp(length / 20, 1 / unit, 3 / settings->pace));
    char text[64];
    snprintf(text, sizeof text, "%g %s", stride, unit_after(stride, settings->time_unit).text);
    editor_set(&bar->stride.line, text);
    desk->stride = (throng_time)round(stride * unit);
}

bool toolbar_update(toolbar *bar, console *desk, meter_reading meter)
{
    if (!bar->shown.status[0])
        offer_stride(bar, desk);
    toolbar_state now = {.state = desk->result ? THRONG_ENDED : desk->progress.state};
    snprintf(now.status, sizeof now.status, "%s",
             desk->complaint.status ? desk->complaint.message : status_in_full(desk).text);
    for (command order = 0; order <= COMMAND_DEBUGGER; order++)
        now.lit |= (uint32_t)console_has_on(desk, order) << order;

    if (console_debugs(desk)) {
        debug_bar_follow(&bar->debugger, desk);
        now.now = desk->progress.now;
        now.answers = desk->debugging.answers;
    }

    const bool resting = now.state == THRONG_ENDED || now.state == THRONG_PAUSED;
    const frame_count count = resting ? meter.total : meter.latest;
    if (count.seconds >= 1)
        snprintf(now.rate, sizeof now.rate, "%s%.*f fps (%.0f new) · longest %.0f ms",
                 resting ? "in all, " : "", resting ? 1 : 0, (double)count.frames / count.seconds,
                 (double)count.updates / count.seconds, 1000 * count.longest);
    const bool same = now.state == bar->shown.state && now.lit == bar->shown.lit &&
                      now.now == bar->shown.now && now.answers == bar->shown.answers &&
                      strcmp(now.status, bar->shown.status) == 0 &&
                      (resting || strcmp(now.rate, bar->shown.rate) == 0);
    if (!same)
        bar->shown = now;
    return !same;
}

static void read_stride(toolbar *bar, console *desk)
{
    desk->stride = 0;
    if (throng_model_time(desk->run->model, "Go for", bar->stride.line.text, &desk->stride,
                          &desk->complaint) &&
        desk->stride == 0)
        throng_error_set(&desk->complaint, THRONG_BAD_MODEL, "Go for: give a time above 0");
    bar->stride.faulty = desk->stride == 0;
}

static void run_stride(toolbar *bar, ui *face, console *desk, box beside)
{
    const box area = {beside.x + beside.width + button_gap, beside.y, stride_width, beside.height};
    const button def = {"time", "stride", .hint = "A time such as 30 or 2 h; Enter goes for it"};
    const field_news news = ui_field(face, box_inset(area, 0, 4), &bar->stride, def);
    if (news >= FIELD_LEFT)
        read_stride(bar, desk);
    if (news == FIELD_ENTERED && desk->stride > 0) {
        ui_focus(face, NULL);
        console_obey(desk, COMMAND_GO_FOR);
    }
}

static void draw_status(const toolbar *bar, ui *face, const console *desk, box line)
{
    const text_style aside = {FONT_SMALL, COLOUR_MUTED, ALIGN_RIGHT};
    const text_style style = {bar->shown.state == THRONG_ENDED ? FONT_STRONG : FONT_BODY,
                              desk->complaint.status ? COLOUR_TROUBLE : COLOUR_TEXT, ALIGN_LEFT};
    box_cut_left(&line, ui_text(face, line, style, bar->shown.status), 20);
    const char *remark = face->hint[0] ? face->hint : bar->shown.rate;
    if (text_width(face->with, aside.font, remark) <= line.width)
        ui_text(face, line, aside, remark);
}

static void run_for_debugger(toolbar *bar, ui *face, console *desk, const window_layout *layout)
{
    static const command speeds[] = {COMMAND_SLOWER, COMMAND_FASTER, COMMAND_DEFAULT_SPEED,
                                     COMMAND_FULL_SPEED};
    static const command panels[] = {COMMAND_HELP, COMMAND_VIEW, COMMAND_PLOTS, COMMAND_DEBUGGER};
    debug_bar_run_timeline(&bar->debugger, face, desk, layout->timeline);
    box row = debug_bar_run_buttons(face, desk, layout->buttons);
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        if (ui_button(face, box_cut_left(&row, widths[speeds[i]], button_gap),
                      button_for(desk, speeds[i])))
            console_obey(desk, speeds[i]);
        if (ui_button(face, box_cut_right(&row, widths[panels[i]], button_gap),
                      button_for(desk, panels[i])))
            console_obey(desk, panels[i]);
    }
}

void toolbar_run(toolbar *bar, ui *face, console *desk, const window_layout *layout)
{
    if (face->drawing) {
        canvas_fill(face->with.cr, layout->toolbar, COLOUR_PANEL);
        draw_status(bar, face, desk, layout->status);
    }
    if (console_debugs(desk)) {
        run_for_debugger(bar, face, desk, layout);
        return;
    }
    run_stride(bar, face, desk, toolbar_button(layout, COMMAND_GO_FOR));
    for (command order = 0; order <= COMMAND_HELP; order++) {
        button def = button_for(desk, order);
        def.name = def.hint;
        if (order == COMMAND_GO) {
            def.lit = desk->progress.state == THRONG_PAUSED;
            def.label = def.lit || def.disabled ? "Go" : "Pause";
        }
        if (ui_button(face, toolbar_button(layout, order), def))
            console_obey(desk, order);
    }
}

void toolbar_draw_heartbeat(cairo_t *cr, box area, throng_run_state state, double now)
{
    const point centre = box_centre(area);
    cairo_save(cr);
    canvas_clip(cr, area);
    canvas_colour(cr, COLOUR_PANEL);
    cairo_paint(cr);
    if (state == THRONG_ENDED) {
        canvas_fill_rounded(cr, box_inset(area, 5, 5), 2, COLOUR_MUTED);
    } else if (state == THRONG_PAUSED) {
        canvas_fill(cr, (box){centre.x - 6, centre.y - 6, 4, 12}, COLOUR_MUTED);
        canvas_fill(cr, (box){centre.x + 2, centre.y - 6, 4, 12}, COLOUR_MUTED);
    } else {
        const double angle = M_PI * fmod(now, 2);
        cairo_set_line_width(cr, 2.5);
        canvas_colour(cr, COLOUR_RULE);
        canvas_circle(cr, centre, 7);
        cairo_stroke(cr);
        canvas_colour(cr, COLOUR_ACCENT);
        cairo_arc(cr, centre.x, centre.y, 7, angle, angle + M_PI_2);
        cairo_stroke(cr);
    }
    cairo_restore(cr);
}
