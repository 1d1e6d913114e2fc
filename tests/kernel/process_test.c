/* Each wait of a process, and each way in which it can end, against a timeline that follows from
 * the rules.
 */
#include "base/sanitizer.h"
#include "kernel/playbill.h"

/* ---- Starting and holding ---- */

ROLE(holder)
{
    const throng_outcome outcome = throng_hold(self, number_in(argument));
    say(self, "hold %d %s", number_in(argument), word_for(outcome));
}

ROLE(greeter)
{
    say(self, "hello %d", number_in(argument));
}

ROLE(starts_three)
{
    throng_start_after(self, 2.5, play_of(self)->actors, &(part){greeter, 3});
    cast(self, greeter, 1);
    cast(self, greeter, 2);
    say(self, "started");
    throng_hold(self, 1);
    say(self, "held");
    throng_hold_until(self, -3);
    throng_hold(self, -0.0);
    throng_hold_until(self, 4);
    say(self, "until");
}

TEST(processes_begin_in_order_once_their_starter_waits)
{
    assert_plays(starts_three, "0 started, 0 hello 1, 0 hello 2, 1 held, 2.5 hello 3, 4 until");
}

static int descend(throng_agent *self, int depth) // NOLINT(misc-no-recursion)
{
    volatile int here = depth;
    const int below = depth ? descend(self, depth - 1) : 0;
    throng_hold(self, 1);
    return below + here;
}

ROLE(recurses)
{
    say(self, "sum %d", descend(self, number_in(argument)));
}

ROLE(two_recurse)
{
    cast(self, recurses, 100);
    cast(self, recurses, 10);
}

TEST(locals_survive_waits_at_any_depth)
{
    assert_plays(two_recurse, "11 sum 55, 101 sum 5050");
}

/* ---- Interrupts ---- */

ROLE(holds_twice)
{
    for (int i = 0; i < 2; i++) {
        const throng_outcome outcome = throng_hold(self, 10);
        say(self, "%s by %d", word_for(outcome), (int)throng_interrupt_cause(self));
    }
}

ROLE(interrupts_a_hold)
{
    const throng_process other = cast(self, holds_twice, 0);
    throng_hold(self, 3);
    throng_process_interrupt(self, other, 7);
    throng_process_interrupt(self, other, 8);
}

TEST(unseen_interrupts_count_as_one_with_the_first_cause)
{
    assert_plays(interrupts_a_hold, "3 interrupted by 7, 13 done by 7");
}

ROLE(interrupts_early)
{
    throng_process_interrupt(self, cast(self, holds_twice, 0), 5);
    const throng_process late =
        throng_start_after(self, 50, play_of(self)->actors, &(part){holder, 2});
    throng_hold(self, 1);
    throng_process_interrupt(self, late, 0);
}

TEST(an_interrupt_waits_for_a_wait_and_hastens_a_start)
{
    assert_plays(interrupts_early, "0 interrupted by 5, 3 hold 2 done, 10 done by 5");
}

ROLE(interrupts_the_lead)
{
    throng_process_interrupt(self, play_of(self)->lead, 1);
}

ROLE(is_interrupted_by_its_child)
{
    throng_hold(self, 1);
    cast(self, interrupts_the_lead, 0);
    say(self, "%s", word_for(throng_hold(self, 5)));
    cast(self, interrupts_the_lead, 0);
    say(self, "%s", word_for(throng_hold(self, THRONG_FOREVER)));
}

TEST(a_hold_can_be_cut_in_the_instant_that_it_began)
{
    assert_plays(is_interrupted_by_its_child, "1 interrupted, 1 interrupted");
}

ROLE(sleeper)
{
    for (int i = 0; i < 3; i++)
        say(self, "%s", word_for(throng_suspend(self, 4)));
}

ROLE(resumes)
{
    const throng_process other = cast(self, sleeper, 0);
    throng_process_resume(self, other);
    throng_hold(self, 1);
    throng_process_resume(self, other);
}

TEST(a_resumption_ends_this_suspension_or_the_next)
{
    assert_plays(resumes, "0 done, 1 done, 5 timed out");
}

/* ---- Ends ---- */

static void tidy(throng_agent *self, void *words)
{
    say(self, "%s", (const char *)words);
}

ROLE(tidy_holder)
{
    throng_at_end(self, tidy, "outer");
    throng_resource_acquire(self, play_of(self)->phone, 1, THRONG_FOREVER);
    throng_resource_acquire(self, play_of(self)->desk, 3, THRONG_FOREVER);
    throng_at_end(self, tidy, "inner");
    throng_hold(self, 100);
    say(self, "unreached");
}

