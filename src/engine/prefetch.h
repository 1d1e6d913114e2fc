/* Fetching what a tile's turns will read before they read it. A large grid lies in main memory, and
 * one miss that a turn waits for costs as much as ten turns. */
#ifndef ENGINE_PREFETCH_H
#define ENGINE_PREFETCH_H

#include "engine/cohort.h"

/* How far ahead of its turn an agent's record is fetched, and then its location. */
enum { RECORDS_AHEAD = 24, LOCATIONS_AHEAD = 12 };
/* More would push the first out of the cache. */
enum { MAX_PREFETCHED_LINES = 4096 };

/* GCC drops calls of a function that only prefetches, unless it holds something volatile. */
static inline void prefetch(const void *address)
{
    __builtin_prefetch(address, 1);
    __asm__ volatile("");
}

static inline void prefetch_record(const cohort *group, const throng_agent *lane, ticket coming)
{
    const char *start = (const char *)record_of(lane, (throng_handle)coming);
    prefetch(start);
    for (size_t end = group->record_size; UNLIKELY(end > CACHE_LINE); end -= CACHE_LINE) {
        prefetch(start + end - 1);
        prefetch(start + CACHE_LINE);
    }
}

/* The cache lines of a tile's part of the layers. They are fetched a few at each turn of the tile
 * before, because a processor drops the prefetches of a burst. */
typedef struct {
    const char *lines[MAX_PREFETCHED_LINES];
    size_t count;
} prefetch_list;

/* Lists nothing, and returns false, if so few agents would not use most of the lines. */
bool prefetch_list_tile(prefetch_list *list, const cohort *group, const throng_sim *sim,
                        size_t tile, size_t agents);
/* For the agents of such a tile: one's own location. */
void prefetch_location(const cohort *group, const throng_agent *lane, ticket coming);

#endif
