/* A stage: a stack for each lane, so that one thread can stop a step at any lock and go on with
 * another. Replay and exploration both run on one. */
#ifndef ENGINE_LANE_STACKS_H
#define ENGINE_LANE_STACKS_H

#include "base/context.h"
#include "kernel/sim.h"
#include "throng/schedule.h"

typedef struct {
    context own;
    throng_stage *stage;
    throng_agent *lane;
    bool busy; /* it is in the middle of `part` */
} actor;

struct throng_stage {
    context director;
    char *stacks;
    void (*part)(throng_agent *lane);
    int count;
    actor actors[];
};

/* Has the lane begin `stage->part`, or go on from where it paused, until it pauses or is done. */
void stage_resume(throng_stage *stage, throng_agent *lane);
/* From the lane. */
void stage_pause(throng_stage *stage, const throng_agent *lane);

/* For engine_hooks, where agents are counted as threads but have none. */
bool stage_adopt(throng_agent *lane, record *agent);
void stage_retire(throng_agent *lane, record *agent);

#endif
