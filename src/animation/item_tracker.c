/* Events do not name what an item merges into, but that is the next to appear at its station. */
#include "animation/item_tracker.h"

item_tracker item_tracker_of(throng_key item)
{
    return (item_tracker){.keys = {item}, .count = 1};
}

/* One that is seen has come out of all that stood for it. False if it is none of the tracker's. */
static bool emerge(item_tracker *tracker, throng_key seen)
{
    for (size_t i = 0; i < tracker->count; i++) {
        if (tracker->keys[i] == seen) {
            tracker->count = i + 1;
            return true;
        }
    }
    return false;
}

void item_tracker_follow(item_tracker *tracker, const throng_scenery *scenery,
                         const throng_event *event)
{
    if (event->type != THRONG_EVENT_APPEAR && event->type != THRONG_EVENT_MERGE)
        return;
    const throng_node_type type = scenery->nodes[event->to].type;
    const bool merges = event->type == THRONG_EVENT_MERGE;
    if (emerge(tracker, event->item)) {
        tracker->awaits = merges && (type == THRONG_NODE_PACK || type == THRONG_NODE_SPLIT);
        tracker->node = event->to;
    } else if (!merges && tracker->awaits && event->to == tracker->node) {
        tracker->awaits = false;
        if (tracker->count < MAX_BEARERS)
            tracker->keys[tracker->count++] = event->item;
    }
}

throng_key item_tracker_bearer(const item_tracker *tracker, throng_key item)
{
    return tracker->count > 0 && tracker->keys[0] == item ? tracker->keys[tracker->count - 1]
                                                          : item;
}
