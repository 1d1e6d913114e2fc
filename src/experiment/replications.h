/* Many runs of one model, each with overrides of its own, on several threads. On `fibers`, no
 * result depends on how many threads there are. */
#ifndef EXPERIMENT_REPLICATIONS_H
#define EXPERIMENT_REPLICATIONS_H

#include "throng/model.h"

#include <stdatomic.h>

typedef struct {
    size_t number;
    int runner; /* which of the threads has it, from 0 */
} replication;

typedef struct {
    const throng_model *model; /* whose text is loaded anew for each run, from memory */
    /* What all have in common. Unless it is sealed, they have the model's data files. */
    throng_load_options load;
    size_t count;
    int threads;
    const atomic_bool *stop; /* may be NULL; once it is set, runs in progress are dropped */

    /* All but the last are called on several threads at once. This one may be NULL, for the
     * numbers below `count` in order. It may wait, and is false when there are no more. */
    bool (*next)(void *context, replication *run);
    /* Writes a run's NAME.KEY=VALUE overrides, each followed by a zero byte. */
    void (*vary)(void *context, size_t run, FILE *overrides);
    /* May be NULL. Between loading and running; false fails the run. */
    bool (*prepare)(void *context, replication run, throng_model *model, throng_error *error);
    /* Gets each run that was not dropped, failed ones too; `sim` is NULL if it did not start. After
     * false no more are begun, but all with lower numbers still end. */
    bool (*collect)(void *context, replication run, throng_sim *sim, const throng_result *result);
    /* May be NULL. On the caller's thread, ten times a second, and as a runner ends. `under_way`
     * adds up how far the runs in progress have come, each from 0 to 1. False drops them. */
    bool (*report)(void *context, size_t collected, double under_way);
    void *context;
} replications;

/* False, with `error`, only if no thread could be started. */
bool replications_run(const replications *batch, throng_error *error);

/* The model of one run, as it would be loaded with `options` in common. A source
 * without bytes is read from its path. */
throng_model *replication_load(const replications *batch, size_t run, throng_load_options options,
                               throng_data_file source, throng_error *error);

#endif
