/* Waiting for a condition, a metric, another process or the end of an instant. Each is a call of an
 * entry, so each can time out and be interrupted alike. */
#include "kernel/process.h"

#include "throng/labels.h"

typedef struct meeting_places {
    throng_protected of_joiners; /* and of each process's `end` */
    throng_entry join;

    throng_protected of_stragglers;
    throng_entry straggle, last;
    throng_kind *closers;
    bool closing; /* a closer lives */

    throng_protected of_counters;
} meeting_places;

static meeting_places *places_of(const throng_agent *self)
{
    return self->sim->processes->places;
}

static throng_wait resume_caller(throng_agent *self, void *object, throng_handle caller)
{
    (void)self, (void)object, (void)caller;
    return throng_go_on();
}

static const throng_entry_def by_invitation = {throng_by_invitation, resume_caller};

/* ---- Conditions ---- */

static throng_wait follow_up(throng_agent *self, void *object, throng_handle caller)
{
    const process *own = process_of(record_of(self, caller));
    if (own->request.then)
        own->request.then(self, object);
    return throng_go_on();
}

static throng_outcome wait_until(throng_agent *self, throng_predicate condition, double patience,
                                 const char *call)
{
    process *own = process_that_waits(self, call);
    const throng_time deadline = own ? deadline_after(self, patience, call) : -1;
    if (deadline < 0)
        return THRONG_REFUSED;
    pooled_stack *stack = own->stack;
    own->request.then = condition.then;
    stack->condition_def = (throng_entry_def){condition.holds, follow_up};
    throng_entry_init(&stack->condition, &stack->condition_def, condition.guard, condition.object);
    return process_call(self, own, &stack->condition, deadline);
}

throng_outcome throng_wait_until(throng_agent *self, throng_predicate condition, double patience)
{
    if (condition.guard && condition.holds)
        return wait_until(self, condition, patience, __func__);
    lane_refuse(self, "gives throng_wait_until a condition without `guard` or `holds`\n"
                      "  name the protected object whose changes may make it true, and the test");
    return process_halt(self);
}

void meeting_places_close(process *own)
{
    if (own->stack)
        own->stack->condition_def.barrier = throng_by_invitation;
}

/* ---- Metrics ---- */

typedef struct {
    throng_sim *sim;
    const throng_probe *probe;
    double least, most;
} metric_range;

static bool is_in_range(const void *object)
{
    const metric_range *range = object;
    const bool changing = !range->probe->guard && range->sim->def.engine == THRONG_REALTIME;
    const double value =
        changing ? range->probe->sampled : probe_peek(throng_observer(range->sim), range->probe);
    return value >= range->least && value <= range->most;
}

throng_outcome throng_wait_for_metric(throng_agent *self, const throng_probe *probe, double least,
                                      double most, double patience)
{
    if (!process_that_waits(self, __func__) || !is_given(self, probe, "probe", __func__))
        return THRONG_REFUSED;
    const throng_metric_info info = throng_metric_describe(self->sim, probe->metric);
    if (info.drifts) {
        lane_refuse(self,
                    "waits for %.100s.%.100s%s%s, which changes as time passes\n"
                    "  wait for a count or a level, or hold and read it with throng_probe_read",
                    info.entity, info.metric, *info.statistic ? "." : "", info.statistic);
        return process_halt(self);
    }
    if (self->sim->turns) {
        lane_refuse(self,
                    "waits for a metric of a model that was prepared to run without processes\n"
                    "  add kinds of process before the run, and not from a `prepare` hook");
        return process_halt(self);
    }
    metric_range range = {self->sim, probe, least, most};
    throng_protected *guard = probe->guard ? probe->guard : &places_of(self)->of_counters;
    return wait_until(self, (throng_predicate){guard, is_in_range, &range, NULL}, patience,
                      __func__);
}

void processes_settle(throng_agent *observer)
{
    if (observer->sim->ended)
        return;
    throng_enter(observer, &places_of(observer)->of_counters);
    throng_leave(observer, &places_of(observer)->of_counters);
}

/* ---- Joining ---- */

