/* Splits and joins, each pair under one guard.
 *
 * Where a split has a join, all parts are copies. The item itself, the whole, is kept out of sight
 * with all that it holds until each part has come to the join or ended. */
#ifndef NETWORK_SPLIT_H
#define NETWORK_SPLIT_H

#include "network/spares.h"
#include "network/spreader.h"

typedef struct joiner joiner;

/* The parts of one whole, under the guard. */
typedef struct {
    joiner *join;
    throng_handle whole;
    throng_handle abroad, arrived; /* lists of parts; the latter has the latest first */
    int64_t awaited;               /* those abroad, and any that are about to be listed */
    bool incomplete;
    hope of_reunion;
} brood;

/* The trait of items. */
typedef struct {
    brood *part_of, *whole_of;
    throng_handle next, previous; /* among its siblings, under their guard */
} kinship;

typedef struct {
    spreader site;
    throng_shares parts;
    joiner *join;        /* or NULL */
    int64_t split, made; /* under the guard */
} splitter;

struct joiner {
    station at;
    throng_section *of, *incomplete_to;
    const item_trait *trait;

    /* Under the guard. */
    spare_records broods;
    throng_level length, apart;
    throng_tally wait;
    int64_t entered, merged, joined, incomplete, missing, lost, passed;

    /* Only the first join's are used. */
    item_trait own_trait;
    size_t reviewed;
};

static inline kinship *kinship_of(throng_agent *self, const joiner *join, throng_handle handle)
{
    return trait_of(self, join->trait, handle);
}

/* ---- brood.c, under the guard ---- */

/* Keeps an item that no station counts any more. NULL if the run has failed. */
brood *brood_found(throng_agent *self, joiner *join, throng_handle whole);
void brood_add(throng_agent *self, brood *parts, throng_handle part);
/* A part has entered the join. */
void brood_receive(throng_agent *self, brood *parts, throng_handle part);

/* ---- Outside any lock ---- */

/* Makes an item that is bound for the join a part of its own brood there, if it descends from one,
 * however many splits it has been through since. */
bool brood_reclaim(throng_agent *self, const joiner *join, throng_handle traveller);
/* The trait's `end`. */
void brood_lose(throng_agent *self, const item_trait *trait, throng_handle ending);

/* A join's hook. It keeps its items' kinship too. */
void broods_keep(throng_archive *archive, void *object);

#endif
