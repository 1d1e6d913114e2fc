/* Signals beside queues and grids, on all engines, and through checkpoints and visits. */
#include "diagrams.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

#define DESK                                                                                       \
    "[source in]\ninterval = exponential(1)\nto = desk\n"                                          \
    "[sink out]\n"

TEST(the_integral_of_a_length_is_what_its_statistics_say)
{
    const char *text =
        "[run]\nuntil = 500\n" DESK "[queue desk]\nservice = exponential(0.8)\nto = out\n"
        "[integrator sum]\ninput = desk.length\n"
        "[signal copy]\nvalue = desk.length\n";
    const trial fibers = trial_run(text, ON_FIBERS(NULL));
    const trial threads = trial_run(text, (trial_setup){.engine = THRONG_THREADS});
    assert_close(trial_metric(fibers, "sum.value"), 500 * trial_metric(fibers, "desk.length.mean"),
                 1e-8);
    assert_close(trial_metric(fibers, "copy.value.max"), trial_metric(fibers, "desk.length.max"),
                 0);
    assert_same_metrics(fibers, threads);
    trial_end(fibers);
    trial_end(threads);
}

TEST(a_service_sees_through_a_signal_just_what_it_would_see_itself)
{
    const char *text =
        "[run]\nuntil = 300\n" DESK "[queue desk]\nservice = exponential(1 / rate)\nto = out\n"
        "[signal rate]\nvalue = 0.5 * desk.present\n";
    const trial through = trial_run(text, ON_FIBERS(NULL));
    const trial direct =
        trial_run(text, ON_FIBERS("desk.service=exponential(1 / (0.5 * desk.present))"));
    assert_same_metrics(through, direct);
    trial_end(through);
    trial_end(direct);
}

TEST(a_gate_opens_at_the_tick_at_which_a_signal_crosses_its_threshold)
{
    EXPECT("[source in]\ninterval = 0\nlimit = 1\nto = door\n"
           "[gate door]\nopen = x > 0.9\nto = out\n"
           "[sink out]\n[integrator x]\ninput = 1 - x\n",
           {"out.first", log(10), 1e-7}, {"run.time", log(10), 1e-7});
}

#define ONE_AT_A_GATE                                                                              \
    "[source in]\ninterval = 0\nlimit = 1\nto = door\n[sink out]\n[gate door]\nto = out\n"

TEST(without_an_end_a_gate_awaits_a_slow_signal_and_one_that_never_comes_is_an_error)
{
    const trial run =
        trial_run(ONE_AT_A_GATE "open = x > 120000\n[integrator x]\ninput = 1\n", ON_FIBERS(NULL));
    assert_close(trial_metric(run, "out.first"), 120000, 1e-4);
    trial_end(run);
    expect_refusal(ONE_AT_A_GATE "open = x < 0\n[signal x]\nvalue = now\n", "[gate door] open",
                   "set [run] until");
}

/* A bottle takes 2 L in 1 s, and the tank gets 0.5 L a second, so one starts every 4 s. */
TEST(a_tank_feeds_a_filler_as_fast_as_it_is_filled)
{
    EXPECT("[run]\nuntil = 102\n[source bottles]\ninterval = 1\nto = enough\n"
           "[gate enough]\nopen = vat.volume >= 2 L and filler.present = 0\nto = filler\n"
           "[queue filler]\nservice = 1\nto = out\n"
           "[sink out]\n[tank vat]\narea = 0.01\ninflow = 0.5 L/s\n"
           "outflow = filler.present * 2 L/s\n",
           {"out.count", 25, 0}, {"out.last", 101, 1e-7}, {"vat.delivered", 0.05, 1e-12},
           {"vat.shortfall", 0, 0});
}

TEST(staff_come_and_go_where_a_signal_passes_the_halves)
{
    EXPECT("[run]\nuntil = 10\n[queue desk]\ninitial = 99\nservers = 3\nstaff = ramp\n"
           "service = 100\nto = out\n[sink out]\n"
           "[signal ramp]\nvalue = now / 2 s\n",
           {"desk.on_duty.mean", (9 + 7 + 5) / 10., 1e-9}, {"desk.wait.min", 1, 1e-9},
           {"desk.wait.max", 5, 1e-9});
    expect_refusal("[queue desk]\nservers = 3\nstaff = now / 1 s\nservice = 1\nto = out\n"
                   "[sink out]\n",
                   "staff", "[signal]");
    expect_refusal("[queue desk]\nstaff = 1\nservice = 1\nto = out\n"
                   "[sink out]\n",
                   "staff", "servers");
    expect_refusal("[queue desk]\ninitial = 1\nservers = 1\nstaff = desk.length\n"
                   "at_shift_end = resume\nservice = 1\nto = out\n"
                   "[sink out]\n",
                   "staff", "no time passes");
}

