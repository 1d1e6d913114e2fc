/* A server's life: take an item, serve it, pass it on, and again. */
#include "network/descriptions.h"
#include "network/queue.h"
#include "network/sink.h"
#include "throng/stepping.h"

static HOT throng_time draw_service(throng_agent *self, server *me, const queue *q)
{
    const throng_time work =
        throng_next_duration(&me->services, me->terms->service, self, throng_random(self));
    if (UNLIKELY(work == 0))
        item_note_instant_move(self, me->hands.item, &q->line.at, "service");
    return work;
}

/* The service of an item with details, which may say how much is left to do. */
static HOT throng_time measure(throng_agent *self, server *me, const queue *q)
{
    const item_details *details = details_of(self, me->hands.item);
    me->buffered_at = details->buffered_at;
    me->leg = details->leg;
    item_present(self, me->hands.item);
    if (!details->measured)
        return draw_service(self, me, q);
    if (details->work == 0)
        item_note_instant_move(self, me->hands.item, &q->line.at, "service");
    if (LIKELY(details->work < THRONG_NEVER - me->started))
        return details->work;
    throng_section_error(
        q->line.at.section, "service",
        "a service would end too late to count in ticks\n  set a coarser [run] tick");
    return THRONG_NEVER - 1 - me->started;
}

static throng_wait doze(throng_agent *self, server *me, throng_time until)
{
    me->stage = SERVER_LOOKS;
    return throng_doze(self, until);
}

/* Under the guard, which it leaves. */
static HOT throng_wait rest(throng_agent *self, server *me, queue *q)
{
    const throng_time until = me->job == JOB_RUNNING ? me->ends : THRONG_NEVER;
    me->dozing = true;
    throng_leave(self, q->line.at.guard);
    return doze(self, me, until);
}

/* Where others may cut the service short, they must know when it would end. */
static OUT_OF_LINE throng_wait serve_managed(throng_agent *self, server *me, queue *q)
{
    for (;;) {
        const throng_time work = measure(self, me, q);
        throng_enter(self, q->line.at.guard);
        staff_begin(self, q, me, work);
        if (q->line.waiting.first && (q->idle.first || (q->contested && q->victims.keyed)))
            queue_settle(self, &q->line.at);
        if (me->job != JOB_GIVEN)
            return rest(self, me, q);
        throng_leave(self, q->line.at.guard);
    }
}

static HOT throng_wait serve(throng_agent *self, server *me, queue *q, manner way)
{
    if (way == IN_FULL && q->managed)
        return serve_managed(self, me, q);
    if (way == BARE) /* it has no clock of its own, so it has started just now */
        return throng_sleep(self, draw_service(self, me, q));
    return throng_sleep_until(
        self,
        me->started + (q->line.at.detailed ? measure(self, me, q) : draw_service(self, me, q)));
}

static HOT throng_wait carry_on(throng_agent *self, server *me, queue *q, bool has_next, manner way)
{
    return LIKELY(has_next) ? serve(self, me, q, way) : doze(self, me, THRONG_NEVER);
}

static OUT_OF_LINE throng_wait free_hands(throng_agent *self, server *me, queue *q,
                                          const station *to)
{
    return carry_on(self, me, q, queue_exchange_as(self, q, me, to, IN_FULL), IN_FULL);
}

static OUT_OF_LINE throng_wait find_full(throng_agent *self, server *me, queue *q, station *full)
{
    station *home = &q->line.at;
    if (q->when_full == FULL_LOSE) {
        queue_note_loss(self, q);
        station_lose(self, home, me->hands.item, full);
        return free_hands(self, me, q, home->net->nowhere);
    }
    if (q->when_full == FULL_REQUEUE) {
        if (home->detailed)
            details_of(self, me->hands.item)->leg = me->leg;
        if (home->needs_approach)
            queue_prepare(self, q, me->hands.item);
        return carry_on(self, me, q, queue_requeue(self, q, me), IN_FULL);
    }
    me->stage = SERVER_IS_FREED;
    me->next_stop = full;
    queue_note_blocked(self, q, me);
    if (!q->resend)
        return station_await_room(full);
    courier_hire(self, q, me);
    return throng_kept();
}

/* Whether the item's last step would be the next after this one, and would concern nobody else.
 * Only a lane that takes no locks may look at the guards from outside. */
