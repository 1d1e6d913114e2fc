/* Follows the agent or node that a viewer has pointed at, from one keyframe to the next. */
#ifndef KERNEL_INSPECTOR_H
#define KERNEL_INSPECTOR_H

#include "throng/inspect.h"

/* Only safepoints touch it. It does not retain the agent, which would change the run's use of
 * memory: records are never unmapped, so the key tells whether the handle still means the same. */
typedef struct {
    throng_report *latest;
    throng_handle agent;
} inspector;

/* The report on a target, now the caller's to free. NULL if memory runs out. */
throng_report *inspector_answer(throng_sim *sim, throng_target target);

#endif
