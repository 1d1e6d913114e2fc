/* The actions' words and keys, and the simplest of their deeds. */
#include "editor/builder_state.h"

// clang-format off
static const action_def actions[] = {
    [ACTION_HOME] = {"Start", "Ctrl+E", "Shows the examples and recent files", 'e', false},
    [ACTION_NEW] = {"New", "Ctrl+N", "Begins a queue network", 'n', false},
    [ACTION_OPEN] = {"Open", "Ctrl+O", "Opens a model file", 'o', false},
    [ACTION_SAVE] = {"Save", "Ctrl+S", "Saves the model", 's', false},
    [ACTION_SAVE_AS] = {"Save as", "Ctrl+Shift+S", "Saves it under another name", 's', true},
    [ACTION_UNDO] = {"Undo", "Ctrl+Z", "Takes back the last change", 'z', false},
    [ACTION_REDO] = {"Redo", "Ctrl+Y", "Makes it again; so does Ctrl+Shift+Z", 'y', false},
    [ACTION_DEBUG] = {"Debug", "F6", "Steps through a run on fibers, forwards and backwards", KEY_F6, false},
    [ACTION_RUN] = {"Run", "F5", "Runs the model, or goes back to editing", KEY_F5, false},
    [ACTION_HELP] = {"Help", "F1", "Shows the keys", KEY_HELP, false},
    [ACTION_QUIT] = {"Quit", "Ctrl+Q", "Closes the window", 'q', false},
};
// clang-format on

const action_def *action_describe(action what)
{
    return &actions[what];
}

action action_for_input(const input *event)
{
    if (event->type != INPUT_KEY)
        return ACTION_NONE;
    action found = event->key == 'z' && event->shift ? ACTION_REDO : ACTION_NONE;
    for (action each = ACTION_HOME; each <= ACTION_QUIT; each++)
        if (actions[each].key == event->key && actions[each].shift == event->shift)
            found = each;
    return !event->repeated || found == ACTION_UNDO || found == ACTION_REDO ? found : ACTION_NONE;
}

bool action_is_allowed(const builder *own, action what)
{
    const model_text *ini = own->at_home ? NULL : own->work.bench.ini;
    switch (what) {
    case ACTION_HOME:
    case ACTION_SAVE:
    case ACTION_SAVE_AS:
        return own->work.file;
    case ACTION_UNDO:
        return ini && !own->preview && model_text_undoable(ini);
    case ACTION_REDO:
        return ini && !own->preview && model_text_redoable(ini);
    case ACTION_DEBUG:
    case ACTION_RUN:
        return ini;
    default:
        return what != ACTION_NONE;
    }
}

static void travel(project *work, bool back)
{
    workbench *bench = &work->bench;
    char deed[NOTICE_SIZE / 2];
    snprintf(deed, sizeof deed, "%s",
             (back ? model_text_undoable : model_text_redoable)(bench->ini));
    if (workbench_report(bench, work_file_travel(work->file, back)))
        workbench_say(bench, "%s: %s", back ? "Undone" : "Redone", deed);
}

/* F6 leads from a run to the debugger, and either key leads back from that. */
static void run_or_edit(builder *own, bool debugs)
{
    const bool starts =
        !own->preview || (debugs && !console_debugs(preview_run_painter(own->preview)->desk));
    builder_end_run(own);
    if (starts)
        builder_start_run(own, debugs);
}

void action_run(builder *own, action what)
{
    if (what == ACTION_NONE)
        return;
    builder_commit(own);
    if (!action_is_allowed(own, what))
        return;
    own->outdated = ALL_ZONES;
    if (what == ACTION_HOME) {
        builder_end_run(own);
        own->at_home = !own->at_home;
    } else if (what == ACTION_OPEN || what == ACTION_SAVE_AS) {
        builder_choose_file(own, what == ACTION_SAVE_AS);
    } else if (what == ACTION_SAVE) {
        builder_save(own);
    } else if (what == ACTION_UNDO || what == ACTION_REDO) {
        travel(&own->work, what == ACTION_UNDO);
    } else if (what == ACTION_DEBUG || what == ACTION_RUN) {
        run_or_edit(own, what == ACTION_DEBUG);
    } else if (what == ACTION_HELP && own->preview) {
        console_obey(preview_run_painter(own->preview)->desk, COMMAND_HELP);
    } else if (what == ACTION_HELP) {
        own->open = MODAL_HELP;
    } else {
        builder_leave_work(own, what, NULL);
    }
}
