/* Diffusion and currents against theory: variance, drift, conservation, and land that holds. */
#include "ecology/field_trial.h"

#include <string.h>

#define SPOT                                                                                       \
    "[run]\nuntil = 10\n[grid]\nwidth = 121\nheight = 121\n[field dye]\ninitial = x == 60 and y "  \
    "== 60\n"
/* Two basins, which touch only at a corner of land. */
#define BASINS "0 0 0 1 0 0\n0 0 0 1 0 0\n0 1 0 1 0 0\n0 0 1 0 0 0\n0 0 1 0 0 0"

TEST(a_spot_spreads_with_the_variance_2_d_t)
{
    static const double rates[] = {0.01, 0.25, 2};
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        char diffusion[64];
        snprintf(diffusion, sizeof diffusion, "dye.diffusion=%g", rates[i]);
        const trial run = trial_run(SPOT, ON_FIBERS(diffusion));
        const spread found = field_spread(run, 0);
        for (int axis = 0; axis < 2; axis++) {
            assert_close(found.mean[axis], 60, 1e-10);
            assert_close(found.variance[axis], 2 * rates[i] * 10, 1e-7);
        }
        assert_close(trial_metric(run, "dye.total"), 1, 1e-13);
        if (rates[i] > 1) /* wide enough to be a Gaussian */
            assert_close(trial_metric(run, "dye.max") * 4 * M_PI * rates[i] * 10, 1, 0.03);
        trial_end(run);
    }
}

TEST(metres_and_layers_scale_it)
{
    const trial run =
        trial_run("[run]\ntime_unit = day\nuntil = 2\n[grid]\nwidth = 31\nheight = 31\ndepth = 41\n"
                  "cell_size = 1 km\nlayer_thickness = 5 m\n[field dye]\nstep = 6 h\n"
                  "initial = x == 15 and y == 15 and layer == 20\ndiffusion = 2 "
                  "m^2/s\nvertical_diffusion = 1 cm^2/s",
                  ON_FIBERS(NULL));
    const spread found = field_spread(run, 0);
    assert_close(found.variance[0], 2 * 2 * 172800 / 1e6, 1e-8);
    assert_close(found.variance[1], 2 * 2 * 172800 / 1e6, 1e-8);
    assert_close(found.variance[2], 2 * 1e-4 * 172800 / 25, 1e-8);
    trial_end(run);
}

TEST(a_torus_has_no_seam)
{
#define RING                                                                                       \
    "[run]\nuntil = 6\n[grid]\nwidth = 11\nheight = 9\nedges = wrap\n[current]\neast = "           \
    "-2.3\nsouth = 31.5\n[field dye]\ndiffusion = 1.5\ncarried = yes\n"
    const trial corner = trial_run(RING "initial = x == 0 and y == 8", ON_FIBERS(NULL));
    const trial middle = trial_run(RING "initial = x == 5 and y == 4", ON_FIBERS(NULL));
    double *one = field_values(corner, 0), *other = field_values(middle, 0);
    for (int y = 0; y < 9; y++)
        for (int x = 0; x < 11; x++)
            assert_close(one[11 * y + x], other[11 * ((y + 5) % 9) + (x + 5) % 11], 1e-15);
    free(one);
    free(other);
    trial_end(corner);
    trial_end(middle);
}

TEST(any_rate_evens_out_a_basin_and_none_crosses_land)
{
    static const char *const rates[] = {"dye.diffusion=50", "dye.diffusion=1e9",
                                        "dye.diffusion=1e300", "dye.diffusion=20 + 100 * x"};
    write_map("land.asc", 6, 5, BASINS);
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++) {
        const trial run = trial_run("[run]\nuntil = 300\n[grid]\nland = land.asc\ndepth = 2\n"
                                    "[field dye]\ninitial = 24 * (x + y + layer == 0)",
                                    ON_FIBERS(rates[i]));
        assert_close(trial_metric(run, "dye.total"), 24, 1e-11);
        assert_close(trial_metric(run, "dye.max"), 1, 1e-9);
        assert_close(field_value(run, 0, (throng_place){1, 4, 1}), 1, 1e-9);
        assert_close(field_value(run, 0, (throng_place){3, 3, 0}), 0, 0);
        trial_end(run);
    }
}

TEST(a_current_moves_a_spot_by_its_speed)
{
    const trial run =
        trial_run(SPOT "carried = yes\n[current]\neast = 2.3\nnorth = 0.08 * now", ON_FIBERS(NULL));
    const spread found = field_spread(run, 0);
    assert_close(found.mean[0], 60 + 23, 1e-10);
    assert_close(found.mean[1], 60 - 0.04 * 100, 1e-10);
    assert_close(found.variance[0], 10 * 0.3 * 0.7, 1e-8);
    assert_close(trial_metric(run, "dye.total"), 1, 1e-14);
    trial_end(run);
}

TEST(only_a_carried_field_goes_with_the_current)
{
    const trial run = trial_run(SPOT "[current]\neast = 2", ON_FIBERS(NULL));
    assert_close(field_value(run, 0, (throng_place){60, 60, 0}), 1, 0);
    trial_end(run);
}

TEST(an_eddy_brings_a_spot_back)
{
    const trial run =
        trial_run("[run]\nuntil = 100\n[grid]\nwidth = 101\nheight = 101\n[field dye]\ninitial = x "
                  "== 70 and y == 50\ncarried = yes\n"
                  "[current]\neast = 2 * pi / 100 * (y - 50)\nnorth = 2 * pi / 100 * (x - 50)",
                  ON_FIBERS(NULL));
    const spread found = field_spread(run, 0);
    assert_close(found.mean[0], 70, 0.05);
    assert_close(found.mean[1], 50, 0.05);
    trial_end(run);
}