static throng_wait find_joined(throng_agent *self, void *object, throng_handle caller)
{
    meeting_places *places = object;
    const process_request *request = &process_of(record_of(self, caller))->request;
    const throng_process whom = request->joined;
    record *agent = record_of(self, whom.agent);
    process *other = process_of(agent);
    process_lock(self, agent, whom.key);
    const bool alive = other->alive && other->key == whom.key;
    if (alive)
        other->is_joined = true;
    process_unlock(self, agent, whom.key);
    if (!alive)
        return throng_go_on();
    if (!other->end.def)
        throng_entry_init(&other->end, &by_invitation, &places->of_joiners, other);
    return (throng_wait){request->deadline, &other->end};
}

throng_outcome throng_join(throng_agent *self, throng_process other, double patience)
{
    process *own = process_that_waits(self, __func__);
    const throng_time deadline = own ? deadline_after(self, patience, __func__) : -1;
    if (deadline < 0)
        return THRONG_REFUSED;
    if (!other.agent || other.key == self->current->key) {
        lane_refuse(self, "joins %s\n  pass what throng_start returned for another",
                    other.agent ? "itself" : "no process");
        return process_halt(self);
    }
    own->request = (process_request){.joined = other, .deadline = deadline};
    return process_call(self, own, &places_of(self)->join, deadline);
}

void process_release_joiners(throng_agent *lane, process *own)
{
    throng_enter(lane, &places_of(lane)->of_joiners);
    while (throng_first_caller(&own->end))
        throng_invite(lane, &own->end);
    throng_leave(lane, &places_of(lane)->of_joiners);
}

/* ---- The end of an instant ---- */

/* Lets one go each time that nothing else is due. */
static throng_wait close_instant(throng_agent *self)
{
    meeting_places *places = throng_shared(self);
    throng_enter(self, &places->of_stragglers);
    throng_keep_clock(self);
    if (throng_first_caller(&places->last))
        throng_invite(self, &places->last);
    const bool more = throng_first_caller(&places->last);
    places->closing = more;
    throng_leave(self, &places->of_stragglers);
    return more ? throng_sleep(self, 0) : throng_end();
}

static throng_wait call_closer(throng_agent *self, void *object, throng_handle caller)
{
    meeting_places *places = object;
    if (!places->closing) {
        const throng_key key = throng_key_of_child(throng_key_of(self, caller), UINT32_MAX);
        const throng_handle closer = throng_spawn(self, places->closers, key);
        if (closer)
            throng_release(self, closer, throng_sleep(self, 0));
        places->closing = closer;
    }
    return (throng_wait){UNTIL_WITHDRAWN, &places->last};
}

throng_outcome throng_wait_last(throng_agent *self)
{
    process *own = process_that_waits(self, __func__);
    return own ? process_call(self, own, &places_of(self)->straggle, UNTIL_WITHDRAWN)
               : THRONG_REFUSED;
}

meeting_places *meeting_places_add(throng_sim *sim)
{
    static const throng_entry_def join = {NULL, find_joined}, straggle = {NULL, call_closer};
    meeting_places *places = throng_alloc(sim, 1, sizeof *places);
    if (!places)
        return NULL;
    throng_protected_init(&places->of_joiners, THRONG_RANK_INNERMOST);
    throng_protected_init(&places->of_stragglers, THRONG_RANK_INNERMOST);
    throng_protected_init(&places->of_counters, THRONG_RANK_INNERMOST);
    throng_entry_init(&places->join, &join, &places->of_joiners, places);
    throng_entry_init(&places->straggle, &straggle, &places->of_stragglers, places);
    throng_entry_init(&places->last, &by_invitation, &places->of_stragglers, places);
    places->closers = throng_kind_add(sim, &(throng_kind_def){.name = "end of instant",
                                                              .step = close_instant,
                                                              .shared = places,
                                                              .phase = THRONG_PHASE_OBSERVER + 1});
    const bool labelled =
        throng_label_guard(sim, &places->of_joiners, "the end of a process") &&
        throng_label_guard(sim, &places->of_stragglers, "the end of the instant") &&
        throng_label_guard(sim, &places->of_counters, "a metric");
    return places->closers && labelled ? places : NULL;
}
