/* Recording real races and replaying them, and choosing schedules. */
#include "engine/tape.h"
#include "network/random_network.h"
#include "support/trial.h"
#include "support/workshop.h"

#include <stdlib.h>
#include <string.h>

/* Returns one metric of the recorded run. */
static double check_replay(const char *model, trial_setup setup, const char *metric)
{
    trial original = trial_load(model, setup);
    tape *kept = record(&original);
    assert_replays(model, setup, original, kept);
    const double value = trial_metric(original, metric);
    trial_end(original);
    erase(kept);
    return value;
}

static const char *const bloom =
    "[run]\ntime_unit = day\nuntil = 30\nwarmup = 5\npace = 2 ms\n[grid]\nwidth = 30\nheight = 30\n"
    "[sea]\nfood_width = 30\nfood_height = 30\nfounder_radius = 8\n"
    "[salps]\nfounders = 40\n[vibilia]\nfounders = 15\nstart = 3\n";
static const char *const hunt =
    "[run]\nuntil = 15\npace = 2 ms\n[grid]\nwidth = 6\nheight = 6\noccupancy = many\n[field "
    "grass]\nregrow = 2\n"
    "[species sheep]\ncount = 60\nenergy = 5\neats = grass\ngain = 3\ncost = 1\nbirth = 0.2\n"
    "[species wolves]\ncount = 10\nenergy = 9\neats = sheep\ngain = 4\ncost = 1\n"
    "mortality = if(sheep.count < 20, 0.2, 0)\n";

TEST(races_on_a_grid_replay_exactly_on_both_threaded_engines)
{
    for (int round = 0; round < 6; round++) {
        const trial_setup setup = {.engine = round % 2 ? THRONG_REALTIME : THRONG_THREADS,
                                   .workers = 2 + round};
        assert_true(check_replay(bloom, setup, "salps.steps") > 100);
        assert_true(check_replay(hunt, setup, "sheep.steps") > 100);
    }
}

TEST(races_in_random_networks_replay_exactly)
{
    for (uint64_t seed = 1; seed <= 40; seed++) {
        char *text = random_network(seed, true);
        check_replay(
            text,
            (trial_setup){.engine = seed % 4 ? THRONG_THREADS : THRONG_REALTIME, .seed = seed},
            "run.time");
        free(text);
    }
}

TEST(a_run_that_failed_fails_again_in_the_same_words)
{
    check_replay(bloom, (trial_setup){.set = {"run.max_agents=60"}}, "run.time");
    check_replay("[source in]\ninterval = 3 - now\nto = out\n[sink out]", (trial_setup){0},
                 "run.time");
}

TEST(a_schedule_that_was_cut_short_replays_as_far_as_it_goes)
{
    trial original = trial_load(bloom, (trial_setup){0});
    tape *kept = record(&original);
    assert_true(kept->count > 1);
    kept->count = 1;
    const trial part = replay(bloom, (trial_setup){0}, kept);
    assert_int_equal(part.result->stop, THRONG_STOP_INTERRUPTED);
    assert_true(part.result->time < original.result->time);
    trial_end(part);
    trial_end(original);
    erase(kept);
}

TEST(a_replay_of_another_model_says_where_it_left_the_schedule)
{
    trial original = trial_load(hunt, (trial_setup){0});
    tape *kept = record(&original);
    const trial other = replay(hunt, (trial_setup){.set = {"sheep.birth=0.5"}}, kept);
    assert_int_equal(other.result->error.status, THRONG_BROKEN_INVARIANT);
    assert_contains(other.result->error.message, "left its recording at note");
    assert_contains(other.result->error.message, "at time 0 s");
    trial_end(other);
    trial_end(original);
    erase(kept);
}

TEST(no_damage_to_a_schedule_crashes_its_replay)
{
    trial original = trial_load(bloom, (trial_setup){0});
    tape *kept = record(&original);
    throng_stream lots = throng_stream_from(1);
    int noticed = 0;
    for (int attempt = 0; attempt < 60; attempt++) {
        const size_t last = kept->count - 1;
        uint8_t *byte = &kept->bytes[last][throng_draw_below(&lots, kept->sizes[last])];
        const uint8_t sound = *byte;
        *byte ^= (uint8_t)(1 + throng_draw_below(&lots, 255));
        const trial damaged = replay(bloom, (trial_setup){0}, kept);
        noticed += damaged.result->stop != original.result->stop;
        trial_end(damaged);
        *byte = sound;
    }
    assert_true(noticed >= 50);
    trial_end(original);
    erase(kept);
}

TEST(a_chosen_schedule_repeats_and_replays_and_another_differs)
{
    throng_stage *stage = throng_stage_create(6);
    const trial_setup setup = {.workers = 6};
    double steps[3];
    for (uint64_t i = 0; i < 3; i++) {
        throng_stream lots = throng_stream_from(i / 2);
        trial run = trial_load(hunt, setup);
        assert_true(
            throng_conduct(run.sim, stage, (throng_chooser){choose_by_lot, .context = &lots}));
        tape *kept = record(&run);
        assert_int_equal(run.result->stop, THRONG_STOP_UNTIL);
        assert_int_equal(run.result->threads_peak, 1);
        assert_replays(hunt, setup, run, kept);
        steps[i] = trial_metric(run, "sheep.steps") + trial_metric(run, "wolves.count.mean");
        trial_end(run);
        erase(kept);
    }
    assert_true(steps[0] == steps[1] && steps[1] != steps[2]);
    throng_stage_destroy(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(races_on_a_grid_replay_exactly_on_both_threaded_engines),
        cmocka_unit_test(races_in_random_networks_replay_exactly),
        cmocka_unit_test(a_run_that_failed_fails_again_in_the_same_words),
        cmocka_unit_test(a_schedule_that_was_cut_short_replays_as_far_as_it_goes),
        cmocka_unit_test(a_replay_of_another_model_says_where_it_left_the_schedule),
        cmocka_unit_test(no_damage_to_a_schedule_crashes_its_replay),
        cmocka_unit_test(a_chosen_schedule_repeats_and_replays_and_another_differs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
