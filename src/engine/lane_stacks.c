/* Stacks for lanes. */
#include "engine/lane_stacks.h"

#include "base/sanitizer.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Safepoints run on them too. */
enum { STACK_SIZE = SANITIZED ? 2 << 20 : 512 << 10 };

static void run_jobs(context *own)
{
    lane_stack *me = (lane_stack *)own;
    for (;;) {
        me->stage->job(me->lane);
        me->busy = false;
        context_switch(own, &me->stage->scheduler);
    }
}

throng_stage *throng_stage_create(int lanes)
{
    const size_t count = (size_t)lanes;
    throng_stage *stage = calloc(1, sizeof *stage + count * sizeof(lane_stack));
    char *memory = mmap(NULL, count * STACK_SIZE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (!stage || memory == MAP_FAILED) {
        if (memory != MAP_FAILED)
            munmap(memory, count * STACK_SIZE);
        free(stage);
        return NULL;
    }
    stage->memory = memory;
    stage->count = lanes;
    for (size_t i = 0; i < count; i++) {
        mprotect(memory + i * STACK_SIZE, (size_t)sysconf(_SC_PAGESIZE), PROT_NONE);
        context_open(&stage->stacks[i].own, memory + i * STACK_SIZE, STACK_SIZE, run_jobs);
        stage->stacks[i].stage = stage;
    }
    return stage;
}

void throng_stage_destroy(throng_stage *stage)
{
    if (!stage)
        return;
    for (int i = 0; i < stage->count; i++)
        context_close(&stage->stacks[i].own);
    munmap(stage->memory, (size_t)stage->count * STACK_SIZE);
    free(stage);
}

void lane_stack_resume(throng_stage *stage, throng_agent *lane)
{
    lane_stack *next = &stage->stacks[lane->index];
    next->lane = lane;
    next->busy = true;
    context_switch(&stage->scheduler, &next->own);
}

void lane_stack_pause(throng_stage *stage, const throng_agent *lane)
{
    context_switch(&stage->stacks[lane->index].own, &stage->scheduler);
}

bool threadless_adopt(throng_agent *lane, record *agent)
{
    waiter_of(agent)->agent_thread = NULL;
    if (lane->sim->threads >= lane->sim->def.max_agents) {
        sim_refuse_agents(lane->sim);
        return false;
    }
    lane->sim->threads++;
    return true;
}

void threadless_retire(throng_agent *lane, record *agent)
{
    (void)agent;
    lane->sim->threads--;
}
