/* Composes the command that repeats a run from its own folder. */
#include "cli/run_folder.h"

#include "experiment/kind_registry.h"
#include "experiment/resolved_model.h"
#include "experiment/shell_words.h"

#include <errno.h>
#include <stdlib.h>

static void put_option(FILE *file, const char *name, const char *value)
{
    if (!value)
        return;
    shell_words_put(file, name);
    shell_words_put(file, value);
}

static void put_command(FILE *file, const run_plan *plan)
{
    const options *given = plan->given;
    const throng_sim_def *settings = throng_sim_settings(plan->sim);
    fprintf(file, "%s run " RESOLVED_MODEL_NAME, registry_program());
    put_option(file, "--engine", throng_engine_name(settings->engine));
    put_option(file, "--viewpoint", given->viewpoint);
    put_option(file, "--show-field", given->shown_field);
    put_option(file, "--every", given->series.every);
    for (size_t i = 0; i < given->series.lists.count; i++)
        put_option(file, "--series", given->series.lists.items[i]);
    fprintf(file, "%s%s", given->lineage ? " --lineage" : "", given->netcdf ? " --netcdf" : "");
    fprintf(file, "%s%s%s --out again", settings->locking.unprotected ? " --unprotected" : "",
            given->history ? " --history" : "", given->batch_means ? " --batch-means" : "");
}

static char *command_for(const run_plan *plan)
{
    memory_file command;
    if (memory_file_open(&command))
        put_command(command.file, plan);
    return memory_file_take(&command);
}

bool run_folder_open(results_folder *folder, const run_plan *plan, const batch_means *batches,
                     throng_error *error)
{
    const options *given = plan->given;
    /* A branch is no run of any one model, so it is repeated as it was asked for. */
    char *command = given->restore ? shell_words_join(given->words) : command_for(plan);
    const run_request asked = plan->replayed ? plan->replayed->request : plan_request(plan);
    const results_request request = {.path = given->out,
                                     .model = plan->model,
                                     .title = plan->title,
                                     .overrides = asked.load.overrides,
                                     .override_count = asked.load.override_count,
                                     .series = &given->series,
                                     .with_history = given->history,
                                     .batches = batches};
    const bool opened = command ? results_folder_open(folder, &request, command, error)
                                : draft_refuse(error, "the folder", given->out, ENOMEM);
    free(command);
    return opened;
}
