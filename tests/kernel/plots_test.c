/* The curves and histograms that keyframes carry. */
#include "support/trial.h"
#include "support/workshop.h"

#include <math.h>

/* Arrivals at 0, 1, 2 and 30 wait 0, 9, 18 and 0. The line holds 1 over [1, 2) and [10, 20), and 2
 * over [2, 10). */
static const char desk[] = "[run]\nuntil = 50\n[source in]\ntimes = 0, 1, 2, 30\nto = desk\n"
                           "[queue desk]\nservice = 10\nto = out\n[sink out]\n";

static throng_focus focus_on(trial run, const char *name, bool histogram)
{
    throng_focus focus = {.plots[0].histogram = histogram, .plot_count = 1};
    assert_true(throng_metric_find(run.sim, name, &focus.plots[0].metric));
    return focus;
}

static throng_keyframe *end_with(trial run, throng_focus focus)
{
    throng_set_focus(run.sim, &focus);
    throng_run(run.sim);
    throng_keyframe *frame = throng_keyframe_make(run.sim);
    assert_non_null(frame);
    return frame;
}

static void assert_line_of_desk(const throng_plot *plot, trial run)
{
    assert_true(plot->sample_count > 100);
    for (size_t i = 0; i < plot->sample_count; i++) {
        const double at =
            (double)plot->samples[i].time / (double)throng_sim_settings(run.sim)->ticks_per_unit;
        assert_close(plot->samples[i].value, (at > 1) + (at > 2) - (at > 10) - (at > 20), 0);
    }
}

TEST(a_curve_has_the_value_that_held_at_each_of_its_times)
{
    for (int e = 0; e < 2; e++) {
        const trial run = trial_load(desk, (trial_setup){.engine = all_engines[e]});
        throng_keyframe *frame = end_with(run, focus_on(run, "desk.length", false));
        assert_line_of_desk(&frame->plots[0], run);
        throng_keyframe_free(frame);
        trial_end(run);
    }
}

TEST(a_plot_that_is_chosen_late_has_a_past_only_if_the_viewer_asked_to_recall)
{
    for (int recalls = 0; recalls < 2; recalls++) {
        const trial run = trial_load(desk, (trial_setup){THRONG_FIBERS, .set = {"run.until=5"}});
        throng_keyframe_free(end_with(run, (throng_focus){.recalls = recalls}));
        const throng_focus late = focus_on(run, "desk.length", false);
        throng_set_focus(run.sim, &late);
        throng_keyframe *frame = throng_keyframe_make(run.sim);
        assert_non_null(frame);
        assert_int_equal(frame->plots[0].sample_count > 1, recalls);
        assert_close(frame->plots[0].samples[0].value, recalls ? 0 : 2, 0);
        throng_keyframe_free(frame);
        trial_end(run);
    }
}

TEST(a_level_has_its_shares_of_time_and_a_tally_of_its_samples)
{
    trial run = trial_load(desk, (trial_setup){.engine = THRONG_FIBERS});
    throng_focus focus = focus_on(run, "desk.length", true);
    focus.plots[focus.plot_count++] = focus_on(run, "desk.wait.mean", true).plots[0];
    throng_keyframe *frame = end_with(run, focus);

    const throng_bars *line = &frame->plots[0].bars, *waits = &frame->plots[1].bars;
    assert_int_equal(line->count, 3);
    assert_close(line->shares[0], 31.0 / 50, 0.005);
    assert_close(line->shares[1], 11.0 / 50, 0.005);
    assert_close(line->shares[2], 8.0 / 50, 0.005);

    assert_int_equal(waits->observations, 4);
    assert_close(waits->mean, 27.0 / 4, 1e-9);
    assert_close(waits->shares[0], 0.5, 1e-9);
    assert_close(waits->shares[(size_t)(9 / waits->width)], 0.25, 1e-9);
    assert_close(waits->shares[waits->count - 1], 0.25, 1e-9);
    throng_keyframe_free(frame);
    trial_end(run);
}

TEST(the_histograms_of_an_mm1_queue_follow_theory_and_sampling_changes_no_metric)
{
    static const char mm1[] = "[run]\nuntil = 200000\n[source in]\ninterval = exponential(2)\n"
                              "to = desk\n[queue desk]\nservice = exponential(1)\nto = out\n"
                              "[sink out]\n";
    const trial_setup setup = {.engine = THRONG_FIBERS};
    trial run = trial_load(mm1, setup);
    throng_focus focus = focus_on(run, "desk.present", true);
    focus.plots[focus.plot_count++] = focus_on(run, "out.time.mean", true).plots[0];
    focus.recalls = true;
    throng_keyframe *frame = end_with(run, focus);

    const throng_bars *present = &frame->plots[0].bars, *times = &frame->plots[1].bars;
    for (int n = 0; n < 4; n++) {
        const double chance = pow(0.5, n + 1);
        assert_close(present->shares[n], chance,
                     4 * sqrt(chance * (1 - chance) / (double)present->observations));
    }
    for (size_t i = 0; i < times->count; i++)
        assert_close(times->shares[i],
                     exp(-0.5 * (double)i * times->width) * (1 - exp(-0.5 * times->width)), 0.01);

    const trial alone = trial_run(mm1, setup);
    assert_same_metrics(alone, run);
    throng_keyframe_free(frame);
    trial_end(alone);
    trial_end(run);
}

TEST(the_history_of_a_long_run_is_bounded_and_spans_all_of_it)
{
    const trial run = trial_load("[run]\nuntil = 20000\n[grid]\nwidth = 3\nheight = 3\n"
                                 "[species ants]\ncount = 2\n",
                                 (trial_setup){.engine = THRONG_FIBERS});
    throng_keyframe *frame = end_with(run, throng_usual_focus(run.sim));
    const throng_plot *plot = &frame->plots[0];
    const throng_time turn = throng_sim_settings(run.sim)->ticks_per_unit;
    assert_in_range(plot->sample_count, 300, 1025);
    assert_int_equal(plot->samples[0].time, 0);
    assert_int_equal(plot->samples[plot->sample_count - 1].time, 19999 * turn);
    for (size_t i = 1; i < plot->sample_count; i++) {
        assert_in_range(plot->samples[i].time - plot->samples[i - 1].time, 1, 20000 * turn / 150);
        assert_close(plot->samples[i].value, 2, 0);
    }
    throng_keyframe_free(frame);
    trial_end(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_curve_has_the_value_that_held_at_each_of_its_times),
        cmocka_unit_test(a_plot_that_is_chosen_late_has_a_past_only_if_the_viewer_asked_to_recall),
        cmocka_unit_test(a_level_has_its_shares_of_time_and_a_tally_of_its_samples),
        cmocka_unit_test(
            the_histograms_of_an_mm1_queue_follow_theory_and_sampling_changes_no_metric),
        cmocka_unit_test(the_history_of_a_long_run_is_bounded_and_spans_all_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
