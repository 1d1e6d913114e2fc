/* Every lock and wait of a model passes through here.
 *
 * Invariant: whenever an object is unlocked, no entry of it that has waiters has an open barrier.
 * So a newcomer who finds a barrier open is ahead of nobody. */
#include "kernel/lookout.h"
#include "kernel/meter.h"
#include "kernel/process.h"

void throng_protected_init(throng_protected *guard, throng_rank rank)
{
    *guard = (throng_protected){.rank = (uint8_t)rank};
}

void throng_entry_init(throng_entry *entry, const throng_entry_def *def, throng_protected *guard,
                       void *object)
{
    *entry = (throng_entry){.def = def, .guard = guard, .object = object};
}

/* ---- The lock ---- */

void lanes_choose_locks(throng_sim *sim)
{
    for (throng_agent *lane = sim->lanes; lane < sim->lanes + sim->def.workers; lane++)
        lane->plain_locks = !sim->locks.acquire && !lane->journal && !lane->meter;
}

static HOT bool may_nest(const throng_agent *self, const throng_protected *inner)
{
    if (self->held_count == 0)
        return true;
    const throng_protected *outer = self->held[self->held_count - 1].guard;
    return self->held_count < MAX_NESTED_LOCKS && locks_nest(outer, inner);
}

COLD void refuse_nesting(throng_sim *sim)
{
    throng_fail(sim, THRONG_BAD_MODEL,
                "protected objects are nested out of order\n"
                "  enter them in rising rank, and within a rank in rising address");
}

static void hold_clocks_at(throng_agent *self, throng_time time)
{
    for (size_t i = 0; i < self->held_count; i++) {
        self->held[i].clock_outside = time;
        self->held[i].guard->time = time;
    }
}

/* The agent's clock stays forward, so whatever it has seen lies in its past. */
static COLD void slip(throng_agent *self, throng_time to)
{
    const throng_time size = to - self->now;
    self->slips.count++;
    self->slips.total += (double)size;
    if (size > self->slips.largest)
        self->slips.largest = size;
    hold_clocks_at(self, to);
}

static OUT_OF_LINE void catch_up(throng_agent *self, const throng_protected *guard)
{
    if (self->sim->def.skew)
        slip(self, guard->time);
    self->now = guard->time;
}

static HOT void begin_holding(throng_agent *self, throng_protected *guard)
{
    self->held[self->held_count++] = (held_lock){guard, self->now};
    if (UNLIKELY(guard->time > self->now))
        catch_up(self, guard);
    else
        guard->time = self->now;
}

/* Locks taken out of order could hang, so such a lock is refused and the run fails. */
static OUT_OF_LINE void lock_in_full(throng_agent *self, throng_protected *guard)
{
    if (!may_nest(self, guard)) {
        refuse_nesting(self->sim);
        return;
    }
    if (UNLIKELY(self->meter))
        meter_ask(self, guard);
    lane_acquire(self, &(lock_request){&guard->lock, guard, guard, 0});
    if (UNLIKELY(self->meter))
        meter_win(self, guard);
    begin_holding(self, guard);
}

static OUT_OF_LINE void lock(throng_agent *self, throng_protected *guard)
{
    if (LIKELY(self->plain_locks && may_nest(self, guard) && word_try_lock(&guard->lock)))
        begin_holding(self, guard);
    else
        lock_in_full(self, guard);
}

/* Its position among the held locks, from 1; or 0 if it was refused. */
static size_t depth_of(const throng_agent *self, const throng_protected *guard)
{
    size_t at = self->held_count;
    while (at > 0 && self->held[at - 1].guard != guard)
        at--;
    return at;
}

static OUT_OF_LINE void unlock_in_full(throng_agent *self, throng_protected *guard)
{
    size_t at = depth_of(self, guard);
    if (at == 0)
        return;
    const throng_time outside = self->held[at - 1].clock_outside;
    if (at == self->held_count)
        self->now = outside;
    else
        self->held[at].clock_outside = outside;
    for (; at < self->held_count; at++)
        self->held[at - 1] = self->held[at];
    self->held_count--;
    if (UNLIKELY(self->meter))
        meter_give_back(self, guard);
    lane_release(self, &(lock_request){&guard->lock, guard, guard, 0});
}

static OUT_OF_LINE void unlock(throng_agent *self, throng_protected *guard)
{
    const size_t count = self->held_count;
    if (UNLIKELY(!self->plain_locks || count == 0 || self->held[count - 1].guard != guard)) {
        unlock_in_full(self, guard);
        return;
    }
    self->now = self->held[count - 1].clock_outside;
    self->held_count = count - 1;
    word_unlock(&guard->lock);
}

