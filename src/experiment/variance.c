/* Runs the study's table. A lot rests on keys, which follow from the seed, so one schedule seed is
 * another order under each seed: schedules are nested in seeds. */
#include "experiment/variance.h"

#include "base/futex.h"
#include "experiment/factor.h"
#include "experiment/metric_catalogue.h"
#include "experiment/replications.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const variance_design *design;
    variance_study *study;
    throng_metric metric;

    uint32_t lock; /* guards the trouble, which is that of the lowest run to have any */
    size_t troubled;
    throng_error trouble;
} ledger;

static bool find_metric(ledger *books, throng_error *error)
{
    throng_sim *sim = throng_model_sim(books->design->model);
    variance_study *study = books->study;
    const char *name = books->design->metric;
    catalogue all = {0};
    bool found = catalogue_add_all(&all, sim) || sweep_out_of_memory(error);
    const size_t place = catalogue_match(&all, name, 0);
    if (found &&
        (place == NOT_CATALOGUED || catalogue_match(&all, name, place + 1) != NOT_CATALOGUED))
        found = catalogue_refuse(&all, name, error);
    if (found) {
        snprintf(study->metric, sizeof study->metric, "%s", all.entries.items[place].name);
        study->time_power = all.entries.items[place].time_power;
        throng_metric_find(sim, all.entries.items[place].name, &books->metric);
    }
    catalogue_free(&all);
    return found;
}

static uint64_t seed_of(const variance_study *study, size_t run)
{
    return study->settings->seed + run / study->shuffles;
}

static uint64_t schedule_seed_of(const variance_study *study, size_t run)
{
    return study->settings->schedule_seed + run % study->shuffles;
}

static void vary(void *context, size_t run, FILE *overrides)
{
    const variance_study *study = ((const ledger *)context)->study;
    fprintf(overrides, "run.seed=%" PRIu64 "%crun.schedule_seed=%" PRIu64 "%c", seed_of(study, run),
            '\0', schedule_seed_of(study, run), '\0');
}

/* To leave out a run would bias the rest, so one without a value ends the study. */
static bool collect(void *context, replication ended, throng_sim *sim, const throng_result *result)
{
    const size_t run = ended.number;
    ledger *books = context;
    const variance_study *study = books->study;
    const bool failed = result->stop == THRONG_STOP_FAILED;
    study->values[run] = failed ? NAN : throng_metric_value(sim, books->metric);
    if (isfinite(study->values[run]))
        return true;

    throng_error trouble = result->error;
    if (!failed)
        throng_error_set(&trouble, THRONG_BAD_MODEL,
                         "throng: %.200s has no value in one of the runs\n"
                         "  make the runs longer, or choose a metric that each of them has",
                         study->metric);
    word_lock(&books->lock);
    if (run < books->troubled) {
        books->troubled = run;
        books->trouble = trouble;
    }
    word_unlock(&books->lock);
    return false;
}

static bool report(void *context, size_t collected, double under_way)
{
    (void)under_way;
    const variance_design *design = ((const ledger *)context)->design;
    if (design->report)
        design->report(design->context, collected, design->seeds * design->shuffles);
    return true;
}

static bool refuse_memory(throng_error *error)
{
    return throng_error_set(error, THRONG_SYSTEM_FAILURE,
                            "throng: out of memory\n  use fewer --seeds");
}

static bool fill_table(ledger *books, throng_error *error)
{
    const variance_design *design = books->design;
    variance_study *study = books->study;
    const size_t count = design->seeds * design->shuffles;
    study->values = calloc(count, sizeof *study->values);
    if (!study->values)
        return refuse_memory(error);
    for (size_t i = 0; i < count; i++)
        study->values[i] = NAN;
    replications batch = {.model = design->model,
                          .load = design->load,
                          .count = count,
                          .threads = study->settings->workers,
                          .stop = design->stop,
                          .vary = vary,
                          .collect = collect,
                          .report = report,
                          .context = books};
    batch.load.engine = THRONG_FIBERS;
    batch.load.workers = 1;
    if (!replications_run(&batch, error))
        return false;
    if (books->trouble.status)
        return throng_error_set(error, books->trouble.status,
                                "%.800s\n  that run has --engine fibers --seed %" PRIu64
                                " --schedule-seed %" PRIu64,
                                books->trouble.message, seed_of(study, books->troubled),
                                schedule_seed_of(study, books->troubled));
    size_t done = 0;
    while (done < count && !isnan(study->values[done]))
        done++;
    study->seeds = done / study->shuffles;
    return true;
}

bool variance_study_run(const variance_design *design, variance_study *study, throng_error *error)
{
    const wall_time began = wall_now();
    *study = (variance_study){.settings = throng_sim_settings(throng_model_sim(design->model)),
                              .shuffles = design->shuffles};
    const throng_order order = study->settings->order;
    if (order == THRONG_OLDEST_FIRST || order == THRONG_NEWEST_FIRST)
        return throng_error_set(error, THRONG_BAD_MODEL,
                                "throng: the order `%s` has only one schedule, so there is none "
                                "to vary\n  use --order shuffled",
                                throng_order_name(order));
    ledger books = {.design = design, .study = study, .troubled = SIZE_MAX};
    if (!find_metric(&books, error) || !fill_table(&books, error))
        return false;
    if (study->seeds >= FEWEST_ROWS &&
        !components_estimate(study->values, study->seeds, study->shuffles, &study->parts))
        return refuse_memory(error);
    study->wall_seconds = (double)(wall_now() - began) / WALL_SECOND;
    return true;
}
