/* The model that `stress` runs. Tellers, a thread each, move money between accounts, which are
 * protected objects. A turnstile, which is another, gives them the lanes in turn. All stop for an
 * audit fifty times a second. A broken invariant fails the run. */
#ifndef EXPERIMENT_STRESS_BANK_H
#define EXPERIMENT_STRESS_BANK_H

#include "experiment/usage.h"
#include "throng/throng.h"

typedef struct {
    int tellers;                /* at least as many as the simulation has workers */
    int accounts;               /* at least 2 */
    const core_list *pinned_to; /* or NULL */
    /* Called at each audit, the first of which is when all tellers are ready. False ends the run.
     */
    bool (*audited)(void *context);
    /* Called however the run ends, before its threads do. */
    void (*closed)(void *context);
    void *context;
} bank_def;

typedef struct bank bank;

/* Adds it to a simulation on `threads`, which owns it. NULL after failing that. */
bank *bank_open(throng_sim *sim, const bank_def *def);

/* The rest after the run. */
int64_t bank_transfers(const bank *house);
/* Nanoseconds from a teller's being given its turn to its thread's running. */
const throng_tally *bank_wake_ups(const bank *house);

/* Of the tellers' transfers. */
typedef struct {
    int64_t fewest, most;
    double index; /* Jain's: 1 if all are equal, and 1 / n if one has them all */
} bank_fairness;

bank_fairness bank_fairness_of(const bank *house);

#endif
