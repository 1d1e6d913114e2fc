/* A stack for each lane, so that one thread can stop a step at any lock and go on with another.
 * Replay and exploration both run on them. The API calls the set of them a stage. */
#ifndef ENGINE_LANE_STACKS_H
#define ENGINE_LANE_STACKS_H

#include "base/context.h"
#include "kernel/sim.h"
#include "throng/schedule.h"

typedef struct {
    context own;
    throng_stage *stage;
    throng_agent *lane;
    bool busy; /* it is in the middle of `job` */
} lane_stack;

struct throng_stage {
    context scheduler;
    char *memory;
    void (*job)(throng_agent *lane);
    int count;
    lane_stack stacks[];
};

/* Has the lane begin `stage->job`, or go on from where it paused, until it pauses or is done. */
void lane_stack_resume(throng_stage *stage, throng_agent *lane);
/* From the lane. */
void lane_stack_pause(throng_stage *stage, const throng_agent *lane);

/* For engine_hooks, where agents are counted as threads but have none. */
bool threadless_adopt(throng_agent *lane, record *agent);
void threadless_retire(throng_agent *lane, record *agent);

#endif
