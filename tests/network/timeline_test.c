/* Small networks whose whole history is worked out by hand, on both virtual-time engines. */
#include "network/worked.h"

TEST(a_line_is_served_first_come_first_served)
{
    /* Services run 1-5, 5-9 and 9-13, after waits of 0, 3 and 6. */
    check(
        "[source in]\ntimes = 1, 2, 3\nto = desk\n[queue desk]\nservice = 4\nto = out\n[sink out]",
        THRONG_STOP_EMPTY,
        (answer[]){{"run.time", 13},
                   {"desk.wait.mean", 3},
                   {"desk.wait.sd", 3},
                   {"desk.wait.max", 6},
                   {"desk.length.mean", 9.0 / 13},
                   {"desk.length.max_at", 3},
                   {"desk.present.max", 3},
                   {"desk.utilization", 12.0 / 13},
                   {"desk.throughput", 3.0 / 13},
                   {"out.first", 5},
                   {"out.from.in.time.mean", 7},
                   {0}});
}

TEST(departure_frees_room_before_a_tied_arrival)
{
    check("[run]\nuntil = 50\n[source in]\ninterval = 1\nto = desk\n"
          "[queue desk]\ncapacity = 0\nservice = 1\nto = out\n[sink out]",
          THRONG_STOP_UNTIL,
          (answer[]){{"in.created", 49}, {"in.lost", 0}, {"desk.length.max", 0}, {0}});
}

TEST(the_longest_blocked_moves_first_and_keeps_its_server_till_then)
{
    /* `last` is busy until 10. `early` is blocked from 2 to 10, and `late` from 4 to 20. */
    check("[source a]\ntimes = 0\nto = late\n[source b]\ntimes = 1\nto = early\n"
          "[queue late]\nservice = 4\nto = last\n[queue early]\nservice = 1\nto = last\n"
          "[queue last]\ninitial = 1\ncapacity = 0\nservice = 10\nto = out\n[sink out]",
          THRONG_STOP_EMPTY,
          (answer[]){{"run.time", 30},
                     {"early.blocked_fraction", 8.0 / 30},
                     {"late.blocked_fraction", 16.0 / 30},
                     {"late.utilization", 4.0 / 30},
                     {"late.idle_fraction", 10.0 / 30},
                     {"out.from.last.time.mean", 10},
                     {"out.from.b.time.mean", 19},
                     {"out.from.a.time.mean", 30},
                     {0}});
}

TEST(a_waiting_source_starts_its_next_interval_once_its_item_is_in)
{
    /* Made at 1, 2 and 7; in at 1, 6 and 11. */
    check("[source in]\ninterval = 1\nlimit = 3\nwhen_full = wait\nto = desk\n"
          "[queue desk]\ncapacity = 0\nservice = 5\nto = out\n[sink out]",
          THRONG_STOP_EMPTY,
          (answer[]){{"in.lost", 0}, {"out.last", 16}, {"out.time.mean", (5 + 9 + 9) / 3.0}, {0}});
}

TEST(unlimited_servers_keep_nobody_waiting_and_have_no_shares)
{
    check("[source in]\ntimes = 0, 0, 0, 1, 20\nto = desk\n"
          "[queue desk]\nservers = unlimited\ninitial = 2\nservice = 10\nto = out\n[sink out]",
          THRONG_STOP_EMPTY,
          (answer[]){{"desk.wait.max", 0},
                     {"desk.present.max", 6},
                     {"desk.utilization", NAN},
                     {"out.time.max", 10},
                     {0}});
}

TEST(warm_up_drops_the_statistics_and_keeps_the_state)
{
    /* `first` is blocked from 2 to 7, and then works until 8. */
    check("[run]\nuntil = 8\nwarmup = 4\n[source in]\ntimes = 0, 0, 0, 0\nto = first\n"
          "[queue first]\ncapacity = 2\nservice = 1\nto = second\n"
          "[queue second]\ncapacity = 0\nservice = 6\nto = out\n[sink out]",
          THRONG_STOP_UNTIL,
          (answer[]){{"in.created", 0},
                     {"in.lost_fraction", NAN},
                     {"first.blocked_fraction", 0.75},
                     {"first.utilization", 0.25},
                     {"first.wait.mean", 7},
                     {"out.throughput", 0.25},
                     {0}});
}

