/* The checkpoints from which any point of a run can be reached again. They lie close together near
 * the present point, and further apart the further they are from it. */
#ifndef DEBUG_TIMELINE_H
#define DEBUG_TIMELINE_H

#include "debug/execution.h"
#include "experiment/bookmark.h"

typedef struct {
    odometer meter;
    size_t edits; /* how many had been made */
    bool pinned;  /* it is the start, or follows an edit: no other can stand in for it */
    throng_state_image image; /* without bytes, the model starts afresh */
    playback_mark replayed;   /* before any edit, if the run is a replay */
} restore_point;

typedef ARRAY_OF(restore_point) timeline;

/* Takes the image over, whatever it returns. False if memory runs out. */
bool timeline_add(timeline *marks, restore_point added);
/* The latest from which the goal is reached, with at most so many edits. */
const restore_point *timeline_before(const timeline *marks, run_point goal, size_t edits);
/* Forgets those with more edits than that; and with `after`, those that come after it. */
void timeline_cut(timeline *marks, size_t edits, const run_point *after);
size_t timeline_bytes(const timeline *marks);
void timeline_free(timeline *marks);

#endif
