/* Small records of one size that come and go during a run. Their memory stays valid until the end.
 * Not thread-safe, and it starts zeroed. */
#ifndef NETWORK_SPARES_H
#define NETWORK_SPARES_H

#include "base/array.h"
#include "throng/agent.h"

typedef struct {
    ARRAY_OF(void *) all, idle;
} spare_records;

/* A record as it was given back, or a zeroed one; NULL if the run has failed for lack of memory. */
void *spares_take(throng_agent *self, spare_records *store, size_t size);
void spares_give_back(spare_records *store, void *taken);
void spares_free(spare_records *store);

#endif
