/* `throng explore`: searches a model's schedules, then shortens and tells the one that fails. */
#include "base/shortage.h"
#include "cli/commands.h"
#include "cli/explore_report.h"
#include "cli/figure.h"
#include "cli/output.h"
#include "cli/plan.h"
#include "cli/progress.h"
#include "cli/signals.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { USUAL_SECONDS = 10, USUAL_DEPTH = 3 };

typedef ARRAY_OF(throng_data_file) data_files;

static void show_progress(int64_t schedules, double seconds, double of_seconds)
{
    if (seconds >= 1)
        fprintf(stderr, "%s%s schedules in %d of %.0f s; Ctrl-C stops", progress_wipe(),
                figure_of((double)schedules).text, (int)seconds, of_seconds);
}

static search_def search_of(const options *given, const throng_sim_def *settings)
{
    return (search_def){.method = given->search,
                        .depth = given->depth ? given->depth : USUAL_DEPTH,
                        .lanes = given->workers,
                        .seed = throng_key_of_child(settings->seed, given->schedule_seed),
                        .most_schedules = given->schedules ? given->schedules : INT64_MAX,
                        .seconds = given->seconds ? given->seconds : USUAL_SECONDS,
                        .dismissed = signals_received(),
                        .progress = isatty(STDERR_FILENO) ? show_progress : NULL};
}

/* So that no schedule reads them again, or finds them changed. */
static bool seal(const throng_model *model, data_files *files, throng_load_options *load)
{
    for (const throng_data_file *each; (each = throng_model_data_file(model, files->count));)
        if (!ARRAY_PUSH(*files, *each))
            return false;
    load->sealed = true;
    load->data_files = files->items;
    load->data_file_count = files->count;
    return true;
}

static bool explain(attempt_runner *room, const options *given, exploration *done,
                    throng_error *error)
{
    counterexample *example = &done->search.example;
    if (example->outcome.found == FOUND_ERROR) {
        *error = example->outcome.error;
        return false;
    }
    const cutoff stop = {.deadline = wall_now() + (wall_time)(done->asked.seconds * WALL_SECOND),
                         .dismissed = signals_received()};
    done->detours_found = example->route.count;
    done->shortest = counterexample_shorten(room, example, &stop);
    done->record = given->record;
    return story_tell(room, example, given->record, &done->told, error);
}

static int report(const options *given, const exploration *done)
{
    if (!given->json)
        exploration_print(done);
    const int printed = output_finish(!given->json || exploration_print_json(done));
    if (given->record && !done->record)
        fprintf(stderr, "There is no schedule to record, so %s was not written.\n", given->record);
    if (printed != THRONG_OK)
        return printed;
    if (done->search.ending == SEARCH_FOUND)
        return THRONG_BROKEN_INVARIANT;
    if (done->search.ending == SEARCH_DISMISSED)
        return EXIT_INTERRUPTED;
    if (!given->requirements.count || done->search.tried[SEARCH_ALL])
        return THRONG_OK;
    fputs("throng: --require was never tested, as no run reached its end\n"
          "  shorten the run with --until, or raise --seconds\n",
          stderr);
    return THRONG_BAD_MODEL;
}

static int explore(const run_plan *plan)
{
    const options *given = plan->given;
    exploration done = {.title = plan->title, .settings = throng_sim_settings(plan->sim)};
    done.asked = search_of(given, done.settings);
    run_request request = plan_request(plan);
    data_files files = {0};
    attempt_runner room = {0};
    throng_error error = {0};
    if (seal(plan->model, &files, &request.load) &&
        attempt_runner_open(&room, plan->model, &request)) {
        search_run(&room, &done.asked, &done.search);
        if (done.search.ending == SEARCH_FOUND)
            explain(&room, given, &done, &error);
        fputs(done.search.seconds >= 1 ? progress_wipe() : "", stderr);
    } else {
        shortage_refuse(&error);
    }
    const int status = error.status ? output_error(&error) : report(given, &done);
    attempt_runner_close(&room);
    free(files.items);
    free(done.search.example.route.items);
    free(done.told.items);
    return status;
}

int command_explore(const options *given)
{
    return plan_examine(given, explore);
}