#define STAFFED                                                                                    \
    DESK "[queue desk]\nservers = 9\nstaff = boss\nservice = exponential(3)\nto = door\n"          \
         "[gate door]\nopen = late > 2.5\nto = out\n"                                              \
         "[pid boss]\ninput = desk.present\nsetpoint = 8\nreverse = yes\nkp = 0.2\n"               \
         "ki = 0.01\nkd = 0.1\nmin = 0\nmax = 9\n"                                                 \
         "[delay late]\ninput = boss + normal(0, 0.1)\nby = 2.3\n"                                 \
         "[sample seen]\ninput = desk.wait.mean + boss.value.mean\nevery = 3\n"                    \
         "[tank t]\narea = 1\nheight = 2\ninflow = boss * 20 L/s\n"                                \
         "[pipe p]\nfrom = t\nlength = 5\ndiameter = 15 cm\n"

/* The integral term stays bounded, so the mean error goes to 0. */
TEST(a_controller_staffs_a_queue_so_that_it_holds_its_setpoint)
{
    const trial run = trial_run("[run]\nuntil = 4000\n" STAFFED, ON_FIBERS(NULL));
    assert_close(trial_metric(run, "desk.present.mean"), 8, 0.25);
    trial_end(run);
}

TEST(a_restored_run_is_the_unbroken_one_wherever_it_was_saved)
{
    const char *const times[] = {"0", "1e-7", "2.3", "4.99", "5", "17.123", "39.999"};
    for (size_t i = 0; i < COUNT_OF(times); i++)
        assert_survives_checkpoint("[run]\nuntil = 40\nwarmup = 5\n" STAFFED, ON_FIBERS(NULL),
                                   times[i]);
}

TEST(signals_with_nothing_to_integrate_are_restored_too)
{
    assert_survives_checkpoint("[run]\nuntil = 60\n[source door]\ninterval = exponential(1)\n"
                               "to = desk\n[queue desk]\nservice = 0.9\nto = exit\n[sink exit]\n"
                               "[signal load]\nvalue = 2 * desk.length\n",
                               ON_FIBERS(NULL), "30");
}

TEST(a_branch_goes_on_from_the_state_that_the_old_equations_gave)
{
    const char *text =
        "[run]\nuntil = 5\n[integrator x]\ninput = 2 * now\n"
        "[delay late]\ninput = x\nby = 3\n[pid u]\ninput = 0\nsetpoint = 1\nki = 1\n";
    const throng_state_image image = trial_save(text, ON_FIBERS(NULL), "2.25");
    const trial run = trial_restore(
        text, ON_FIBERS("x.input=uniform(-1, -1)", "u.ki=3", "u.kp=1", "u.kd=1"), image);
    const double peak = 2.25 * 2.25;
    assert_close(trial_metric(run, "x.value"), peak - 2.75, 1e-9);
    assert_close(trial_metric(run, "x.value.mean"), (peak * 0.75 + (peak - 1.375) * 2.75) / 5,
                 1e-9);
    assert_close(trial_metric(run, "late.value"), 4, 1e-9);
    assert_close(trial_metric(run, "u.value"), 2.25 + 3 * 2.75 + 1, 1e-9);
    trial_end(run);
    free(image.bytes);
}

TEST(a_branch_can_change_who_decides_the_staffing)
{
    const char *text = "[run]\nuntil = 40\n" STAFFED;
    const throng_state_image image = trial_save(text, ON_FIBERS(NULL), "10.5");
    const trial run = trial_restore(text, ON_FIBERS("desk.staff=9 * (t > 0 m)"), image);
    assert_close(trial_metric(run, "desk.on_duty"), 9, 0);
    trial_end(run);
    free(image.bytes);
}

static throng_time read_everything(throng_agent *self, void *context)
{
    throng_sim *sim = throng_sim_of(self);
    for (throng_metric each = throng_first_metric(); throng_is_metric(sim, each);
         each = throng_next_metric(sim, each))
        *(int *)context += throng_metric_value(sim, each) > 0;
    return throng_now(self) + 37123457;
}

