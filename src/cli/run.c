/* `throng run` and `replay`: simulates, in a window or not, and reports however the run ends. */
#include "cli/batch_report.h"
#include "cli/commands.h"
#include "cli/figure.h"
#include "cli/lock_report.h"
#include "cli/output.h"
#include "cli/plan.h"
#include "cli/progress.h"
#include "cli/run_folder.h"
#include "cli/saving.h"
#include "cli/signals.h"
#include "cli/summary.h"
#include "draw/snapshot.h"
#include "experiment/grid_maps.h"
#include "experiment/json.h"
#include "experiment/kind_registry.h"
#include "experiment/lineage_files.h"
#include "experiment/results_folder.h"
#include "screen/screen.h"
#include "screen/terminal.h"
#include "throng/signals.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Held through the run and then freed, so that one which takes all memory can still report. */
enum { RESERVE_BYTES = 2 << 20 };

enum { MAX_WARNINGS = 3 };

typedef struct {
    run_plan plan, next; /* the second during a reset */
    results_folder out;
    batch_means batches;
    lineage_files lineage;
    grid_maps maps;
    recording record;
    trace_file trace;
    run_saver saver;
    void *reserve;
    bool video_failed, concluded;
    int status;
} run_job;

/* `batches` may be NULL. */
static int print_results(const run_plan *plan, const throng_result *result,
                         const batch_means *batches)
{
    const bool json = plan->given->json;
    const bool pictured = plan->given->view != VIEW_TERMINAL ||
                          terminal_print(plan->sim, plan->title, json ? stderr : stdout);
    const bool printed = json ? json_print_run(stdout, plan->sim, result, batches)
                              : summary_print(plan->model, plan->title, result);
    const bool batched = json || !batches || batch_report_print(plan->model, batches);
    const bool metered = json || !plan->given->lock_report || lock_report_print(plan->sim, result);
    return output_finish(pictured && printed && batched && metered);
}

/* A file that could not be written may have failed the run, whose message follows. */
static int output_once(const throng_error *error, const throng_result *result)
{
    return strcmp(error->message, result->error.message) == 0 ? (int)error->status
                                                              : output_error(error);
}

static int save_results(run_job *job, const throng_result *result)
{
    throng_error error = {0};
    if (job->plan.given->netcdf)
        grid_maps_conclude(&job->maps, &error);
    if (job->plan.given->lineage)
        lineage_files_conclude(&job->lineage, &error);
    if (results_folder_write(&job->out, result, &error)) {
        if (!job->plan.given->json)
            fprintf(stderr, "The results are in %s.\n", job->out.path);
        return THRONG_OK;
    }
    return output_once(&error, result);
}

/* Unless the run reached --snapshot-at, the picture shows the end. */
static int save_snapshot(const run_plan *plan)
{
    throng_keyframe *kept = throng_keyframe_collect(plan->sim);
    const char *path = plan->given->snapshot;
    throng_keyframe *frame = kept ? kept : throng_keyframe_make(plan->sim);
    throng_error error = {0};
    if (!frame) {
        throng_error_set(&error, THRONG_SYSTEM_FAILURE,
                         "throng: out of memory for the snapshot %.500s\n"
                         "  free some memory, or raise `ulimit -v`",
                         path);
        return output_error(&error);
    }
    if (snapshot_write(plan->sim, frame, plan->title, path, &error) && !plan->given->json)
        fprintf(stderr, "%s shows the run at %s.\n", path,
                figure_of_ticks(throng_sim_settings(plan->sim), frame->time).text);
    throng_keyframe_free(frame);
    return error.status ? output_error(&error) : THRONG_OK;
}

static int test_requirements(const run_plan *plan)
{
    int status = THRONG_OK;
    for (size_t i = 0; i < plan->requirements.count; i++) {
        throng_error error = {0};
        if (!throng_condition_holds(plan->requirements.items[i], &error))
            status = output_error(&error);
    }
    return status;
}

static int save_recording(run_job *job, const throng_result *result)
{
    throng_error error = {0};
    const char *path = job->record.path;
    if (!recording_conclude(&job->record, result, &error))
        return output_once(&error, result);
    if (!job->plan.given->json)
        fprintf(stderr, "`%s replay %s` repeats this run.\n", registry_program(), path);
    return THRONG_OK;
}

static int save_trace(run_job *job, const throng_result *result)
{
    throng_error error = {0};
    if (!trace_conclude(&job->trace, &error))
        return output_once(&error, result);
    lock_report_announce_trace(&job->trace, job->plan.given->json);
    return THRONG_OK;
}

static int judge_replay(const run_plan *plan, const throng_result *result)
{
    throng_error error = {0};
    if (!plan->replayed->results.size)
        fprintf(stderr, "throng: the recording was cut short, at %s\n",
                figure_of_ticks(throng_sim_settings(plan->sim), result->time).text);
    if (!playback_agrees(plan->replayed, plan->sim, result, &error))
        return output_error(&error);
    return result->stop == THRONG_STOP_INTERRUPTED ? THRONG_OK : test_requirements(plan);
}

