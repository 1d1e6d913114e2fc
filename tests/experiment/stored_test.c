/* Files that released versions wrote, in stored/. They are never made anew: each must open, whole,
 * in every later version. */
#include "experiment/checkpoint.h"
#include "experiment/playback.h"
#include "support/trial.h"

#include <glob.h>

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
        cmocka_unit_test(each_recording_replays_to_its_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
