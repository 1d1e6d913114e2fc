/* The grid as it will be at time 0: the manuscript's own model, run until then. */
#ifndef EDITOR_TERRARIUM_DAWN_H
#define EDITOR_TERRARIUM_DAWN_H

#include "editor/workbench.h"

typedef struct {
    throng_model *model; /* it has ended. NULL if not even the [grid] loads */
    bool is_whole;       /* else it has only the [grid] */
    uint64_t revision;
    uint64_t outline;   /* a digest of the [grid] and of all that is painted */
    throng_error fault; /* unless it is whole */
} dawn;

typedef struct dawn_job dawn_job;

/* On a thread of its own, which wakes the workbench; or at once, if that cannot be woken. The
 * passage is the [grid]. NULL if memory runs out. */
dawn_job *dawn_begin(const workbench *bench, const passage *grid);
bool dawn_is_ready(const dawn_job *job);
/* Waits for it, and frees the job. The caller destroys the model. */
dawn dawn_collect(dawn_job *job);

#endif
