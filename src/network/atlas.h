/* What least-time routing knows in advance, and the memory that its searches borrow. */
#ifndef NETWORK_ATLAS_H
#define NETWORK_ATLAS_H

#include "network/heap.h"
#include "network/station.h"

enum { ATLAS_MAX_DEPTH = 32 };

/* A station as one search has reached it. It is stale unless `search` is that search's number. */
typedef struct {
    uint64_t search;
    double left_at; /* ticks from the search's start until the item has left it */
    uint32_t first; /* which of the starting stops leads here */
    bool final;     /* the item's choices end here, and its key is the time to the goal */
} waypoint;

typedef struct {
    waypoint *waypoints;
    heap open;
} frontier;

/* What one choice has learnt of a station. Each value is stale unless its number is the choice's.
 */
typedef struct {
    uint64_t priced, forecast;
    double stay, rest; /* ticks in it, and from leaving it to the goal */
    uint64_t scouted;  /* the search that has looked for a clear run through it, and from where */
    station *came_from;
} reckoning;

/* Borrowed by one agent for one choice. The arrays are by node. */
typedef struct notebook {
    uint64_t serial; /* numbers its choices and searches */
    reckoning *reckonings;
    frontier levels[ATLAS_MAX_DEPTH]; /* searches nest; each is made when first needed */
    double *attributes;
    struct notebook *next;
} notebook;

typedef struct atlas {
    item_trait detours;
    network *net;

    /* Fixed as the run starts. */
    size_t size; /* how many nodes there are */
    /* For each attribute that changes after an item's source: the one station that sets it, or the
     * network's `nowhere` if several do. */
    const station **setters;

    throng_protected guard;
    double **charts; /* by the goal's node; the last is for any sink */
    notebook *spare;
} atlas;

/* Before the run: the network's, made on first use. NULL if the simulation has failed. */
atlas *atlas_of(const station *at, item_trait detours);

/* These give NULL, and fail the run, if memory runs out. */
notebook *atlas_borrow(throng_agent *self, atlas *maps);
frontier *atlas_frontier(throng_agent *self, const atlas *maps, notebook *book, size_t depth);
/* By node, the least ticks from leaving each station to entering the goal, or any sink if that is
 * NULL: with no waits, and every choice and chance the best. INFINITY where no links lead there.
 * Each station on the way counts for a tick more, so that no detour is free. */
const double *atlas_chart(throng_agent *self, atlas *maps, notebook *book, const station *goal);

void atlas_return(throng_agent *self, atlas *maps, notebook *book);

static inline bool is_goal(const station *at, const station *goal)
{
    return goal ? at == goal : at->type == THRONG_NODE_SINK;
}

#endif
