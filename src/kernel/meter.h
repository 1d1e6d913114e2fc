/* The meter on a run's locks and steps. */
#ifndef KERNEL_METER_H
#define KERNEL_METER_H

#include "kernel/sim.h"
#include "throng/contention.h"

/* One guard's account, which only the guard's holder writes. The agents that succeed each other in
 * one record share it. */
typedef struct lock_account {
    const throng_protected *guard;
    struct lock_account *next_in_bucket, *older;
    const record *owner; /* or NULL */
    throng_place corner; /* of its patch of the grid, if the width is not 0 */
    int32_t width, height;
    wall_time released_at;
    throng_lock_figures figures;
    char name[];
} lock_account;

typedef struct {
    lock_account *account;
    throng_key owner;
    wall_time since, piece_since;
} metered_hold;

typedef struct lane_meter {
    _Alignas(CACHE_LINE) struct meter *whole;
    throng_span step;
    wall_time asked_at;
    bool found_held;
    size_t hold_count;
    metered_hold holds[MAX_NESTED_LOCKS];
    throng_span *batch; /* NULL unless traced */
    size_t batched;
    throng_lane_state shown; /* `recent` is a ring, and `count` all that have entered it */
} lane_meter;

typedef struct meter {
    throng_sim *sim;
    wall_time began;
    lane_meter *lanes;
    size_t waits_ground;

    /* Accounts are only ever added, at the head of a bucket and of the list of all. */
    lock_account *_Atomic *buckets;
    size_t bucket_mask;
    lock_account *_Atomic newest;

    uint32_t writer_lock;
    throng_span_writer writer;
} meter;

/* These only where the lane has a meter: around a step, before and after taking a protected
 * object's lock, and before giving it back. */
void meter_begin_step(throng_agent *lane);
void meter_end_step(throng_agent *lane);
void meter_ask(throng_agent *lane, const throng_protected *guard);
void meter_win(throng_agent *lane, const throng_protected *guard);
void meter_give_back(throng_agent *lane, const throng_protected *guard);

#endif