/* Each output is tried whatever became of the others, and the gravest trouble sets the status. */
static void conclude(const throng_result *result, void *context)
{
    run_job *job = context;
    const run_plan *plan = &job->plan;
    free(job->reserve);
    job->reserve = NULL;
    job->concluded = true;

    const int kept = job->record.path ? save_recording(job, result) : THRONG_OK;
    const batch_means *batches = batch_means_conclude(&job->batches);
    const int printed = print_results(plan, result, batches);
    const int filed = plan->given->out ? save_results(job, result) : THRONG_OK;
    const int traced = job->trace.path ? save_trace(job, result) : THRONG_OK;
    const int saved = plan->given->snapshot ? save_snapshot(plan) : THRONG_OK;
    const int checkpointed = job->saver.plan ? saver_conclude(&job->saver) : THRONG_OK;
    if (result->stop == THRONG_STOP_FAILED) {
        job->status = output_error(&result->error);
        return;
    }
    if (result->played_out) {
        job->status = judge_replay(plan, result);
    } else if (result->stop == THRONG_STOP_INTERRUPTED) {
        fprintf(stderr, "throng: interrupted at %s\n",
                figure_of_ticks(throng_sim_settings(plan->sim), result->time).text);
        job->status = EXIT_INTERRUPTED;
    } else {
        job->status = test_requirements(plan);
    }
    if (kept != THRONG_OK || printed != THRONG_OK || filed != THRONG_OK || traced != THRONG_OK ||
        saved != THRONG_OK || checkpointed != THRONG_OK || job->video_failed)
        job->status = THRONG_SYSTEM_FAILURE;
}

static void run_unwatched(run_job *job)
{
    throng_sim *sim = job->plan.sim;
    progress_line progress;
    progress_start(&progress, sim);
    const throng_result *result = throng_run(sim);
    progress_stop(&progress);
    conclude(result, job);
}

static bool claim_files(run_job *job, throng_error *error)
{
    const options *given = job->plan.given;
    const run_request request = plan_request(&job->plan);
    batch_means *batches = given->batch_means ? &job->batches : NULL;
    return (!batches || batch_means_start(batches, job->plan.sim, error)) &&
           (!given->out || run_folder_open(&job->out, &job->plan, batches, error)) &&
           (!given->lineage || lineage_files_open(&job->lineage, &job->out, error)) &&
           (!given->netcdf ||
            grid_maps_open(&job->maps, &job->out, &given->series, job->plan.title, error)) &&
           (!given->save || saver_open(&job->saver, &job->plan, error)) &&
           (!given->trace ||
            trace_open(&job->trace, given->trace, job->plan.sim, job->plan.title, error)) &&
           (!given->record ||
            recording_open(&job->record, given->record, job->plan.model, &request, error));
}

static void close_files(run_job *job)
{
    grid_maps_close(&job->maps);
    lineage_files_close(&job->lineage);
    results_folder_close(&job->out);
    job->out = (results_folder){0};
    batch_means_free(&job->batches);
    recording_close(&job->record);
    job->record = (recording){0};
    trace_close(&job->trace);
    job->trace = (trace_file){0};
}

/* The JSON, the files and the exit status are those of the first run that no reset cut short. */
static void conclude_in_window(const throng_result *result, void *context)
{
    run_job *job = context;
    if (!job->concluded) {
        conclude(result, job);
        return;
    }
    if (result->stop != THRONG_STOP_INTERRUPTED && !job->plan.given->json)
        print_results(&job->plan, result, NULL);
    if (result->stop == THRONG_STOP_FAILED)
        output_error(&result->error);
}

static throng_model *reload(const char *const *overrides, size_t count, void *context,
                            throng_error *error)
{
    run_job *job = context;
    if (plan_remake(&job->next, &job->plan, overrides, count, error))
        return job->next.model;
    plan_free(&job->next);
    return NULL;
}

static void settle(bool adopted, void *context)
{
    run_job *job = context;
    if (!adopted) {
        plan_free(&job->next);
        return;
    }
    signals_aim(job->next.sim);
    close_files(job);
    run_plan old = job->plan;
    job->plan = job->next;
    plan_free(&old);
    throng_keyframe_book(job->plan.sim, job->plan.snapshot_at);
    throng_error error = {0};
    if (!job->concluded && !claim_files(job, &error)) {
        job->concluded = true;
        job->status = (int)error.status;
        throng_fail(job->plan.sim, error.status, "%s", error.message);
    }
}

