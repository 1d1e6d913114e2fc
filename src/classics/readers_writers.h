/* Readers and writers: a room that takes any number of the one, or one of the other. */
#ifndef CLASSICS_READERS_WRITERS_H
#define CLASSICS_READERS_WRITERS_H

#include "classics/cast.h"

typedef enum { POLICY_READERS_FIRST, POLICY_WRITERS_FIRST, POLICY_FAIR } room_policy;
typedef enum { ROOM_SOUND, ROOM_NESTED_READ } room_fault;

/* The readers', or the writers'. */
typedef struct {
    int64_t count;
    const throng_formula *stay;
    role part;

    /* Under the room's guard. */
    throng_entry enter;
    throng_level inside, waiting;
    int64_t visits;
    throng_tally wait;
} room_side;

typedef struct {
    room_policy policy;
    room_fault fault;
    int64_t visit_limit;
    const throng_formula *rest;
    room_side readers, writers;

    /* Invariant: a writer who is inside is alone. A call goes from `ask` by `turnstile` to its own
     * side's `enter`, without leaving the lock. */
    throng_protected guard;
    throng_entry ask, turnstile;
} reading_room;

typedef enum { RESTING, ASKING, ASKING_AGAIN, INSIDE } visit_stage;

typedef struct {
    member who;
    visit_stage stage;
    bool writes;
    throng_time since;
    int64_t visits;
} visitor;

/* Once its guard is ready. */
void room_open(reading_room *room);

throng_wait reader_step(throng_agent *self);
throng_wait writer_step(throng_agent *self);

#endif
