/* Agents in order: first in first out, or by a key. Not thread-safe, and it starts zeroed. */
#ifndef NETWORK_LINEUP_H
#define NETWORK_LINEUP_H

#include "base/array.h"
#include "throng/agent.h"
#include "throng/keep.h"

typedef struct {
    int64_t major, minor;
} lineup_key;

static inline bool lineup_precedes(lineup_key one, lineup_key other)
{
    return one.major < other.major || (one.major == other.major && one.minor < other.minor);
}

typedef struct {
    lineup_key key;
    uint32_t *place;
    throng_handle agent;
} lineup_slot;

typedef struct {
    throng_handle first, last; /* `last` only without keys */
    bool keyed;
    uint32_t offset; /* of the uint32_t in each agent's state that is the lineup's */
    ARRAY_OF(lineup_slot) heap;
} lineup;

/* Orders it by rising key. The uint32_t at `offset` is 0 while an agent is not in it. Without this
 * call the order is that of adding, the state's first uint32_t is the link, and only the first can
 * be removed. */
void lineup_use_keys(lineup *order, size_t offset);
void lineup_free(lineup *order);

void lineup_add(throng_agent *self, lineup *order, throng_handle agent, lineup_key key);
void lineup_remove(throng_agent *self, lineup *order, throng_handle agent);
size_t lineup_count(throng_agent *self, const lineup *order);
/* Visits all from `first`; with keys, in no meaningful order. THRONG_NOBODY follows the last. */
throng_handle lineup_next(throng_agent *self, const lineup *order, throng_handle agent);
/* One that was saved without keys may be restored with them: its agents go first, in their order.
 */
void lineup_keep(throng_archive *archive, const char *name, const throng_kind *kind, lineup *order);
void lineup_keep_key(throng_archive *archive, const char *name, lineup_key *key);

/* ---- Only without keys ---- */

void lineup_append(throng_agent *self, lineup *order, throng_handle agent);
void lineup_pop(throng_agent *self, lineup *order);

/* ---- Only with keys ---- */

/* Adds, moves or removes the agent, so that it is there with this key just if it `belongs`. */
void lineup_file(throng_agent *self, lineup *order, throng_handle agent, bool belongs,
                 lineup_key key);
/* Of the first, which must exist. */
lineup_key lineup_first_key(const lineup *order);
/* An integer that orders as the number does. */
int64_t lineup_rank_of(double value);

/* ---- The heap itself, for members that are no agents: see heap.h ---- */

/* Fills the hole at this index with the member, which rises or sinks from there. `place` is kept at
 * its index from 1. */
void lineup_sift(lineup *order, size_t at, lineup_key key, uint32_t *place, throng_handle agent);
/* The member need not be there. */
void lineup_extract(lineup *order, uint32_t *place);

#endif
