/* A buffer: places that several queues share. They all have its guard. */
#ifndef NETWORK_BUFFER_H
#define NETWORK_BUFFER_H

#include "network/queue.h"

typedef enum { COUNTS_WAITING, COUNTS_ALL } count_rule;

typedef struct buffer {
    station at; /* `present` counts the places that are taken */
    throng_tally time;
    lineup claimants; /* see queue.claimant; longest blocked first */
    int64_t tickets;

    throng_points outline;
    int64_t capacity;
    count_rule counts;
    double
        offered_otherwise; /* ticks of places more than that since the warm-up, before a branch */
    ARRAY_OF(queue *) members;
    hope place;
} buffer;

/* From the queue's `build` hook, once it is built with the buffer's guard. */
bool buffer_add_member(buffer *shared, queue *q);

/* Whether an item from there already has a place in the queue's buffer. */
bool buffer_holds(const queue *q, const station *from);
bool buffer_has_place(const buffer *shared);

/* Of buffer.place. */
void buffer_explain_place(throng_agent *self, search *inquiry, void *subject);

/* ---- Under the guard, for a queue that has a buffer ---- */

bool buffer_admits(const queue *q, const station *from);
void buffer_note_refusal(throng_agent *self, queue *q, const station *from);
/* The entry on which a carrier is about to wait. */
throng_entry *buffer_enrol(throng_agent *self, queue *q, throng_handle blocked);

void buffer_note_entry(throng_agent *self, queue *q, throng_handle arriving, const station *from);
void buffer_note_start(throng_agent *self, queue *q, throng_handle taken);
void buffer_note_exit(throng_agent *self, queue *q, const station *to, throng_time buffered_at);
/* For the queue's station_def. */
void buffer_note_renege(throng_agent *self, station *at, const departure *gone);

/* It may be THRONG_NOBODY. */
void buffer_set_claimant(throng_agent *self, queue *q, throng_handle claimant);
/* After the queue has changed; and the same where that may have made room. */
void buffer_recount(throng_agent *self, queue *q);
void buffer_let_in(throng_agent *self, queue *q);

#endif
