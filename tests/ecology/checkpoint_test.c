/* Grids and their inhabitants, saved and restored. */
#include "support/trial.h"

#include <stdlib.h>

static const char SALPS[] = "[run]\ntime_unit = day\nuntil = 45\n"
                            "[grid]\nwidth = 60\nheight = 50\n"
                            "[sea]\nobstacles = 0.05\n"
                            "[salps]\nfounders = 30\n"
                            "[vibilia]\nstart = 12\n";

/* So crowded that members sit on benches. */
static const char HERDS[] = "[run]\nuntil = 30\nwarmup = 12\n"
                            "[grid]\nwidth = 8\nheight = 8\noccupancy = many\n"
                            "[field grass]\nregrow = uniform(1, 3)\n"
                            "[species sheep]\ncount = 900\nenergy = 50\ncost = 1\n"
                            "eats = grass\ngain = 4\nbirth = 0.1\n"
                            "[species wolves]\ncount = 30\nenergy = 9\ncost = 1\n"
                            "eats = sheep\ngain = 1\nbirth = 0.02\n";

static const trial_setup FIBERS = {.engine = THRONG_FIBERS};

TEST(a_restored_grid_ends_as_the_unbroken_run)
{
    static const char *const times[] = {"0", "7", "12", "20.5", "29"};
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        assert_survives_checkpoint(SALPS, FIBERS, times[i]);
        assert_survives_checkpoint(HERDS, FIBERS, times[i]);
    }
}

TEST(a_checkpoint_passes_between_engines_with_its_ledger_whole)
{
    const trial_setup threads = {.engine = THRONG_THREADS, .set = {"run.until=24"}};
    throng_state_image image = trial_save(SALPS, FIBERS, "20");
    trial run = trial_restore(SALPS, threads, image);
    assert_close(trial_metric(run, "carbon.imbalance"), 0, 0);
    assert_true(run.result->threads_peak > 20);
    trial_end(run);
    free(image.bytes);

    image = trial_save(SALPS, threads, "20");
    run = trial_restore(SALPS, FIBERS, image);
    assert_close(trial_metric(run, "carbon.imbalance"), 0, 0);
    assert_true(trial_metric(run, "vibilia.attacks") > 0);
    trial_end(run);
    free(image.bytes);
}

TEST(moving_an_arrival_that_is_yet_to_come_is_the_same_as_having_planned_it)
{
    const trial_setup later = {.engine = THRONG_FIBERS, .set = {"vibilia.start=25"}};
    const throng_state_image image = trial_save(SALPS, FIBERS, "10");
    const trial branch = trial_restore(SALPS, later, image), planned = trial_run(SALPS, later);
    assert_same_metrics(branch, planned);
    trial_end(branch);
    trial_end(planned);
    free(image.bytes);
}

TEST(a_change_to_the_past_is_refused_by_its_key)
{
    static const struct {
        const char *change, *cause;
    } cases[] = {{"vibilia.start=30", "start: the founders had arrived"},
                 {"grid.width=61", "width: it is not what it was"},
                 {"run.warmup=5", "the warm-up cannot end before that"},
                 {"run.until=5", "after the run's end"}};
    const throng_state_image image = trial_save(SALPS, FIBERS, "15");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const trial_setup setup = {.engine = THRONG_FIBERS, .set = {cases[i].change}};
        assert_contains(trial_restore_error(SALPS, setup, image).message, cases[i].cause);
    }
    free(image.bytes);
}

TEST(another_seed_keeps_the_past_and_changes_the_future)
{
    const throng_state_image image = trial_save(SALPS, FIBERS, "25");
    trial_setup setup = {.engine = THRONG_FIBERS, .seed = 2, .set = {"run.until=25"}};
    const trial at_once = trial_restore(SALPS, setup, image);
    setup.seed = 1;
    const trial original = trial_run(SALPS, setup);
    assert_same_metrics(at_once, original);

    const trial one = trial_restore(SALPS, FIBERS, image);
    const trial other = trial_restore(SALPS, (trial_setup){THRONG_FIBERS, .seed = 2}, image);
    assert_true(trial_metric(one, "salps.steps") != trial_metric(other, "salps.steps"));
    trial_end(at_once);
    trial_end(original);
    trial_end(one);
    trial_end(other);
    free(image.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_grid_ends_as_the_unbroken_run),
        cmocka_unit_test(a_checkpoint_passes_between_engines_with_its_ledger_whole),
        cmocka_unit_test(moving_an_arrival_that_is_yet_to_come_is_the_same_as_having_planned_it),
        cmocka_unit_test(a_change_to_the_past_is_refused_by_its_key),
        cmocka_unit_test(another_seed_keeps_the_past_and_changes_the_future),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
