/* Timing steps, waits and holds as they happen. */
#include "kernel/meter.h"

#include "base/mix.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH_SPANS = 2048 };

/* ---- Spans ---- */

static void flush(lane_meter *own)
{
    meter *whole = own->whole;
    word_lock(&whole->writer_lock);
    whole->writer.write(whole->writer.context, (size_t)(own - whole->lanes), own->batch,
                        own->batched);
    word_unlock(&whole->writer_lock);
    own->batched = 0;
}

static void note(lane_meter *own, throng_span span)
{
    span.begin -= own->whole->began;
    span.end -= own->whole->began;
    if (span.type == THRONG_SPAN_WAIT)
        own->shown.last_wait = span;
    if (span.type != THRONG_SPAN_HOLD)
        own->shown.recent[own->shown.count++ % THRONG_RECENT_SPANS] = span;
    if (!own->batch)
        return;
    own->batch[own->batched++] = span;
    /* Writing takes long, so it is done between steps unless one step fills half of a batch. */
    if (own->batched >= (span.type == THRONG_SPAN_STEP ? BATCH_SPANS / 2 : BATCH_SPANS))
        flush(own);
}

bool throng_trace(throng_sim *sim, throng_span_writer writer)
{
    meter *whole = sim->lanes->meter->whole;
    whole->writer = writer;
    for (int i = 0; i < sim->def.workers; i++)
        whole->lanes[i].batch = throng_alloc(sim, BATCH_SPANS, sizeof(throng_span));
    return !throng_failure(sim);
}

void throng_trace_flush(throng_sim *sim)
{
    for (int i = 0; i < sim->def.workers; i++)
        if (sim->lanes[i].meter->batched > 0)
            flush(sim->lanes[i].meter);
}

/* ---- Steps ---- */

void meter_begin_step(throng_agent *lane)
{
    lane->meter->step = (throng_span){.type = THRONG_SPAN_STEP,
                                      .begin = wall_now(),
                                      .name = lane->current->kind->def.name,
                                      .key = lane->current->key,
                                      .time = lane->now};
}

void meter_end_step(throng_agent *lane)
{
    lane_meter *own = lane->meter;
    own->step.end = wall_now();
    own->shown.stepped += own->step.end - own->step.begin;
    note(own, own->step);
}

/* ---- Accounts ---- */

static lock_account *open_account(throng_sim *sim, const throng_protected *guard)
{
    const record *owner = pool_record_around(sim, guard);
    const throng_label label = owner ? (throng_label){0} : throng_label_of(sim, guard);
    const char *name = owner ? owner->kind->def.name : label.text;
    const size_t size = sizeof(lock_account) + strlen(name) + 1;
    lock_account *account = sim_spend_memory(sim, size) ? malloc(size) : NULL;
    if (!account) {
        throng_out_of_memory(sim);
        return NULL;
    }
    *account = (lock_account){.guard = guard,
                              .owner = owner,
                              .corner = label.corner,
                              .width = label.width,
                              .height = label.height};
    memcpy(account->name, name, size - sizeof *account);
    return account;
}

/* Under the guard, so nobody else is opening this one. NULL after failing the run. */
static lock_account *account_of(meter *whole, const throng_protected *guard)
{
    lock_account *_Atomic *bucket = &whole->buckets[mix((uintptr_t)guard) & whole->bucket_mask];
    lock_account *account = atomic_load(bucket);
    while (account && account->guard != guard)
        account = account->next_in_bucket;
    if (account)
        return account;
    account = open_account(whole->sim, guard);
    if (!account)
        return NULL;
    while (!atomic_compare_exchange_weak(bucket, &account->next_in_bucket, account))
        continue;
    account->older = atomic_exchange(&whole->newest, account);
    return account;
}

/* ---- Locks ---- */

static void add_time(int64_t *sum, int64_t *longest, wall_time length)
{
    *sum += length;
    if (length > *longest)
        *longest = length;
}

void meter_ask(throng_agent *lane, const throng_protected *guard)
{
    lane->meter->asked_at = wall_now();
    lane->meter->found_held = word_is_held(&guard->lock);
}

void meter_win(throng_agent *lane, const throng_protected *guard)
{
    lane_meter *own = lane->meter;
    lock_account *account = account_of(own->whole, guard);
    if (!account)
        return;
    const wall_time now = wall_now();
    const throng_key owner = account->owner ? account->owner->key : 0;
    own->holds[own->hold_count++] = (metered_hold){account, owner, now, now};
    throng_lock_figures *figures = &account->figures;
    figures->acquisitions++;
    /* Another may also have taken it between the look and the attempt. */
    if (!own->found_held && account->released_at <= own->asked_at)
        return;
    figures->waits++;
    add_time(&figures->waited, &figures->longest_wait, now - own->asked_at);
    own->shown.waited += now - own->asked_at;
    note(own, (throng_span){THRONG_SPAN_WAIT, own->asked_at, now, account->name, owner, lane->now});
}

void meter_give_back(throng_agent *lane, const throng_protected *guard)
{
    lane_meter *own = lane->meter;
    size_t at = 0;
    while (at < own->hold_count && own->holds[at].account->guard != guard)
        at++;
    if (at == own->hold_count)
        return;
    const wall_time now = wall_now();
    for (size_t i = own->hold_count; i-- > at;) {
        metered_hold *hold = &own->holds[i];
        note(own, (throng_span){THRONG_SPAN_HOLD, hold->piece_since, now, hold->account->name,
                                hold->owner, lane->now});
        hold->piece_since = now;
    }
    lock_account *account = own->holds[at].account;
    add_time(&account->figures.held, &account->figures.longest_hold, now - own->holds[at].since);
    account->released_at = now;
    for (own->hold_count--; at < own->hold_count; at++)
        own->holds[at] = own->holds[at + 1];
}
