/* Pausing, stepping, pacing and interrupting, on every engine. */
#include "support/trial.h"
#include "support/workshop.h"

#include <unistd.h>

static const char ants[] = "[run]\npace = 1 ms\n[grid]\nwidth = 12\nheight = 12\n"
                           "[species ants]\ncount = 20\n";
static const throng_time second = 1000000000;

static throng_time time_shown(throng_sim *sim)
{
    throng_keyframe_ask(sim);
    throng_keyframe *frame = await_keyframe(sim);
    const throng_time time = frame->time;
    throng_keyframe_free(frame);
    return time;
}

TEST(an_interrupt_ends_an_endless_run_with_the_results_so_far)
{
    for (int e = 0; e < ENGINE_COUNT; e++) {
        trial run = trial_load(ants, (trial_setup){.engine = all_engines[e]});
        background_run *running = background_start(run.sim);
        await_progress(run.sim, e < 2 ? THRONG_RUNNING : THRONG_PACED, 10 * second);
        throng_interrupt(run.sim);
        run.result = background_finish(running);
        assert_int_equal(run.result->stop, THRONG_STOP_INTERRUPTED);
        assert_close(trial_metric(run, "grid.occupied"), 20, 0);
        assert_true(trial_metric(run, "ants.steps") >= 10);
        if (e < 2)
            assert_close(trial_metric(run, "ants.steps"), 20 * trial_metric(run, "run.time"), 20);
        trial_end(run);
    }
}

TEST(a_paused_run_stands_still_answers_the_viewer_and_loses_no_turn)
{
    for (int e = 0; e < ENGINE_COUNT; e++) {
        trial run = trial_load(ants, (trial_setup){all_engines[e], .set = {"run.until=150"}});
        throng_pause(run.sim);
        background_run *running = background_start(run.sim);
        assert_int_equal(time_shown(run.sim), 0);

        /* So slow that it cannot end between the two commands. */
        throng_set_pace(run.sim, 10);
        throng_resume(run.sim);
        await_progress(run.sim, THRONG_PACED, 1);
        throng_pause(run.sim);
        time_shown(run.sim);
        const throng_time paused_at = time_shown(run.sim);
        usleep(30000);
        assert_int_equal(time_shown(run.sim), paused_at);

        throng_set_pace(run.sim, 0.0005);
        throng_resume(run.sim);
        run.result = background_finish(running);
        assert_int_equal(run.result->stop, THRONG_STOP_UNTIL);
        assert_close(trial_metric(run, "ants.steps"), 20 * 150, 0);
        trial_end(run);
    }
}

TEST(a_step_runs_one_whole_instant)
{
    for (int e = 0; e < 2; e++) {
        trial run = trial_load(ants, (trial_setup){.engine = all_engines[e]});
        throng_pause(run.sim);
        background_run *running = background_start(run.sim);
        for (int instant = 0; instant < 3; instant++) {
            throng_step_instant(run.sim);
            await_progress(run.sim, THRONG_PAUSED, instant * second);
        }
        throng_interrupt(run.sim);
        run.result = background_finish(running);
        assert_close(trial_metric(run, "run.time"), 2, 0);
        assert_close(trial_metric(run, "ants.steps"), 60, 0);
        trial_end(run);
    }
}

TEST(a_paced_run_is_never_ahead_of_the_wall)
{
    for (int e = 0; e < ENGINE_COUNT; e++) {
        const trial run = trial_load(ants, (trial_setup){all_engines[e], .set = {"run.until=50"}});
        throng_set_pace(run.sim, 0.002);
        assert_true(throng_run(run.sim)->wall_seconds >= 0.1);
        trial_end(run);
    }
}

TEST(late_agents_on_realtime_are_counted_and_skip_no_turn)
{
    const trial run = trial_run(
        ants, (trial_setup){THRONG_REALTIME, .set = {"run.until=300", "run.pace=0.000001 ms"}});
    assert_close(trial_metric(run, "ants.steps"), 20 * 300, 0);
    assert_true(run.result->missed_deadlines > 0);
    trial_end(run);
}

TEST(an_overloaded_realtime_run_still_answers_the_viewer_and_an_interrupt)
{
    trial run = trial_load(
        ants, (trial_setup){THRONG_REALTIME, .set = {"run.pace=0.000001 ms", "ants.count=100"}});
    background_run *running = background_start(run.sim);
    for (int i = 0; i < 5; i++)
        time_shown(run.sim);
    throng_interrupt(run.sim);
    assert_int_equal(background_finish(running)->stop, THRONG_STOP_INTERRUPTED);
    trial_end(run);
}

TEST(at_a_hopeless_pace_nobody_gets_more_than_a_time_unit_ahead)
{
    trial run = trial_load(ants, (trial_setup){THRONG_REALTIME, .set = {"run.pace=0.000001 ms"}});
    background_run *running = background_start(run.sim);
    await_progress(run.sim, THRONG_PACED, 50 * second);
    throng_interrupt(run.sim);
    run.result = background_finish(running);
    /* The furthest has had the turns from 0 to the run's time, and the slowest all but two. */
    assert_close(trial_metric(run, "ants.steps") / 20, trial_metric(run, "run.time"), 1);
    trial_end(run);
}

TEST(warm_up_ends_at_its_own_time_on_every_engine)
{
    for (int e = 0; e < ENGINE_COUNT; e++) {
        const trial run = trial_run(
            ants, (trial_setup){all_engines[e], .set = {"run.until=30", "run.warmup=12"}});
        assert_close(trial_metric(run, "ants.steps"), 20 * 18, 0);
        assert_close(trial_metric(run, "ants.count.mean"), 20, 0);
        trial_end(run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_interrupt_ends_an_endless_run_with_the_results_so_far),
        cmocka_unit_test(a_paused_run_stands_still_answers_the_viewer_and_loses_no_turn),
        cmocka_unit_test(a_step_runs_one_whole_instant),
        cmocka_unit_test(a_paced_run_is_never_ahead_of_the_wall),
        cmocka_unit_test(late_agents_on_realtime_are_counted_and_skip_no_turn),
        cmocka_unit_test(an_overloaded_realtime_run_still_answers_the_viewer_and_an_interrupt),
        cmocka_unit_test(at_a_hopeless_pace_nobody_gets_more_than_a_time_unit_ahead),
        cmocka_unit_test(warm_up_ends_at_its_own_time_on_every_engine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