static HOT bool leaves_unnoticed(throng_agent *self, const server *me, const station *exit,
                                 manner way)
{
    const station *home = me->hands.home;
    return (way == BARE ||
            (!throng_takes_locks(self) && !item_has_affairs(self, home->net, me->hands.item) &&
             !throng_is_awaited(home->guard) && exit == home->only_stop &&
             !throng_is_awaited(exit->guard) && !home->tracked && !throng_is_watched(self))) &&
           LIKELY(!throng_is_stepped(self));
}

/* Takes that step for it. */
static HOT throng_wait see_out(throng_agent *self, server *me, queue *q, station *exit, manner way)
{
    const throng_handle leaving = me->hands.item;
    const throng_wait wait = carry_on(self, me, q, queue_exchange_as(self, q, me, exit, way), way);
    sink_absorb_as(self, exit, item_of(self, leaving), BARE);
    throng_release(self, leaving, throng_end());
    return wait;
}

static HOT throng_wait pass_on_as(throng_agent *self, server *me, queue *q, manner way)
{
    station *next = station_route(self, &q->line.at, me->hands.item);
    if (next->type == THRONG_NODE_SINK && leaves_unnoticed(self, me, next, way))
        return see_out(self, me, q, next, way);
    if (UNLIKELY(!station_deliver_as(self, &q->line.at, me->hands.item, next, way)))
        return find_full(self, me, q, next);
    return carry_on(self, me, q, queue_exchange_as(self, q, me, next, way), way);
}

static OUT_OF_LINE throng_wait pass_on(throng_agent *self, server *me, queue *q)
{
    return pass_on_as(self, me, q, IN_FULL);
}

/* Its `ends` has come, so it is nobody's victim, and need not be filed anew. */
static HOT throng_wait finish_managed(throng_agent *self, server *me, queue *q)
{
    throng_keep_clock(self);
    me->job = JOB_DONE;
    q->served++;
    if (me->post)
        me->post->served++;
    throng_leave(self, q->line.at.guard);
    return pass_on(self, me, q);
}

static HOT throng_wait look(throng_agent *self, server *me, queue *q, bool time_is_up)
{
    throng_enter(self, q->line.at.guard);
    me->dozing = false;
    if (me->job == JOB_GIVEN) {
        throng_leave_quietly(self, q->line.at.guard);
        return serve(self, me, q, IN_FULL);
    }
    if (me->job == JOB_RUNNING && time_is_up && me->ends <= throng_now(self))
        return finish_managed(self, me, q);
    return rest(self, me, q);
}

static COLD throng_wait see_to_last_item(throng_agent *self, server *me, queue *q,
                                         server_stage stage)
{
    if (stage == SERVER_FINISHES_LAST)
        return pass_on(self, me, q);
    me->stage = SERVER_FINISHES_LAST;
    return look(self, me, q, false);
}

static OUT_OF_LINE throng_wait server_step(throng_agent *self)
{
    server *me = throng_state(self);
    queue *q = (queue *)me->hands.home;
    const server_stage stage = me->stage;
    me->stage = SERVER_FINISHES;
    if (stage == SERVER_FINISHES)
        return pass_on(self, me, q);
    if (stage == SERVER_LOOKS)
        return look(self, me, q, throng_timed_out(self));
    return stage == SERVER_IS_FREED ? free_hands(self, me, q, me->next_stop)
                                    : see_to_last_item(self, me, q, stage);
}

throng_wait server_step_bare(throng_agent *self)
{
    server *me = throng_state(self);
    queue *q = (queue *)me->hands.home;
    if (UNLIKELY(throng_is_watched(self)))
        return server_step(self);
    if (LIKELY(me->stage == SERVER_FINISHES))
        return pass_on_as(self, me, q, BARE);
    if (me->stage != SERVER_LOOKS || me->job != JOB_GIVEN)
        return server_step(self);
    me->stage = SERVER_FINISHES;
    me->dozing = false;
    return serve(self, me, q, BARE);
}

const throng_kind_def server_agent = {.name = "server",
                                      .state_size = sizeof(server),
                                      .step = server_step,
                                      .describe = server_describe,
                                      .keep = server_keep,
                                      .phase = THRONG_PHASE_COMPLETION};
