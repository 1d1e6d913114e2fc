/* Keeps track of one item while others stand for it: the packs that it is in, and the first part
 * that a split made of it. */
#ifndef ANIMATION_ITEM_TRACKER_H
#define ANIMATION_ITEM_TRACKER_H

#include "throng/watch.h"

enum { MAX_BEARERS = 16 };

/* All zeros tracks none. */
typedef struct {
    throng_key keys[MAX_BEARERS]; /* the item, and then each that stands for the one before */
    size_t count;
    bool awaits; /* the last has gone into one that is about to appear at `node` */
    uint32_t node;
} item_tracker;

item_tracker item_tracker_of(throng_key item);
void item_tracker_follow(item_tracker *tracker, const throng_scenery *scenery,
                         const throng_event *event);
/* What stands for an item now: itself, unless it is the one that is tracked. */
throng_key item_tracker_bearer(const item_tracker *tracker, throng_key item);

#endif
