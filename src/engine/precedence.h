/* Who goes first among agents that are due at one time and phase. */
#ifndef ENGINE_PRECEDENCE_H
#define ENGINE_PRECEDENCE_H

#include "base/mix.h"
#include "kernel/sim.h"

enum { PRECEDENCE_BITS = 47 };

/* What the schedule's seed adds to the salt of each lot: nothing, if it is 0. */
static inline uint64_t precedence_salt(const throng_sim *sim)
{
    return mix(sim->def.schedule_seed * GOLDEN_STEP);
}

static inline uint64_t precedence_by_lot(const record *agent, uint64_t salt)
{
    return mix(agent->key ^ salt) >> (64 - PRECEDENCE_BITS);
}

/* In the simulation's order. The lowest goes first. */
uint64_t precedence_of(const throng_sim *sim, record *agent, uint64_t salt);

#endif
