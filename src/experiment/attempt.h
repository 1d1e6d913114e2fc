/* One run of a model under a chosen schedule, and what came of it. */
#ifndef EXPERIMENT_ATTEMPT_H
#define EXPERIMENT_ATTEMPT_H

#include "base/array.h"
#include "base/futex.h"
#include "experiment/recording.h"
#include "throng/schedule.h"

enum { ATTEMPT_MAX_LANES = 64 };

/* For each time that more than one lane could move: the index of the move that was chosen. */
typedef ARRAY_OF(uint8_t) choice_tape;

/* What one thread needs to run a model again and again. */
typedef struct {
    const throng_model *model; /* which is only copied */
    run_request request;
    throng_stage *stage;
    throng_lodging *lodging;
    choice_tape tape; /* of the latest attempt */
} attempt_runner;

/* Call attempt_runner_close afterwards, whatever it returns. */
bool attempt_runner_open(attempt_runner *own, const throng_model *model,
                         const run_request *request);
void attempt_runner_close(attempt_runner *own);

/* When an attempt is to be cut short. The pointers may be NULL. */
typedef struct {
    wall_time deadline;
    const atomic_bool *dismissed;
    const _Atomic int64_t *wanted_below; /* it is not needed unless `number` is below this */
    int64_t number;
} cutoff;

bool cutoff_has_come(const cutoff *rule);

typedef struct {
    throng_chooser chooser;
    int lanes;
    int64_t last_round; /* from 1; 0 lets it run to its end */
    cutoff stop;
    const char *record; /* the path of a recording to write, or NULL */
} attempt_def;

typedef enum {
    FOUND_NOTHING,
    FOUND_DEADLOCK,
    FOUND_BROKEN_INVARIANT,
    FOUND_UNMET_REQUIREMENT,
    FOUND_ERROR /* a bad model, or a failure of the system */
} finding;

typedef struct {
    finding found;
    throng_error error;    /* the finding in words */
    size_t requirement;    /* which one is unmet */
    bool cut;              /* it did not reach its end, so requirements were not tested */
    throng_time time;      /* of the finding, or the end */
    int64_t rounds, moves; /* up to then */
    size_t widest;         /* the most racers in a round */
    bool crowded;          /* more were due together than there are lanes */
    bool cut_in;           /* a round could have come between the racers of an earlier one */
} attempt;

void attempt_run(attempt_runner *own, const attempt_def *def, attempt *result);
/* Makes it a FOUND_ERROR. */
void attempt_lacks_memory(attempt *result);

/* The lanes that can move, a bit each. */
uint64_t moves_enabled(const throng_move *moves, size_t count);
static inline bool lanes_are_several(uint64_t lanes)
{
    return (lanes & (lanes - 1)) != 0;
}
/* The plain order, which preempts nobody: the lane that moved last if it is among `lanes`, or else
 * the first of them. */
size_t plain_lane(uint64_t lanes, size_t last);
size_t move_of_lane(const throng_move *moves, size_t lane);

#endif
