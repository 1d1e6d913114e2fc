/* Events do not name what an item merges into, but that is the next to appear at its station. */
#include "animation/escort.h"

escort escort_of(throng_key item)
{
    return (escort){.keys = {item}, .count = 1};
}

/* One that is seen has come out of all that stood for it. False if it is none of the party's. */
static bool emerge(escort *party, throng_key seen)
{
    for (size_t i = 0; i < party->count; i++) {
        if (party->keys[i] == seen) {
            party->count = i + 1;
            return true;
        }
    }
    return false;
}

void escort_follow(escort *party, const throng_scenery *scenery, const throng_event *event)
{
    if (event->type != THRONG_EVENT_APPEAR && event->type != THRONG_EVENT_MERGE)
        return;
    const throng_node_type type = scenery->nodes[event->to].type;
    const bool merges = event->type == THRONG_EVENT_MERGE;
    if (emerge(party, event->item)) {
        party->awaits = merges && (type == THRONG_NODE_PACK || type == THRONG_NODE_SPLIT);
        party->node = event->to;
    } else if (!merges && party->awaits && event->to == party->node) {
        party->awaits = false;
        if (party->count < MAX_BEARERS)
            party->keys[party->count++] = event->item;
    }
}

throng_key escort_bearer(const escort *party, throng_key item)
{
    return party->count > 0 && party->keys[0] == item ? party->keys[party->count - 1] : item;
}
