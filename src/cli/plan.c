/* Loads a model and checks the options against it, so that no long run is lost to a slip. */
#include "cli/plan.h"

#include "base/shortage.h"
#include "cli/figure.h"
#include "cli/output.h"
#include "cli/view_options.h"
#include "experiment/kind_registry.h"
#include "experiment/results_folder.h"
#include "model/span.h"
#include "screen/page.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file is written beside the one that it replaces. */
static bool can_write_beside(const char *path)
{
    char folder[PATH_MAX];
    if (!realpath(path, folder))
        return false;
    *basename(folder) = '\0';
    return access(folder, W_OK) == 0;
}

/* Leaves an existing file as it was, and no new one behind. Sets errno. */
static bool can_write(const char *path)
{
    struct stat existing;
    if (stat(path, &existing) != 0) {
        const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file < 0)
            return errno == EEXIST; /* a link to a file that is not there yet */
        close(file);
        return unlink(path) == 0;
    }
    if (S_ISDIR(existing.st_mode)) {
        errno = EISDIR;
        return false;
    }
    return access(path, W_OK) == 0 && (!S_ISREG(existing.st_mode) || can_write_beside(path));
}

/* That folder is made before anything is written. */
static bool is_in_new_folder(const char *path, const char *out)
{
    size_t length = out ? strlen(out) : 0;
    while (length && out[length - 1] == '/')
        length--;
    return length && strncmp(path, out, length) == 0 && strrchr(path, '/') == path + length &&
           access(out, F_OK) != 0;
}

static bool check_path(const options *given, const char *what, const char *path,
                       throng_error *error)
{
    if (!is_in_new_folder(path, given->out) && !can_write(path))
        return throng_error_set(error, THRONG_SYSTEM_FAILURE,
                                "throng: cannot write the %s %.500s: %m\n"
                                "  name a file in a folder that exists and that you may write to",
                                what, path);
    return true;
}

bool plan_check_plot(const options *given, throng_error *error)
{
    return !given->plot || check_path(given, "plot", given->plot, error);
}

static bool read_snapshot_time(run_plan *plan, throng_error *error)
{
    if (!throng_model_time(plan->model, "--snapshot-at", plan->given->snapshot_at,
                           &plan->snapshot_at, error))
        return false;
    const throng_sim_def *settings = throng_sim_settings(plan->sim);
    if (plan->snapshot_at > settings->until)
        return throng_error_set(error, THRONG_BAD_MODEL,
                                "throng: --snapshot-at %s is after the run ends, at %s\n"
                                "  choose an earlier time, or a later --until",
                                figure_of_ticks(settings, plan->snapshot_at).text,
                                figure_of_ticks(settings, settings->until).text);
    return true;
}

/* Recordings and checkpoints hold them as JSON, which has no other encoding. */
static bool check_kept_overrides(const options *given, throng_error *error)
{
    for (size_t i = 0; (given->record || given->save) && i < given->overrides.count; i++)
        if (!span_is_utf8(span_of(given->overrides.items[i])))
            return REFUSE(error,
                          "%s cannot keep --set %.200s, which is not UTF-8 text\n"
                          "  if it names a file, rename that",
                          given->record ? "--record" : "--save", given->overrides.items[i]);
    return true;
}

static bool check_saving(run_plan *plan, throng_error *error)
{
    const options *given = plan->given;
    if (given->save_every && !throng_model_time(plan->model, "--save-every", given->save_every,
                                                &plan->save_every, error))
        return false;
    if (given->save_every && plan->save_every == 0)
        return REFUSE(error, "--save-every %.80s is no time at all\n  give a longer one",
                      given->save_every);
    return bundle_may_write(&checkpoint_kind, given->save, error) &&
           check_path(given, "checkpoint", given->save, error);
}

static bool compile_each(run_plan *plan, const char *const *texts, size_t count,
                         throng_error *error)
{
    for (size_t i = 0; i < count; i++) {
        const throng_condition *condition =
            throng_model_condition(plan->model, "--require", texts[i], error);
        if (!condition)
            return false;
        if (!ARRAY_PUSH(plan->requirements, condition))
            return shortage_refuse(error);
    }
    return true;
}

