/* A server's life: take an item, serve it, pass it on, and again. */
#include "base/compiler.h"
#include "network/network.h"

/* No routing that ever lets an item go brings it back this often. */
enum { MAX_INSTANT_SERVICES = 100000 };

static COLD void check_for_loop(throng_agent *self, const queue *line, item *served)
{
    if (served->instant != throng_now(self))
        served->instant_services = 0;
    served->instant = throng_now(self);
    if (++served->instant_services > MAX_INSTANT_SERVICES)
        throng_section_error(line->at.section, "service",
                             "an item goes round a loop that takes no time, so the clock cannot "
                             "advance\n  give one of the loop's queues a service time above 0");
}

static HOT throng_wait serve(throng_agent *self, server *me, const queue *line)
{
    const throng_time duration =
        throng_next_duration(&me->services, line->service, self, throng_random(self));
    if (UNLIKELY(duration == 0))
        check_for_loop(self, line, throng_state_of(self, me->hands.item));
    return throng_sleep_until(self, me->started + duration);
}

static HOT throng_wait take_next(throng_agent *self, server *me, queue *line, bool was_blocked)
{
    if (LIKELY(queue_exchange(self, line, me, was_blocked)))
        return serve(self, me, line);
    me->stage = SERVER_IDLE;
    return throng_call(&line->work);
}

/* An entry has served it: `work` has given it an item, or `room` has taken its last. */
static OUT_OF_LINE throng_wait resume(throng_agent *self, server *me, queue *line)
{
    const bool was_blocked = me->stage == SERVER_BLOCKED;
    me->stage = SERVER_WORKING;
    return was_blocked ? take_next(self, me, line, true) : serve(self, me, line);
}

static throng_wait server_step(throng_agent *self)
{
    server *me = throng_state(self);
    queue *line = (queue *)me->hands.home;
    if (UNLIKELY(me->stage != SERVER_WORKING))
        return resume(self, me, line);

    station *next = station_route(self, &line->at, me->hands.item);
    if (LIKELY(station_deliver(self, &line->at, me->hands.item, next)))
        return take_next(self, me, line, false);
    me->stage = SERVER_BLOCKED;
    queue_note_blocked(self, line);
    return throng_call(&((queue *)next)->offer);
}

const throng_kind_def server_agent = {.name = "server",
                                      .state_size = sizeof(server),
                                      .step = server_step,
                                      .phase = THRONG_PHASE_COMPLETION};
