/* Packs: items that carry others. What is inside is kept, and belongs to whoever holds the pack. */
#ifndef NETWORK_PACK_H
#define NETWORK_PACK_H

#include "network/tending.h"

typedef struct packer {
    line row;
    int64_t size, minimum;
    throng_times departures;
    throng_time cycle, longest_wait;
    bool tires; /* it has a longest wait */
    throng_handle clerk;
    struct packer *eldest;

    /* Under the guard. */
    int64_t made, sailings; /* since time 0 */
    throng_time clerk_due;
    int64_t entered, packs, packed, cancelled, missed, left_behind;
    throng_tally load;
    throng_level inside;
    int64_t unpacked, delivered, lost;

    /* Only the eldest's are used. */
    item_trait trait;
    throng_kind *clerks;
} packer;

/* The trait of items. */
typedef struct {
    throng_handle container, next; /* of an item in a pack */
    bool delivered;                /* it ends because its pack has reached a sink */
    throng_handle first;           /* the rest are of a pack */
    int64_t count;
    packer *maker;
} packing;

static inline packing *packing_of(throng_agent *self, const item_trait *trait, throng_handle handle)
{
    return trait_of(self, trait, handle);
}

extern const station_def packer_def;
extern const throng_kind_def clerk_agent;

/* NULL if the model makes no packs. */
const item_trait *pack_trait(const throng_section *any);

/* Under the guard: makes a pack of the next `count` items of the line, for the caller to send on.
 * THRONG_NOBODY if the run has failed. */
throng_handle pack_make(throng_agent *self, packer *maker, int64_t count);
/* The trait's `end`: whatever is still inside ends too. */
void pack_end(throng_agent *self, const item_trait *trait, throng_handle ending);
void pack_keep(throng_archive *archive, const item_trait *trait, throng_handle kept);
/* Visits all that is in `outermost`, at any depth. Start from itself; THRONG_NOBODY is the end. */
throng_handle pack_next_within(throng_agent *self, const item_trait *trait, throng_handle outermost,
                               throng_handle latest);

#endif
