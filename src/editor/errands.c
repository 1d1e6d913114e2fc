/* The errands' words and keys, and the simplest of their deeds. */
#include "editor/builder_state.h"

// clang-format off
static const errand_def errands[] = {
    [ERRAND_HOME] = {"Start", "Ctrl+E", "Shows the examples and recent files", 'e', false},
    [ERRAND_NEW] = {"New", "Ctrl+N", "Begins a queue network", 'n', false},
    [ERRAND_OPEN] = {"Open", "Ctrl+O", "Opens a model file", 'o', false},
    [ERRAND_SAVE] = {"Save", "Ctrl+S", "Saves the model", 's', false},
    [ERRAND_SAVE_AS] = {"Save as", "Ctrl+Shift+S", "Saves it under another name", 's', true},
    [ERRAND_UNDO] = {"Undo", "Ctrl+Z", "Takes back the last change", 'z', false},
    [ERRAND_REDO] = {"Redo", "Ctrl+Y", "Makes it again; so does Ctrl+Shift+Z", 'y', false},
    [ERRAND_DEBUG] = {"Debug", "F6", "Steps through a run on fibers, forwards and backwards", KEY_F6, false},
    [ERRAND_RUN] = {"Run", "F5", "Runs the model, or goes back to editing", KEY_F5, false},
    [ERRAND_HELP] = {"Help", "F1", "Shows the keys", KEY_HELP, false},
    [ERRAND_QUIT] = {"Quit", "Ctrl+Q", "Closes the window", 'q', false},
};
// clang-format on

const errand_def *errand_describe(errand what)
{
    return &errands[what];
}

errand errand_for_input(const input *event)
{
    if (event->type != INPUT_KEY)
        return ERRAND_NONE;
    errand found = event->key == 'z' && event->shift ? ERRAND_REDO : ERRAND_NONE;
    for (errand each = ERRAND_HOME; each <= ERRAND_QUIT; each++)
        if (errands[each].key == event->key && errands[each].shift == event->shift)
            found = each;
    return !event->repeated || found == ERRAND_UNDO || found == ERRAND_REDO ? found : ERRAND_NONE;
}

bool errand_is_allowed(const builder *own, errand what)
{
    const manuscript *script = own->at_home ? NULL : own->work.bench.script;
    switch (what) {
    case ERRAND_HOME:
    case ERRAND_SAVE:
    case ERRAND_SAVE_AS:
        return own->work.file;
    case ERRAND_UNDO:
        return script && !own->attempt && manuscript_undoable(script);
    case ERRAND_REDO:
        return script && !own->attempt && manuscript_redoable(script);
    case ERRAND_DEBUG:
    case ERRAND_RUN:
        return script;
    default:
        return what != ERRAND_NONE;
    }
}

static void travel(workbench *bench, bool back)
{
    char deed[NOTICE_SIZE / 2];
    snprintf(deed, sizeof deed, "%s",
             (back ? manuscript_undoable : manuscript_redoable)(bench->script));
    if (workbench_report(bench, (back ? manuscript_undo : manuscript_redo)(bench->script)))
        workbench_say(bench, "%s: %s", back ? "Undone" : "Redone", deed);
}

/* F6 leads from a run to the debugger, and either key leads back from that. */
static void run_or_edit(builder *own, bool debugs)
{
    const bool starts =
        !own->attempt || (debugs && !console_debugs(tryout_painter(own->attempt)->desk));
    builder_end_run(own);
    if (starts)
        builder_start_run(own, debugs);
}

void errand_run(builder *own, errand what)
{
    if (what == ERRAND_NONE)
        return;
    builder_commit(own);
    if (!errand_is_allowed(own, what))
        return;
    own->outdated = ALL_ZONES;
    if (what == ERRAND_HOME) {
        builder_end_run(own);
        own->at_home = !own->at_home;
    } else if (what == ERRAND_OPEN || what == ERRAND_SAVE_AS) {
        builder_choose_file(own, what == ERRAND_SAVE_AS);
    } else if (what == ERRAND_SAVE) {
        builder_save(own);
    } else if (what == ERRAND_UNDO || what == ERRAND_REDO) {
        travel(&own->work.bench, what == ERRAND_UNDO);
    } else if (what == ERRAND_DEBUG || what == ERRAND_RUN) {
        run_or_edit(own, what == ERRAND_DEBUG);
    } else if (what == ERRAND_HELP && own->attempt) {
        console_obey(tryout_painter(own->attempt)->desk, COMMAND_HELP);
    } else if (what == ERRAND_HELP) {
        own->open = MODAL_HELP;
    } else {
        builder_leave_work(own, what, NULL);
    }
}
