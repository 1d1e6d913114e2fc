/* The strip at the top of the window: the actions with their keys, the file's name and the engine.
 */
#include "editor/builder_state.h"

static const double gap = 3, group_gap = 12, engine_width = 104;
static const double widths[] = {
    [ACTION_HOME] = 56,    [ACTION_NEW] = 56,  [ACTION_OPEN] = 56, [ACTION_SAVE] = 56,
    [ACTION_SAVE_AS] = 88, [ACTION_UNDO] = 56, [ACTION_REDO] = 56, [ACTION_DEBUG] = 62,
    [ACTION_RUN] = 92,     [ACTION_HELP] = 50};

static void run_button(builder *own, box area, action what)
{
    const action_def *def = action_describe(what);
    const bool is_allowed = action_is_allowed(own, what);
    button shown = {def->label, def->keycap, def->keycap, def->help, .disabled = !is_allowed};
    char hint[UI_HINT_SIZE];
    if (is_allowed && (what == ACTION_UNDO || what == ACTION_REDO)) {
        const model_text *ini = own->work.bench.ini;
        snprintf(hint, sizeof hint, "%s: %s", def->label,
                 what == ACTION_UNDO ? model_text_undoable(ini) : model_text_redoable(ini));
        shown.hint = hint;
    }
    if (what == ACTION_RUN) {
        shown.lit = is_allowed;
        shown.label = own->preview ? "◀ Edit" : "▶ Run";
    }
    if (what == ACTION_HOME && own->at_home && is_allowed) {
        shown.label = "Back";
        shown.hint = "Goes back to the open model";
    }
    if (ui_button(&own->face, area, shown))
        own->asked_for = what;
}

static void run_engine(builder *own, box area)
{
    static const char *const hints[] = {
        [THRONG_THREADS] = "Each agent is a thread, and those that are due together race",
        [THRONG_REALTIME] = "Each agent is a thread with its own clock, paced by the wall",
        [THRONG_FIBERS] = "The fastest: it holds millions, and one seed gives one result"};
    ui *face = &own->face;
    const throng_engine present =
        own->preview
            ? throng_sim_settings(preview_run_painter(own->preview)->desk->run->sim)->engine
            : own->load.engine;
    const button def = {throng_engine_name(present), "engine", .hint = "The engine that Run uses",
                        .disabled = own->preview || own->at_home};
    menu_entry entries[COUNT_OF(hints)];
    for (throng_engine each = 0; each < COUNT_OF(hints); each++)
        entries[each] = (menu_entry){throng_engine_name(each), .hint = hints[each], .tag = each,
                                     .lit = each == present};
    if (ui_drop_down(face, area, def))
        ui_menu_open(face, (menu_def){widget_of(def), .anchor = area}, entries, COUNT_OF(entries));
    const menu_entry *chosen = ui_menu_choice(face, widget_of(def));
    if (chosen)
        own->load.engine = (throng_engine)chosen->tag;
}

static void run_name(builder *own, box area)
{
    ui *face = &own->face;
    const project *work = &own->work;
    ui_touch(face, widget_named("file's name"), area, work_file_path(work->file));
    if (!face->drawing)
        return;
    const char *state = project_is_dirty(work) ? "not saved" : work->is_example ? "example" : "";
    if (*state)
        ui_text(face, box_cut_bottom(&area, 15, 0),
                (text_style){FONT_SMALL, project_is_dirty(work) ? COLOUR_ITEM : COLOUR_MUTED,
                             ALIGN_CENTRE},
                state);
    ui_text(face, area, (text_style){FONT_STRONG, COLOUR_TEXT, ALIGN_CENTRE}, project_name(work));
}

void menu_bar_run(builder *own, box area)
{
    box row = box_inset(area, 10, 5.5);
    row.y -= 0.5;
    for (action each = ACTION_HOME; each <= ACTION_REDO; each++) {
        const bool ends_group = each == ACTION_HOME || each == ACTION_SAVE_AS;
        run_button(own, box_cut_left(&row, widths[each], ends_group ? group_gap : gap), each);
    }
    for (action each = ACTION_HELP; each >= ACTION_DEBUG; each--)
        run_button(own, box_cut_right(&row, widths[each], each == ACTION_HELP ? group_gap : gap),
                   each);
    run_engine(own, box_cut_right(&row, engine_width, gap));
    if (own->work.file)
        run_name(own, box_inset(row, 8, 0));
}
