/* A sweep on several ranks. The first keeps the ledger and the files, and all of them run. */
#ifndef EXPERIMENT_CLUSTER_H
#define EXPERIMENT_CLUSTER_H

#include "experiment/mpi_link.h"
#include "experiment/sweep_ledger.h"

#include <pthread.h>

/* Starts zeroed, but for the link. */
typedef struct {
    mpi_link *link;

    /* Of the first rank, whose server answers the others. */
    const sweep_design *design;
    sweep_ledger *ledger;
    const run_dispatcher *dispatcher;
    pthread_t server;
    ARRAY_OF(envelope) askers; /* for whom there is no run as yet */
    int present;
    throng_error trouble;

    const atomic_bool *stop; /* of any other */
    bool halted;             /* this rank has told the others to stop */
} cluster;

/* All ranks call it, each with the identity of the sweep that it has made, or else NULL and its
 * `error`. False for all unless they are the same; then only the first rank is left with an error.
 */
bool cluster_agree(cluster *ranks, const char *identity, throng_error *error);

/* On the first rank: begins to hand out runs as they are asked for. Entries go to the dispatcher.
 */
void cluster_serve(cluster *ranks, const sweep_design *design, sweep_ledger *ledger,
                   const run_dispatcher *dispatcher);
/* Once the ledger is closed: waits until the others have left. False if one had an error. */
bool cluster_await(cluster *ranks, throng_error *error);

/* On any other: works until there is no more to do. */
void cluster_work(cluster *ranks, const sweep_design *design, const atomic_bool *stop);

#endif
