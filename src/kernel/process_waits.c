/* How a process's waits begin and end, and how others cut them short. */
#include "kernel/process.h"

#include <math.h>

HOT void process_lock(throng_agent *lane, const record *agent, throng_key key)
{
    if (UNLIKELY(lane->locking))
        lane_lock_agent(lane, agent, key, true);
}

HOT void process_unlock(throng_agent *lane, const record *agent, throng_key key)
{
    if (UNLIKELY(lane->locking))
        lane_lock_agent(lane, agent, key, false);
}

/* ---- Misuse ---- */

COLD throng_outcome process_halt(throng_agent *self)
{
    process *own = self->process;
    if (!own || lane_is_inside(self))
        return THRONG_REFUSED;
    self->process = NULL;
    process_yield(self, own, throng_kept());
    process_exit(self, own); /* as the simulation is destroyed */
}

static COLD process *refuse_wait(throng_agent *self, const char *call)
{
    if (self->current && self->current->kind->process && !self->process)
        lane_refuse(self,
                    "calls %s from an entry's body, a clean-up or a destructor\n"
                    "  those may not wait: start a process to do that",
                    call);
    else if (!self->process)
        lane_refuse(self,
                    "calls %s, and only a process may wait\n"
                    "  a step returns its wait, and a callback schedules another event; "
                    "either may call throng_start",
                    call);
    if (self->process) {
        lane_refuse(self,
                    "calls %s inside a protected object\n"
                    "  call throng_leave first; to wait for a change in it, use throng_wait_until",
                    call);
        lane_refuse_inside(self, "waits");
    }
    process_halt(self);
    return NULL;
}

HOT process *process_that_waits(throng_agent *self, const char *call)
{
    return LIKELY(self->process && !lane_is_inside(self)) ? self->process : refuse_wait(self, call);
}

bool may_reach_afar(throng_agent *self, const char *call)
{
    const throng_kind_def *def = self->current ? &self->current->kind->def : NULL;
    if (LIKELY(!def || !def->lockstep) || def->reach == THRONG_UNBOUNDED_REACH)
        return true;
    lane_refuse(self,
                "calls %s, which is beyond the reach of its turn\n"
                "  start a process to do that, or give the kind THRONG_UNBOUNDED_REACH",
                call);
    return false;
}

bool may_wake_others(throng_agent *self, const char *call)
{
    throng_sim *sim = self->sim;
    if (LIKELY(self != throng_observer(sim)) || !sim->begun || sim->settling || sim->ended)
        return true;
    throng_fail(
        sim, THRONG_BAD_MODEL,
        "%s is given throng_observer amid the run\n"
        "  pass the running agent's own `self`; of hooks, only `start` and `settle` may call it",
        call);
    return false;
}

bool is_given(throng_agent *self, const void *object, const char *what, const char *call)
{
    if (LIKELY(object))
        return true;
    lane_refuse(self, "gives %s NULL for its %s\n  pass what throng_%s_add returned", call, what,
                what);
    process_halt(self);
    return false;
}

static COLD throng_time refuse_time(throng_agent *self, double units, const char *call)
{
    if (isnan(units))
        lane_refuse(self, "gives %s a time that is not a number\n  look for 0 / 0 in it", call);
    else if (units < 0)
        lane_refuse(self, "gives %s a negative time, %g\n  time only runs forwards", call, units);
    else
        lane_refuse(self,
                    "gives %s a time of %g, which is too long to count in ticks\n"
                    "  use coarser ticks, or THRONG_FOREVER",
                    call, units);
    process_halt(self);
    return -1;
}

