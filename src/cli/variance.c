/* `throng variance`: how much of a metric's variance the seed brings, and how much the schedule. */
#include "experiment/variance.h"

#include "base/futex.h"
#include "cli/commands.h"
#include "cli/figure.h"
#include "cli/output.h"
#include "cli/plan.h"
#include "cli/progress.h"
#include "cli/signals.h"
#include "cli/table.h"
#include "draw/variance_chart.h"
#include "experiment/json.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_WARNINGS = 3,
    FEW_UNEVEN_SEEDS = 20 /* below this, the interval of the schedule's part rests on too little */
};

static void show_progress(void *context, size_t done, size_t in_all)
{
    progress_count(context, (double)done, (double)in_all);
}

static void set_row(table *sheet, size_t row, const char *label, estimate variance, estimate share)
{
    table_set(sheet, row, 0, "%s", label);
    table_set(sheet, row, 1, "%s", figure_of(sqrt(variance.value)).text);
    table_set(sheet, row, 2, "%s", figure_of(variance.value).text);
    table_set(sheet, row, 3, "%s to %s", figure_of(variance.low).text,
              isinf(variance.high) ? "any" : figure_of(variance.high).text);
    if (isnan(share.value))
        return;
    table_set(sheet, row, 4, "%s", figure_of_share(share.value).text);
    table_set(sheet, row, 5, "%s to %s", figure_of_share(share.low).text,
              figure_of_share(share.high).text);
}

static bool print_parts(const components *parts)
{
    static const char *const headings[] = {"from",         "sd",    "variance",
                                           "95% interval", "share", "95% interval"};
    table sheet = {.flush_right = ~UINT32_C(1)};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        table_set(&sheet, 0, i, "%s", headings[i]);
    const estimate share = parts->share;
    set_row(&sheet, 1, "the seed", parts->between,
            (estimate){1 - share.value, 1 - share.high, 1 - share.low});
    set_row(&sheet, 2, "the schedule", parts->within, share);
    set_row(&sheet, 3, "both", parts->total, (estimate){NAN, NAN, NAN});
    return table_print(&sheet);
}

static void print_caveat(const variance_study *study)
{
    const size_t uneven = study->parts.uneven_rows;
    const double seeds = (double)study->seeds;
    if (uneven == 0)
        printf("The schedule changed nothing under any seed. With 95%% confidence, a study like "
               "this\nwould see it do so under fewer than %s of all seeds.\n",
               figure_of_share(1 - pow(0.05, 1 / seeds)).text);
    else if (uneven < FEW_UNEVEN_SEEDS)
        printf("The schedule made a difference under only %zu of the seeds, so its intervals are "
               "rough;\ngive more --seeds.\n",
               uneven);
    else
        printf("The schedule made a difference under %s of the seeds.\n",
               figure_of((double)uneven).text);
}

static bool print_study(const run_plan *plan, const variance_study *study)
{
    printf("%s of %s has a mean of %s\nover %s seeds, each under %zu schedules.\n\n", study->metric,
           plan->title,
           figure_with_unit(study->settings, study->parts.mean, study->time_power).text,
           figure_of((double)study->seeds).text, study->shuffles);
    const bool whole = print_parts(&study->parts);
    puts("");
    print_caveat(study);
    printf("%s runs on fibers took %s.\n", figure_of((double)(study->seeds * study->shuffles)).text,
           figure_of_wall(study->wall_seconds).text);
    return whole;
}

static int save_plot(const run_plan *plan, const variance_study *study)
{
    char unit[32] = "";
    if (study->time_power)
        snprintf(unit, sizeof unit, "%s%s", study->time_power < 0 ? "per " : "",
                 study->settings->time_unit);
    const estimate share = study->parts.share;
    const variance_chart chart = {plan->title,   study->metric, unit,
                                  study->values, study->seeds,  study->shuffles,
                                  share.value,   share.low,     share.high};
    throng_error error = {0};
    if (!variance_chart_write(&chart, plan->given->plot, &error))
        return output_error(&error);
    if (!plan->given->json)
        fprintf(stderr, "%s shows every run.\n", plan->given->plot);
    return THRONG_OK;
}

static int conclude(const run_plan *plan, const variance_study *study, size_t seeds_wanted)
{
    const bool interrupted = study->seeds < seeds_wanted;
    if (interrupted)
        fprintf(stderr, "throng: interrupted after %zu of %zu seeds%s\n", study->seeds,
                seeds_wanted, study->seeds < FEWEST_ROWS ? ", too few to report" : "");
    if (study->seeds < FEWEST_ROWS)
        return EXIT_INTERRUPTED;
    const int printed = output_finish(plan->given->json ? json_print_variance(stdout, study)
                                                        : print_study(plan, study));
    const int saved = plan->given->plot ? save_plot(plan, study) : THRONG_OK;
    if (printed != THRONG_OK || saved != THRONG_OK)
        return THRONG_SYSTEM_FAILURE;
    return interrupted ? EXIT_INTERRUPTED : THRONG_OK;
}

static int conduct_study(const run_plan *plan)
{
    const options *given = plan->given;
    run_counter counter = {.began = wall_now()};
    const variance_design design = {.model = plan->model,
                                    .load = plan_request(plan).load,
                                    .metric = given->metric,
                                    .seeds = given->seeds ? given->seeds : USUAL_SEEDS,
                                    .shuffles = given->shuffles ? given->shuffles : USUAL_SHUFFLES,
                                    .stop = signals_received(),
                                    .report = isatty(STDERR_FILENO) ? show_progress : NULL,
                                    .context = &counter};
    variance_study study;
    throng_error error = {0};
    const bool done = variance_study_run(&design, &study, &error);
    fputs(progress_wipe(), stderr);
    const int status = done ? conclude(plan, &study, design.seeds) : output_error(&error);
    free(study.values);
    return status;
}

int command_variance(const options *given)
{
    return plan_examine(given, conduct_study);
}
