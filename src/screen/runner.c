/* Starts the run on a thread of lower priority than its viewer's. */
#include "screen/runner.h"

#include <sys/resource.h>
#include <unistd.h>

/* Thousands of agents' threads inherit it, and would otherwise crowd out the one that draws. */
enum { RUN_NICENESS = 10 };

void runner_give_way(void)
{
    const id_t thread = (id_t)gettid();
    setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + RUN_NICENESS);
}

static void *run_model(void *argument)
{
    runner *model = argument;
    runner_give_way();
    atomic_store(&model->result, throng_run(model->sim));
    return NULL;
}

bool runner_start(runner *model, throng_sim *sim, throng_error *error)
{
    *model = (runner){.sim = sim};
    return pthread_create(&model->thread, NULL, run_model, model) == 0 ||
           throng_error_set(error, THRONG_SYSTEM_FAILURE,
                            "throng: out of threads for the view\n"
                            "  raise `ulimit -u`, or run without one");
}

bool runner_has_ended(const runner *model)
{
    return atomic_load(&model->result) != NULL;
}

const throng_result *runner_join(runner *model)
{
    pthread_join(model->thread, NULL);
    return atomic_load(&model->result);
}