ROLE(kills)
{
    const throng_process other = cast(self, tidy_holder, 0);
    throng_process_kill(self, cast(self, greeter, 0));
    throng_hold(self, 2);
    throng_process_kill(self, other);
    throng_resource_acquire(self, play_of(self)->desk, 3, THRONG_FOREVER);
    throng_resource_acquire(self, play_of(self)->phone, 1, THRONG_FOREVER);
    throng_join(self, other, THRONG_FOREVER);
    say(self, "alive %d, killed %d", throng_is_alive(self, other),
        throng_process_try_kill(self, other));
}

TEST(a_killed_process_cleans_up_and_releases_what_it_holds)
{
    assert_plays(kills, "2 inner, 2 outer, 2 alive 0, killed 0");
}

ROLE(quits)
{
    throng_at_end(self, tidy, number_in(argument) ? "exited" : "killed");
    if (number_in(argument))
        throng_exit(self);
    else
        throng_process_kill(self, throng_this_process(self));
    say(self, "unreached");
}

ROLE(two_quit)
{
    cast(self, quits, 1);
    cast(self, quits, 0);
}

TEST(a_process_can_end_itself)
{
    assert_plays(two_quit, "0 exited, 0 killed");
}

TEST(clean_ups_of_those_left_run_as_the_simulation_is_destroyed)
{
    FOR_VIRTUAL_TIME(engine)
    {
        throng_sim_def def = play_settings(engine);
        def.until = 7 * def.ticks_per_unit;
        play own;
        play_open(&own, def, tidy_holder);
        assert_int_equal(throng_run(own.sim)->stop, THRONG_STOP_UNTIL);
        assert_string_equal(own.log, "");
        throng_sim_destroy(own.sim);
        assert_string_equal(own.log, "7 inner, 7 outer");
    }
}

ROLE(outlives_a_handle)
{
    const throng_process old = cast(self, greeter, 1);
    throng_hold(self, 1);
    for (int i = 0; i < 3; i++)
        throng_start_after(self, 1 + i, play_of(self)->actors, &(part){greeter, 2 + i});
    say(self, "killed %d", throng_process_try_kill(self, old));
}

TEST(a_handle_never_names_a_later_process)
{
    assert_plays(outlives_a_handle, "0 hello 1, 1 killed 0, 2 hello 2, 3 hello 3, 4 hello 4");
}

ROLE(joins)
{
    const throng_process other = cast(self, holder, 5);
    say(self, "%s", word_for(throng_join(self, other, 2)));
    say(self, "%s", word_for(throng_join(self, other, 20)));
    say(self, "%s", word_for(throng_join(self, other, 20)));
}

TEST(joining_waits_for_an_end_or_times_out)
{
    assert_plays(joins, "2 timed out, 5 hold 5 done, 5 done, 5 done");
}

/* ---- Conditions and entries ---- */

static bool has_stock(const void *object)
{
    return ((const play *)object)->stock > 0;
}

static void take_stock(throng_agent *self, void *object)
{
    (void)self;
    ((play *)object)->stock--;
}

static void restock(throng_agent *self, int64_t count)
{
    throng_enter(self, &play_of(self)->guard);
    play_of(self)->stock += count;
    throng_leave(self, &play_of(self)->guard);
}

ROLE(wants_stock)
{
    play *own = play_of(self);
    const throng_predicate stocked = {&own->guard, has_stock, own, take_stock};
    say(self, "%d %s", number_in(argument), word_for(throng_wait_until(self, stocked, 9)));
}

ROLE(restocks)
{
    restock(self, 1);
    throng_process waiters[6];
    for (int i = 0; i < 6; i++)
        waiters[i] = cast(self, wants_stock, i);
    throng_hold(self, 1);
    restock(self, 2);
    throng_hold(self, 1);
    throng_process_kill(self, waiters[3]);
    restock(self, 1);
}

TEST(conditions_are_served_in_order_and_never_to_the_killed)
{
    assert_plays(restocks, "0 0 done, 1 1 done, 1 2 done, 2 4 done, 9 5 timed out");
}

static throng_wait take_slowly(throng_agent *self, void *object, throng_handle caller)
{
    (void)caller;
    take_stock(self, object);
    return throng_sleep_for(self, 2);
}

ROLE(calls)
{
    for (int i = 0; i < 3; i++)
        say(self, "%s", word_for(throng_call_entry(self, &play_of(self)->entry, 4)));
}

