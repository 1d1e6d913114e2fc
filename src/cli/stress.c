/* `throng stress`: one long load, and then brief ones with fewer threads for the scaling curve. */
#include "cli/commands.h"
#include "cli/output.h"
#include "cli/signals.h"
#include "cli/stress_report.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double usual_seconds = 10, patience = 30;
static const double share_for_curve = 0.1, shortest_point = 0.04, longest_point = 1;

/* The engine advises another engine, and stress has none. */
static void mend_advice(throng_error *failure)
{
    static const char cause[] = "out of threads";
    char *cure = strchr(failure->message, '\n');
    if (cure && strncmp(failure->message, cause, sizeof cause - 1) == 0)
        snprintf(cure, sizeof failure->message - (size_t)(cure - failure->message),
                 "\n  give fewer --threads, or raise the limits on processes and memory");
}

/* False if there are no figures. */
static bool apply(stress_report *report, const stress_def *def, stress_figures *figures)
{
    stress_load *load = stress_load_create(def, &report->failure);
    if (!load)
        return false;
    signals_aim(stress_load_sim(load));
    const throng_result *result = stress_load_await(load, patience, &report->failure);
    signals_aim(NULL);
    if (result) {
        stress_load_measure(load, figures);
        report->failure = result->error;
        mend_advice(&report->failure);
        report->interrupted = atomic_load(signals_received());
    }
    stress_load_destroy(load);
    return result && figures->audits > 0;
}

static bool goes_on(const stress_report *report)
{
    return !report->failure.status && !report->interrupted;
}

/* Threads beyond the lanes only lengthen a queue, so there the steps are longer. */
static int next_point(const stress_def *def, int threads)
{
    return threads * (threads < def->lanes ? 2 : 8);
}

static void add_point(stress_report *report, const stress_figures *figures)
{
    report->curve[report->point_count++] =
        (stress_point){figures->threads, figures->throughput, figures->latencies[0]};
}

static void trace_curve(stress_report *report)
{
    const stress_def *whole = &report->def;
    int count = 0;
    for (int threads = 1; threads < whole->threads; threads = next_point(whole, threads))
        count++;
    stress_def brief = *whole;
    brief.seconds = fmax(shortest_point,
                         fmin(longest_point, share_for_curve * whole->seconds / fmax(1, count)));
    for (brief.threads = 1; goes_on(report) && brief.threads < whole->threads;
         brief.threads = next_point(whole, brief.threads)) {
        stress_figures figures;
        if (apply(report, &brief, &figures) && goes_on(report))
            add_point(report, &figures);
    }
    if (goes_on(report))
        add_point(report, &report->load);
}

int command_stress(const options *given)
{
    stress_report report = {.def = stress_settle((stress_def){
                                .threads = given->stress.threads,
                                .lanes = given->workers,
                                .level = given->stress.level,
                                .locking = given->locking,
                                .pinned = given->stress.pinned,
                                .seconds = given->seconds > 0 ? given->seconds : usual_seconds})};
    int status = THRONG_OK;
    if (apply(&report, &report.def, &report.load)) {
        trace_curve(&report);
        status = output_finish(given->json ? stress_report_print_json(&report)
                                           : stress_report_print(&report));
    }
    if (report.failure.status)
        return output_error(&report.failure);
    if (!report.interrupted)
        return status;
    fputs("throng: interrupted\n", stderr);
    return EXIT_INTERRUPTED;
}
