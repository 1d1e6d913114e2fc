/* Creatures' looks, as readers without red or green cones see them. */
#include "draw/vision.h"
#include "support/trial.h"

#include <string.h>

static void assert_told_apart(const char *model)
{
    const trial run = trial_load(model, (trial_setup){.engine = THRONG_FIBERS});
    const throng_scenery *scenery = throng_scenery_of(run.sim);
    for (size_t i = 1; i < scenery->look_count; i++) {
        for (size_t k = 1; k < i; k++) {
            const throng_look_def one = scenery->looks[i], other = scenery->looks[k];
            if (strcmp(one.label, other.label) == 0)
                continue;
            assert_int_not_equal(one.glyph, other.glyph);
            for (size_t vision = 1; vision <= 2 && one.shape == other.shape; vision++)
                if (seen_apart(one.colour, other.colour, vision) < 15)
                    fail_msg("%s looks like %s", one.label, other.label);
        }
    }
    trial_end(run);
}

TEST(states_differ_in_glyph_and_in_shape_or_in_a_colour_that_dichromats_see)
{
    assert_told_apart("[run]\ntime_unit = day\n[grid]\nwidth = 160\nheight = 120\n"
                      "[sea]\nobstacles = 0.1\n[salps]\n[vibilia]\n");
    assert_told_apart("[grid]\nwidth = 9\nheight = 9\n[species a]\ncount = 1\n"
                      "[species aa]\ncount = 1\n[species ab]\ncount = 1\n[species é]\ncount = 1\n"
                      "[species c]\ncount = 1\n[species d]\ncount = 1\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(states_differ_in_glyph_and_in_shape_or_in_a_colour_that_dichromats_see),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