/* ---- Entry queues ---- */

bool throng_by_invitation(const void *object)
{
    (void)object;
    return false;
}

static bool is_tested(const throng_entry *entry)
{
    return entry->def->barrier != throng_by_invitation;
}

void entry_enlist(throng_entry *entry)
{
    entry->next_awaited = entry->guard->awaited;
    entry->guard->awaited = entry;
}

HOT void entry_delist(const throng_entry *entry)
{
    throng_entry **link = &entry->guard->awaited;
    while (*link != entry)
        link = &(*link)->next_awaited;
    *link = entry->next_awaited;
}

static HOT void enqueue(throng_agent *self, throng_entry *entry, record *caller, bool may_be_tested)
{
    const throng_handle handle = handle_of(self, caller);
    waiter *own = waiter_of(caller);
    own->next = THRONG_NOBODY;
    own->previous = entry->last;
    own->queued = true;
    if (entry->last) {
        waiter_of(record_of(self, entry->last))->next = handle;
    } else {
        entry->first = handle;
        if (may_be_tested && is_tested(entry))
            entry_enlist(entry);
    }
    entry->last = handle;
}

void entry_enqueue(throng_agent *lane, throng_entry *entry, record *caller)
{
    enqueue(lane, entry, caller, true);
    waiter_of(caller)->pending.entry = entry;
}

static HOT void unlink_caller(throng_agent *self, throng_entry *entry, record *caller)
{
    waiter *own = waiter_of(caller);
    own->queued = false;
    *(own->previous ? &waiter_of(record_of(self, own->previous))->next : &entry->first) = own->next;
    *(own->next ? &waiter_of(record_of(self, own->next))->previous : &entry->last) = own->previous;
}

static HOT void dequeue(throng_agent *self, throng_entry *entry, record *caller)
{
    unlink_caller(self, entry, caller);
    if (!entry->first && is_tested(entry))
        entry_delist(entry);
}

static bool is_open(const throng_entry *entry)
{
    return !entry->def->barrier || entry->def->barrier(entry->object);
}

/* Each condition is an entry of its own, and they are tested in the order of waiting. */
static void list_last(throng_entry *entry)
{
    entry_delist(entry);
    throng_entry **link = &entry->guard->awaited;
    while (*link)
        link = &(*link)->next_awaited;
    entry->next_awaited = NULL;
    *link = entry;
}

static OUT_OF_LINE throng_wait await_as_process(throng_agent *self, throng_entry *entry,
                                                record *caller, throng_time deadline)
{
    if (entry == &process_of(caller)->stack->condition)
        list_last(entry);
    if (process_await_entry(self, caller, deadline))
        return throng_kept();
    dequeue(self, entry, caller);
    waiter_of(caller)->timed_entry = NULL;
    return throng_go_on();
}

HOT void entry_add_process(throng_agent *lane, throng_entry *entry, record *caller)
{
    enqueue(lane, entry, caller, false);
    waiter_of(caller)->timed_entry = entry;
}

HOT void entry_remove_process(throng_agent *lane, throng_entry *entry, record *caller)
{
    unlink_caller(lane, entry, caller);
}

throng_wait entry_await(throng_agent *lane, throng_entry *entry, record *caller,
                        throng_time deadline)
{
    entry_add_process(lane, entry, caller);
    return await_as_process(lane, entry, caller, deadline);
}

/* Follows a call, and its requeues, as long as they stay on the object that is held. */
static HOT throng_wait pursue(throng_agent *self, const throng_protected *held, record *caller,
                              throng_wait wait)
{
    while (wait.entry && wait.entry->guard == held) {
        throng_entry *entry = wait.entry;
        waiter *own = waiter_of(caller);
        own->timed_out = false;
        if (!entry->first && is_open(entry)) {
            wait = entry->def->body(self, entry->object, handle_of(self, caller));
            continue;
        }
        enqueue(self, entry, caller, true);
        own->pending.entry = entry;
        if (wait.until != THRONG_NEVER) {
            own->timed_entry = entry;
            if (UNLIKELY(caller->kind->process))
                return await_as_process(self, entry, caller, wait.until);
            self->sim->hooks.set_deadline(self, caller, wait.until);
        }
        return throng_kept();
    }
    return UNLIKELY(wait.until == WAIT_END) && caller->kind->process ? process_doom(self, caller)
                                                                     : wait;
}

