/* `throng sweep`: many runs of a model, on all cores or on the ranks of a cluster. */
#include "experiment/sweep.h"

#include "base/memory_file.h"
#include "cli/commands.h"
#include "cli/figure.h"
#include "cli/output.h"
#include "cli/plan.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "cli/sweep_table.h"
#include "experiment/sweep_identity.h"
#include "experiment/sweep_json.h"
#include "experiment/sweep_record.h"
#include "experiment/sweep_report.h"
#include "screen/page.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_FAILURES_TOLD = 3 };

typedef struct {
    const options *given;
    sweep_design design;
    sweep whole;
    run_counter counter;
    size_t failures_told, points_printed;
    memory_file held_back; /* JSON for a terminal, which the line of progress would spoil */
    FILE *json;
    bool json_is_whole;
} sweep_job;

/* ---- As it goes ---- */

static void show_progress(void *context, double done, double expected)
{
    progress_count(&((sweep_job *)context)->counter, done, expected);
}

static void tell_failure(void *context, const sweep_failure *failure)
{
    sweep_job *job = context;
    if (job->failures_told++ >= MOST_FAILURES_TOLD)
        return;
    const sweep_run run = {(uint32_t)failure->point, (uint32_t)failure->replication};
    char *command = sweep_command_of_run(&job->design, run);
    output_message(progress_wipe(), failure->error.message);
    if (command)
        page_make_safe(command, false);
    fprintf(stderr, "  that is point %zu, replication %zu: %s\n", failure->point + 1,
            failure->replication + 1, command ? command : "");
    free(command);
}

/* The object begins with its first point, so a sweep that is refused prints nothing. */
static void begin_json(sweep_job *job)
{
    if (job->json)
        return;
    job->json =
        isatty(STDOUT_FILENO) && memory_file_open(&job->held_back) ? job->held_back.file : stdout;
    job->json_is_whole = sweep_json_begin(job->json, &job->design);
}

static void print_point(void *context, const sweep_point *point, bool imprecise)
{
    sweep_job *job = context;
    begin_json(job);
    job->json_is_whole &=
        sweep_json_point(job->json, &job->design, job->points_printed++, point, imprecise);
}

/* ---- At the end ---- */

static bool end_json(sweep_job *job, bool failed)
{
    const char *stop = job->whole.complete ? "done" : "interrupted";
    begin_json(job);
    job->json_is_whole &= sweep_json_end(job->json, &job->whole.summary, failed ? "failed" : stop);
    if (job->json == stdout)
        return job->json_is_whole;
    const bool gathered = memory_file_close(&job->held_back);
    if (gathered)
        fputs(job->held_back.bytes, stdout);
    free(job->held_back.bytes);
    return gathered && job->json_is_whole;
}

static bool print_table(const sweep_job *job)
{
    const sweep *whole = &job->whole;
    char title[NAME_MAX + 1];
    snprintf(title, sizeof title, "%s", basename(throng_model_source(job->design.model).name));
    page_make_safe(title, false);
    const bool printed = sweep_table_print(whole, title);
    const size_t runs = whole->summary.runs - whole->resumed;
    if (whole->complete && whole->summary.runs > whole->resumed)
        printf("%s run%s on %s took %s.\n", figure_of((double)runs).text, runs == 1 ? "" : "s",
               throng_engine_name(job->design.load.engine),
               figure_of_wall((double)(wall_now() - job->counter.began) / WALL_SECOND).text);
    return printed;
}

static void tell_shortcomings(const sweep_job *job)
{
    const sweep_tally *tally = &job->whole.tally;
    const size_t broken = tally->failures_in_all - tally->failed;
    const figure runs = figure_of((double)tally->runs);
    if (tally->failed)
        fprintf(stderr,
                "throng: %s of %s runs failed; the statistics leave them out, and may be "
                "biased\n",
                figure_of((double)tally->failed).text, runs.text);
    if (broken)
        fprintf(stderr, "throng: %s of %s runs did not meet --require\n",
                figure_of((double)broken).text, runs.text);
    if (tally->imprecise)
        fprintf(stderr,
                "warning: %s of %s points fell short of --precision\n"
                "  allow more --replications, or make the runs longer\n",
                figure_of((double)tally->imprecise).text,
                figure_of((double)tally->ended_points).text);
}

