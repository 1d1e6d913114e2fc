/* A sweep from its design to its summary and its files. */
#ifndef EXPERIMENT_SWEEP_H
#define EXPERIMENT_SWEEP_H

#include "base/futex.h"
#include "experiment/cluster.h"
#include "experiment/sweep_folder.h"
#include "experiment/sweep_ledger.h"
#include "experiment/sweep_tally.h"

/* Any of the pointers may be NULL. */
typedef struct {
    const char *out;
    const atomic_bool *stop;
    cluster *ranks; /* whose first this process is */

    /* Ten times a second. `done` has runs in progress as fractions. */
    void (*progress)(void *context, double done, double expected);
    /* These two are called by one thread at a time, in the order of the runs. */
    void (*failure)(void *context, const sweep_failure *failure);
    void (*point)(void *context, const sweep_point *point, bool imprecise);
    void *context;
} sweep_client;

/* It must not move. */
typedef struct {
    const sweep_design *design;
    sweep_client client;
    size_t resumed; /* runs that the folder already had */
    bool complete;
    sweep_tally tally;
    sweep_summary summary;

    sweep_folder folder;
    sweep_ledger *ledger;
    wall_time synced_at;
    atomic_bool to_retry; /* the system failed some run, which is therefore not in the journal */
    uint32_t lock;        /* guards the trouble, which is the first that stopped the sweep */
    throng_error trouble;
} sweep;

/* Claims the folder, and takes in what it has. Call sweep_close whatever this returns. */
bool sweep_open(sweep *whole, const sweep_design *design, const sweep_client *client,
                const char *identity, throng_error *error);
/* Does the runs that are left. However it ends, the summary then has what there is. A run that
 * fails is no error of the sweep's. */
bool sweep_carry_out(sweep *whole, throng_error *error);
/* Of a complete sweep with a folder. */
bool sweep_publish(sweep *whole, throng_error *error);
void sweep_close(sweep *whole);

#endif
