/* Runs a model in legs, each restored from the one before, and compares it with an unbroken run. */
#ifndef TESTS_NETWORK_RELAY_H
#define TESTS_NETWORK_RELAY_H

#include "support/trial.h"
#include "support/workshop.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const network_examples[] = {
    "config/bank.ini",           "config/border-crossing.ini", "config/bottling-line.ini",
    "config/call-centre.ini",    "config/clinic.ini",          "config/deadlock.ini",
    "config/ferry-terminal.ini", "config/job-shop.ini",        "config/partial-deadlock.ini",
    "config/town.ini",           "config/two-queues.ini",      NULL};

typedef struct {
    trial_setup setup;
    const char *path; /* for its data files; may be NULL */
    uint64_t seed;    /* of the legs' lengths, and of which have a history, a viewer or threads */
    int longest_leg;  /* in timers that fire */
    int legs;         /* the last of so many goes on to the end */
    bool uses_threads;
} relay_plan;

typedef struct {
    uint64_t safepoints_left;
    throng_state_image image;
    bool watched;
    bool saves_last; /* as the run ends; else it may go a little further than its image */
    bool is_due;
} handover;

static inline void save_if_due(throng_agent *self, void *context)
{
    handover *next = context;
    throng_sim *sim = throng_sim_of(self);
    throng_error error = {0};
    if (next->is_due && !next->image.bytes && !throng_failure(sim) &&
        !throng_save(sim, &next->image, &error))
        throng_fail(sim, error.status, "%s", error.message);
}

/* Asking for an inspection brings a safepoint before the next timer, within an instant too. */
static inline void hand_over(throng_agent *self, void *context)
{
    handover *next = context;
    throng_sim *sim = throng_sim_of(self);
    for (throng_event seen[16]; next->watched && throng_events_drain(sim, seen, 16) > 0;)
        throng_keyframe_free(throng_keyframe_take(sim));
    if (!next->is_due && next->safepoints_left-- > 0) {
        throng_ask_inspection(self);
        return;
    }
    next->is_due = true;
    if (!next->saves_last)
        save_if_due(self, next);
    throng_reach_limit(self); /* an interrupt would take a while */
}

static inline void forget_entry(void *context, const throng_history_entry *entry)
{
    (void)context;
    (void)entry;
}

/* Has the run save itself and stop, unless it ends first. */
static inline void hand_over_later(trial run, handover *next)
{
    if (next->watched) {
        throng_events_subscribe(run.sim, true);
        throng_set_pace(run.sim, 1e-9);
        throng_events_allow(run.sim, THRONG_NEVER - 1);
    }
    throng_appoint(run.sim, THRONG_NEVER,
                   (throng_visitor){.glance = hand_over, .farewell = save_if_due, .context = next});
}

static inline trial relay_load(const char *text, const relay_plan *plan, throng_engine engine)
{
    trial_setup setup = plan->setup;
    setup.engine = engine;
    return plan->path ? trial_load_file(plan->path, setup) : trial_load(text, setup);
}

static inline trial relay_run(const char *text, const relay_plan *plan, int *legs)
{
    throng_stream lots = throng_stream_from(throng_key_of_child(plan->seed, 7));
    throng_state_image image = {0};
    for (int leg = 1;; leg++) {
        const bool threads = plan->uses_threads && throng_draw_chance(&lots, 0.5);
        trial run = relay_load(text, plan, threads ? THRONG_THREADS : THRONG_FIBERS);
        if (throng_draw_chance(&lots, 0.3))
            throng_network_record(run.model, (throng_recorder){forget_entry, NULL});
        throng_error error = {0};
        if (image.bytes && !throng_restore(run.sim, image.bytes, image.size, "saved", &error))
            fail_msg("leg %d: %s", leg, error.message);
        free(image.bytes);
        handover next = {1 + throng_draw_below(&lots, (uint64_t)plan->longest_leg),
                         .watched = throng_draw_chance(&lots, 0.3), .saves_last = leg % 3 == 0};
        if (leg < plan->legs)
            hand_over_later(run, &next);
        run.result = throng_run(run.sim);
        *legs = leg;
        if (!next.image.bytes)
            return run;
        image = next.image;
        trial_end(run);
    }
}

/* Returns how the run stopped. */
static inline throng_stop assert_relay_is_exact(const char *text, relay_plan plan)
{
    trial whole = relay_load(text, &plan, THRONG_FIBERS);
    whole.result = throng_run(whole.sim);
    int legs = 0;
    const trial relayed = relay_run(text, &plan, &legs);
    const throng_stop stop = whole.result->stop;
    assert_true(legs > 1 || whole.result->steps < 10 * (int64_t)plan.longest_leg);
    assert_string_equal(relayed.result->error.message, whole.result->error.message);
    assert_int_equal(relayed.result->stop, stop);
    assert_int_equal(relayed.result->time, whole.result->time);
    if (whole.result->deadlock && !plan.uses_threads)
        assert_string_equal(relayed.result->deadlock, whole.result->deadlock);
    assert_same_metrics(whole, relayed);
    trial_end(whole);
    trial_end(relayed);
    return stop;
}

#endif
