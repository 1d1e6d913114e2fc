/* Runners take one run after another, while the caller's thread looks on and is their clock. */
#include "experiment/replications.h"

#include "base/array.h"
#include "base/futex.h"
#include "base/memory_file.h"
#include "engine/lent_clock.h"
#include "throng/control.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { BEAT = WALL_SECOND / 10 };

typedef struct {
    const replications *batch;
    ARRAY_OF(throng_data_file) files; /* as the model read them, whatever becomes of them on disk */
    throng_load_options load;
    atomic_size_t begun, collected;
    atomic_bool closed, dropped;
    atomic_int running;
    bell runner_ended;
} queue;

typedef struct {
    queue *runs;
    int index;
    pthread_t thread;
    uint32_t lock; /* keeps `sim` from being destroyed while it is interrupted */
    throng_sim *sim;
} runner;

static bool is_stopped(const queue *runs)
{
    return atomic_load(&runs->dropped) || (runs->batch->stop && atomic_load(runs->batch->stop));
}

throng_model *replication_load(const replications *batch, size_t run, throng_load_options options,
                               throng_data_file source, throng_error *error)
{
    memory_file varied;
    if (memory_file_open(&varied))
        batch->vary(batch->context, run, varied.file);
    char *own = memory_file_take(&varied);
    bool whole = own != NULL;
    ARRAY_OF(const char *) all = {0}, origins = {0};
    for (size_t i = 0; whole && i < options.override_count; i++)
        whole = ARRAY_PUSH(all, options.overrides[i]) &&
                ARRAY_PUSH(origins, options.override_origins ? options.override_origins[i] : NULL);
    for (size_t at = 0; whole && at < varied.size; at += strlen(own + at) + 1)
        whole = ARRAY_PUSH(all, own + at) && ARRAY_PUSH(origins, NULL);
    options.overrides = all.items;
    options.override_origins = origins.items;
    options.override_count = all.count;
    throng_model *model = NULL;
    if (!whole)
        throng_error_set(error, THRONG_SYSTEM_FAILURE, "out of memory\n  use fewer --workers");
    else if (source.bytes)
        model = throng_model_parse(source.name, source.bytes, source.size, &options, error);
    else
        model = throng_model_load(source.name, &options, error);
    free(all.items);
    free(origins.items);
    free(own);
    return model;
}

static void expose(runner *me, throng_sim *sim)
{
    word_lock(&me->lock);
    me->sim = sim;
    word_unlock(&me->lock);
}

static void replicate(runner *me, replication run, throng_lodging *lodging)
{
    const replications *batch = me->runs->batch;
    throng_result unloaded = {.stop = THRONG_STOP_FAILED};
    throng_load_options options = me->runs->load;
    options.lodging = lodging;
    throng_model *model = replication_load(batch, run.number, options,
                                           throng_model_source(batch->model), &unloaded.error);
    const bool ready =
        model && (!batch->prepare || batch->prepare(batch->context, run, model, &unloaded.error));
    throng_sim *sim = ready ? throng_model_sim(model) : NULL;
    if (sim)
        clock_lend(sim);
    expose(me, sim);
    const throng_result *result = sim ? throng_run(sim) : &unloaded;
    expose(me, NULL);
    if (result->stop != THRONG_STOP_INTERRUPTED) {
        if (!batch->collect(batch->context, run, sim, result))
            atomic_store(&me->runs->closed, true);
        atomic_fetch_add(&me->runs->collected, 1);
    }
    throng_model_destroy(model);
}

static bool take_run(queue *runs, replication *run)
{
    if (atomic_load(&runs->closed) || is_stopped(runs))
        return false;
    if (runs->batch->next)
        return runs->batch->next(runs->batch->context, run);
    run->number = atomic_fetch_add(&runs->begun, 1);
    return run->number < runs->batch->count;
}

static void *take_runs(void *argument)
{
    runner *me = argument;
    queue *runs = me->runs;
    throng_lodging *lodging = throng_lodging_create();
    for (replication run = {.runner = me->index}; take_run(runs, &run);)
        replicate(me, run, lodging);
    throng_lodging_destroy(lodging);
    atomic_fetch_sub(&runs->running, 1);
    bell_ring(&runs->runner_ended);
    return NULL;
}

/* Returns how far its run has come. */
static double keep_time(runner *watched)
{
    double share = 0;
    word_lock(&watched->lock);
    if (watched->sim) {
        if (is_stopped(watched->runs))
            throng_interrupt(watched->sim);
        clock_tick(watched->sim);
        const throng_time until = throng_sim_settings(watched->sim)->until;
        share = until > 0 ? (double)throng_progress_of(watched->sim).now / (double)until : 0;
    }
    word_unlock(&watched->lock);
    return share;
}

static void look_on(queue *runs, runner *runners, int count)
{
    const replications *batch = runs->batch;
    while (atomic_load(&runs->running) > 0) {
        bell_wait(&runs->runner_ended, wall_now() + BEAT);
        double under_way = 0;
        for (int i = 0; i < count; i++)
            under_way += keep_time(&runners[i]);
        if (batch->report &&
            !batch->report(batch->context, atomic_load(&runs->collected), under_way) &&
            !atomic_exchange(&runs->dropped, true))
            bell_ring(&runs->runner_ended);
    }
}

bool replications_run(const replications *batch, throng_error *error)
{
    queue runs = {.batch = batch, .load = batch->load};
    runner runners[THRONG_MAX_WORKERS];
    int count = 0, problem = 0;
    for (const throng_data_file *file;
         !problem && (file = throng_model_data_file(batch->model, runs.files.count));)
        problem = ARRAY_PUSH(runs.files, *file) ? 0 : ENOMEM;
    if (!runs.load.sealed) {
        runs.load.sealed = true;
        runs.load.data_files = runs.files.items;
        runs.load.data_file_count = runs.files.count;
    }
    while (count < batch->threads && count < THRONG_MAX_WORKERS && !problem) {
        runners[count] = (runner){.runs = &runs, .index = count};
        problem = pthread_create(&runners[count].thread, NULL, take_runs, &runners[count]);
        count += !problem;
    }
    atomic_fetch_add(&runs.running, count);
    look_on(&runs, runners, count);
    for (int i = 0; i < count; i++)
        pthread_join(runners[i].thread, NULL);
    free(runs.files.items);
    return count > 0 || throng_error_set(error, THRONG_SYSTEM_FAILURE,
                                         "throng: cannot start a thread: %s\n"
                                         "  raise the limits on processes and memory",
                                         strerrordesc_np(problem));
}
