/* The help: every key and gesture of the builder. */
#include "editor/builder_state.h"

static const point size = {900, 500};
static const double keycap_width = 92;

static const struct {
    const char *keys, *help;
} gestures[] = {{"drag", "Places a kind from the palette; moves symbols"},
                {"drag an arrow", "Links a symbol to another"},
                {"click", "Selects; with Shift, one more"},
                {"right click", "Shows all that can be done there"},
                {"wheel", "Zooms; a right or middle drag pans"},
                {"arrows", "Move the selection"},
                {"F2", "Renames it, with all references"},
                {"R", "Rotates it"},
                {"Delete", "Deletes it"},
                {"Ctrl+C, X, V", "Copies, cuts and pastes it"},
                {"Ctrl+D", "Duplicates it"},
                {"Ctrl+G", "Makes a subnet of it"},
                {"Ctrl+A", "Selects all"},
                {"F", "Fits the model into view"},
                {"G", "Turns snapping on or off"}};

bool help_dialog_run(ui *face, box window)
{
    box room = dialog_frame(face, window, size, "Keys and gestures");
    box foot = box_cut_bottom(&room, DIALOG_BUTTON_HEIGHT, 0);
    box left = box_cut_left(&room, room.width / 2 - 12, 24);
    ui_heading(face, &left, "On the board");
    for (size_t i = 0; i < COUNT_OF(gestures); i++)
        help_entry(face, &left, keycap_width, gestures[i].keys, gestures[i].help);
    ui_heading(face, &room, "Anywhere");
    for (action each = ACTION_HOME; each <= ACTION_QUIT; each++)
        help_entry(face, &room, keycap_width, action_describe(each)->keycap,
                   action_describe(each)->help);
    help_entry(face, &room, keycap_width, "Ctrl+F", "Searches the model's objects");
    help_entry(face, &room, keycap_width, "Ctrl+1 to 4", "Shows the board, grid, matrices or text");
    return dialog_button(face, &foot, (button){"Close", .keycap = "Esc"}, KEY_ESCAPE) ||
           ui_take_key(face, KEY_HELP) || ui_take_key(face, KEY_ENTER);
}
