/* Files that released versions wrote, in stored/. They are never made anew: each must open, whole,
 * in every later version. */
#include "experiment/checkpoint.h"
#include "experiment/playback.h"
#include "support/trial.h"

#include <glob.h>
#include <math.h>

/* Its source drew each interval from a signal, which today's follows. */
#define OF_OTHER_RULES "tests/experiment/stored/staffing-1.ckpt"

static glob_t stored(const char *pattern)
{
    glob_t found;
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): there is no other thread */
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    return found;
}

static trial run_from(const checkpoint *saved, bool restores)
{
    throng_error error = {0};
    throng_model *model = checkpoint_load(saved, saved->request.load, &error);
    if (!model || (restores && !checkpoint_restore(saved, model, &error)))
        fail_msg("%s", error.message);
    throng_sim *sim = throng_model_sim(model);
    return (trial){model, sim, throng_run(sim)};
}

TEST(each_checkpoint_goes_on_to_the_results_of_its_models_unbroken_run)
{
    glob_t found = stored("tests/experiment/stored/*.ckpt");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        checkpoint saved;
        throng_error error = {0};
        if (!checkpoint_open(&saved, found.gl_pathv[i], &error))
            fail_msg("%s", error.message);
        const trial restored = run_from(&saved, true), unbroken = run_from(&saved, false);
        assert_int_not_equal(restored.result->stop, THRONG_STOP_FAILED);
        assert_in_range(restored.result->began, 1, restored.result->time - 1);
        assert_same_metrics(restored, unbroken);
        trial_end(restored);
        trial_end(unbroken);
        checkpoint_close(&saved);
    }
    globfree(&found);
}

/* As a program may do with throng_restore. */
TEST(a_state_that_is_given_later_rules_keeps_its_past_and_goes_on_by_those)
{
    checkpoint saved;
    throng_error error = {0};
    if (!checkpoint_open(&saved, OF_OTHER_RULES, &error))
        fail_msg("%s", error.message);
    saved.request.load.rules = THRONG_LATEST_RULES;
    const trial whole = run_from(&saved, true);
    checkpoint changed = saved;
    /* It was saved at 300. A sum is drawn as every interval then was. */
    changed.request.load.overrides =
        (const char *[]){"run.until=300.001", "callers.interval=exponential(1 / demand) + 0 * now"};
    changed.request.load.override_origins = NULL;
    changed.request.load.override_count = 1;
    const trial restored = run_from(&changed, true);
    changed.request.load.override_count = 2;
    const trial past = run_from(&changed, false);
    const char *const metrics[] = {"callers.created", "phones.wait.mean", "phones.length.mean",
                                   "backlog.value",   "planner.value",    "planner.value.mean"};
    for (size_t i = 0; i < sizeof metrics / sizeof *metrics; i++)
        assert_close(trial_metric(restored, metrics[i]), trial_metric(past, metrics[i]), 1e-9);
    /* The demand's integral over the last 3 hours. */
    const double more = 300 - 60 * 12 / M_PI * (1 - cos(M_PI / 4));
    assert_close(trial_metric(whole, "callers.created") - trial_metric(past, "callers.created"),
                 more, 4 * sqrt(more));
    trial_end(whole);
    trial_end(restored);
    trial_end(past);
    checkpoint_close(&saved);
}

TEST(each_recording_replays_to_its_results)
{
    glob_t found = stored("tests/experiment/stored/*.rec");
    for (size_t i = 0; i < found.gl_pathc; i++) {
        playback in;
        throng_error error = {0};
        throng_model *model =
            playback_open(&in, found.gl_pathv[i], &error) ? playback_load(&in, &error) : NULL;
        if (!model)
            fail_msg("%s", error.message);
        const throng_result *result = throng_run(throng_model_sim(model));
        if (!result->played_out || !playback_agrees(&in, throng_model_sim(model), result, &error))
            fail_msg("%s: %s%s", found.gl_pathv[i], result->error.message, error.message);
        throng_model_destroy(model);
        playback_close(&in);
    }
    globfree(&found);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_checkpoint_goes_on_to_the_results_of_its_models_unbroken_run),
        cmocka_unit_test(a_state_that_is_given_later_rules_keeps_its_past_and_goes_on_by_those),
        cmocka_unit_test(each_recording_replays_to_its_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
