/* Sleep that another agent can cut short.
 *
 * A rousing is never lost: it ends the doze, or finds its timer firing, or is kept for the next. */
#include "kernel/sim.h"
#include "throng/keep.h"

static const throng_entry soundly, lightly;

static throng_wait doze_on(const throng_entry *manner, throng_agent *self, throng_time time)
{
    /* Nothing writes to an entry that has no guard. */
    return throng_call_until(self, (throng_entry *)manner, time);
}

bool is_doze(const throng_entry *entry)
{
    return entry == &soundly || entry == &lightly;
}

throng_wait throng_doze(throng_agent *self, throng_time time)
{
    return doze_on(&soundly, self, time);
}

throng_wait throng_doze_lightly(throng_agent *self, throng_time time)
{
    return doze_on(&lightly, self, time);
}

/* A dozer keeps its clock, which under a skew may be ahead of its rouser's. */
static OUT_OF_LINE void ready_among_threads(throng_agent *lane, record *sleeper)
{
    waiter *own = waiter_of(sleeper);
    const throng_time now = lane->now;
    if (lane->sim->def.skew && own->clock > now)
        lane->now = own->clock;
    lane_dispatch(lane, sleeper, throng_go_on());
    lane->now = now;
}

static HOT void lock(throng_agent *lane, const record *agent)
{
    if (UNLIKELY(lane->locking))
        lane_lock_agent(lane, agent, agent->key, true);
}

static HOT void unlock(throng_agent *lane, const record *agent)
{
    if (UNLIKELY(lane->locking))
        lane_lock_agent(lane, agent, agent->key, false);
}

static HOT void wake(throng_agent *lane, waiter *own)
{
    if (own->timed_entry == &lightly)
        atomic_fetch_sub(&lane->sim->background_timers, 1);
    own->timed_entry = NULL;
    own->dozing = false;
}

HOT throng_wait doze_begin(throng_agent *lane, record *agent, throng_wait doze)
{
    waiter *own = waiter_of(agent);
    lock(lane, agent);
    const bool roused = agent->roused;
    agent->roused = false;
    own->dozing = !roused;
    own->timed_out = false;
    own->clock = lane->now;
    if (!roused && doze.until != THRONG_NEVER) {
        own->timed_entry = doze.entry;
        if (doze.entry == &lightly)
            atomic_fetch_add(&lane->sim->background_timers, 1);
        lane->sim->hooks.set_deadline(lane, agent, doze.until);
    }
    unlock(lane, agent);
    return roused ? throng_go_on() : throng_kept();
}

void doze_time_out(throng_agent *lane, record *agent)
{
    lock(lane, agent);
    wake(lane, waiter_of(agent));
    waiter_of(agent)->timed_out = true;
    unlock(lane, agent);
}

void throng_rouse(throng_agent *self, throng_handle agent)
{
    record *sleeper = record_of(self, agent);
    waiter *own = waiter_of(sleeper);
    lock(self, sleeper);
    if (!own->dozing) {
        sleeper->roused = true;
    } else if (!own->timed_entry || lane_clear_deadline(self, sleeper)) {
        wake(self, own);
        if (UNLIKELY(self->locking))
            ready_among_threads(self, sleeper);
        else
            lane_dispatch(self, sleeper, throng_go_on());
    }
    unlock(self, sleeper);
}

void doze_keep(throng_archive *archive, waiter *own)
{
    typedef enum { AWAKE, FOR_EVER, SOUNDLY, LIGHTLY, DOZES } doze;
    static const throng_entry *const manners[DOZES] = {[SOUNDLY] = &soundly, [LIGHTLY] = &lightly};
    doze how = own->dozing ? FOR_EVER : AWAKE;
    if (own->dozing && own->timed_entry)
        how = own->timed_entry == &lightly ? LIGHTLY : SOUNDLY;
    how = throng_keep_choice(archive, "doze", how, DOZES);
    if (!throng_is_restoring(archive) || how == AWAKE)
        return;
    own->dozing = true;
    own->timed_entry = (throng_entry *)manners[how];
    if (how == LIGHTLY)
        atomic_fetch_add(&throng_archive_self(archive)->sim->background_timers, 1);
}
