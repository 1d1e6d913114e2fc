/* `throng edit`: the builder, in a window. */
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/plan.h"
#include "cli/signals.h"
#include "editor/builder.h"
#include "screen/window.h"

#include <stdio.h>
#include <string.h>

/* The cure for a run would be of no use here. */
static int refuse_window(const throng_error *trouble)
{
    throng_error error = {0};
    throng_error_set(&error, trouble->status,
                     "%.*s\n  the builder needs a display: check DISPLAY, or use a text editor",
                     (int)strcspn(trouble->message, "\n"), trouble->message);
    return output_error(&error);
}

int command_edit(const options *given)
{
    const builder_def def = {given->operand, given->example != NULL, plan_load_options(given)};
    throng_error error = {0};
    builder *editor = !given->operand || plan_is_a_model(given->operand, &error)
                          ? builder_create(&def, &error)
                          : NULL;
    if (!editor)
        return output_error(&error);
    const window_content content = builder_as_content(editor, signals_await());
    const bool hosted = window_show(&content, "throng", signals_received(), &error);
    const builder_ending ending = builder_destroy(editor);
    if (!hosted)
        return refuse_window(&error);
    if (ending == BUILDER_LACKED_MEMORY)
        throng_error_set(&error, THRONG_SYSTEM_FAILURE,
                         "throng: out of memory for the builder\n"
                         "  free some; `throng edit` offers any unsaved work back");
    if (ending == BUILDER_KEPT_WORK)
        fputs("throng: the unsaved work is kept, and `throng edit` offers it back\n", stderr);
    if (error.status)
        return output_error(&error);
    const bool interrupted = atomic_load(content.urged) || atomic_load(signals_received());
    return interrupted || ending == BUILDER_KEPT_WORK ? EXIT_INTERRUPTED : THRONG_OK;
}