static bool compile_requirements(run_plan *plan, throng_error *error)
{
    const run_request *recorded = plan->replayed ? &plan->replayed->request : &(run_request){0};
    return compile_each(plan, recorded->requirements, recorded->requirement_count, error) &&
           compile_each(plan, plan->given->requirements.items, plan->given->requirements.count,
                        error);
}

static bool review(const run_plan *plan, throng_error *error)
{
    if (throng_model_review(plan->model) &&
        (!plan->given->lock_report || throng_meter_locks(plan->sim, plan->given->heat)))
        return view_options_apply(plan->sim, plan->given->viewpoint, plan->given->shown_field,
                                  error);
    *error = *throng_failure(plan->sim);
    return false;
}

throng_load_options plan_load_options(const options *given)
{
    return (throng_load_options){.kinds = registry_kinds(),
                                 .engine = given->engine,
                                 .workers = given->workers,
                                 .locking = given->locking,
                                 .goes_on = given->save != NULL,
                                 .overrides = (const char *const *)given->overrides.items,
                                 .override_origins = (const char *const *)given->origins.items,
                                 .override_count = given->overrides.count};
}

run_request plan_request(const run_plan *plan)
{
    const options *given = plan->given;
    run_request request = {plan_load_options(given), given->requirements.items,
                           given->requirements.count};
    request.load.rules = plan->saved.request.load.rules;
    if (given->restore && !given->engine_named)
        request.load.engine = plan->saved.request.load.engine;
    if (given->restore && !given->operand) {
        request.load.data_files = plan->saved.file.data_files.items;
        request.load.data_file_count = plan->saved.file.data_files.count;
    }
    if (plan->overrides.count) {
        request.load.overrides = (const char *const *)plan->overrides.items;
        request.load.override_origins = NULL;
        request.load.override_count = plan->overrides.count;
    }
    return request;
}

/* Two writers of one file would leave neither whole. */
static bool outputs_differ(const options *given, throng_error *error)
{
    const char *const paths[] = {given->record,   given->trace, given->video.file.path,
                                 given->snapshot, given->save,  given->plot};
    for (size_t i = 1; i < sizeof paths / sizeof *paths; i++)
        for (size_t j = 0; paths[i] && j < i; j++)
            if (paths[j] && strcmp(paths[i], paths[j]) == 0)
                return REFUSE(error,
                              "%s is named twice, so one use would destroy the other\n"
                              "  give each output a file of its own",
                              paths[i]);
    return true;
}

static bool check_options(run_plan *plan, throng_error *error)
{
    const options *given = plan->given;
    snprintf(plan->title, sizeof plan->title, "%s",
             basename(given->operand ? given->operand : plan->saved.file.model.name));
    page_make_safe(plan->title, false);
    if (!plan->model)
        return false;
    plan->sim = throng_model_sim(plan->model);
    return compile_requirements(plan, error) && check_kept_overrides(given, error) &&
           (!given->snapshot_at || read_snapshot_time(plan, error)) &&
           (!given->out || results_folder_is_free(given->out, error)) &&
           (!given->record || bundle_may_write(&recording_kind, given->record, error)) &&
           (!given->save || check_saving(plan, error)) && outputs_differ(given, error) &&
           (!given->snapshot || check_path(given, "snapshot", given->snapshot, error)) &&
           plan_check_plot(given, error) && review(plan, error);
}

static bool keep_overrides(run_plan *plan, const char *const *texts, size_t count)
{
    if (!ARRAY_RESERVE(plan->overrides, plan->overrides.count + count))
        return false;
    for (size_t i = 0; i < count; i++) {
        plan->overrides.items[plan->overrides.count] = strdup(texts[i]);
        if (!plan->overrides.items[plan->overrides.count++])
            return false;
    }
    return true;
}

