/* An item's own move from one station to the next, and the agent that waits in its place. */
#include "network/porter.h"

#include "network/deadlock.h"

static porter *porter_of(throng_agent *self, throng_handle handle)
{
    return throng_state_of(self, handle);
}

/* Under the guard. */
static void depart(throng_agent *self, station *from, const departure *gone, bool holds_place)
{
    station_count_as(self, from, -1, IN_FULL);
    from->leaving -= holds_place;
    if (holds_place && from->def->vacate)
        from->def->vacate(self, from, gone);
    if (!holds_place && from->def->renege)
        from->def->renege(self, from, gone);
}

static OUT_OF_LINE void hire(throng_agent *self, station *from, throng_handle traveller,
                             departure gone, bool holds_place)
{
    const throng_handle hired = throng_spawn(
        self, from->net->porters, throng_key_of_child(throng_key_of(self, traveller), 0));
    if (!hired)
        return;
    porter *deputy = porter_of(self, hired);
    *deputy = (porter){
        .hands = {.item = traveller, .home = from}, .gone = gone, .holds_place = holds_place};
    throng_enter(self, from->guard);
    deputy->next = from->porters;
    if (deputy->next)
        porter_of(self, deputy->next)->previous = hired;
    from->porters = hired;
    from->held_up += holds_place;
    if (holds_place && from->def->hold_up)
        from->def->hold_up(self, from);
    deadlock_doubt(self, from);
    throng_leave(self, from->guard);
    throng_release(self, hired, station_await_room(gone.to));
}

void porter_carry(throng_agent *self, station *from, throng_handle traveller, departure gone,
                  bool holds_place)
{
    if (!station_deliver(self, from, traveller, gone.to)) {
        hire(self, from, traveller, gone, holds_place);
        return;
    }
    throng_enter(self, from->guard);
    depart(self, from, &gone, holds_place);
    throng_leave(self, from->guard);
}

static throng_wait porter_step(throng_agent *self)
{
    const porter *me = throng_state(self);
    station *from = me->hands.home;
    throng_enter(self, from->guard);
    *(me->previous ? &porter_of(self, me->previous)->next : &from->porters) = me->next;
    if (me->next)
        porter_of(self, me->next)->previous = me->previous;
    from->held_up -= me->holds_place;
    depart(self, from, &me->gone, me->holds_place);
    throng_leave(self, from->guard);
    return throng_end();
}

static void keep(throng_archive *archive, throng_handle agent, void *state)
{
    porter *me = state;
    carrier_keep(archive, agent, &me->hands);
    station_keep_pointer(archive, "to", &me->gone.to);
    throng_keep(archive, "entered", &me->gone.entered);
    throng_keep(archive, "buffered_at", &me->gone.buffered_at);
    throng_keep(archive, "holds_place", &me->holds_place);
    if (throng_archive_check(archive, me->gone.to) && me->next)
        porter_of(throng_archive_self(archive), me->next)->previous = agent;
}

const throng_kind_def porter_agent = {.name = "porter",
                                      .state_size = sizeof(porter),
                                      .step = porter_step,
                                      .keep = keep,
                                      .phase = THRONG_PHASE_COMPLETION};
