/* Opens a run's files, and writes its results however it ends. */
#include "cli/run_job.h"

#include "cli/batch_report.h"
#include "cli/commands.h"
#include "cli/figure.h"
#include "cli/lock_report.h"
#include "cli/output.h"
#include "cli/run_folder.h"
#include "cli/summary.h"
#include "draw/snapshot.h"
#include "experiment/json.h"
#include "experiment/kind_registry.h"
#include "screen/terminal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool run_job_open_files(run_job *job, throng_error *error)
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

void run_job_close_files(run_job *job)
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

int run_print_results(const run_plan *plan, const throng_result *result, const batch_means *batches)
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

int run_save_snapshot(const run_plan *plan)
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

void run_job_conclude(const throng_result *result, void *context)
{
    run_job *job = context;
    const run_plan *plan = &job->plan;
    free(job->reserve);
    job->reserve = NULL;
    job->concluded = true;

    const int kept = job->record.path ? save_recording(job, result) : THRONG_OK;
    const batch_means *batches = batch_means_conclude(&job->batches);
    const int printed = run_print_results(plan, result, batches);
    const int filed = plan->given->out ? save_results(job, result) : THRONG_OK;
    const int traced = job->trace.path ? save_trace(job, result) : THRONG_OK;
    const int saved = plan->given->snapshot ? run_save_snapshot(plan) : THRONG_OK;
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
