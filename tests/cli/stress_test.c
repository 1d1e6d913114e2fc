/* `throng stress`, as a user meets it. */
#include "support/program.h"

TEST(the_json_has_each_figure_and_a_curve_that_ends_at_the_load)
{
    const outcome *run = RUN("stress", "--seconds", "1", "--threads", "5", "--workers", "4",
                             "--locks", "fair", "--contention", "low", "--pin", "--json");
    assert_status(run, 0);
    const json_t *report = report_of(run);
    assert_string_equal(text_in(report, "stop"), "time");
    assert_string_equal(text_in(report, "locks"), "fair");
    assert_true(number_in(report, "seconds") >= 1);
    assert_close(number_in(report, "throughput") * number_in(report, "seconds"),
                 number_in(report, "transfers"), 1);
    const json_t *wake_ups = json_object_get(report, "wake_up_ns");
    assert_true(number_in(wake_ups, "p50") > 0 &&
                number_in(wake_ups, "p99") >= number_in(wake_ups, "p50"));
    assert_true(number_in(json_object_get(report, "fairness"), "index") >= 0.2);
    assert_true(number_in(json_object_get(report, "context_switches"), "voluntary") > 0);
    assert_true(number_in(json_array_get(json_object_get(report, "cores"), 0), "busy") > 0);

    static const double threads[] = {1, 2, 4, 5};
    const json_t *curve = json_object_get(report, "scaling");
    assert_int_equal(json_array_size(curve), 4);
    for (size_t i = 0; i < 4; i++)
        assert_close(number_in(json_array_get(curve, i), "threads"), threads[i], 0);
    assert_close(number_in(json_array_get(curve, 3), "throughput"), number_in(report, "throughput"),
                 0);
}

TEST(without_locks_it_finds_a_violation_and_exits_3)
{
    const outcome *run = RUN("stress", "--seconds", "60", "--unprotected", "--contention", "high");
    assert_status(run, 3);
    assert_contains(run->out, "transfers a second");
    assert_contains(run->err, "the audit is out by");
}

TEST(what_is_not_for_stress_is_refused)
{
    static const char *const slips[][3] = {{"--engine", "fibers", "--engine is not for stress"},
                                           {"--locks", "tile", "stress has no grid"},
                                           {"--threads", "0", "a whole number from 1"},
                                           {"--contention", "hgih", "did you mean \"high\""},
                                           {"--json", "bank.ini", "a load of its own"}};
    for (size_t i = 0; i < 5; i++) {
        const outcome *run = RUN("stress", slips[i][0], slips[i][1]);
        assert_status(run, 2);
        assert_contains(run->err, slips[i][2]);
    }
    assert_contains(RUN("run", "bank.ini", "--threads", "4")->err, "a run takes --workers");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(the_json_has_each_figure_and_a_curve_that_ends_at_the_load),
        PROGRAM_TEST(without_locks_it_finds_a_violation_and_exits_3),
        PROGRAM_TEST(what_is_not_for_stress_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
