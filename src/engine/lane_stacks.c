/* Stacks for lanes. */
#include "engine/lane_stacks.h"

#include "base/sanitizer.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

/* Safepoints run on them too. */
enum { STACK_SIZE = SANITIZED ? 2 << 20 : 512 << 10 };

static void act(context *own)
{
    actor *me = (actor *)own;
    for (;;) {
        me->stage->part(me->lane);
        me->busy = false;
        context_switch(own, &me->stage->director);
    }
}

throng_stage *throng_stage_create(int lanes)
{
    const size_t count = (size_t)lanes;
    throng_stage *stage = calloc(1, sizeof *stage + count * sizeof(actor));
    char *stacks = mmap(NULL, count * STACK_SIZE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (!stage || stacks == MAP_FAILED) {
        if (stacks != MAP_FAILED)
            munmap(stacks, count * STACK_SIZE);
        free(stage);
        return NULL;
    }
    stage->stacks = stacks;
    stage->count = lanes;
    for (size_t i = 0; i < count; i++) {
        mprotect(stacks + i * STACK_SIZE, (size_t)sysconf(_SC_PAGESIZE), PROT_NONE);
        context_open(&stage->actors[i].own, stacks + i * STACK_SIZE, STACK_SIZE, act);
        stage->actors[i].stage = stage;
    }
    return stage;
}

void throng_stage_destroy(throng_stage *stage)
{
    if (!stage)
        return;
    for (int i = 0; i < stage->count; i++)
        context_close(&stage->actors[i].own);
    munmap(stage->stacks, (size_t)stage->count * STACK_SIZE);
    free(stage);
}

void stage_resume(throng_stage *stage, throng_agent *lane)
{
    actor *next = &stage->actors[lane->index];
    next->lane = lane;
    next->busy = true;
    context_switch(&stage->director, &next->own);
}

void stage_pause(throng_stage *stage, const throng_agent *lane)
{
    context_switch(&stage->actors[lane->index].own, &stage->director);
}

bool stage_adopt(throng_agent *lane, record *agent)
{
    waiter_of(agent)->agent_thread = NULL;
    if (lane->sim->threads >= lane->sim->def.max_agents) {
        sim_refuse_agents(lane->sim);
        return false;
    }
    lane->sim->threads++;
    return true;
}

void stage_retire(throng_agent *lane, record *agent)
{
    (void)agent;
    lane->sim->threads--;
}