TEST(a_visitor_changes_nothing)
{
    const char *text = "[run]\nuntil = 40\n" STAFFED;
    const trial alone = trial_run(text, ON_FIBERS(NULL));
    trial visited = trial_load(text, ON_FIBERS(NULL));
    int seen = 0;
    assert_true(
        throng_appoint(visited.sim, 0, (throng_visitor){read_everything, .context = &seen}));
    visited.result = throng_run(visited.sim);
    assert_true(seen > 10000);
    assert_same_metrics(alone, visited);
    trial_end(alone);
    trial_end(visited);
}

#define HERD                                                                                       \
    "[run]\nuntil = 12\n[grid]\nwidth = 60\nheight = 60\n"                                         \
    "[species sheep]\ncount = 500\nenergy = 1\nmortality = poison > 7.5\n"                         \
    "[integrator poison]\ninput = sheep.count / 500\n"

TEST(a_species_reads_a_signal_that_reads_its_count)
{
    EXPECT(HERD, {"poison.value", 8, 1e-9}, {"sheep.deaths", 500, 0});
    const trial crowded = trial_run(HERD, (trial_setup){THRONG_FIBERS, .workers = 4});
    assert_close(trial_metric(crowded, "poison.value"), 8, 1e-9);
    trial_end(crowded);
}

TEST(signals_keep_their_accuracy_on_free_clocks)
{
    const trial run = trial_run("[run]\nuntil = 20\npace = 2 ms\n"
                                "[integrator x]\ninput = cos(now)\n" STAFFED,
                                (trial_setup){.engine = THRONG_REALTIME});
    assert_close(trial_metric(run, "x.value"), sin(20), 1e-6);
    assert_true(trial_metric(run, "boss.value.max") > 0);
    trial_end(run);
}

static void *run_to_its_end(void *sim)
{
    throng_run(sim);
    return NULL;
}

TEST(a_breakpoint_pauses_a_run_that_somebody_can_resume)
{
    const trial run = trial_load("[run]\nuntil = 9\n[integrator x]\ninput = 2\n"
                                 "[breakpoint b]\nwhen = x > 4.5\n",
                                 ON_FIBERS(NULL));
    throng_pause_at_breaks(run.sim);
    pthread_t runner;
    assert_int_equal(pthread_create(&runner, NULL, run_to_its_end, run.sim), 0);
    throng_progress seen = {0};
    while (seen.state != THRONG_ENDED && !(seen.state == THRONG_PAUSED && seen.now > 2249999990)) {
        sched_yield();
        seen = throng_progress_of(run.sim);
    }
    throng_resume(run.sim);
    pthread_join(runner, NULL);
    assert_int_equal(seen.state, THRONG_PAUSED);
    assert_close((double)seen.now, 2.25e9, 2);
    assert_close(trial_metric(run, "x.value"), 18, 1e-9);
    trial_end(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_integral_of_a_length_is_what_its_statistics_say),
        cmocka_unit_test(a_service_sees_through_a_signal_just_what_it_would_see_itself),
        cmocka_unit_test(a_gate_opens_at_the_tick_at_which_a_signal_crosses_its_threshold),
        cmocka_unit_test(
            without_an_end_a_gate_awaits_a_slow_signal_and_one_that_never_comes_is_an_error),
        cmocka_unit_test(a_tank_feeds_a_filler_as_fast_as_it_is_filled),
        cmocka_unit_test(staff_come_and_go_where_a_signal_passes_the_halves),
        cmocka_unit_test(a_controller_staffs_a_queue_so_that_it_holds_its_setpoint),
        cmocka_unit_test(a_restored_run_is_the_unbroken_one_wherever_it_was_saved),
        cmocka_unit_test(signals_with_nothing_to_integrate_are_restored_too),
        cmocka_unit_test(a_branch_goes_on_from_the_state_that_the_old_equations_gave),
        cmocka_unit_test(a_branch_can_change_who_decides_the_staffing),
        cmocka_unit_test(a_visitor_changes_nothing),
        cmocka_unit_test(a_species_reads_a_signal_that_reads_its_count),
        cmocka_unit_test(signals_keep_their_accuracy_on_free_clocks),
        cmocka_unit_test(a_breakpoint_pauses_a_run_that_somebody_can_resume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
