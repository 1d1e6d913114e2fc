/* Hands out a sweep's runs, takes their entries in any order, and passes them on by point and
 * replication. What it passes on never depends on who ran what, or when. */
#ifndef EXPERIMENT_SWEEP_LEDGER_H
#define EXPERIMENT_SWEEP_LEDGER_H

#include "experiment/sweep_entry.h"

typedef struct sweep_ledger sweep_ledger;

typedef enum {
    POINT_GOES_ON,
    POINT_DONE,
    POINT_IMPRECISE /* it has had all that it may, and misses a target */
} point_state;

/* Called by one thread at a time, with no lock held. False closes the ledger. */
typedef bool entry_reader(void *context, const sweep_entry *entry, point_state after);

typedef enum { OFFER_RUN, OFFER_LATER, OFFER_NO_MORE } run_offer;

typedef struct {
    size_t finished;
    double expected; /* in all; to a stated precision, it is a guess */
    bool complete, closed, lacked_memory;
} ledger_state;

/* NULL if memory runs out. */
sweep_ledger *ledger_create(const sweep_design *design, entry_reader *read, void *context);
void ledger_destroy(sweep_ledger *ledger);

/* If it is patient, it waits rather than say OFFER_LATER. */
run_offer ledger_take(sweep_ledger *ledger, bool patient, sweep_run *run);
/* Takes the entry over, whether or not its run was handed out. One that is not needed is dropped.
 * False if memory ran out. */
bool ledger_deliver(sweep_ledger *ledger, sweep_entry *entry);
/* No more runs are handed out. */
void ledger_close(sweep_ledger *ledger);
ledger_state ledger_state_of(sweep_ledger *ledger);

#endif