ROLE(opens_an_entry)
{
    static const throng_entry_def slow = {has_stock, take_slowly};
    throng_entry_init(&play_of(self)->entry, &slow, &play_of(self)->guard, play_of(self));
    const throng_process caller = cast(self, calls, 0);
    throng_hold(self, 5);
    restock(self, 1);
    throng_hold(self, 1);
    throng_process_interrupt(self, caller, 0);
}

TEST(an_entry_whose_body_has_begun_is_not_interrupted)
{
    assert_plays(opens_an_entry, "4 timed out, 7 done, 7 interrupted");
}

static throng_wait end_the_caller(throng_agent *self, void *object, throng_handle caller)
{
    (void)self, (void)object, (void)caller;
    return throng_end();
}

ROLE(calls_its_doom)
{
    static const throng_entry_def fatal = {NULL, end_the_caller};
    throng_entry_init(&play_of(self)->entry, &fatal, &play_of(self)->guard, NULL);
    throng_at_end(self, tidy, "tidied");
    say(self, "%s", word_for(throng_call_entry(self, &play_of(self)->entry, 1)));
}

TEST(an_entry_that_ends_a_process_kills_it)
{
    assert_plays(calls_its_doom, "0 tidied");
}

ROLE(straggler)
{
    throng_wait_last(self);
    say(self, "last %d", number_in(argument));
    throng_hold(self, 0);
    say(self, "on %d", number_in(argument));
}

ROLE(straggles)
{
    cast(self, straggler, 1);
    cast(self, straggler, 2);
    book(self, after(0), greeter, 3);
    throng_hold(self, 0);
    throng_hold(self, 0);
    say(self, "busy");
}

TEST(the_last_wait_until_all_else_of_the_instant_has_happened)
{
    assert_plays(straggles, "0 busy, 0 hello 3, 0 last 1, 0 on 1, 0 last 2, 0 on 2");
}

/* ---- Resources and stores ---- */

/* The argument's digits are its units, its patience and how long it holds them. */
ROLE(client)
{
    const int number = number_in(argument);
    const throng_outcome outcome =
        throng_resource_acquire(self, play_of(self)->desk, number / 100, number / 10 % 10);
    say(self, "%d %s", number, word_for(outcome));
    if (outcome != THRONG_DONE)
        return;
    throng_hold(self, number % 10);
    throng_resource_release(self, play_of(self)->desk, number / 100);
}

ROLE(queues_at_the_desk)
{
    cast(self, client, 296);
    cast(self, client, 321);
    cast(self, client, 191);
    const throng_process big = cast(self, client, 391);
    cast(self, client, 292);
    throng_hold(self, 4);
    throng_process_interrupt(self, big, 0);
}

TEST(nobody_overtakes_at_a_resource_until_the_first_gives_up)
{
    static const char log[] =
        "0 296 done, 2 321 timed out, 2 191 done, 4 391 interrupted, 6 292 done";
    FOR_VIRTUAL_TIME(engine)
    {
        play own;
        play_open(&own, play_settings(engine), queues_at_the_desk);
        throng_run(own.sim);
        assert_string_equal(own.log, log);
        assert_close(metric_of(own.sim, "desk.served"), 3, 0);
        assert_close(metric_of(own.sim, "desk.gave_up"), 2, 0);
        assert_close(metric_of(own.sim, "desk.wait.mean"), (0 + 2 + 6) / 3.0, 1e-12);
        assert_close(metric_of(own.sim, "desk.waiting.mean"), (2 + 2 + 4 + 6) / 8.0, 1e-12);
        assert_close(metric_of(own.sim, "desk.utilization"), (12 + 1 + 4) / 24.0, 1e-12);
        throng_sim_destroy(own.sim);
    }
}

ROLE(producer)
{
    for (int item = 1; item <= 4; item++)
        say(self, "put %d %s", item,
            word_for(throng_store_put(self, play_of(self)->shelf, &item, 3)));
}

ROLE(consumes)
{
    cast(self, producer, 0);
    throng_hold(self, 4);
    int item = 0;
    while (throng_store_take(self, play_of(self)->shelf, &item, 1) == THRONG_DONE)
        say(self, "took %d", item);
    say(self, "left %d", throng_store_try_take(self, play_of(self)->shelf, &item));
}

TEST(a_store_blocks_when_full_and_when_empty)
{
    assert_plays(consumes, "0 put 1 done, 0 put 2 done, 3 put 3 timed out, 4 took 1, 4 took 2, "
                           "4 took 4, 4 put 4 done, 5 left 0");
}

