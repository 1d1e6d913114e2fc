/* Many runs of one model, each with overrides of its own, on several threads. A run has one worker
 * on `fibers`, so no result depends on how many threads there are. */
#ifndef EXPERIMENT_REPLICATIONS_H
#define EXPERIMENT_REPLICATIONS_H

#include "throng/model.h"

#include <stdatomic.h>

typedef struct {
    const throng_model
        *model; /* whose text and data files are loaded anew for each run, from memory */
    throng_load_options load; /* what all have in common; its engine and workers do not count */
    size_t count;
    int threads;
    const atomic_bool *stop; /* may be NULL; once it is set, runs in progress are dropped */

    /* These two are called on several threads at once. The first writes a run's NAME.KEY=VALUE
     * overrides, each followed by a zero byte. */
    void (*vary)(void *context, size_t run, FILE *overrides);
    /* Gets each run that was not dropped, failed ones too; `sim` is NULL if it did not load. After
     * false no more are begun, but all with lower numbers still end. */
    bool (*collect)(void *context, size_t run, throng_sim *sim, const throng_result *result);
    /* May be NULL. On the caller's thread, a few times a second. */
    void (*report)(void *context, size_t collected);
    void *context;
} replications;

/* False, with `error`, only if no thread could be started. */
bool replications_run(const replications *batch, throng_error *error);

#endif
