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

static inline throng_wait serve(throng_agent *self, server *me, const queue *line)
{
    const throng_time duration = throng_next_duration(&me->services, line->service, self, throng_random(self));
    if (UNLIKELY(duration == 0))
        check_for_loop(self, line, throng_state_of(self, me->hands.item));
    me->serving = true;
    return throng_sleep_until(self, me->started + duration);
}

static throng_wait server_step(throng_agent *self)
{
    server *me = throng_state(self);
    queue *line = (queue *)me->hands.home;

    if (me->serving) {
        station *next = station_route(self, &line->at, me->hands.item);
        if (UNLIKELY(!station_deliver(self, &line->at, me->hands.item, next))) {
            me->serving = false;
            me->hands.held_up = true;
            queue_note_blocked(self, line);
            return throng_call(&((queue *)next)->offer);
        }
    } else if (!me->hands.held_up) {
        return serve(self, me, line); /* the `work` entry has given it an item */
    }

    const bool more = queue_exchange(self, line, me);
    me->serving = me->hands.held_up = false;
    return more ? serve(self, me, line) : throng_call(&line->work);
}

const throng_kind_def server_agent = {.name = "server",
                                      .state_size = sizeof(server),
                                      .step = server_step,
                                      .phase = THRONG_PHASE_COMPLETION};
