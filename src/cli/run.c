/* `throng run` and `replay`: simulates, in a window, a terminal or a video, or unwatched. */
#include "cli/commands.h"
#include "cli/figure.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/run_job.h"
#include "cli/signals.h"
#include "screen/screen.h"
#include "screen/terminal.h"
#include "throng/signals.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Held through the run and then freed, so that one which takes all memory can still report. */
enum { RESERVE_BYTES = 2 << 20 };

static void run_unwatched(run_job *job)
{
    throng_sim *sim = job->plan.sim;
    progress_line progress;
    progress_start(&progress, sim);
    const throng_result *result = throng_run(sim);
    progress_stop(&progress);
    run_job_conclude(result, job);
}

/* The JSON, the files and the exit status are those of the first run that no reset cut short. */
static void conclude_in_window(const throng_result *result, void *context)
{
    run_job *job = context;
    if (!job->concluded) {
        run_job_conclude(result, job);
        return;
    }
    if (result->stop != THRONG_STOP_INTERRUPTED && !job->plan.given->json)
        run_print_results(&job->plan, result, NULL);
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
    run_job_close_files(job);
    run_plan old = job->plan;
    job->plan = job->next;
    plan_free(&old);
    throng_keyframe_book(job->plan.sim, job->plan.snapshot_at);
    throng_error error = {0};
    if (!job->concluded && !run_job_open_files(job, &error)) {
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
        run_job_conclude(result, job);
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
        run_job_conclude(result, job);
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
        run_save_snapshot(plan);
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
        plan_print_warnings(&job.plan, USUAL_WARNINGS);
        signals_aim(job.plan.sim);
        if (run_job_open_files(&job, &error) && plan_restore(&job.plan, &error) &&
            batch_means_see_all(&job.batches, &error))
            execute(&job);
        run_job_close_files(&job);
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
