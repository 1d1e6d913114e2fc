/* The grid as it will be at time 0: the model text's own model, run until then. */
#ifndef EDITOR_GRID_EDITOR_TIME_ZERO_H
#define EDITOR_GRID_EDITOR_TIME_ZERO_H

#include "editor/workbench.h"

typedef struct {
    throng_model *model; /* it has ended. NULL if not even the [grid] loads */
    bool is_whole;       /* else it has only the [grid] */
    uint64_t revision;
    uint64_t outline;   /* a digest of the [grid] and of all that is painted */
    throng_error fault; /* unless it is whole */
} time_zero;

typedef struct time_zero_job time_zero_job;

/* On a thread of its own, which wakes the workbench; or at once, if that cannot be woken. The
 * section is the [grid]. NULL if memory runs out. */
time_zero_job *time_zero_begin(const workbench *bench, const text_section *grid);
bool time_zero_is_ready(const time_zero_job *job);
/* Waits for it, and frees the job. The caller destroys the model. */
time_zero time_zero_collect(time_zero_job *job);

#endif
