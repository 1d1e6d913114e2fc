/* Agents whose state begins with their charge, the thing that they look after. */
#ifndef NETWORK_ATTENDANT_H
#define NETWORK_ATTENDANT_H

#include "throng/agent.h"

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

#endif
