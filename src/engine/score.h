/* Reading a journal's bytes back, one note at a time. */
#ifndef ENGINE_SCORE_H
#define ENGINE_SCORE_H

#include "kernel/journal.h"

typedef struct {
    journal_code code;
    uint8_t check; /* of a lock */
    uint8_t repeats, sum;
    size_t lane;
    throng_time time;
    throng_key agent; /* of a turn */

    /* Of the end. */
    throng_stop stop;
    throng_status status;
    const char *message;
} score_note;

/* It starts zeroed, but for its reader. */
typedef struct {
    throng_schedule_reader reader;
    const uint8_t *next, *end;
    score_note note; /* the latest */
    uint64_t notes;  /* so far */
} score;

typedef enum { SCORE_NOTE, SCORE_OVER, SCORE_GARBLED } score_reading;

score_reading score_read(score *played);

#endif
