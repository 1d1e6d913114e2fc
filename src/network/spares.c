/* Records that are reused rather than freed. */
#include "network/spares.h"

#include "throng/sim.h"

#include <stdlib.h>

void *spares_take(throng_agent *self, spare_records *store, size_t size)
{
    if (store->idle.count)
        return store->idle.items[--store->idle.count];
    void *fresh = calloc(1, size);
    /* Room to give it back is made now, so that giving back cannot fail. */
    if (fresh && ARRAY_RESERVE(store->idle, store->all.count + 1) && ARRAY_PUSH(store->all, fresh))
        return fresh;
    free(fresh);
    throng_out_of_memory(throng_sim_of(self));
    return NULL;
}

void spares_give_back(spare_records *store, void *taken)
{
    store->idle.items[store->idle.count++] = taken;
}

void spares_free(spare_records *store)
{
    for (size_t i = 0; i < store->all.count; i++)
        free(store->all.items[i]);
    free(store->all.items);
    free(store->idle.items);
}
