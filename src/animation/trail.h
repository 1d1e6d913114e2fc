/* Remembers what befell an item since its last move, which decides how the next is shown. */
#ifndef ANIMATION_TRAIL_H
#define ANIMATION_TRAIL_H

#include "animation/sequence.h"

enum { TRAILS = 4096 };

/* Start with it zeroed. Items share its places by their keys; one that loses its place is shown
 * taking the shortest way. */
typedef struct {
    struct trail {
        throng_key item;
        via_list vias;
        bool blocked;
    } places[TRAILS];
} trail_book;

/* For every event, in order. */
cue trail_follow(trail_book *book, const throng_event *event);

#endif
