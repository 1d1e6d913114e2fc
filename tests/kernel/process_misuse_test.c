/* Misuse of processes and events fails the run with a message that names it, on every engine. */
#include "kernel/playbill.h"

#include <math.h>

/* A process that is refused goes no further, so these loops end. */
#define FOR_EVER_ROLE(name, call)                                                                  \
    ROLE(name)                                                                                     \
    {                                                                                              \
        for (;;)                                                                                   \
            (call);                                                                                \
    }

FOR_EVER_ROLE(holds_backwards, throng_hold(self, -2))
FOR_EVER_ROLE(holds_nan, throng_hold(self, NAN))
FOR_EVER_ROLE(holds_until_nan, throng_hold_until(self, NAN))
FOR_EVER_ROLE(holds_too_long, throng_hold(self, 1e30))
FOR_EVER_ROLE(suspends_backwards, throng_suspend(self, -0.5))
FOR_EVER_ROLE(books_backwards, book(self, after(-1), holds_nan, 0))
FOR_EVER_ROLE(starts_backwards, throng_start_after(self, -1, play_of(self)->actors, NULL))

TEST(a_time_must_be_a_number_that_lies_ahead)
{
    assert_refused(holds_backwards, "the process actor gives throng_hold a negative time, -2");
    assert_refused(holds_nan, "gives throng_hold a time that is not a number");
    assert_refused(holds_until_nan, "gives throng_hold_until a time that is not a number");
    assert_refused(holds_too_long, "too long to count in ticks");
    assert_refused(suspends_backwards, "gives throng_suspend a negative time");
    assert_refused(books_backwards, "gives throng_schedule_event a negative time");
    assert_refused(starts_backwards, "gives throng_start_after a negative time");
}

ROLE(does_nothing)
{
    (void)self;
}

ROLE(kills_the_dead)
{
    const throng_process other = cast(self, does_nothing, 0);
    throng_join(self, other, THRONG_FOREVER);
    cast(self, does_nothing, 0);
    throng_process_kill(self, other);
}

ROLE(wakes_the_lead)
{
    throng_process_resume(self, play_of(self)->lead);
}

ROLE(cancels_the_past)
{
    const throng_booking event = book(self, after(1), wakes_the_lead, 0);
    throng_suspend(self, THRONG_FOREVER);
    throng_cancel_event(self, event);
}

FOR_EVER_ROLE(interrupts_nobody, throng_process_interrupt(self, (throng_process){0}, 0))
FOR_EVER_ROLE(joins_itself, throng_join(self, throng_this_process(self), 1))
FOR_EVER_ROLE(starts_nothing, throng_start(self, NULL, NULL))

TEST(a_stale_or_empty_handle_is_named)
{
    assert_refused(kills_the_dead, "gives throng_process_kill a stale handle");
    assert_refused(kills_the_dead, "use throng_process_try_kill where");
    assert_refused(cancels_the_past, "gives throng_cancel_event a stale booking");
    assert_refused(interrupts_nobody, "a handle of no process");
    assert_refused(joins_itself, "joins itself");
    assert_refused(starts_nothing, "a kind that is not of this simulation");
}

ROLE(holds_inside)
{
    throng_enter(self, &play_of(self)->guard);
    throng_hold(self, 1);
}

ROLE(ends_inside)
{
    throng_enter(self, &play_of(self)->guard);
}

static throng_wait hold_in_a_body(throng_agent *self, void *object, throng_handle caller)
{
    (void)object, (void)caller;
    throng_hold(self, 1);
    return throng_go_on();
}

ROLE(holds_in_an_entry)
{
    static const throng_entry_def def = {NULL, hold_in_a_body};
    throng_entry_init(&play_of(self)->entry, &def, &play_of(self)->guard, NULL);
    throng_call_entry(self, &play_of(self)->entry, 1);
}

ROLE(holds)
{
    throng_hold(self, 1);
}

ROLE(holds_in_a_clean_up)
{
    throng_at_end(self, holds, NULL);
}

ROLE(books)
{
    book(self, after(1), holds, 0);
}

ROLE(books_an_entering)
{
    book(self, after(1), ends_inside, 0);
}

TEST(only_a_process_outside_protected_objects_may_wait)
{
    assert_refused(holds_inside, "calls throng_hold inside a protected object");
    assert_refused(ends_inside, "the process actor ends inside a protected object");
    assert_refused(holds_in_an_entry, "calls throng_hold from an entry's body");
    assert_refused(holds_in_a_clean_up, "a clean-up");
    assert_refused(books, "the callback bell calls throng_hold, and only a process may wait");
    assert_refused(books_an_entering, "ends its callback inside a protected object");
}

