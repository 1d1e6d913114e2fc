/* The relations between a zooid and the Vibilia on it: attack, handshake, riding and leaving. */
#include "ecology/host.h"

static void show(throng_agent *self, throng_handle agent, zooid *host)
{
    /* A dead host may have given up its location. */
    if (host->stage != ZOOID_DEAD)
        zooid_show(self, host, throng_shared_of(self, agent), *throng_place_of(self, agent));
}

throng_handle host_attack(throng_agent *self, const salp_sea *sea, throng_place place,
                          const bool wanted[THRONG_MAX_LOOKS + 1])
{
    const throng_handle agent = throng_grid_seize(self, sea->grid, place, wanted);
    if (agent == THRONG_NOBODY)
        return THRONG_NOBODY;

    /* Between the grid's guard and its own, the zooid may have moved, died or been boarded. */
    zooid *host = throng_state_of(self, agent);
    throng_enter(self, &host->guard);
    const throng_place now_at = *throng_place_of(self, agent);
    const bool boards = host->stage != ZOOID_DEAD && wanted[host->look] && now_at.x == place.x &&
                        now_at.y == place.y && now_at.z == place.z;
    if (boards) {
        host->riders++;
        host->attack_unanswered = true;
        show(self, agent, host);
    }
    throng_leave(self, &host->guard);

    if (!boards) {
        throng_drop(self, agent);
        return THRONG_NOBODY;
    }
    throng_summon(self, agent);
    return agent;
}

bool host_has_answered(const void *host)
{
    const zooid *it = host;

    return !it->attack_unanswered || it->stage == ZOOID_DEAD;
}

void host_acknowledge(throng_agent *self)
{
    zooid *me = throng_state(self);

    throng_enter(self, &me->guard);
    me->attack_unanswered = false;
    throng_leave(self, &me->guard);
}

zooid *host_visit(throng_agent *self, throng_handle host)
{
    zooid *it = throng_state_of(self, host);

    throng_enter(self, &it->guard);
    *throng_my_place(self) = *throng_place_of(self, host);
    return it;
}

void host_end_visit(throng_agent *self, zooid *host)
{
    throng_leave(self, &host->guard);
}

void host_take_larva(throng_agent *self, throng_handle host)
{
    zooid *it = throng_state_of(self, host);

    throng_retain(self, host);
    it->riders++;
}

void host_lose_rider(throng_agent *self, throng_handle host)
{
    zooid *it = throng_state_of(self, host);

    it->riders--;
    show(self, host, it);
}
