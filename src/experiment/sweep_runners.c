/* Turns each run into an entry, and sends its time series ahead in pieces. */
#include "experiment/sweep_runners.h"

#include "throng/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBERS_IN_A_PIECE = 1 << 15 };

/* What one runner has of its present run. */
typedef struct {
    const sweep_design *design;
    const run_dispatcher *dispatcher;
    int index;
    sweep_run run;
    run_fittings fittings;
    place_list columns; /* where the design has each of the sampler's */
    ARRAY_OF(double) rows, places;
    double next_rank;
    bool rows_lost;
} bench;

typedef struct {
    const sweep_design *design;
    const run_dispatcher *dispatcher;
    bench *benches;
} workshop;

static bool next(void *context, replication *taken)
{
    const run_dispatcher *dispatcher = ((const workshop *)context)->dispatcher;
    sweep_run run = {0};
    const bool given = dispatcher->take(dispatcher->context, taken->runner, &run);
    taken->number = run_number(run);
    return given;
}

static void vary(void *context, size_t number, FILE *overrides)
{
    sweep_put_overrides(((const workshop *)context)->design, run_of_number(number), overrides);
}

/* ---- The time series ---- */

static void send_rows(bench *own)
{
    if (!own->rows.count)
        return;
    sweep_entry *piece = entry_create(ENTRY_OF_ROWS, own->run, own->rows.count, "");
    int64_t place = -1;
    if (piece) {
        memcpy(piece->numbers, own->rows.items, own->rows.count * sizeof(double));
        place = own->dispatcher->store_rows(own->dispatcher->context, own->index, piece);
    }
    own->rows_lost |= place < 0 || !ARRAY_PUSH(own->places, (double)place);
    own->rows.count = 0;
    free(piece);
}

static void take_row(void *context, throng_time time, const double *values)
{
    bench *own = context;
    const series *sampler = &own->fittings.sampler;
    const size_t width = ROW_VALUES + own->design->series.entries.count;
    own->rows_lost |= !ARRAY_RESERVE(own->rows, own->rows.count + width);
    if (own->rows_lost)
        return;
    double *row = own->rows.items + own->rows.count;
    own->rows.count += width;
    row[ROW_TIME] = throng_units(sampler->sim, time);
    row[ROW_RANK] = time % sampler->interval ? -1 : own->next_rank++;
    for (size_t i = ROW_VALUES; i < width; i++)
        row[i] = NAN;
    for (size_t i = 0; i < sampler->columns.count; i++)
        row[ROW_VALUES + own->columns.items[i]] = values[i];
    if (own->rows.count >= NUMBERS_IN_A_PIECE)
        send_rows(own);
}

static bool start_series(bench *own)
{
    series *sampler = &own->fittings.sampler;
    own->columns.count = 0;
    for (size_t i = 0; i < sampler->columns.count; i++) {
        const size_t place =
            catalogue_place(&own->design->series, sampler->sim, sampler->columns.items[i], i);
        if (place == NOT_CATALOGUED || !ARRAY_PUSH(own->columns, place))
            return false;
    }
    return series_start(sampler, take_row, own);
}

static bool prepare(void *context, replication begun, throng_model *model, throng_error *error)
{
    bench *own = &((workshop *)context)->benches[begun.runner];
    own->run = run_of_number(begun.number);
    own->rows.count = own->places.count = 0;
    own->next_rank = 0;
    own->rows_lost = false;
    return sweep_fit(own->design, model, &own->fittings, error) &&
           (!own->design->request.series.every || start_series(own) ||
            sweep_out_of_memory(error)) &&
           sweep_restore(own->design, model, error);
}

/* ---- The entry ---- */

static bool read_metrics(const catalogue *metrics, throng_sim *sim, double *values)
{
    size_t ordinal = 0;
    for (throng_metric metric = throng_first_metric(); throng_is_metric(sim, metric);
         metric = throng_next_metric(sim, metric)) {
        const size_t place = catalogue_place(metrics, sim, metric, ordinal++);
        if (place == NOT_CATALOGUED)
            return false;
        values[place] = throng_metric_value(sim, metric);
    }
    return true;
}

static sweep_entry *entry_of_results(bench *own, throng_sim *sim, const throng_result *result)
{
    series_finish(&own->fittings.sampler, result);
    send_rows(own);
    throng_error broken;
    broken.status = THRONG_OK;
    for (size_t i = 0; !broken.status && i < own->fittings.requirements.count; i++)
        throng_condition_holds(own->fittings.requirements.items[i], &broken);

    const catalogue *metrics = &own->design->metrics;
    sweep_entry *entry =
        entry_create(ENTRY_OF_RUN, own->run, metrics->entries.count + own->places.count,
                     broken.status ? broken.message : "");
    if (!entry || own->rows_lost || !read_metrics(metrics, sim, entry->numbers)) {
        free(entry);
        return NULL;
    }
    for (size_t i = 0; i < own->places.count; i++)
        entry->numbers[metrics->entries.count + i] = own->places.items[i];
    entry->status = (uint8_t)broken.status;
    return entry;
}

/* A failed run has no numbers, since they would cover less time than the others. */
static bool collect(void *context, replication ended, throng_sim *sim, const throng_result *result)
{
    bench *own = &((workshop *)context)->benches[ended.runner];
    const bool failed = result->stop == THRONG_STOP_FAILED;
    sweep_entry *entry =
        failed ? entry_create(ENTRY_OF_RUN, run_of_number(ended.number),
                              own->design->metrics.entries.count, result->error.message)
               : entry_of_results(own, sim, result);
    if (entry)
        entry->stop = (uint8_t)result->stop;
    if (entry && failed)
        entry->status = (uint8_t)result->error.status;
    own->dispatcher->deliver(own->dispatcher->context, ended.runner, entry);
    return true;
}

static bool report(void *context, size_t collected, double under_way)
{
    (void)collected;
    const run_dispatcher *dispatcher = ((const workshop *)context)->dispatcher;
    return dispatcher->beat(dispatcher->context, under_way);
}

/* Runs on `fibers` go side by side, and share out the cores if there are fewer runs. On the other
 * engines each has thousands of threads, and they go one at a time. */
static int count_runners(const sweep_design *design)
{
    const size_t runs = design->points.count * design->most;
    if (design->request.load.engine != THRONG_FIBERS)
        return 1;
    return runs < (size_t)design->cores ? (int)runs : design->cores;
}

bool sweep_work(const sweep_design *design, const run_dispatcher *dispatcher,
                const atomic_bool *stop, throng_error *error)
{
    const int count = count_runners(design);
    workshop shop = {design, dispatcher, calloc((size_t)count, sizeof(bench))};
    if (!shop.benches)
        return sweep_out_of_memory(error);
    for (int i = 0; i < count; i++)
        shop.benches[i] = (bench){.design = design, .dispatcher = dispatcher, .index = i};
    replications batch = {.model = design->model,
                          .load = design->load,
                          .threads = count,
                          .stop = stop,
                          .next = next,
                          .vary = vary,
                          .prepare = prepare,
                          .collect = collect,
                          .report = report,
                          .context = &shop};
    batch.load.workers = design->cores / count;
    batch.load.sealed = true;
    batch.load.data_files = design->files.items;
    batch.load.data_file_count = design->files.count;
    const bool begun = replications_run(&batch, error);
    for (bench *each = shop.benches; each < shop.benches + count; each++) {
        fittings_free(&each->fittings);
        free(each->columns.items);
        free(each->rows.items);
        free(each->places.items);
    }
    free(shop.benches);
    return begun;
}
