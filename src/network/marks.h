/* The marks that timers leave on an item: a hash table that is in the item while it is small, so
 * that an item pays only for the timers that it has started. */
#ifndef NETWORK_MARKS_H
#define NETWORK_MARKS_H

#include "network/item.h"
#include "network/spares.h"

typedef struct {
    uint32_t key; /* 0 in an empty slot */
    uint32_t lap; /* which of the item's starts it belongs to */
    throng_time time;
} mark;

enum { OWN_MARKS = 4, MARK_TABLE_SIZES = 28 };

/* The trait of items. */
typedef struct {
    mark *table; /* NULL while `own` will do */
    uint32_t count, laps;
    uint8_t doublings;
    bool inherited; /* it is a copy, whose marks may be merged back */
    mark own[OWN_MARKS];
} marks;

typedef struct {
    item_trait trait;
    throng_protected guard; /* innermost */
    spare_records tables[MARK_TABLE_SIZES];
} mark_store;

/* From a `build` hook; and with the simulation. */
void mark_store_open(mark_store *store, network *net);
void mark_store_free(mark_store *store);

static inline size_t marks_slot_count(const marks *held)
{
    return (size_t)OWN_MARKS << held->doublings;
}

static inline mark *marks_slots(marks *held)
{
    return held->table ? held->table : held->own;
}

/* NULL if it has none with this key. A mark stays in place until the next change. */
mark *marks_find(marks *held, uint32_t key);
void marks_put(throng_agent *self, mark_store *store, marks *held, mark added);
void marks_remove(marks *held, mark *found);

#endif
