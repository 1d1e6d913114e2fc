/* A thread that runs a simulation, so that the caller's is free to watch it. */
#ifndef SCREEN_RUNNER_H
#define SCREEN_RUNNER_H

#include "throng/sim.h"

#include <pthread.h>
#include <stdatomic.h>

/* The fields are private. */
typedef struct {
    throng_sim *sim;
    pthread_t thread;
    const throng_result *_Atomic result;
} runner;

/* Lowers the calling thread's priority, as a runner does its own. */
void runner_give_way(void);

bool runner_start(runner *model, throng_sim *sim, throng_error *error);
/* From then on the simulation is the caller's alone. */
bool runner_has_ended(const runner *model);
const throng_result *runner_join(runner *model);

#endif
