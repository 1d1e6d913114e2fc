/* The bounded buffer: producers and consumers who share one protected object. */
#ifndef CLASSICS_BOUNDED_BUFFER_H
#define CLASSICS_BOUNDED_BUFFER_H

#include "classics/cast.h"

typedef enum { FAULT_NONE, FAULT_TEST_THEN_ACT } buffer_fault;

typedef struct {
    int64_t capacity, producer_count, consumer_count, item_limit;
    const throng_formula *produce, *consume;
    buffer_fault fault;
    role producers, consumers;
    throng_look empty_look, full_look; /* THRONG_EMPTY unless it has the picture */

    /* Invariant: 0 <= length <= capacity, and the length is all that was put less all taken. */
    throng_protected guard;
    throng_entry put;  /* when there is room */
    throng_entry take; /* when there is an item */
    throng_level length;
    int64_t all_put, all_taken;
    int64_t produced, consumed; /* since warm-up, as are the waits */
    throng_tally put_wait, take_wait;
} bounded_buffer;

typedef struct {
    member who;
    bool calling;
    throng_time since;
    int64_t items;
} worker;

extern const throng_entry_def bounded_put, bounded_take;

throng_wait producer_step(throng_agent *self);
throng_wait consumer_step(throng_agent *self);

#endif