static bool gather_overrides(run_plan *plan, const char *const *more, size_t count,
                             throng_error *error)
{
    const options *given = plan->given;
    const throng_load_options *saved = &plan->saved.request.load;
    if (saved->override_count + count == 0)
        return true;
    return (keep_overrides(plan, saved->overrides, saved->override_count) &&
            keep_overrides(plan, (const char *const *)given->overrides.items,
                           given->overrides.count) &&
            keep_overrides(plan, more, count)) ||
           shortage_refuse(error);
}

bool plan_is_a_model(const char *path, throng_error *error)
{
    if (bundle_is(&checkpoint_kind, path))
        return REFUSE(error,
                      "%.400s is a checkpoint, and no model\n  try `throng run --restore %.400s`",
                      path, path);
    if (bundle_is(&recording_kind, path))
        return REFUSE(error, "%.400s is a recording, and no model\n  try `throng replay %.400s`",
                      path, path);
    return true;
}

void plan_tell_of_rules(const throng_model *model, const char *stored)
{
    if (throng_sim_settings(throng_model_sim(model))->rules < THRONG_LATEST_RULES)
        fprintf(stderr,
                "%s keeps the rules of the earlier version that began it; changelog.md in the "
                "manual says what has changed.\n",
                stored);
}

bool plan_make(run_plan *plan, const options *given, throng_error *error)
{
    *plan = (run_plan){.given = given, .snapshot_at = THRONG_NEVER};
    if ((given->operand && !plan_is_a_model(given->operand, error)) ||
        (given->restore && !checkpoint_open(&plan->saved, given->restore, error)) ||
        !gather_overrides(plan, NULL, 0, error))
        return false;
    const run_request request = plan_request(plan);
    plan->model = given->operand ? throng_model_load(given->operand, &request.load, error)
                                 : checkpoint_load(&plan->saved, request.load, error);
    if (plan->model)
        plan_tell_of_rules(plan->model, given->restore);
    return check_options(plan, error);
}

bool plan_restore(const run_plan *plan, throng_error *error)
{
    return !plan->given->restore || checkpoint_restore(&plan->saved, plan->model, error);
}

bool plan_make_replay(run_plan *plan, const options *given, const playback *replayed,
                      throng_error *error)
{
    *plan = (run_plan){.given = given,
                       .replayed = replayed,
                       .model = playback_load(replayed, error),
                       .snapshot_at = THRONG_NEVER};
    return check_options(plan, error);
}

bool plan_remake(run_plan *plan, const run_plan *earlier, const char *const *overrides,
                 size_t count, throng_error *error)
{
    const options *given = earlier->given;
    *plan = (run_plan){.given = given,
                       .replayed = earlier->replayed,
                       .snapshot_at = earlier->snapshot_at,
                       .save_every = earlier->save_every};
    memcpy(plan->title, earlier->title, sizeof plan->title);
    if (plan->replayed && count)
        return REFUSE(error, "a replay keeps the limits that were recorded\n  pause it instead");
    if (given->restore && given->history)
        return REFUSE(error, "the history of a restored run cannot begin again\n  run it anew");
    if ((given->restore && !checkpoint_open(&plan->saved, given->restore, error)) ||
        !gather_overrides(plan, overrides, count, error))
        return false;
    const run_request request = plan_request(plan);
    plan->model = plan->replayed ? playback_load(plan->replayed, error)
                                 : throng_model_reload(earlier->model, &request.load, error);
    if (!plan->model)
        return false;
    plan->sim = throng_model_sim(plan->model);
    return compile_requirements(plan, error) && review(plan, error) && plan_restore(plan, error);
}

void plan_free(run_plan *plan)
{
    for (size_t i = 0; i < plan->overrides.count; i++)
        free(plan->overrides.items[i]);
    free(plan->overrides.items);
    free(plan->requirements.items);
    if (plan->model)
        throng_model_destroy(plan->model);
    checkpoint_close(&plan->saved);
}

void plan_print_warnings(const run_plan *plan, size_t most)
{
    const size_t count = throng_model_warning_count(plan->model);
    for (size_t i = 0; i < count && i < most; i++)
        output_message("warning: ", throng_model_warning(plan->model, i));
    if (count > most)
        fprintf(stderr, "and %s more; `throng check` lists them\n",
                figure_of((double)(count - most)).text);
}
