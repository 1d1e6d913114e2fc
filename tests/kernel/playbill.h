/* Small simulations whose processes and events write what happens, and when, on one line. */
#ifndef KERNEL_PLAYBILL_H
#define KERNEL_PLAYBILL_H

#include "support/testing.h"
#include "throng/throng.h"

#include <stdio.h>
#include <string.h>

typedef void role(throng_agent *self, void *argument);

#define ROLE(name) static void name(throng_agent *self, __attribute__((unused)) void *argument)

typedef struct {
    throng_sim *sim;
    throng_process_kind *actors;
    throng_process lead;
    throng_resource *desk, *phone;
    throng_store *shelf;
    throng_callback *bell;
    throng_booking booking;
    throng_probe *probe;
    throng_entry entry;

    throng_protected guard; /* of `stock` */
    int64_t stock;
    throng_protected log_guard;
    char log[1024];
} play;

static inline play *play_of(throng_agent *self)
{
    return throng_shared(self);
}

static inline THRONG_PRINTF(2, 3) void say(throng_agent *self, const char *format, ...)
{
    play *own = play_of(self);
    char words[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    throng_enter_aside(self, &own->log_guard);
    const size_t length = strlen(own->log);
    snprintf(own->log + length, sizeof own->log - length, "%s%g %s", length ? ", " : "",
             throng_clock(self), words);
    throng_leave_aside(self, &own->log_guard);
}

static inline const char *word_for(throng_outcome outcome)
{
    static const char *const words[] = {"done", "timed out", "interrupted", "refused"};
    return words[outcome];
}

typedef struct {
    role *acts;
    intptr_t number;
} part;

static inline void act(throng_agent *self, void *argument)
{
    part *own = argument;
    own->acts(self, &own->number);
}

static inline int number_in(const void *argument)
{
    return (int)*(const intptr_t *)argument;
}

static inline throng_process cast(throng_agent *self, role *acts, intptr_t number)
{
    return throng_start(self, play_of(self)->actors, &(part){acts, number});
}

static inline throng_when after(double delay)
{
    return (throng_when){.delay = delay};
}

static inline throng_booking book(throng_agent *self, throng_when when, role *acts, intptr_t number)
{
    return throng_schedule_event(self, play_of(self)->bell, when, &(part){acts, number});
}

static inline throng_sim_def play_settings(throng_engine engine)
{
    throng_sim_def def = throng_sim_defaults();
    def.engine = engine;
    def.workers = 3;
    def.pace = 0.001;
    return def;
}

/* The desk has 3 units, the phone 1, and the shelf holds 2. `lead` may be NULL. */
static inline void play_open(play *own, throng_sim_def def, role *lead)
{
    throng_error error = {0};
    *own = (play){.sim = throng_sim_create(&def, &error)};
    assert_non_null(own->sim);
    throng_protected_init(&own->guard, THRONG_RANK_STATION);
    own->actors = throng_process_kind_add(
        own->sim, &(throng_process_def){
                      .name = "actor", .body = act, .shared = own, .argument_size = sizeof(part)});
    own->bell = throng_callback_add(
        own->sim, &(throng_callback_def){
                      .name = "bell", .call = act, .shared = own, .argument_size = sizeof(part)});
    own->desk = throng_resource_add(own->sim, "desk", 3);
    own->phone = throng_resource_add(own->sim, "phone", 1);
    own->shelf = throng_store_add(own->sim, "shelf", 2, sizeof(int));
    if (lead)
        own->lead = throng_start(throng_observer(own->sim), own->actors, &(part){lead, 0});
}

static inline double metric_of(throng_sim *sim, const char *name)
{
    throng_metric found;
    assert_true(throng_metric_find(sim, name, &found));
    return throng_metric_value(sim, found);
}

/* The engines on which time is exact. */
#define FOR_VIRTUAL_TIME(engine)                                                                   \
    for (throng_engine engine = THRONG_THREADS; (engine) <= THRONG_FIBERS; (engine) += 2)
#define FOR_ALL_ENGINES(engine)                                                                    \
    for (throng_engine engine = THRONG_THREADS; (engine) <= THRONG_FIBERS; (engine)++)

static inline void assert_plays(role *lead, const char *log)
{
    FOR_VIRTUAL_TIME(engine)
    {
        play own;
        play_open(&own, play_settings(engine), lead);
        const throng_result *result = throng_run(own.sim);
        assert_string_equal(result->error.message, "");
        assert_string_equal(own.log, log);
        assert_int_equal(result->stop, THRONG_STOP_EMPTY);
        throng_sim_destroy(own.sim);
    }
}

static inline void assert_refused(role *lead, const char *words)
{
    FOR_ALL_ENGINES(engine)
    {
        play own;
        play_open(&own, play_settings(engine), lead);
        const throng_result *result = throng_run(own.sim);
        assert_contains(result->error.message, words);
        assert_contains(result->error.message, "\n  ");
        assert_int_equal(result->error.status, THRONG_BAD_MODEL);
        throng_sim_destroy(own.sim);
    }
}

#endif