TEST(a_run_that_ends_within_its_warm_up_has_no_statistics)
{
    check("[run]\nwarmup = 100\n[source in]\ntimes = 1\nto = out\n[sink out]", THRONG_STOP_EMPTY,
          (answer[]){{"run.time", 1}, {"out.count", 0}, {"out.throughput", NAN}, {0}});
}

TEST(a_service_time_can_read_its_own_queue)
{
    /* As the services start, 2, 1 and 0 items wait. */
    check("[queue desk]\ninitial = 3\nservice = 1 + desk.length\nto = out\n[sink out]",
          THRONG_STOP_EMPTY, (answer[]){{"out.first", 3}, {"out.last", 6}, {0}});
}

#define RING(east_servers)                                                                         \
    "[queue east]\ninitial = 1\nservers = " east_servers                                           \
    "\ncapacity = 0\nservice = 1\nto = west\n"                                                     \
    "[queue west]\ninitial = 1\ncapacity = 0\nservice = 2\nto = east\n"

TEST(a_deadlock_is_found_as_it_forms_and_its_cycle_is_named)
{
    check("[run]\nuntil = 100\n" RING("1"), THRONG_STOP_DEADLOCK,
          (answer[]){{"run.time", 2}, {"run.deadlock_at", 2}, {0}});
    const trial run = trial_run(RING("1"), (trial_setup){.engine = THRONG_FIBERS});
    assert_string_equal(run.result->deadlock, "west -> east -> west");
    trial_end(run);
}

TEST(no_deadlock_is_claimed_while_a_server_of_the_cycle_can_move)
{
    check("[run]\nuntil = 100\n" RING("2"), THRONG_STOP_UNTIL,
          (answer[]){{"run.deadlock_at", NAN}, {"west.served", 49}, {0}});
}

TEST(the_rest_of_a_network_goes_on_past_a_deadlock_unless_told_to_stop)
{
#define BYSTANDER "[source in]\ninterval = 0.75\nto = out\n[sink out]\n" RING("1")
    check("[run]\nuntil = 10\n" BYSTANDER, THRONG_STOP_UNTIL,
          (answer[]){{"run.deadlock_at", 2}, {"out.count", 13}, {0}});
    check("[run]\nuntil = 10\non_deadlock = stop\n" BYSTANDER, THRONG_STOP_DEADLOCK,
          (answer[]){{"run.time", 2}, {"out.count", 2}, {0}});
}

TEST(models_that_would_freeze_the_clock_or_cannot_start_are_refused)
{
    static const char *const cases[][2] = {
        {"[queue desk]\ninitial = 1\nservice = 0\nto = desk\n", ":3: [queue desk] service"},
        {"[source in]\ninterval = 0\nto = out\n[sink out]", ":2: [source in] interval"},
        {"[source in]\ninterval = 0 * now\nto = out\n[sink out]", "cannot advance"},
        {"[source in]\ntimes = 6, 12, 18 h\nto = out\n[sink out]", "unit of the last value"},
        {"[source in]\nto = out\n[sink out]", "when items arrive"},
        {"[source in]\ntimes = 1\ninterval = 1\nto = out\n[sink out]", ":3: "},
        {"[queue desk]\ninitial = 3\ncapacity = 1\nservice = 1\nto = desk\n", "do not fit"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const throng_error error = trial_error(cases[i][0], (trial_setup){.engine = THRONG_FIBERS});
        assert_int_equal(error.status, THRONG_BAD_MODEL);
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_is_served_first_come_first_served),
        cmocka_unit_test(departure_frees_room_before_a_tied_arrival),
        cmocka_unit_test(the_longest_blocked_moves_first_and_keeps_its_server_till_then),
        cmocka_unit_test(a_waiting_source_starts_its_next_interval_once_its_item_is_in),
        cmocka_unit_test(unlimited_servers_keep_nobody_waiting_and_have_no_shares),
        cmocka_unit_test(warm_up_drops_the_statistics_and_keeps_the_state),
        cmocka_unit_test(a_run_that_ends_within_its_warm_up_has_no_statistics),
        cmocka_unit_test(a_service_time_can_read_its_own_queue),
        cmocka_unit_test(a_deadlock_is_found_as_it_forms_and_its_cycle_is_named),
        cmocka_unit_test(no_deadlock_is_claimed_while_a_server_of_the_cycle_can_move),
        cmocka_unit_test(the_rest_of_a_network_goes_on_past_a_deadlock_unless_told_to_stop),
        cmocka_unit_test(models_that_would_freeze_the_clock_or_cannot_start_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