static bool run_in_window(run_job *job, throng_error *error)
{
    char title[sizeof job->plan.title]; /* a reset replaces the plan */
    memcpy(title, job->plan.title, sizeof title);
    const screen_options window = {.title = title,
                                   .paused = job->plan.given->paused,
                                   .ended = conclude_in_window,
                                   .reload = reload,
                                   .settle = settle,
                                   .context = job,
                                   .dismissed = signals_received()};
    return screen_run(job->plan.model, &window, error) != NULL;
}

/* Without a terminal, only the last picture is printed. */
static void run_in_terminal(run_job *job)
{
    tty screen;
    if (!tty_find(&screen)) {
        run_unwatched(job);
        return;
    }
    throng_error error = {0};
    signals_guard(&screen);
    const throng_result *result =
        terminal_run(job->plan.sim, job->plan.title, &screen, signals_received(), &error);
    signals_guard(NULL);
    if (result)
        conclude(result, job);
    else
        job->status = output_error(&error);
}

static void announce_video(const video_report *report, void *context)
{
    run_job *job = context;
    const run_plan *plan = &job->plan;
    job->video_failed = report->failure.status != THRONG_OK;
    if (job->video_failed)
        output_message(progress_wipe(), report->failure.message);
    if (job->video_failed || plan->given->json)
        return;
    fprintf(stderr, "%s%s shows the run up to %s, in %s; its frames were drawn at %.0f a second.\n",
            progress_wipe(), plan->given->video.file.path,
            figure_of_ticks(throng_sim_settings(plan->sim), report->reached).text,
            figure_of_wall(report->seconds).text, report->drawing_rate);
    if (report->cut_short)
        fputs("The run goes on. To record more of it, give --until or --video-length.\n", stderr);
}

static void run_on_video(run_job *job)
{
    const video_client client = {job->plan.title, signals_received(), announce_video, job};
    throng_error error = {0};
    progress_line progress;
    progress_start(&progress, job->plan.sim);
    const throng_result *result = video_run(job->plan.sim, job->plan.given->video, &client, &error);
    progress_stop(&progress);
    if (result)
        conclude(result, job);
    else
        job->status = output_error(&error);
}

static void execute(run_job *job)
{
    throng_keyframe_book(job->plan.sim, job->plan.snapshot_at);
    if (job->plan.given->snapshot || job->plan.given->out) {
        const throng_focus usual = throng_usual_focus(job->plan.sim);
        throng_set_focus(job->plan.sim, &usual);
    }
    if (job->plan.given->video.file.path) {
        run_on_video(job);
        return;
    }
    if (options_want_window(job->plan.given)) {
        throng_error error = {0};
        if (run_in_window(job, &error))
            return;
        job->status = output_error(&error);
        if (job->plan.given->view == VIEW_WINDOW)
            return;
        fputs("throng: running without a window\n", stderr);
    }
    if (job->plan.given->view == VIEW_TERMINAL)
        run_in_terminal(job);
    else
        run_unwatched(job);
}

static bool has_faulty_loop(const run_plan *plan)
{
    throng_block_info block;
    for (size_t i = 0; plan->sim && throng_block_describe(plan->sim, i, &block); i++)
        if (block.is_faulty)
            return throng_failure(plan->sim) != NULL;
    return false;
}

/* The model cannot run, but its diagram shows where the loop is. */
static void show_faulty_loop(const run_plan *plan)
{
    const screen_options window = {.title = plan->title, .dismissed = signals_received()};
    throng_error error = {0};
    signals_aim(plan->sim);
    if (plan->given->snapshot)
        save_snapshot(plan);
    if (plan->given->view == VIEW_TERMINAL)
        terminal_print(plan->sim, plan->title, stderr);
    else if (options_want_window(plan->given) && !plan->given->video.file.path &&
             !screen_run(plan->model, &window, &error))
        output_error(&error);
    signals_aim(NULL);
}

static int carry_out(const options *given, const playback *replayed)
{
    run_job job = {.reserve = malloc(RESERVE_BYTES)};
    throng_error error = {0};
    if (replayed ? plan_make_replay(&job.plan, given, replayed, &error)
                 : plan_make(&job.plan, given, &error)) {
        plan_print_warnings(&job.plan, MAX_WARNINGS);
        signals_aim(job.plan.sim);
        if (claim_files(&job, &error) && plan_restore(&job.plan, &error) &&
            batch_means_see_all(&job.batches, &error))
            execute(&job);
        close_files(&job);
        signals_aim(NULL);
    }
    if (error.status)
        job.status = output_error(&error);
    if (error.status && has_faulty_loop(&job.plan))
        show_faulty_loop(&job.plan);
    plan_free(&job.plan);
    free(job.reserve);
    return job.status;
}

int command_run(const options *given)
{
    return carry_out(given, NULL);
}

int command_replay(const options *given)
{
    playback replayed;
    throng_error error = {0};
    const int status = playback_open(&replayed, given->operand, &error)
                           ? carry_out(given, &replayed)
                           : output_error(&error);
    playback_close(&replayed);
    return status;
}