ROLE(watches_the_desk)
{
    cast(self, client, 393);
    throng_start_after(self, 1, play_of(self)->actors, &(part){client, 191});
    throng_start_after(self, 2, play_of(self)->actors, &(part){client, 392});
    const throng_probe *waiting = play_of(self)->probe;
    say(self, "long %s", word_for(throng_wait_for_metric(self, waiting, 2, THRONG_FOREVER, 9)));
    say(self, "longer %s", word_for(throng_wait_for_metric(self, waiting, 3, 3, 0.5)));
}

TEST(a_process_can_wait_for_a_metric)
{
    FOR_VIRTUAL_TIME(engine)
    {
        play own;
        play_open(&own, play_settings(engine), watches_the_desk);
        throng_metric waiting;
        assert_true(throng_metric_find(own.sim, "desk.waiting", &waiting));
        own.probe = throng_probe_add(own.sim, waiting);
        throng_run(own.sim);
        assert_string_equal(
            own.log, "0 393 done, 2 long done, 2.5 longer timed out, 3 191 done, 4 392 done");
        throng_sim_destroy(own.sim);
    }
}

/* ---- Deadlock ---- */

ROLE(takes_both)
{
    play *own = play_of(self);
    throng_resource *both[] = {own->phone, own->desk};
    throng_resource_acquire(self, both[number_in(argument)], number_in(argument) ? 3 : 1,
                            THRONG_FOREVER);
    throng_suspend(self, number_in(argument) ? 1 : THRONG_FOREVER);
    if (number_in(argument))
        throng_process_resume(self, own->lead);
    throng_resource_acquire(self, both[!number_in(argument)], 1, THRONG_FOREVER);
}

ROLE(embraces)
{
    cast(self, takes_both, 1);
    takes_both(self, argument);
}

TEST(processes_that_wait_for_each_other_are_a_deadlock)
{
    FOR_VIRTUAL_TIME(engine)
    {
        play own;
        play_open(&own, play_settings(engine), embraces);
        const throng_result *result = throng_run(own.sim);
        assert_int_equal(result->stop, THRONG_STOP_DEADLOCK);
        assert_contains(result->deadlock, "waits for desk");
        assert_contains(result->deadlock, "waits for phone");
        throng_sim_destroy(own.sim);
    }
}

ROLE(ticks)
{
    while (throng_hold(self, 1) == THRONG_DONE)
        continue;
}

ROLE(asks_late)
{
    throng_hold(self, 5);
    throng_resource_acquire(self, play_of(self)->desk, 1, THRONG_FOREVER);
}

/* The number is a patience, or 0 for none. */
ROLE(takes_desk_then_phone)
{
    throng_resource_acquire(self, play_of(self)->desk, 2, THRONG_FOREVER);
    throng_hold(self, 2);
    throng_resource_acquire(self, play_of(self)->phone, 1,
                            number_in(argument) ? number_in(argument) : THRONG_FOREVER);
}

static void embrace_beside_others(throng_agent *self, int patience, int units)
{
    cast(self, ticks, 0);
    cast(self, asks_late, 0);
    cast(self, takes_desk_then_phone, patience);
    throng_resource_acquire(self, play_of(self)->phone, 1, THRONG_FOREVER);
    throng_hold(self, 3);
    throng_resource_acquire(self, play_of(self)->desk, units, THRONG_FOREVER);
    ticks(self, NULL);
}

/* clang-format off */
ROLE(embraces_for_good) { embrace_beside_others(self, 0, 2); }
ROLE(embraces_one_who_will_give_up) { embrace_beside_others(self, 99, 2); }
ROLE(keeps_others_waiting) { embrace_beside_others(self, 0, 1); }
/* clang-format on */

TEST(a_deadlock_over_resources_is_found_while_others_go_on)
{
    role *const leads[] = {embraces_for_good, embraces_one_who_will_give_up, keeps_others_waiting};
    for (size_t i = 0; i < sizeof leads / sizeof *leads; i++)
        FOR_VIRTUAL_TIME(engine)
        {
            play own;
            throng_sim_def def = play_settings(engine);
            def.until = 20 * def.ticks_per_unit;
            play_open(&own, def, leads[i]);
            const throng_result *result = throng_run(own.sim);
            assert_int_equal(result->stop, THRONG_STOP_UNTIL);
            assert_int_equal(result->deadlock != NULL, i == 0);
            if (result->deadlock) {
                assert_close(metric_of(own.sim, "run.deadlock_at"), 3, 0);
                assert_contains(result->deadlock, "waits for desk");
                assert_contains(result->deadlock, "waits for phone");
                assert_ptr_equal(strchr(result->deadlock, ';'), strrchr(result->deadlock, ';'));
            }
            assert_close(metric_of(own.sim, "run.time"), 20, 0);
            throng_sim_destroy(own.sim);
        }
}