static void tell_of_folder(const sweep_job *job, bool published)
{
    const sweep *whole = &job->whole;
    const char *out = job->given->out;
    if (!published)
        fprintf(stderr, "The finished runs are kept in %s; the same command goes on from there.\n",
                out);
    else if (atomic_load(&whole->to_retry))
        fprintf(stderr,
                "The results are in %s; the same command tries again the runs that the "
                "system failed.\n",
                out);
    else if (!job->given->json)
        fprintf(stderr, "The results %s in %s.\n", whole->folder.had_ended ? "were already" : "are",
                out);
}

/* The files come before the output, whose reader may be slow or gone. */
static int conclude(sweep_job *job, throng_error *error)
{
    const options *given = job->given;
    sweep *whole = &job->whole;
    const bool published = whole->complete && sweep_publish(whole, error);
    throng_error unplotted = {0};
    if (given->plot && whole->summary.point_count)
        sweep_plot_write(&whole->summary, given->plot, &unplotted);
    const int printed =
        output_finish(given->json ? end_json(job, error->status) : print_table(job));
    tell_shortcomings(job);
    int status = whole->complete ? (int)whole->tally.gravest : EXIT_INTERRUPTED;
    if (unplotted.status)
        status = output_error(&unplotted);
    if (error->status)
        status = output_error(error);
    else if (!whole->complete)
        fprintf(stderr, "throng: interrupted after %s runs\n",
                figure_of((double)whole->summary.runs).text);
    if (given->out)
        tell_of_folder(job, published);
    return printed != THRONG_OK ? printed : status;
}

/* ---- The command ---- */

static sweep_request request_of(const options *given, const cluster *ranks)
{
    sweep_request request = given->sweep;
    request.path = given->operand;
    request.restore = given->restore;
    request.load = plan_load_options(given);
    request.load.rules = given->out ? sweep_folder_rules(given->out) : 0;
    if (ranks && !given->workers)
        request.load.workers = 1; /* mpirun gives each rank a core */
    request.requirements = (text_list){given->requirements.items, given->requirements.count, 0};
    request.series = given->series;
    return request;
}

static bool open_sweep(sweep_job *job, cluster *ranks, const char *identity, throng_error *error)
{
    const options *given = job->given;
    const sweep_client client = {given->out,   signals_received(),
                                 ranks,        show_progress,
                                 tell_failure, given->json ? print_point : NULL,
                                 job};
    for (size_t i = 0; i < job->design.warnings.count; i++)
        output_message("warning: ", job->design.warnings.items[i]);
    if (!plan_check_plot(given, error) ||
        !sweep_open(&job->whole, &job->design, &client, identity, error))
        return false;
    plan_tell_of_rules(job->design.model, given->restore ? given->restore : given->out);
    if (job->whole.resumed && !job->whole.folder.had_ended)
        fprintf(stderr, "Resuming: %s has %s finished runs.\n", given->out,
                figure_of((double)job->whole.resumed).text);
    job->counter = (run_counter){.began = wall_now(), .from = (double)job->whole.resumed};
    return true;
}

/* Of several ranks, only the first speaks and has a status. */
static int conduct(sweep_job *job, cluster *ranks)
{
    const bool leads = !ranks || mpi_rank(ranks->link) == 0;
    const sweep_request request = request_of(job->given, ranks);
    throng_error error = {0};
    char *identity = NULL;
    bool ready = sweep_design_make(&job->design, &request, &error) &&
                 ((identity = sweep_identity(&job->design)) || sweep_out_of_memory(&error)) &&
                 (!leads || open_sweep(job, ranks, identity, &error));
    if (ranks)
        ready = cluster_agree(ranks, ready ? identity : NULL, &error);
    free(identity);
    if (!ready)
        return leads ? output_error(&error) : THRONG_OK;

    /* That model never runs, but with a target a signal only asks for a stop. */
    signals_aim(throng_model_sim(job->design.model));
    if (!leads) {
        cluster_work(ranks, &job->design, signals_received());
        return THRONG_OK;
    }
    sweep_carry_out(&job->whole, &error);
    fputs(progress_wipe(), stderr);
    return conclude(job, &error);
}

int command_sweep(const options *given)
{
    throng_error error = {0};
    cluster ranks = {0};
    if (mpi_is_launched() && !(ranks.link = mpi_open(&error)))
        return output_error(&error);
    sweep_job job = {.given = given};
    const int status = conduct(&job, ranks.link ? &ranks : NULL);
    sweep_close(&job.whole);
    if (ranks.link)
        mpi_close(ranks.link);
    signals_aim(NULL);
    sweep_design_free(&job.design);
    return status;
}
