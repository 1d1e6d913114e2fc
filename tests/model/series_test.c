/* A [series] between and beyond its knots, and in the formulas that read it. */
#include "support/program.h"
#include "support/trial.h"

#include <math.h>

#define ON_FIBERS(...) ((trial_setup){.engine = THRONG_FIBERS, .workers = 1, .set = {__VA_ARGS__}})
#define assert_refused(text, part)                                                                 \
    assert_contains(trial_error((text), ON_FIBERS(NULL)).message, (part))
#define RAMP "[series s]\npoints = 2: 10, 4: 30, 5: 0\n"
#define SECOND INT64_C(1000000000)

static const throng_series *series_in(trial run)
{
    return throng_series_of(throng_model_find(run.model, "s"));
}

static double value_at(const char *text, double seconds)
{
    const trial run = trial_load(text, ON_FIBERS(NULL));
    const double value = throng_series_value(series_in(run), (throng_time)(seconds * SECOND));
    trial_end(run);
    return value;
}

TEST(it_goes_straight_or_in_steps_and_points_hold)
{
    static const double times[] = {0, 2, 3, 3.5, 4, 4.5, 5, 99};
    static const double straight[] = {10, 10, 20, 25, 30, 15, 0, 0};
    static const double stepped[] = {10, 10, 10, 10, 30, 30, 0, 0};
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        assert_close(value_at(RAMP, times[i]), straight[i], 1e-12);
        assert_close(value_at(RAMP "between = step", times[i]), stepped[i], 0);
    }
}

TEST(a_cycle_closes_from_the_last_knot_to_the_first)
{
    assert_close(value_at(RAMP "cycle = 7", 0), 5, 1e-12);
    assert_close(value_at(RAMP "cycle = 7", 6), 2.5, 1e-12);
    assert_close(value_at(RAMP "cycle = 7", 703), 20, 1e-12);
    assert_close(value_at(RAMP "cycle = 3", 5), 10, 0);
    assert_refused(RAMP "cycle = 2.5", "from 2 to 5 s, which does not fit");
}

TEST(uneven_knots_are_all_found)
{
    const char *text = "[series s]\nbetween = step\npoints = 0: 0, 1: 1, 2: 2, 3: 3, 50: 50, 97: "
                       "97, 98: 98, 99: 99, 100: 100";
    for (int time = 0; time <= 100; time++)
        assert_close(value_at(text, time + 0.5),
                     time < 3 || time >= 97 ? time
                     : time < 50            ? 3
                                            : 50,
                     0);
}

TEST(the_next_knot_is_known)
{
    trial run = trial_load(RAMP, ON_FIBERS(NULL));
    assert_int_equal(throng_series_next_knot(series_in(run), 0), 2 * SECOND);
    assert_int_equal(throng_series_next_knot(series_in(run), 2 * SECOND), 4 * SECOND);
    assert_int_equal(throng_series_next_knot(series_in(run), 5 * SECOND), THRONG_NEVER);
    const throng_piece piece = throng_series_piece(series_in(run), 3 * SECOND);
    assert_int_equal(piece.from, 2 * SECOND);
    assert_close(piece.slope * SECOND, 10, 1e-12);
    trial_end(run);
    run = trial_load(RAMP, ON_FIBERS("s.cycle=7"));
    assert_int_equal(throng_series_next_knot(series_in(run), 12 * SECOND), 16 * SECOND);
    trial_end(run);
}

#define LINE "[run]\ntime_unit = min\nuntil = 100\n[sink out]\n[source in]\n"

TEST(any_formula_reads_it_in_its_unit)
{
    /* Every 2 min up to 50, and then every 10. */
    const char *text = LINE "to = out\ninterval = Gap\n[series gap]\nunit = s\nbetween = "
                            "step\npoints = 0: 120, 50: 600";
    trial run = trial_run(text, ON_FIBERS(NULL));
    assert_close(trial_metric(run, "out.count"), 25 + 4, 0);
    assert_close(trial_metric(run, "gap.value"), 600, 0);
    trial_end(run);
    run = trial_run(text, ON_FIBERS("in.interval=gap.value / 2"));
    assert_close(trial_metric(run, "out.count"), 50 + 9, 0);
    trial_end(run);
    assert_survives_checkpoint(text, ON_FIBERS(NULL), "55");
    assert_refused(LINE "to = out\ninterval = s\n" RAMP "unit = kg",
                   "must be a time, but is a mass");
    assert_refused(LINE "to = out\ninterval = tyde\n[series tide]\npoints = 1",
                   "did you mean \"tide\"?");
    assert_refused(LINE "to = out\ninterval = 1\n" RAMP
                        "[queue q]\nservice = 1\nservers = 2 * s\nto = out",
                   "is not a constant");
}

TEST(a_gate_opens_when_the_series_crosses_its_mark)
{
    const trial run =
        trial_run(LINE "times = 0\nto = lock\n[gate lock]\nopen = tide >= 2 m\nto = out\n"
                       "[series tide]\nunit = cm\npoints = 0: 0, 10: 100, 20: 50, 60: 250",
                  ON_FIBERS(NULL));
    assert_close(trial_metric(run, "out.first"), 50, 1e-6);
    trial_end(run);
}

TEST(a_file_is_never_extrapolated_unasked)
{
    write_file("d.csv", "t,v\n0,4\n30,4\n");
#define SHORT LINE "to = out\ninterval = s\n[series s]\nfile = d.csv\n"
    assert_refused(SHORT, "it is needed at time 32 min, but covers only 0 to 30");
    trial run = trial_load(SHORT, ON_FIBERS(NULL));
    assert_true(throng_model_review(run.model));
    assert_contains(throng_model_warning(run.model, 0), "it ends at 30 min");
    trial_end(run);
    run = trial_run(SHORT "beyond = hold", ON_FIBERS(NULL));
    assert_close(trial_metric(run, "out.count"), 24, 0);
    trial_end(run);
    write_file("d.csv", "t,v\n1,4\n300,4\n");
    assert_refused(SHORT, "from 1 to 300 min, but a run begins at 0");
}

TEST(its_keys_must_agree)
{
    assert_refused("[series s]\nunit = m", "needs either `file` or `points`");
    assert_refused(RAMP "column = 2", "only a series from a file");
    assert_refused(RAMP "cycle = 0", "a cycle takes time");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_goes_straight_or_in_steps_and_points_hold),
        cmocka_unit_test(a_cycle_closes_from_the_last_knot_to_the_first),
        cmocka_unit_test(uneven_knots_are_all_found),
        cmocka_unit_test(the_next_knot_is_known),
        cmocka_unit_test(any_formula_reads_it_in_its_unit),
        cmocka_unit_test(a_gate_opens_when_the_series_crosses_its_mark),
        cmocka_unit_test(a_file_is_never_extrapolated_unasked),
        cmocka_unit_test(its_keys_must_agree),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
