/* The calls of trusted.h under their public names. Each looks for misuse, on every engine alike,
 * and otherwise makes the trusted call. After a failure it does something harmless. */
#include "kernel/checked.h"

#include "kernel/process.h"
#include "kernel/untrusted.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Only a callback runs under a kind that has no step. */
static const char *title_of(const throng_kind *kind)
{
    if (kind->process)
        return "the process";
    return kind->def.step ? "an agent of kind" : "the callback";
}

COLD void lane_refuse(const throng_agent *self, const char *format, ...)
{
    char text[THRONG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (self->current && self != throng_observer(self->sim))
        throng_fail(self->sim, THRONG_BAD_MODEL, "%s %.100s %s", title_of(self->current->kind),
                    self->current->kind->def.name, text);
    else
        throng_fail(self->sim, THRONG_BAD_MODEL, "a hook %s", text);
}

/* ---- Kinds and entities ---- */

bool is_in_time(throng_sim *sim, bool early, const char *call)
{
    if (!early)
        throng_fail(sim, THRONG_BAD_MODEL,
                    "%s is called after the run has begun\n"
                    "  call it before throng_run, or from a section's `build` hook",
                    call);
    return early;
}

COLD void lane_refuse_inside(throng_agent *lane, const char *what)
{
    lane_refuse(lane,
                "%s inside a protected object\n"
                "  call throng_leave first, on every path; to wait for something, call an entry",
                what);
    lane->entered_count = 0;
    while (lane->held_count)
        trusted_leave_quietly(lane, lane->held[lane->held_count - 1].guard);
}

/* `now` is the time at which the wait can have been made, at the earliest. */
static bool is_sound(const throng_agent *self, throng_wait wait, throng_time now)
{
    const throng_entry *entry = wait.entry;
    if (entry && !is_doze(entry) && UNLIKELY(!entry->guard || !entry->def || !entry->def->body))
        lane_refuse(self, "calls an entry that has not been set up\n"
                          "  call throng_entry_init for it first, with a guard and a `body`");
    else if (UNLIKELY(wait.until < WAIT_END || (wait.until >= 0 && wait.until < now)))
        lane_refuse(self, "gives a wait that is zeroed, or left from an earlier time\n"
                          "  make a new one, as with throng_sleep, throng_call or throng_end");
    else
        return true;
    return false;
}

/* NULL if it is built in, or only ever sleeps. */
static waiter *users_waiter(record *agent)
{
    return agent->kind->prefix && agent->kind->users_step ? waiter_of(agent) : NULL;
}

/* Notes an agent's next wait. False if it has one already. */
static bool book(record *agent, throng_wait wait)
{
    if (UNLIKELY(agent->kind->process))
        return !process_of(agent)->waiting && !waiter_of(agent)->queued;
    waiter *own = users_waiter(agent);
    if (!own || (!wait.entry && wait.until == WAIT_KEPT))
        return true;
    if (UNLIKELY(own->booked || own->queued || own->dozing))
        return false;
    own->booked = !wait.entry; /* an entry's body may keep its caller */
    return true;
}

/* Steps that set no timer keep the engine from the safepoint at which a run is to end, so one that
 * is to end allows fewer. */
COLD bool lane_look_at_clock(throng_agent *lane)
{
    enum { BETWEEN_LOOKS = 1 << 16, MORE_FOR_EACH_AGENT = 100 };
    const throng_sim *sim = lane->sim;
    const int64_t most = atomic_load(&sim->interrupted) || atomic_load(&sim->failed) ? 1000000
                         : throng_has_first_rules(sim)                               ? INT64_MAX / 2
                                                                                     : 100000000;
    const int64_t agents = sim->alive + llabs(lane->births_less_deaths);
    if (lane->on_the_spot.time != lane->now)
        lane->on_the_spot.count = 0;
    lane->on_the_spot.time = lane->now;
    if (lane->on_the_spot.count <= most + MORE_FOR_EACH_AGENT * agents) {
        lane->on_the_spot.count += BETWEEN_LOOKS;
        lane->on_the_spot.until_look = BETWEEN_LOOKS;
        return false;
    }
    lane_refuse(lane,
                "takes step after step, and no time passes, at time %.9g\n"
                "  have it wait for a time above 0, or for something that is not yet so",
                (double)lane->now / lane->ticks_per_unit);
    return true;
}

static throng_wait checked_step(throng_agent *self)
{
    record *me = self->current;
    const throng_time began = self->now;
    if (me->kind->prefix)
        waiter_of(me)->booked = false;
    const throng_wait wait = me->kind->users_step(self);
    if (UNLIKELY(lane_is_inside(self)))
        lane_refuse_inside(self, wait.entry ? "calls an entry" : "ends its step");
    else if (lane_is_stuck(self))
        return throng_kept();
    else if (is_sound(self, wait, began) && LIKELY(book(me, wait)))
        return wait;
    else
        lane_refuse(self, "has been released during its step, and also returns a wait\n"
                          "  return throng_kept(), or leave out the throng_release");
    return throng_kept();
}

static throng_wait missing_step(throng_agent *self)
{
    lane_refuse(self, "is due, and has no step\n  set `step` in its throng_kind_def");
    return throng_kept();
}

static void checked_answer(throng_agent *self)
{
    self->current->kind->users_answer(self);
    if (lane_is_inside(self))
        lane_refuse_inside(self, "ends its answer");
}

throng_kind *throng_kind_add(throng_sim *sim, const throng_kind_def *def)
{
    enum { LARGEST_STATE = 1 << 24 };
    if (!is_in_time(sim, !sim->begun, "throng_kind_add"))
        return NULL;
    if (def->state_size > LARGEST_STATE) {
        throng_fail(sim, THRONG_BAD_MODEL,
                    "a kind of agent has a state of over 16 MiB\n"
                    "  check its `state_size`, or keep large data elsewhere");
        return NULL;
    }
    const char *name = sim_keep_text(sim, def->name ? def->name : "agent");
    throng_kind *kind = name ? trusted_kind_add(sim, def) : NULL;
    if (kind) {
        kind->def.name = name;
        kind->users_step = def->step ? def->step : missing_step;
        kind->users_answer = def->answer;
        sim->has_users_steps = true;
        kind->def.step = checked_step;
        kind->def.answer = def->answer ? checked_answer : NULL;
    }
    return kind;
}

static bool can_be_read(throng_sim *sim, const throng_metric_def *metrics)
{
    for (const throng_metric_def *def = metrics; def && def->name; def++)
        if (def->type >= THRONG_METRIC_COMPUTED && !def->compute) {
            throng_fail(sim, THRONG_BAD_MODEL,
                        "the metric %.100s has no `compute`\n  give it that function", def->name);
            return false;
        }
    return true;
}

bool throng_entity_add(throng_sim *sim, const char *name, const throng_entity_def *def,
                       void *object, throng_protected *guard)
{
    if (!is_in_time(sim, !sim->begun, "throng_entity_add") || !can_be_read(sim, def->metrics) ||
        !trusted_entity_add(sim, name, def, object, guard))
        return false;
    if (!def->keep && !sim->unkept)
        sim->unkept = sim_keep_text(sim, name ? name : "an entity");
    return true;
}

/* ---- Agents ---- */

/* Room for any state, so that the caller can go on to its end. */
static COLD record *stand_in(throng_agent *self)
{
    static const throng_kind_def nothing = {.name = "nobody"};
    throng_sim *sim = self->sim;
    if (!self->stand_in) {
        size_t size = sizeof(record);
        for (size_t i = 0; i < sim->kinds.count; i++)
            size = sim->kinds.items[i]->size > size ? sim->kinds.items[i]->size : size;
        word_lock(&sim->pool.lock);
        throng_kind *kind = throng_alloc(sim, 1, sizeof *kind + size);
        word_unlock(&sim->pool.lock);
        if (kind) {
            kind->def = self->current ? self->current->kind->def : nothing;
            self->stand_in = (record *)(kind + 1);
            self->stand_in->kind = kind;
        }
    }
    return self->stand_in;
}

static inline record *running(const throng_agent *self, const char *call)
{
    if (LIKELY(self->current))
        return self->current;
    lane_refuse(self,
                "calls %s, which is for a running agent\n"
                "  a hook has its object, and can draw from throng_stream_from(key)",
                call);
    return stand_in((throng_agent *)self);
}

static inline bool is_valid(const throng_agent *self, throng_handle agent, const char *call)
{
    if (LIKELY(agent != THRONG_NOBODY && !pool_is_spare(self, record_of(self, agent))))
        return true;
    if (agent == THRONG_NOBODY)
        lane_refuse(self, "gives %s the handle THRONG_NOBODY\n  test the handle first", call);
    else
        lane_refuse(self,
                    "gives %s a stale handle: that agent of kind %.100s has ended\n"
                    "  forget a handle when its agent ends, or hold on to it with throng_retain",
                    call, record_of(self, agent)->kind->def.name);
    return false;
}

static inline record *named(throng_agent *self, throng_handle agent, const char *call)
{
    return is_valid(self, agent, call) ? record_of(self, agent) : stand_in(self);
}

static bool is_alive(throng_agent *self, throng_handle agent, const char *call)
{
    if (!is_valid(self, agent, call))
        return false;
    if (!record_of(self, agent)->alive)
        lane_refuse(self, "gives %s an agent that has ended\n  retaining one keeps only its state",
                    call);
    return record_of(self, agent)->alive;
}

void *throng_state(throng_agent *self)
{
    return running(self, __func__) + 1;
}

void *throng_shared(throng_agent *self)
{
    return running(self, __func__)->kind->def.shared;
}

throng_handle throng_me(const throng_agent *self)
{
    return running(self, __func__) == self->current ? trusted_me(self) : THRONG_NOBODY;
}

throng_key throng_my_key(const throng_agent *self)
{
    return running(self, __func__)->key;
}

throng_place *throng_my_place(throng_agent *self)
{
    return &running(self, __func__)->place;
}

throng_stream *throng_random(throng_agent *self)
{
    if (UNLIKELY(!self->current) && !self->sim->begun)
        return &self->sim->hook_stream;
    return &running(self, __func__)->stream;
}

void *throng_state_of(throng_agent *self, throng_handle agent)
{
    return named(self, agent, __func__) + 1;
}

void *throng_shared_of(throng_agent *self, throng_handle agent)
{
    return named(self, agent, __func__)->kind->def.shared;
}

throng_key throng_key_of(throng_agent *self, throng_handle agent)
{
    return named(self, agent, __func__)->key;
}

throng_stream *throng_random_of(throng_agent *self, throng_handle agent)
{
    return &named(self, agent, __func__)->stream;
}

throng_place *throng_place_of(throng_agent *self, throng_handle agent)
{
    return &named(self, agent, __func__)->place;
}

throng_handle throng_spawn(throng_agent *self, throng_kind *kind, throng_key key)
{
    if (UNLIKELY(!kind || kind->sim != self->sim)) {
        lane_refuse(self, "gives throng_spawn a kind that is not of this simulation\n"
                          "  pass what throng_kind_add returned for it");
        return THRONG_NOBODY;
    }
    pool_rest(self, kind);
    const throng_handle child = trusted_spawn(self, kind, key);
    if (!child)
        return THRONG_NOBODY;
    memset(trusted_state_of(self, child), 0, kind->def.state_size);
    if (kind->prefix)
        waiter_of(record_of(self, child))->booked = false;
    return child;
}

void throng_release(throng_agent *self, throng_handle agent, throng_wait wait)
{
    if (!is_alive(self, agent, __func__) || !is_sound(self, wait, 0))
        return;
    if (UNLIKELY(wait.until == WAIT_END) && record_of(self, agent)->kind->process)
        wait = process_doom(self, record_of(self, agent));
    if (LIKELY(book(record_of(self, agent), wait)))
        trusted_release(self, agent, wait);
    else
        lane_refuse(
            self,
            "releases an agent of kind %.100s that is not kept, as it has a wait already\n"
            "  release one once after throng_spawn or throng_kept; to wake a dozer, rouse it",
            record_of(self, agent)->kind->def.name);
}

void throng_rouse(throng_agent *self, throng_handle agent)
{
    if (is_valid(self, agent, __func__))
        trusted_rouse(self, agent);
}

void throng_summon(throng_agent *self, throng_handle agent)
{
    if (is_valid(self, agent, __func__))
        trusted_summon(self, agent);
}

void throng_retain(throng_agent *self, throng_handle agent)
{
    if (is_valid(self, agent, __func__))
        trusted_retain(self, agent);
}

void throng_drop(throng_agent *self, throng_handle agent)
{
    if (!is_valid(self, agent, __func__))
        return;
    const record *held = record_of(self, agent);
    if (__atomic_load_n(&held->retains, __ATOMIC_ACQUIRE) == 1 && held->alive)
        lane_refuse(self, "drops an agent that it has not retained\n"
                          "  call throng_drop once for each throng_retain");
    else
        trusted_drop(self, agent);
}

void throng_tally_add(throng_agent *self, throng_tally *tally, int64_t sample)
{
    if (LIKELY(sample >= 0))
        trusted_tally_add(self, tally, sample);
    else
        lane_refuse(self, "adds %" PRId64 " to a tally\n  its samples may not be negative", sample);
}

/* ---- Protected objects ---- */

static inline bool is_innermost(const throng_agent *self, const throng_protected *guard)
{
    return (self->entered_count && self->entered[self->entered_count - 1] == guard) ||
           (self->held_count && self->held[self->held_count - 1].guard == guard);
}

void throng_enter(throng_agent *self, throng_protected *guard)
{
    const size_t depth = self->entered_count;
    if (UNLIKELY(is_innermost(self, guard))) {
        lane_refuse(self, "enters a protected object that it is inside\n"
                          "  leave it first; an entry's body is inside already");
    } else if (LIKELY(depth == 0) ||
               (depth < MAX_NESTED_LOCKS && locks_nest(self->entered[depth - 1], guard))) {
        self->entered[self->entered_count++] = guard;
        trusted_enter(self, guard);
    } else {
        refuse_nesting(self->sim);
    }
}

/* Its position among those entered, from 1; or 0, after failing the run. */
static inline size_t depth_inside(const throng_agent *self, const throng_protected *guard)
{
    size_t at = self->entered_count;
    while (at > 0 && self->entered[at - 1] != guard)
        at--;
    if (UNLIKELY(at == 0))
        lane_refuse(self,
                    "leaves a protected object that it has not entered\n"
                    "  pair each throng_leave with a throng_enter; an entry's body needs neither");
    return at;
}

static inline void forget(throng_agent *self, size_t at)
{
    for (; at < self->entered_count; at++)
        self->entered[at - 1] = self->entered[at];
    self->entered_count -= self->entered_count > 0;
}

void throng_leave(throng_agent *self, throng_protected *guard)
{
    const size_t at = depth_inside(self, guard);
    if (at) {
        trusted_leave(self, guard);
        forget(self, at);
    }
}

void throng_leave_quietly(throng_agent *self, throng_protected *guard)
{
    const size_t at = depth_inside(self, guard);
    if (at) {
        trusted_leave_quietly(self, guard);
        forget(self, at);
    }
}

void throng_invite(throng_agent *self, throng_entry *entry)
{
    if (entry->first)
        trusted_invite(self, entry);
    else
        lane_refuse(self, "invites the caller of an entry that has none\n"
                          "  ask throng_first_caller first");
}