static throng_wait hold_in_a_step(throng_agent *self)
{
    return throng_hold(self, 1) == THRONG_REFUSED ? throng_end() : throng_go_on();
}

static throng_wait interrupt_from_the_grid(throng_agent *self)
{
    throng_process_try_interrupt(self, play_of(self)->lead, 0);
    return throng_end();
}

static void spawn_one(throng_agent *self, void *kind)
{
    throng_release(self, throng_spawn(self, kind, 1), throng_sleep(self, 0));
}

static void assert_step_refused(throng_kind_def def, const char *words)
{
    static const throng_entity_def spawner = {.start = spawn_one};
    FOR_ALL_ENGINES(engine)
    {
        play own;
        play_open(&own, play_settings(engine), holds);
        def.shared = &own;
        throng_entity_add(own.sim, NULL, &spawner, throng_kind_add(own.sim, &def), NULL);
        assert_contains(throng_run(own.sim)->error.message, words);
        throng_sim_destroy(own.sim);
    }
}

TEST(a_step_may_not_wait_nor_a_creature_reach_afar)
{
    assert_step_refused((throng_kind_def){"ant", .step = hold_in_a_step},
                        "ant calls throng_hold, and only a process may wait");
    assert_step_refused((throng_kind_def){"bee", .step = interrupt_from_the_grid, .lockstep = true,
                                          .phase = THRONG_PHASE_CREATURES},
                        "beyond the reach of its turn");
}

FOR_EVER_ROLE(asks_too_much, throng_resource_acquire(self, play_of(self)->desk, 4, THRONG_FOREVER))
FOR_EVER_ROLE(releases_unheld, throng_resource_release(self, play_of(self)->desk, 1))
FOR_EVER_ROLE(waits_for_nothing, throng_wait_until(self, (throng_predicate){0}, 1))
FOR_EVER_ROLE(calls_no_entry, throng_call_entry(self, &play_of(self)->entry, 1))
FOR_EVER_ROLE(adds_late, throng_hold(self, !throng_store_add(throng_sim_of(self), "late", 1, 1)))

FOR_EVER_ROLE(asks_nothing, throng_resource_acquire(self, NULL, 1, THRONG_FOREVER))
FOR_EVER_ROLE(releases_nothing, throng_resource_release(self, NULL, 0))
FOR_EVER_ROLE(stores_nowhere, throng_store_put(self, NULL, argument, 1))
FOR_EVER_ROLE(watches_nothing, throng_wait_for_metric(self, NULL, 0, 1, 1))

ROLE(starts_as_the_observer)
{
    throng_start(throng_observer(throng_sim_of(self)), play_of(self)->actors, &(part){holds, 0});
}

TEST(requests_must_make_sense)
{
    assert_refused(asks_nothing, "gives throng_resource_acquire NULL for its resource");
    assert_refused(releases_nothing, "gives throng_resource_release NULL for its resource");
    assert_refused(stores_nowhere, "NULL for its store");
    assert_refused(watches_nothing, "NULL for its probe");
    assert_refused(starts_as_the_observer, "throng_start is given throng_observer amid the run");
    assert_refused(asks_too_much, "asks for 4 units of desk, which has 3");
    assert_refused(releases_unheld, "releases 1 units of desk, and holds 0");
    assert_refused(waits_for_nothing, "a condition without `guard` or `holds`");
    assert_refused(calls_no_entry, "an entry that has not been set up");
    assert_refused(adds_late, "throng_store_add is called after the run has begun");
}

FOR_EVER_ROLE(breeds, cast(self, holds, 0))

TEST(a_flood_of_starts_ends_at_the_limit_on_agents)
{
    FOR_VIRTUAL_TIME(engine)
    {
        throng_sim_def def = play_settings(engine);
        def.max_agents = 20;
        play own;
        play_open(&own, def, breeds);
        assert_contains(throng_run(own.sim)->error.message, "more than 20 agents");
        throng_sim_destroy(own.sim);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_time_must_be_a_number_that_lies_ahead),
        cmocka_unit_test(a_stale_or_empty_handle_is_named),
        cmocka_unit_test(only_a_process_outside_protected_objects_may_wait),
        cmocka_unit_test(a_step_may_not_wait_nor_a_creature_reach_afar),
        cmocka_unit_test(requests_must_make_sense),
        cmocka_unit_test(a_flood_of_starts_ends_at_the_limit_on_agents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
