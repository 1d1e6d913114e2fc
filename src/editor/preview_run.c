/* Owns the models that a watched run or a debugger is given, and keeps what they measured. */
#include "editor/preview_run.h"

#include "debug/debugger.h"

#include <limits.h>
#include <stdlib.h>

struct preview_run {
    throng_load_options load;
    char title[NAME_MAX + 1];
    screen_options options;
    throng_model *model, *next; /* the second during a reset */
    debugger *session;          /* or NULL */
    console desk;
    painter artist;
};

/* Destroys a model that cannot run. */
static throng_model *reviewed(throng_model *model, throng_error *error)
{
    if (!model || throng_model_review(model))
        return model;
    *error = *throng_failure(throng_model_sim(model));
    throng_model_destroy(model);
    return NULL;
}

static throng_model *reload(const char *const *overrides, size_t count, void *context,
                            throng_error *error)
{
    preview_run *preview = context;
    throng_load_options load = preview->load;
    load.overrides = overrides;
    load.override_count = count;
    preview->next = reviewed(throng_model_reload(preview->model, &load, error), error);
    return preview->next;
}

static void settle(bool adopted, void *context)
{
    preview_run *preview = context;
    throng_model_destroy(adopted ? preview->model : preview->next);
    if (adopted)
        preview->model = preview->next;
}

/* The model that is to be watched, or NULL. */
static throng_model *open_debugger(preview_run *preview, throng_error *error)
{
    debug_link *link = preview->options.debugged = debug_link_create();
    if (!link) {
        throng_error_set(error, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_MEMORY);
        return NULL;
    }
    const debug_subject subject = {.original = preview->model, .load = preview->load};
    preview->session = debugger_open(&subject, debug_link_client(link), error);
    if (!preview->session)
        return NULL;
    debug_link_attach(link, preview->session);
    return debugger_navigator(preview->session)->exec->model;
}

static void discard(preview_run *preview)
{
    debugger_close(preview->session);
    debug_link_destroy(preview->options.debugged);
    if (preview->model)
        throng_model_destroy(preview->model);
    free(preview);
}

static void inspect_selection(console *desk, const workbench *bench)
{
    const text_section *current = workbench_current(bench);
    const throng_scenery *scenery = throng_scenery_of(desk->run->sim);
    for (uint32_t node = 0; current && node < scenery->node_count; node++) {
        if (model_text_find(bench->ini, span_of(scenery->nodes[node].name)) == current) {
            console_inspect(desk, (throng_target){THRONG_ROLE_NODE, .node = node});
            desk->open = desk->open == PANEL_NONE ? PANEL_INSPECTOR : desk->open;
            return;
        }
    }
}

static void select_inspected(const console *desk, workbench *bench)
{
    const throng_target target = desk->focus.target;
    const throng_scenery *scenery = throng_scenery_of(desk->run->sim);
    if (target.role < THRONG_ROLE_SERVER || target.node >= scenery->node_count)
        return;
    const text_section *section =
        model_text_find(bench->ini, span_head(span_of(scenery->nodes[target.node].name)));
    if (section && section != workbench_current(bench) && !bench->inside)
        workbench_select(bench, &section->id, 1);
}

preview_run *preview_run_start(const workbench *bench, const preview_run_def *def, mailbox *inbox,
                               throng_error *error)
{
    preview_run *preview = calloc(1, sizeof *preview);
    if (!preview) {
        throng_error_set(error, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_MEMORY);
        return NULL;
    }
    preview->load = def->load;
    preview->load.engine = def->debugs ? THRONG_FIBERS : def->load.engine;
    snprintf(preview->title, sizeof preview->title, "%s", def->title);
    preview->options = (screen_options){.title = preview->title,
                                        .reload = def->debugs ? NULL : reload,
                                        .settle = def->debugs ? NULL : settle,
                                        .context = preview,
                                        .is_in_builder = true};
    const span text = model_text_bytes(bench->ini);
    preview->model = reviewed(
        throng_model_parse(def->path, text.start, text.length, &preview->load, error), error);
    throng_model *watched =
        preview->model && def->debugs ? open_debugger(preview, error) : preview->model;
    if (!watched ||
        !painter_open(&preview->artist, &preview->desk, watched, &preview->options, inbox, error)) {
        discard(preview);
        return NULL;
    }
    inspect_selection(&preview->desk, bench);
    return preview;
}

painter *preview_run_painter(preview_run *preview)
{
    return &preview->artist;
}

bool preview_run_is_over(const preview_run *preview)
{
    const throng_result *result = preview->desk.result;
    return preview->desk.quits || (result && result->stop == THRONG_STOP_FAILED);
}

void preview_run_finish(preview_run *preview, workbench *bench, run_results *results,
                        throng_error *failure)
{
    select_inspected(&preview->desk, bench);
    const throng_result *result = console_close(&preview->desk);
    painter_release(&preview->artist);
    throng_sim *sim = throng_model_sim(preview->model);
    if (preview->session) {
        execution *exec = debugger_navigator(preview->session)->exec;
        execution_finish(exec);
        result = exec->result;
        sim = exec->sim;
    }
    /* A debugger's `set` makes it a run of another model. */
    const bool altered = preview->session && debugger_navigator(preview->session)->edits.count > 0;
    *results = (run_results){0};
    if (result && result->time > 0 && !altered)
        run_results_take(results, sim, result, bench->ini);
    if (result && result->stop == THRONG_STOP_FAILED)
        *failure = result->error;
    discard(preview);
}
