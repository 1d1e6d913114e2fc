/* A station at which one item becomes several: a split or an unpack. It deals with one item at a
 * time, and is full while any that came of it is blocked. */
#ifndef NETWORK_SPREADER_H
#define NETWORK_SPREADER_H

#include "network/tending.h"

/* A kind's object begins with one. */
typedef struct spreader {
    station at;
    /* Under the guard: sends on the item, or what comes of it. */
    void (*spread)(throng_agent *self, struct spreader *site, throng_handle next);

    /* Under the guard. Items that arrive in one instant, as a batch does, are not turned away for
     * a block that has not happened yet. They wait here, and nobody joins them once it has. */
    lineup backlog;
    bool jammed;
    int64_t entered;
} spreader;

/* clang-format off */
#define SPREADER_HOOKS                                                                             \
    .has_room = spreader_has_room, .admit = spreader_admit, .vacate = spreader_vacate,             \
    .hope_of_room = station_hope_of_room, .hope_of_item = station_hope_of_item
#define SPREADER_METRICS                                                                           \
    STATION_METRICS("Items that are blocked on their way out, or wait behind those."),             \
    {"entered", THRONG_METRIC_COUNT, offsetof(spreader, entered), NULL, 0, "Items that came in."}
/* clang-format on */

bool spreader_has_room(const station *at, const station *from);
void spreader_admit(throng_agent *self, station *at, throng_handle arriving, const station *from);
void spreader_vacate(throng_agent *self, station *at, const departure *gone);
void spreader_verify(throng_agent *self, const void *object);
void spreader_keep(throng_archive *archive, void *object);

#endif
