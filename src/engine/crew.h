/* The worker threads of `fibers`. They start when first needed, and all do one job at a time. */
#ifndef ENGINE_CREW_H
#define ENGINE_CREW_H

#include "kernel/sim.h"

#include <pthread.h>

typedef struct crew_member crew_member;

typedef struct {
    void (*job)(throng_agent *lane);
    crew_member *members; /* for the lanes after the first, which is the caller's */
    int started;
    atomic_int working;
    atomic_bool dismissed;
} crew;

/* Runs the job on every lane at once, and returns when all have finished. If a thread cannot be
 * had, the run fails and the others do the job without it. */
void crew_run(crew *workers, throng_sim *sim, void (*job)(throng_agent *lane));
void crew_dismiss(crew *workers);

/* For the body of a loop that awaits another worker: spins at first, then yields the core. */
void crew_bide(unsigned *tries);

#endif