ROLE(embraces_beside_one_that_ends)
{
    cast(self, asks_late, 0);
    cast(self, takes_desk_then_phone, 0);
    throng_resource_acquire(self, play_of(self)->phone, 1, THRONG_FOREVER);
    throng_hold(self, 3);
    throng_resource_acquire(self, play_of(self)->desk, 2, THRONG_FOREVER);
}

TEST(it_keeps_its_own_time_when_the_others_stop_later)
{
    FOR_VIRTUAL_TIME(engine)
    {
        play own;
        play_open(&own, play_settings(engine), embraces_beside_one_that_ends);
        assert_int_equal(throng_run(own.sim)->stop, THRONG_STOP_DEADLOCK);
        assert_close(metric_of(own.sim, "run.deadlock_at"), 3, 0);
        assert_close(metric_of(own.sim, "run.time"), 5, 0);
        throng_sim_destroy(own.sim);
    }
}

TEST(under_the_first_rules_it_is_not_found)
{
    play own;
    throng_sim_def def = play_settings(THRONG_FIBERS);
    def.until = 20 * def.ticks_per_unit;
    def.rules = THRONG_FIRST_RULES;
    play_open(&own, def, embraces_for_good);
    assert_null(throng_run(own.sim)->deadlock);
    throng_sim_destroy(own.sim);
}

ROLE(resumes_the_lead)
{
    do
        throng_process_resume(self, play_of(self)->lead);
    while (throng_suspend(self, THRONG_FOREVER) == THRONG_DONE);
}

/* No timer is set, so no safepoint comes of itself. */
ROLE(plays_ping_pong)
{
    const throng_process other = cast(self, resumes_the_lead, 0);
    throng_interrupt(throng_sim_of(self));
    while (throng_suspend(self, THRONG_FOREVER) == THRONG_DONE)
        throng_process_resume(self, other);
}

ROLE(holds_for_less_than_a_tick)
{
    throng_hold(self, 7);
    while (throng_hold(self, 1e-12) == THRONG_DONE)
        continue;
}

ROLE(rings_again)
{
    book(self, after(0), rings_again, 0);
}

static void assert_is_stopped(role *lead, const char *message)
{
    play own;
    play_open(&own, play_settings(THRONG_FIBERS), lead);
    assert_contains(throng_run(own.sim)->error.message, message);
    throng_sim_destroy(own.sim);
}

TEST(loops_that_take_no_time_fail_the_run)
{
    assert_is_stopped(plays_ping_pong, "the process actor takes step after step");
    if (SANITIZED) /* the others take 100 million steps */
        return;
    assert_is_stopped(holds_for_less_than_a_tick, "no time passes, at time 7\n");
    assert_is_stopped(rings_again, "the callback bell takes step after step");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(processes_begin_in_order_once_their_starter_waits),
        cmocka_unit_test(locals_survive_waits_at_any_depth),
        cmocka_unit_test(unseen_interrupts_count_as_one_with_the_first_cause),
        cmocka_unit_test(an_interrupt_waits_for_a_wait_and_hastens_a_start),
        cmocka_unit_test(a_hold_can_be_cut_in_the_instant_that_it_began),
        cmocka_unit_test(a_resumption_ends_this_suspension_or_the_next),
        cmocka_unit_test(a_killed_process_cleans_up_and_releases_what_it_holds),
        cmocka_unit_test(a_process_can_end_itself),
        cmocka_unit_test(clean_ups_of_those_left_run_as_the_simulation_is_destroyed),
        cmocka_unit_test(a_handle_never_names_a_later_process),
        cmocka_unit_test(joining_waits_for_an_end_or_times_out),
        cmocka_unit_test(conditions_are_served_in_order_and_never_to_the_killed),
        cmocka_unit_test(an_entry_whose_body_has_begun_is_not_interrupted),
        cmocka_unit_test(an_entry_that_ends_a_process_kills_it),
        cmocka_unit_test(the_last_wait_until_all_else_of_the_instant_has_happened),
        cmocka_unit_test(nobody_overtakes_at_a_resource_until_the_first_gives_up),
        cmocka_unit_test(a_store_blocks_when_full_and_when_empty),
        cmocka_unit_test(a_process_can_wait_for_a_metric),
        cmocka_unit_test(processes_that_wait_for_each_other_are_a_deadlock),
        cmocka_unit_test(a_deadlock_over_resources_is_found_while_others_go_on),
        cmocka_unit_test(it_keeps_its_own_time_when_the_others_stop_later),
        cmocka_unit_test(under_the_first_rules_it_is_not_found),
        cmocka_unit_test(loops_that_take_no_time_fail_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
