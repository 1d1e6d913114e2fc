/* The threads that carry out a sweep's runs. */
#ifndef EXPERIMENT_SWEEP_RUNNERS_H
#define EXPERIMENT_SWEEP_RUNNERS_H

#include "experiment/sweep_entry.h"

/* Works until the dispatcher has no more runs, or `stop` is set, which may be NULL. False, with
 * `error`, if it could not begin. */
bool sweep_work(const sweep_design *design, const run_dispatcher *dispatcher,
                const atomic_bool *stop, throng_error *error);

#endif
