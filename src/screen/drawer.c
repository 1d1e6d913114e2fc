/* The drawer's frame, and the rows that its panels share. */
#include "screen/panels.h"
#include "screen/toolbar.h"

static const char *const titles[] = {
    [PANEL_INSPECTOR] = "Inspector", [PANEL_PLOTS] = "Plots", [PANEL_VIEW] = "View",
    [PANEL_SETTINGS] = "Settings",   [PANEL_LANES] = "Lanes", [PANEL_HELP] = "Help",
    [PANEL_DEBUGGER] = "Debugger"};

bool drawer_update(drawer *side, ui *face, console *desk)
{
    const bool opened = side->shown != desk->open, changed = opened || side->runs != desk->runs;
    if (opened) {
        side->pane = (scroller){0};
        ui_focus(face, desk->open == PANEL_PLOTS ? &side->plots.query : NULL);
    }
    if (changed) {
        side->shown = desk->open;
        side->runs = desk->runs;
        plots_panel_fill(&side->plots);
        settings_panel_fill(&side->settings, desk);
        view_panel_fill(&side->mark_every, desk);
    }
    return (side->shown == PANEL_PLOTS && plots_panel_search(&side->plots, desk)) ||
           (side->shown == PANEL_SETTINGS && settings_panel_update(&side->settings, desk)) ||
           changed;
}

void drawer_run(drawer *side, ui *face, console *desk, box area)
{
    if (side->shown == PANEL_NONE)
        return;
    if (face->drawing) {
        canvas_fill(face->with.cr, area, COLOUR_PANEL);
        canvas_fill(face->with.cr, (box){area.x, area.y + area.height - 1, area.width, 1},
                    COLOUR_RULE);
    }
    box_cut_left(&area, 12, 0);
    area = box_inset(area, 4, 10);
    box head = box_cut_top(&area, 34, 6);
    box_cut_right(&head, 12, 0);
    if (ui_button(face, box_inset(box_cut_right(&head, 28, 4), 0, 4),
                  (button){"×", .hint = "Closes the panel (Esc)"}))
        desk->open = PANEL_NONE;
    ui_text(face, head, (text_style){FONT_TITLE, COLOUR_TEXT, ALIGN_LEFT}, titles[side->shown]);

    if (side->shown == PANEL_PLOTS) {
        plots_panel_run(&side->plots, face, desk, area);
        return;
    }
    box column = ui_scroll_begin(face, &side->pane, area);
    if (side->shown == PANEL_INSPECTOR)
        inspector_panel_run(face, desk, &column);
    else if (side->shown == PANEL_LANES)
        lanes_panel_run(face, desk, &column);
    else if (side->shown == PANEL_DEBUGGER)
        debugger_panel_run(&side->debugger, face, desk, &column);
    else if (side->shown == PANEL_VIEW)
        view_panel_run(&side->mark_every, face, desk, &column);
    else if (side->shown == PANEL_SETTINGS)
        settings_panel_run(&side->settings, face, desk, &column);
    else
        help_panel_run(face, desk, &column);
    ui_scroll_end(face, &side->pane, column);
}

field_news panel_field(ui *face, box *column, text_field *field, button def, const char *unit)
{
    box row = box_cut_top(column, 26, 4);
    ui_text(face, box_cut_left(&row, 112, 4), (text_style){FONT_BODY, COLOUR_TEXT, ALIGN_LEFT},
            def.name);
    if (*unit)
        ui_text(face, box_cut_right(&row, 62, 6),
                (text_style){FONT_SMALL, COLOUR_MUTED, ALIGN_LEFT}, unit);
    return ui_field(face, row, field, def);
}

void panel_toggle(ui *face, console *desk, box *column, command order)
{
    if (ui_toggle(face, box_cut_top(column, 24, 0), button_for(desk, order)))
        console_obey(desk, order);
}
