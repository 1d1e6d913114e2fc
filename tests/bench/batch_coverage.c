/* How often batch means cover the true mean wait of an M/M/1 queue, as a table in Markdown. */
#include "experiment/batch_means.h"
#include "throng/throng.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { RUNS = 1000 };

typedef struct {
    int given, covering, warned;
} score;

static bool try_seed(double load, int until, int seed, score *total)
{
    char text[256];
    snprintf(text, sizeof text,
             "[run]\nuntil = %d\nseed = %d\n[source door]\ninterval = exponential(1)\nto = desk\n"
             "[queue desk]\nservice = exponential(%g)\nto = exit\n[sink exit]\n",
             until, seed, load);
    const throng_load_options options = {
        .kinds = throng_builtin_kinds(), .engine = THRONG_FIBERS, .workers = 1};
    throng_error error = {0};
    throng_model *model = throng_model_parse("mm1.ini", text, strlen(text), &options, &error);
    batch_means study = {0};
    throng_metric wait;
    const bool ran = model &&
                     throng_metric_find(throng_model_sim(model), "desk.wait.mean", &wait) &&
                     batch_means_start(&study, throng_model_sim(model), &error) &&
                     throng_run(throng_model_sim(model))->stop == THRONG_STOP_UNTIL &&
                     batch_means_conclude(&study);
    for (size_t i = 0; ran && i < study.estimates.count; i++) {
        const batch_estimate *each = &study.estimates.items[i];
        if (!throng_metric_same(each->metric, wait))
            continue;
        total->given += each->interval.verdict == BATCHES_LONG_ENOUGH;
        total->covering += fabs(each->mean - load * load / (1 - load)) <= each->interval.ci95;
    }
    total->warned += study.warmed == WARMUP_LONGER || study.warmed == WARMUP_NEVER_ENDS;
    batch_means_free(&study);
    throng_model_destroy(model);
    return ran;
}

int main(void)
{
    static const struct {
        double load;
        int customers;
    } cases[] = {{0.5, 400},   {0.5, 700},   {0.5, 1000},  {0.5, 2000},  {0.5, 5000},
                 {0.5, 20000}, {0.65, 1200}, {0.65, 3000}, {0.8, 10000}, {0.8, 15000},
                 {0.8, 20000}, {0.8, 40000}, {0.8, 100000}};
    printf("| Load | Customers | Of %d runs, given an interval | Which covers | Asked for a "
           "warm-up |\n"
           "|---|---|---|---|---|\n",
           RUNS);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        score total = {0};
        for (int seed = 1; seed <= RUNS; seed++)
            if (!try_seed(cases[i].load, cases[i].customers, seed, &total))
                return EXIT_FAILURE;
        printf("| %g | %d | %d | %d (%.1f%%) | %d |\n", cases[i].load, cases[i].customers,
               total.given, total.covering, 100.0 * total.covering / fmax(1, total.given),
               total.warned);
    }
    return EXIT_SUCCESS;
}
