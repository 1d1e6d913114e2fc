/* Runners take runs in the order of their numbers, while the caller's thread looks on. */
#include "experiment/replications.h"

#include "base/array.h"
#include "base/futex.h"
#include "throng/control.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { BEAT = WALL_SECOND / 10 };

typedef struct {
    const replications *batch;
    ARRAY_OF(throng_data_file) files; /* as the model read them, whatever becomes of them on disk */
    atomic_size_t begun, collected;
    atomic_bool closed;
    atomic_int running;
    bell runner_ended;
} queue;

typedef struct {
    queue *runs;
    pthread_t thread;
    uint32_t lock; /* keeps `sim` from being destroyed while it is interrupted */
    throng_sim *sim;
} runner;

static bool is_stopped(const replications *batch)
{
    return batch->stop && atomic_load(batch->stop);
}

/* NULL, with `error` untouched, if memory runs out. */
static throng_model *load(const queue *runs, size_t run, throng_lodging *lodging,
                          throng_error *error)
{
    const replications *batch = runs->batch;
    char *own = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&own, &size);
    if (!stream)
        return NULL;
    batch->vary(batch->context, run, stream);
    bool whole = !ferror(stream);
    whole &= fclose(stream) == 0;

    ARRAY_OF(const char *) all = {0};
    for (size_t i = 0; whole && i < batch->load.override_count; i++)
        whole = ARRAY_PUSH(all, batch->load.overrides[i]);
    for (size_t at = 0; whole && at < size; at += strlen(own + at) + 1)
        whole = ARRAY_PUSH(all, own + at);
    throng_load_options options = batch->load;
    options.engine = THRONG_FIBERS;
    options.workers = 1;
    options.overrides = all.items;
    options.override_origins = NULL;
    options.override_count = all.count;
    options.lodging = lodging;
    options.sealed = true;
    options.data_files = runs->files.items;
    options.data_file_count = runs->files.count;
    throng_model *model = whole ? throng_model_reload(batch->model, &options, error) : NULL;
    free(all.items);
    free(own);
    return model;
}

static void expose(runner *me, throng_sim *sim)
{
    word_lock(&me->lock);
    me->sim = sim;
    word_unlock(&me->lock);
}

static void replicate(runner *me, size_t run, throng_lodging *lodging)
{
    const replications *batch = me->runs->batch;
    throng_result unloaded = {.stop = THRONG_STOP_FAILED};
    throng_model *model = load(me->runs, run, lodging, &unloaded.error);
    if (!model && !unloaded.error.status)
        throng_error_set(&unloaded.error, THRONG_SYSTEM_FAILURE,
                         "out of memory\n  use fewer --workers");
    throng_sim *sim = model ? throng_model_sim(model) : NULL;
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

static void *take_runs(void *argument)
{
    runner *me = argument;
    queue *runs = me->runs;
    throng_lodging *lodging = throng_lodging_create();
    while (!atomic_load(&runs->closed) && !is_stopped(runs->batch)) {
        const size_t run = atomic_fetch_add(&runs->begun, 1);
        if (run >= runs->batch->count)
            break;
        replicate(me, run, lodging);
    }
    throng_lodging_destroy(lodging);
    atomic_fetch_sub(&runs->running, 1);
    bell_ring(&runs->runner_ended);
    return NULL;
}

static void look_on(queue *runs, runner *runners, int count)
{
    const replications *batch = runs->batch;
    while (atomic_load(&runs->running) > 0) {
        bell_wait(&runs->runner_ended, wall_now() + BEAT);
        for (runner *each = runners; is_stopped(batch) && each < runners + count; each++) {
            word_lock(&each->lock);
            if (each->sim)
                throng_interrupt(each->sim);
            word_unlock(&each->lock);
        }
        if (batch->report)
            batch->report(batch->context, atomic_load(&runs->collected));
    }
}

bool replications_run(const replications *batch, throng_error *error)
{
    queue runs = {.batch = batch};
    runner runners[THRONG_MAX_WORKERS];
    int count = 0, problem = 0;
    for (const throng_data_file *file;
         !problem && (file = throng_model_data_file(batch->model, runs.files.count));)
        problem = ARRAY_PUSH(runs.files, *file) ? 0 : ENOMEM;
    while (count < batch->threads && count < THRONG_MAX_WORKERS && !problem) {
        runners[count] = (runner){.runs = &runs};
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