static void serve_first(throng_agent *self, throng_entry *entry)
{
    const throng_protected *held = entry->guard;
    const throng_handle handle = entry->first;
    record *caller = record_of(self, handle);
    waiter *own = waiter_of(caller);
    dequeue(self, entry, caller);
    if (own->timed_entry) {
        if (caller->kind->process ? !process_claim_call(self, caller)
                                  : !lane_clear_deadline(self, caller))
            return; /* too late: it is on its way to give up */
        own->timed_entry = NULL;
    }
    const throng_wait next =
        pursue(self, held, caller, entry->def->body(self, entry->object, handle));
    if (next.until != WAIT_KEPT)
        lane_defer(self, caller, next);
}

/* A body may open or close any barrier, so the search starts again after each. */
static OUT_OF_LINE void serve_waiters(throng_agent *self, const throng_protected *guard)
{
    if (self->locking && depth_of(self, guard) == 0)
        return;
    for (throng_entry *entry = guard->awaited; entry;) {
        if (entry->def == &lookout_def) {
            entry = lookout_check(self, entry->object);
        } else if (is_open(entry)) {
            serve_first(self, entry);
            entry = guard->awaited;
        } else {
            entry = entry->next_awaited;
        }
    }
}

/* ---- Operations ---- */

HOT void throng_enter(throng_agent *self, throng_protected *guard)
{
    if (UNLIKELY(self->locking))
        lock(self, guard);
}

HOT void throng_leave(throng_agent *self, throng_protected *guard)
{
    if (UNLIKELY(guard->awaited))
        serve_waiters(self, guard);
    throng_leave_quietly(self, guard);
}

HOT void throng_leave_quietly(throng_agent *self, throng_protected *guard)
{
    if (UNLIKELY(self->locking))
        unlock(self, guard);
}

HOT void throng_keep_clock(throng_agent *self)
{
    if (UNLIKELY(self->locking))
        hold_clocks_at(self, self->now);
}

void throng_enter_aside(throng_agent *self, throng_protected *guard)
{
    if (self->locking)
        word_lock(&guard->lock);
}

void throng_leave_aside(throng_agent *self, throng_protected *guard)
{
    if (self->locking)
        word_unlock(&guard->lock);
}

HOT bool throng_is_awaited(const throng_protected *guard)
{
    return guard->awaited;
}

HOT bool throng_takes_locks(const throng_agent *self)
{
    return self->locking;
}

HOT throng_handle throng_first_caller(const throng_entry *entry)
{
    return entry->first;
}

void throng_invite(throng_agent *self, throng_entry *entry)
{
    serve_first(self, entry);
}

HOT throng_wait throng_call(throng_entry *entry)
{
    return (throng_wait){.until = THRONG_NEVER, .entry = entry};
}

throng_wait throng_call_until(throng_agent *self, throng_entry *entry, throng_time deadline)
{
    return (throng_wait){.until = throng_sleep_until(self, deadline).until, .entry = entry};
}

static OUT_OF_LINE throng_wait call_entries(throng_agent *lane, record *caller, throng_wait call)
{
    while (call.entry) {
        throng_protected *guard = call.entry->guard;
        if (!guard)
            return entry_call(lane, caller, call);
        throng_enter(lane, guard);
        call = pursue(lane, guard, caller, call);
        const throng_time inside = lane->now;
        throng_leave(lane, guard);
        if (UNLIKELY(inside > lane->now) && call.until != WAIT_KEPT) {
            /* The caller's clock catches up with the object's, and this lane's does not. */
            lane_defer(lane, caller, call);
            waiter_of(caller)->clock = inside;
            return throng_kept();
        }
    }
    return call;
}

OUT_OF_LINE throng_wait entry_call(throng_agent *lane, record *caller, throng_wait call)
{
    return call.entry->guard ? call_entries(lane, caller, call) : doze_begin(lane, caller, call);
}

void entry_time_out(throng_agent *lane, record *caller)
{
    if (!caller->kind->prefix || !waiter_of(caller)->timed_entry)
        return;
    waiter *own = waiter_of(caller);
    throng_protected *guard = own->timed_entry->guard;
    if (!guard) {
        doze_time_out(lane, caller);
        return;
    }
    throng_enter(lane, guard);
    if (own->queued)
        dequeue(lane, own->timed_entry, caller);
    own->timed_entry = NULL;
    own->timed_out = true;
    throng_leave(lane, guard);
}

bool throng_timed_out(const throng_agent *self)
{
    return self->current->kind->prefix && waiter_of(self->current)->timed_out;
}

HOT int64_t throng_stock_get(const throng_stock *stock)
{
    return __atomic_load_n(&stock->value, __ATOMIC_RELAXED);
}

HOT void throng_stock_set(throng_stock *stock, int64_t value)
{
    __atomic_store_n(&stock->value, value, __ATOMIC_RELAXED);
}
