/* Agents whose state begins with their charge, the thing that they look after. */
#ifndef NETWORK_ATTENDANT_H
#define NETWORK_ATTENDANT_H

#include "throng/agent.h"
#include "throng/keep.h"

/* Starts one with its first wait. THRONG_NOBODY if the run has failed. */
static inline throng_handle attendant_hire(throng_agent *self, throng_kind *kind, throng_key key,
                                           void *charge, throng_wait first)
{
    const throng_handle hired = throng_spawn(self, kind, key);
    if (!hired)
        return THRONG_NOBODY;
    *(void **)throng_state_of(self, hired) = charge;
    throng_release(self, hired, first);
    return hired;
}

static inline void *attendant_charge(throng_agent *self)
{
    return *(void **)throng_state(self);
}

/* From its charge's hook; it may be THRONG_NOBODY. The second is its kind's hook. */
void attendant_keep(throng_archive *archive, const char *name, const throng_kind *kind,
                    throng_handle *attendant, void *charge);
void attendant_check(throng_archive *archive, throng_handle agent, void *state);

#endif