static HOT uint64_t bits_of(double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Doubles that are not negative are in the order of their bits, and all others come after them.
 * Both terms of the sum are below 2^63, so it is negative if it is too large. */
static HOT bool add_units(const throng_agent *self, throng_time from, double units,
                          throng_time *deadline)
{
    const double ticks = units * self->ticks_per_unit;
    if (UNLIKELY(bits_of(ticks) >= bits_of(0x1p63)))
        return false;
    *deadline = (throng_time)((uint64_t)from + (uint64_t)(int64_t)(ticks + 0.5));
    return true;
}

static HOT bool is_near(const throng_agent *self, throng_time from, double units,
                        throng_time *deadline)
{
    return add_units(self, from, units, deadline) && (uint64_t)*deadline < UNTIL_WITHDRAWN;
}

HOT throng_time deadline_after(throng_agent *self, double units, const char *call)
{
    throng_time deadline = UNTIL_WITHDRAWN;
    if (units == INFINITY ||
        LIKELY(is_near(self, self->now, units + 0.0, &deadline))) /* which makes -0 into 0 */
        return deadline;
    return refuse_time(self, units, call);
}

/* ---- Beginning and ending ---- */

/* False if news ends the wait before it has begun. */
static HOT bool await(throng_agent *lane, record *agent, process_wait what, throng_time deadline)
{
    process *own = process_of(agent);
    const throng_key key = agent->key;
    process_lock(lane, agent, key);
    const bool is_cut = own->news & (NEWS_INTERRUPTED | NEWS_KILLED);
    const bool waits = !is_cut && !(what == SUSPENDED && own->news & NEWS_RESUMED);
    if (LIKELY(waits)) {
        process_note_wait(own, what, deadline < UNTIL_WITHDRAWN);
        waiter_of(agent)->clock = lane->now;
        if (own->timed)
            lane->sim->hooks.set_deadline(lane, agent, deadline);
    } else if (is_cut) {
        own->outcome = THRONG_INTERRUPTED;
    } else {
        own->outcome = THRONG_DONE;
        own->news &= (uint8_t)~NEWS_RESUMED;
    }
    process_unlock(lane, agent, key);
    return waits;
}

HOT bool process_await_entry(throng_agent *lane, record *caller, throng_time deadline)
{
    return await(lane, caller, CALLING, deadline);
}

/* What a process yields as its entry, to be suspended. */
static throng_entry suspension;

throng_wait process_begin_wait(throng_agent *lane, record *agent, throng_wait wait)
{
    if (wait.entry && wait.entry != &suspension)
        return entry_call(lane, agent, wait);
    return await(lane, agent, wait.entry ? SUSPENDED : HOLDING, wait.until) ? throng_kept()
                                                                            : throng_go_on();
}

OUT_OF_LINE throng_outcome process_end_wait(throng_agent *lane, record *agent)
{
    process *own = process_of(agent);
    process_lock(lane, agent, agent->key);
    const throng_outcome outcome = own->outcome;
    const bool killed = own->news & NEWS_KILLED;
    own->waiting = NOT_WAITING;
    own->outcome = THRONG_DONE;
    if (outcome == THRONG_INTERRUPTED) {
        own->news &= (uint8_t)~NEWS_INTERRUPTED;
        own->cause = own->pending_cause;
    }
    process_unlock(lane, agent, agent->key);
    if (own->asks_of)
        resource_give_up(lane, own);
    return killed ? THRONG_REFUSED : outcome;
}

/* Under its lock. */
static HOT bool claim(throng_agent *lane, record *agent, throng_outcome outcome)
{
    process *own = process_of(agent);
    if (own->waiting == NOT_WAITING || (own->timed && !lane_clear_deadline(lane, agent)))
        return false;
    process_note_claim(own, outcome);
    return true;
}

HOT bool process_claim_call(throng_agent *lane, record *caller)
{
    const throng_key key = caller->key;
    process_lock(lane, caller, key);
    const bool claimed = claim(lane, caller, THRONG_DONE);
    process_unlock(lane, caller, key);
    return claimed;
}

/* ---- On its stack ---- */

static OUT_OF_LINE throng_outcome go_on(throng_agent *self, process *own, throng_outcome outcome)
{
    if (outcome == THRONG_REFUSED)
        process_exit(self, own);
    self->process = own;
    return outcome;
}

static OUT_OF_LINE throng_outcome wait_with_care(throng_agent *self, process *own, throng_wait wait)
{
    return go_on(self, own, process_yield(self, own, wait));
}

static OUT_OF_LINE throng_outcome go_straight_on(throng_agent *self, process *own)
{
    return go_on(self, own, process_end_wait(self, self->current));
}

static OUT_OF_LINE throng_outcome wait_for(throng_agent *self, process *own, throng_wait wait)
{
    if (lane_is_stuck(self))
        return process_halt(self);
    self->process = NULL;
    if (UNLIKELY(own->careful))
        return wait_with_care(self, own, wait);
    wait = process_begin_wait(self, self->current, wait);
    if (wait.until == WAIT_GO_ON)
        return go_straight_on(self, own);
    return process_yield(self, own, wait);
}

HOT throng_outcome process_call(throng_agent *self, process *own, throng_entry *entry,
                                throng_time deadline)
{
    return wait_for(self, own, (throng_wait){deadline, entry});
}

/* For one that is carefree. The loop itself sets the timer, which is quicker than a deadline. */
static HOT throng_outcome hold(throng_agent *self, throng_time time)
{
    process *own = self->process;
    process_note_wait(own, HOLDING, true);
    self->process = NULL;
    return process_yield(self, own, (throng_wait){time, NULL});
}

static OUT_OF_LINE throng_outcome hold_on_the_spot(throng_agent *self)
{
    return lane_is_stuck(self) ? process_halt(self) : hold(self, self->now);
}

static OUT_OF_LINE throng_outcome wait_a_while(throng_agent *self, throng_entry *entry,
                                               double units, const char *call)
{
    process *own = process_that_waits(self, call);
    const throng_time deadline = own ? deadline_after(self, units, call) : -1;
    return deadline < 0 ? THRONG_REFUSED : wait_for(self, own, (throng_wait){deadline, entry});
}

throng_outcome throng_hold(throng_agent *self, double duration)
{
    throng_time time = -1;
    if (LIKELY(process_is_carefree(self) && add_units(self, self->now, duration, &time) &&
               time > self->now))
        return hold(self, time);
    return time == self->now ? hold_on_the_spot(self)
                             : wait_a_while(self, NULL, duration, __func__);
}

throng_outcome throng_hold_until(throng_agent *self, double when)
{
    throng_time time = when == INFINITY ? UNTIL_WITHDRAWN : 0;
    if (!(when <= 0) && when != INFINITY && !is_near(self, 0, when, &time)) {
        refuse_time(self, when, __func__);
        return THRONG_REFUSED;
    }
    time = time > self->now ? time : self->now;
    if (LIKELY(process_is_carefree(self) && time < UNTIL_WITHDRAWN))
        return time > self->now ? hold(self, time) : hold_on_the_spot(self);
    process *own = process_that_waits(self, __func__);
    return own ? wait_for(self, own, (throng_wait){time, NULL}) : THRONG_REFUSED;
}

throng_outcome throng_suspend(throng_agent *self, double patience)
{
    return wait_a_while(self, &suspension, patience, __func__);
}

throng_outcome throng_call_entry(throng_agent *self, throng_entry *entry, double patience)
{
    if (LIKELY(entry && entry->guard))
        return wait_a_while(self, entry, patience, __func__);
    lane_refuse(self, "calls an entry that has not been set up\n"
                      "  call throng_entry_init for it first");
    return process_halt(self);
}

/* ---- Others ---- */

/* One that is still queued cannot be on a ready list too. Its timer withdraws the call. */
static void wake(throng_agent *lane, record *agent, bool is_queued)
{
    const throng_time now = lane->now;
    if (lane->locking && waiter_of(agent)->clock > now)
        lane->now = waiter_of(agent)->clock;
    if (is_queued)
        lane->sim->hooks.set_deadline(lane, agent, lane->now);
    else
        lane_ready(lane, agent);
    lane->now = now;
}

/* Under its lock. */
static void break_news(throng_agent *lane, record *agent, unsigned news, int64_t cause)
{
    process *own = process_of(agent);
    const process_wait was = own->waiting;
    if (news == NEWS_INTERRUPTED && !(own->news & NEWS_INTERRUPTED))
        own->pending_cause = cause;
    const bool resumes = news == NEWS_RESUMED;
    const bool claimed = (!resumes || was == SUSPENDED) &&
                         claim(lane, agent, resumes ? THRONG_DONE : THRONG_INTERRUPTED);
    if (!(resumes && claimed))
        own->news |= (uint8_t)news;
    if (claimed)
        wake(lane, agent, was == CALLING);
}

COLD throng_wait process_doom(throng_agent *lane, record *agent)
{
    process_lock(lane, agent, agent->key);
    process_of(agent)->news |= NEWS_KILLED;
    process_unlock(lane, agent, agent->key);
    return throng_go_on();
}

/* False if it has ended. */
static bool tell(throng_agent *self, throng_process whom, unsigned news, int64_t cause,
                 const char *call)
{
    if (!whom.agent || !may_reach_afar(self, call) || (news && !may_wake_others(self, call)))
        return false;
    record *agent = record_of(self, whom.agent);
    process *own = process_of(agent);
    process_lock(self, agent, whom.key);
    const bool alive = own->alive && own->key == whom.key;
    if (alive && news && !self->sim->ended)
        break_news(self, agent, news, cause);
    process_unlock(self, agent, whom.key);
    if (alive && news == NEWS_KILLED && own == self->process && !lane_is_inside(self))
        process_exit(self, own);
    return alive;
}

static void insist(throng_agent *self, throng_process whom, unsigned news, int64_t cause,
                   const char *call)
{
    if (tell(self, whom, news, cause, call))
        return;
    if (whom.agent)
        lane_refuse(self,
                    "gives %s a stale handle: that process %.100s has ended\n"
                    "  use throng_process_try_%s where it may have",
                    call, record_of(self, whom.agent)->kind->def.name,
                    call + sizeof "throng_process");
    else
        lane_refuse(self, "gives %s a handle of no process\n  pass what throng_start returned",
                    call);
    process_halt(self);
}

bool throng_is_alive(throng_agent *self, throng_process other)
{
    return tell(self, other, 0, 0, __func__);
}

void throng_process_interrupt(throng_agent *self, throng_process other, int64_t cause)
{
    insist(self, other, NEWS_INTERRUPTED, cause, __func__);
}

void throng_process_kill(throng_agent *self, throng_process other)
{
    insist(self, other, NEWS_KILLED, 0, __func__);
}

void throng_process_resume(throng_agent *self, throng_process other)
{
    insist(self, other, NEWS_RESUMED, 0, __func__);
}

bool throng_process_try_interrupt(throng_agent *self, throng_process other, int64_t cause)
{
    return tell(self, other, NEWS_INTERRUPTED, cause, __func__);
}

bool throng_process_try_kill(throng_agent *self, throng_process other)
{
    return tell(self, other, NEWS_KILLED, 0, __func__);
}

bool throng_process_try_resume(throng_agent *self, throng_process other)
{
    return tell(self, other, NEWS_RESUMED, 0, __func__);
}