/* One axis goes before the other, which leaves an error of about half a step's strain. */
TEST(an_even_field_stays_even_in_eddies)
{
    const char *text = "[run]\nuntil = 60\n[grid]\nwidth = 40\nheight = 40\nedges = wrap\n[field "
                       "dye]\ninitial = 1\ncarried = yes\n"
                       "[current]\neast = sin(pi * x / 20) * cos(pi * y / 20)\nnorth = cos(pi * x "
                       "/ 20) * sin(pi * y / 20)";
    static const char *const steps[] = {"dye.step=1", "dye.step=0.25"};
    for (size_t i = 0; i < 2; i++) {
        const double strain = M_PI / 20 * (i ? 0.25 : 1);
        const trial run = trial_run(text, ON_FIBERS(steps[i]));
        assert_close(trial_metric(run, "dye.min"), 1, 0.6 * strain);
        assert_close(trial_metric(run, "dye.max"), 1, 0.6 * strain);
        trial_end(run);
    }
}

TEST(a_current_stops_at_the_coast)
{
    write_map("land.asc", 6, 5, BASINS);
    write_map("u.asc", 6, 5,
              "9 9 9 9 9 9\n9 9 9 9 9 9\n9 9 9 9 9 9\n9 9 9 9 9 9\n-9 -9 -9 -9 -9 -9");
#define COAST                                                                                      \
    "[run]\nuntil = 1\n[grid]\nland = land.asc\n[current]\neast_raster = u.asc\n[field "           \
    "dye]\ninitial = 1\ncarried = yes"
    trial run = trial_run(COAST, ON_FIBERS(NULL));
    assert_close(field_value(run, 0, (throng_place){2, 0, 0}), 3, 0);
    assert_close(field_value(run, 0, (throng_place){0, 4, 0}), 1, 0);
    assert_close(trial_metric(run, "dye.total"), 24, 0);
    trial_end(run);
    run = trial_run(COAST, ON_FIBERS("grid.edges=wrap"));
    assert_close(field_value(run, 0, (throng_place){2, 0, 0}), 5, 0);
    assert_close(field_value(run, 0, (throng_place){0, 2, 0}), 3, 0);
    assert_close(trial_metric(run, "dye.total"), 24, 0);
    trial_end(run);
}

#define BUSY                                                                                       \
    "[run]\nuntil = 4\n[grid]\nwidth = 150\nheight = 130\ndepth = 2\nedges = "                     \
    "wrap\n[current]\neast = sin(y / 9 + now)\nnorth = cos(x / 7)\nup = 0.2\n"                     \
    "[field a]\ninitial = uniform(0, 5)\ngrowth = a * (uniform(0, 1) - 0.1 * b)\ndiffusion = "     \
    "0.3\ncarried = yes\n"                                                                         \
    "[field b]\ninitial = x / 50\ndecay = 0.1\ndiffusion = 0.01 * a\n[field c]\nvalue = a + b + "  \
    "exponential(1) + a.mean\n"

TEST(workers_and_engines_give_the_same_bits)
{
    const trial alone = trial_run(BUSY, ON_FIBERS(NULL));
    const trial_setup others[] = {{.engine = THRONG_FIBERS, .workers = 3},
                                  {.engine = THRONG_THREADS, .workers = 2}};
    double *expected = field_values(alone, 2);
    for (size_t i = 0; i < 2; i++) {
        const trial run = trial_run(BUSY, others[i]);
        double *values = field_values(run, 2);
        assert_memory_equal(values, expected, sizeof(double) * 150 * 130 * 2);
        assert_same_metrics(alone, run);
        free(values);
        trial_end(run);
    }
    free(expected);
    trial_end(alone);
}

TEST(fields_survive_a_checkpoint)
{
    assert_survives_checkpoint(BUSY, ON_FIBERS("grid.width=20", "grid.height=10"), "2");
    assert_survives_checkpoint(BUSY, ON_FIBERS("grid.width=20", "grid.height=10", "a.step=0.3"),
                               "1.7");
}

TEST(a_branch_can_set_a_still_field_going)
{
    const char *text = "[run]\nuntil = 10\n[grid]\nwidth = 2\nheight = 2\n[field a]\ninitial = "
                       "1\n[field b]\nvalue = 1\n[species s]\ncount = 1";
    const throng_state_image image = trial_save(text, ON_FIBERS(NULL), "4");
    const trial run = trial_restore(text, ON_FIBERS("a.decay=0.5", "b.value=3"), image);
    assert_close(trial_metric(run, "a.mean"), exp(-3), 1e-14);
    assert_close(trial_metric(run, "b.mean"), 3, 0);
    trial_end(run);
    free(image.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spot_spreads_with_the_variance_2_d_t),
        cmocka_unit_test(metres_and_layers_scale_it),
        cmocka_unit_test(a_torus_has_no_seam),
        cmocka_unit_test(any_rate_evens_out_a_basin_and_none_crosses_land),
        cmocka_unit_test(a_current_moves_a_spot_by_its_speed),
        cmocka_unit_test(only_a_carried_field_goes_with_the_current),
        cmocka_unit_test(an_eddy_brings_a_spot_back),
        cmocka_unit_test(an_even_field_stays_even_in_eddies),
        cmocka_unit_test(a_current_stops_at_the_coast),
        cmocka_unit_test(workers_and_engines_give_the_same_bits),
        cmocka_unit_test(fields_survive_a_checkpoint),
        cmocka_unit_test(a_branch_can_set_a_still_field_going),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
