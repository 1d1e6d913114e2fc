/* The help: every key that does something for this model, and the pointer. */
#include "screen/debug_bar.h"
#include "screen/panels.h"

void help_entry(ui *face, box *column, double width, const char *keys, const char *help)
{
    box line = *column;
    const box cap = box_cut_left(&line, width, 8);
    if (face->drawing)
        canvas_fill_rounded(face->with.cr, (box){cap.x, cap.y, cap.width, 18}, 4, COLOUR_RAISED);
    ui_text(face, (box){cap.x, cap.y, cap.width, 18},
            (text_style){FONT_SMALL, COLOUR_TEXT, ALIGN_CENTRE}, keys);
    ui_paragraph(face, &line, COLOUR_MUTED, help);
    box_cut_top(column, line.y - column->y - 1, 0);
}

static void entry(ui *face, box *column, const char *keys, const char *help)
{
    help_entry(face, column, 52, keys, help);
}

static void entries(ui *face, const console *desk, box *column, command first, command last)
{
    for (command order = first; order <= last; order++)
        if ((order <= COMMAND_RESET && !console_debugs(desk)) || console_allows(desk, order))
            entry(face, column, command_describe(order)->keycap, command_describe(order)->help);
}

void help_panel_run(ui *face, const console *desk, box *column)
{
    ui_heading(face, column, "The run");
    const command_def *move = NULL;
    for (size_t i = 0; console_debugs(desk) && (move = debug_bar_describe(i)); i++)
        entry(face, column, move->keycap, move->help);
    entries(face, desk, column, COMMAND_GO, COMMAND_NO_DISPLAY);
    ui_heading(face, column, "The picture");
    entry(face, column, "click", "Inspects what is under the pointer");
    entry(face, column, "drag", "Pans; so do the arrow keys");
    entry(face, column, "wheel", "Zooms about the pointer");
    entries(face, desk, column, COMMAND_CHARACTERS, COMMAND_FIT);
    ui_heading(face, column, "Panels");
    entries(face, desk, column, COMMAND_PLOTS, COMMAND_INSPECTOR);
    if (desk->run->options->is_in_builder) {
        entry(face, column, "Esc", "Closes this panel");
        entry(face, column, "F5", "Ends the run, and goes back to editing");
    } else {
        entries(face, desk, column, COMMAND_BACK, COMMAND_QUIT);
    }
}
