/* Fetching what a tile's turns will read before they read it. A large grid lies in main memory, and
 * one miss that a turn waits for costs as much as ten turns. */
#ifndef ENGINE_PREFETCH_H
#define ENGINE_PREFETCH_H

#include "engine/cohort.h"

/* For how many turns it fetches at once, and how far ahead: first records, then their locations. */
enum { BURST = 4, RECORDS_AHEAD = TICKET_PADDING - BURST, LOCATIONS_AHEAD = RECORDS_AHEAD / 2 };
/* More would push the first out of the cache. */
enum { MAX_PREFETCHED_LINES = 16384 };

/* Its first line. Records of just that size are aligned to it. */
static inline void prefetch_record(const throng_agent *lane, ticket coming)
{
    prefetch(record_of(lane, (throng_handle)coming));
}

void prefetch_rest_of_record(const cohort *group, const throng_agent *lane, ticket coming);

/* The cache lines of a tile's part of the layers. They are fetched a few at a time during the tile
 * before, because a processor drops prefetches when too many come at once. */
typedef struct {
    const char *lines[MAX_PREFETCHED_LINES];
    size_t count, fetched, per_burst;
} prefetch_list;

/* Lists nothing, and returns false, if so few agents would not use most of the lines. That
 * goes for any grid with depth, whose agents keep to a few of its layers. */
bool prefetch_list_tile(prefetch_list *list, const cohort *group, const throng_sim *sim,
                        size_t tile, size_t agents);
void prefetch_next_lines(prefetch_list *list);
/* For the agents of such a tile: one's own location. */
void prefetch_location(const cohort *group, const throng_agent *lane, ticket coming);

#endif
