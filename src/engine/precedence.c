/* The orders of a tie, each as one number. */
#include "engine/precedence.h"

/* A location's index takes the rest. */
enum { BITS_WITHIN_PLACE = PRECEDENCE_BITS - 31 };

#define LAST_PRECEDENCE ((UINT64_C(1) << PRECEDENCE_BITS) - 1)

/* An engine's own stand-ins were never born. */
static uint64_t birth_rank(record *agent)
{
    return agent->kind->birth_offset ? *birth_rank_of(agent) : 0;
}

static uint64_t location(const throng_sim *sim, const record *agent)
{
    return scenery_index(&sim->scenery, agent->place);
}

uint64_t precedence_of(const throng_sim *sim, record *agent, uint64_t salt)
{
    const uint64_t lot = precedence_by_lot(agent, salt);
    switch (sim->def.order) {
    case THRONG_OLDEST_FIRST:
        return birth_rank(agent);
    case THRONG_NEWEST_FIRST:
        return LAST_PRECEDENCE - birth_rank(agent);
    case THRONG_BY_PLACE:
        return (location(sim, agent) << BITS_WITHIN_PLACE |
                lot >> (PRECEDENCE_BITS - BITS_WITHIN_PLACE)) &
               LAST_PRECEDENCE;
    case THRONG_SHUFFLED:
        break;
    }
    return lot;
}
