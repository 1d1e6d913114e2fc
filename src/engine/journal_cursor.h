/* Reading a journal's bytes back, one note at a time. */
#ifndef ENGINE_JOURNAL_CURSOR_H
#define ENGINE_JOURNAL_CURSOR_H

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
} decoded_note;

/* It starts zeroed, but for its reader. */
typedef struct {
    throng_schedule_reader reader;
    const uint8_t *next, *end;
    decoded_note note; /* the latest */
    uint64_t notes;    /* so far */
} journal_cursor;

typedef enum { CURSOR_NOTE, CURSOR_OVER, CURSOR_GARBLED } cursor_outcome;

cursor_outcome journal_cursor_read(journal_cursor *played);

#endif
