/* Gathers passes, balks and blocks, and hands them to the event that ends the item's move. */
#include "animation/trail.h"

static struct trail *claim(struct trail *place, throng_key item)
{
    if (place->item != item)
        *place = (struct trail){.item = item};
    return place;
}

cue trail_follow(trail_book *book, const throng_event *event)
{
    struct trail *place = &book->places[event->item % TRAILS];
    cue shown = {.type = CUE_EVENT, .event = *event};
    switch (event->type) {
    case THRONG_EVENT_PASS:
    case THRONG_EVENT_BALK:
        if (claim(place, event->item)->vias.count < MAX_VIAS)
            place->vias.nodes[place->vias.count++] = event->to;
        break;
    case THRONG_EVENT_BLOCK:
        claim(place, event->item)->blocked = true;
        break;
    case THRONG_EVENT_MOVE:
    case THRONG_EVENT_LOSS:
    case THRONG_EVENT_GONE:
        if (place->item == event->item) {
            shown.vias = place->vias;
            shown.was_blocked = place->blocked;
            *place = (struct trail){0};
        }
        break;
    default:
        break;
    }
    return shown;
}
