/* Schedules in memory, for tests that record, replay or choose them. */
#ifndef TESTS_ENGINE_TAPE_H
#define TESTS_ENGINE_TAPE_H

#include "support/trial.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PIECES = 4096 };

/* A schedule in memory. A replay gets its first `count` pieces. */
typedef struct {
    uint8_t *bytes[MAX_PIECES];
    size_t sizes[MAX_PIECES];
    size_t count, read;
} tape;

static inline void write_piece(void *context, const uint8_t *bytes, size_t count)
{
    tape *kept = context;
    kept->bytes[kept->count] = memcpy(malloc(count), bytes, count);
    kept->sizes[kept->count++] = count;
}

static inline size_t read_piece(void *context, const uint8_t **bytes)
{
    tape *kept = context;
    if (kept->read == kept->count)
        return 0;
    *bytes = kept->bytes[kept->read];
    return kept->sizes[kept->read++];
}

static inline void erase(tape *kept)
{
    for (size_t i = 0; i < MAX_PIECES; i++)
        free(kept->bytes[i]);
    free(kept);
}

static inline tape *record(trial *run)
{
    tape *kept = calloc(1, sizeof *kept);
    assert_non_null(kept);
    assert_true(throng_record(run->sim, (throng_schedule_writer){write_piece, kept}));
    run->result = throng_run(run->sim);
    return kept;
}

static inline trial replay(const char *model, trial_setup setup, tape *kept)
{
    trial run = trial_load(model, setup);
    kept->read = 0;
    assert_true(throng_replay(run.sim, (throng_schedule_reader){read_piece, kept}));
    run.result = throng_run(run.sim);
    return run;
}

static inline void assert_replays(const char *model, trial_setup setup, trial original, tape *kept)
{
    const trial again = replay(model, setup, kept);
    assert_string_equal(again.result->error.message, original.result->error.message);
    assert_int_equal(again.result->stop, original.result->stop);
    assert_int_equal(again.result->steps, original.result->steps);
    assert_same_metrics(original, again);
    trial_end(again);
}

static inline size_t choose_by_lot(void *context, throng_agent *self, const throng_move *moves,
                                   size_t count)
{
    (void)self;
    size_t chosen = throng_draw_below(context, count);
    while (moves[chosen].blocked)
        chosen = (chosen + 1) % count;
    return chosen;
}

#endif
