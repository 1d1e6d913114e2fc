/* Colours as readers without red or green cones see them, by Viénot, Brettel and Mollon's
 * projections, and as far apart as CIELAB puts them. */
#include "support/trial.h"

#include <math.h>
#include <string.h>

typedef struct {
    double l, a, b;
} lab;

static double linear(uint32_t level)
{
    const double share = (level & 0xff) / 255.0;
    return share > 0.04045 ? pow((share + 0.055) / 1.055, 2.4) : share / 12.92;
}

static lab as_seen(uint32_t colour, bool lacks_red)
{
    const double red = linear(colour >> 16), green = linear(colour >> 8);
    const double yellow = green + (lacks_red ? 0.11238 : 0.29275) * (red - green);
    const double blue = fmax(0, linear(colour) + (lacks_red ? 0.004 : -0.02234) * (red - green));
    const double x = cbrt((0.77 * yellow + 0.1805 * blue) / 0.9505);
    const double y = cbrt(0.9278 * yellow + 0.0722 * blue);
    const double z = cbrt((0.1385 * yellow + 0.9505 * blue) / 1.089);
    return (lab){116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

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
            for (int lacks_red = 0; lacks_red < 2 && one.shape == other.shape; lacks_red++) {
                const lab p = as_seen(one.colour, lacks_red), q = as_seen(other.colour, lacks_red);
                if (hypot(p.l - q.l, hypot(p.a - q.a, p.b - q.b)) < 15)
                    fail_msg("%s looks like %s", one.label, other.label);
            }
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
