/* Runs a model in legs, each restored from the one before, and compares it with an unbroken run. */
#ifndef TESTS_NETWORK_RELAY_H
#define TESTS_NETWORK_RELAY_H

#include "support/trial.h"
#include "support/workshop.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    trial_setup setup;
    const char *path; /* for its data files; may be NULL */
    uint64_t seed;    /* of the legs' lengths, and of which have a history or run on threads */
    int longest_leg;  /* in timers that fire */
    int legs;         /* the last of so many goes on to the end */
    bool uses_threads;
} relay_plan;

typedef struct {
    uint64_t safepoints_left;
    throng_state_image image;
} handover;

/* Asking for an inspection brings a safepoint before the next timer, within an instant too. */
static inline void hand_over(throng_agent *self, void *context)
{
    handover *next = context;
    throng_sim *sim = throng_sim_of(self);
    throng_error error = {0};
    if (next->image.bytes)
        return;
    if (next->safepoints_left-- > 0)
        throng_ask_inspection(self);
    else if (throng_save(sim, &next->image, &error))
        throng_interrupt(sim);
    else
        throng_fail(sim, error.status, "%s", error.message);
}

static inline void forget_entry(void *context, const throng_history_entry *entry)
{
    (void)context;
    (void)entry;
}

static inline trial relay_load(const char *text, const relay_plan *plan, throng_engine engine)
{
    trial_setup setup = plan->setup;
    setup.engine = engine;
    return plan->path ? trial_load_file(plan->path, setup) : trial_load(text, setup);
}

static inline trial relay_run(const char *text, const relay_plan *plan)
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
        handover next = {1 + throng_draw_below(&lots, (uint64_t)plan->longest_leg), {0}};
        if (leg < plan->legs)
            throng_appoint(run.sim, THRONG_NEVER,
                           (throng_visitor){.glance = hand_over, .context = &next});
        run.result = throng_run(run.sim);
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
    const trial relayed = relay_run(text, &plan);
    const throng_stop stop = whole.result->stop;
    assert_true(relayed.result->began > 0 || whole.result->steps < 10 * (int64_t)plan.longest_leg ||
                plan.path);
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
