/* Lets one step hand its independent tasks to lanes that would otherwise stand idle. */
#include "kernel/sim.h"

#include <stdatomic.h>

struct shared_work {
    throng_task *task;
    void *context;
    size_t count;
    atomic_size_t begun;
};

static void take_tasks(throng_agent *lane)
{
    struct shared_work *work = lane->sim->shared_work;
    for (size_t mine; (mine = atomic_fetch_add(&work->begun, 1)) < work->count;)
        work->task(lane, work->context, lane->index, mine);
}

size_t throng_sharing_workers(const throng_sim *sim)
{
    return sim->def.engine == THRONG_FIBERS ? (size_t)sim->def.workers : 1;
}

void throng_share_work(throng_agent *self, size_t count, throng_task *task, void *context)
{
    const throng_sim *sim = self->sim;
    struct shared_work work = {task, context, count, 0};
    if (count > 1 && throng_sharing_workers(sim) > 1 && sim->lend_lanes &&
        sim->lend_lanes(self, &work, take_tasks))
        return;
    for (size_t i = 0; i < count; i++)
        task(self, context, 0, i);
}
