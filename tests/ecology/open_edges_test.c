/* A current that passes through the grid: what it takes out, and what it brings in. */
#include "ecology/field_trial.h"

#define CHANNEL "[run]\nuntil = 4\npace = 1 ms\n[grid]\nwidth = 20\nheight = 10\nedges = open\n"
#define DYE "[field dye]\ninitial = 1\ncarried = yes\ninflow = 0\n"
#define FLOATS "[species floats]\ncount = 200\nspeed = 0\n"
#define BUSY                                                                                       \
    CHANNEL                                                                                        \
    "occupancy = many\n[current]\neast = 1.3 + sin(y)\nnorth = 0.4\n[field dye]\n"                 \
    "initial = 1\ncarried = yes\ninflow = now / 1 s + x\ndiffusion = 0.2\n[species floats]\n"      \
    "count = 60\neats = dye\nbite = 0.1\ngain = 1\nbirth = 0.1\n"

TEST(clean_water_flushes_a_field_out_by_any_side)
{
    /* In 4 turns at 1.5, 6 columns of 10 or 6 rows of 20 are replaced; no blur gets across. */
    static const struct {
        const char *text;
        double gone;
    } ways[] = {{CHANNEL DYE "[current]\neast = 1.5", 60},
                {CHANNEL DYE "[current]\nwest = 1.5", 60},
                {CHANNEL DYE "[current]\nnorth = 1.5", 120},
                {CHANNEL DYE "[current]\nsouth = 1.5", 120},
                {CHANNEL DYE "[current]\nwest = 1e9", 200}};
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
        const trial run = trial_run(ways[i].text, ON_FIBERS(NULL));
        assert_close(trial_metric(run, "dye.total"), 200 - ways[i].gone, 1e-9);
        assert_close(trial_metric(run, "dye.exported"), ways[i].gone, 1e-9);
        assert_true(trial_metric(run, "dye.max") <= 1 + 1e-12);
        trial_end(run);
    }
}

TEST(an_even_field_stays_even_if_the_same_comes_in)
{
    static const char *const inflows[] = {"dye.inflow=1", "dye.inflow=here.dye"};
    static const char *const speeds[] = {"current.east=2.3", "current.east=-0.4",
                                         "current.east=y - 4.5", "current.east=-77.7"};
    for (size_t i = 0; i < 2 * sizeof speeds / sizeof *speeds; i++) {
        const trial run = trial_run(CHANNEL DYE "diffusion = 1\n[current]\nnorth = 0.6",
                                    ON_FIBERS(inflows[i % 2], speeds[i / 2]));
        assert_close(trial_metric(run, "dye.min"), 1, 1e-12);
        assert_close(trial_metric(run, "dye.max"), 1, 1e-12);
        trial_end(run);
    }
}

TEST(a_river_brings_its_load_to_where_it_enters)
{
    const trial run = trial_run(CHANNEL DYE "[current]\nwest = 2",
                                ON_FIBERS("dye.initial=0", "dye.inflow=if(y == 3, now, 0)"));
    assert_close(trial_metric(run, "dye.exported"), -2 * 4 * 4 / 2.0, 1e-12);
    assert_close(field_value(run, 0, (throng_place){19, 3, 0}), 3.5, 1e-12);
    assert_close(field_value(run, 0, (throng_place){12, 3, 0}), 0.5, 1e-12);
    assert_close(field_value(run, 0, (throng_place){11, 3, 0}), 0, 0);
    trial_end(run);
}

TEST(land_the_surface_and_the_floor_stay_closed)
{
    /* The northern row has a dam, and the southern one a shore in the east. */
    write_map("dam.asc", 5, 2, "0 0 1 0 0\n0 0 0 0 1");
    const char *text =
        "[run]\nuntil = 3\n[grid]\nland = dam.asc\ndepth = 2\nedges = open\n"
        "occupancy = many\n[current]\neast = 50\ndown = 9\n" DYE FLOATS "where = x < 2";
    const trial run = trial_run(text, ON_FIBERS(NULL));
    assert_close(trial_metric(run, "dye.total"), 2 * (2 + 4), 1e-9);
    assert_close(trial_metric(run, "floats.count"), 200, 0);
    trial_end(run);
    assert_close(
        trial_final_metric(text, ON_FIBERS("floats.where=x > 2 and y == 0"), "floats.count"), 0, 0);
}

TEST(creatures_leave_with_the_water_on_every_engine)
{
    const char *text = CHANNEL FLOATS "[current]\neast = 25 * (y < 3) - 25 * (y == 9)";
    for (throng_engine engine = 0; engine <= THRONG_FIBERS; engine++) {
        const trial run = trial_run(text, (trial_setup){.engine = engine, .workers = 2});
        assert_close(trial_metric(run, "floats.deaths_exported"), 80, 0);
        assert_close(trial_metric(run, "floats.count"), 120, 0);
        assert_close(trial_metric(run, "grid.occupied"), 120, 0);
        trial_end(run);
    }
}

TEST(creatures_leave_as_fast_as_a_field)
{
    /* Of 20,000, each leaves with the chance 4 x 1.3 / 20: four standard errors are 248. */
    assert_close(trial_final_metric(CHANNEL FLOATS "[current]\nwest = 1.3",
                                    ON_FIBERS("grid.occupancy=many", "floats.count=20000"),
                                    "floats.deaths_exported"),
                 5200, 248);
}

TEST(their_own_steps_take_nobody_out)
{
    assert_close(trial_final_metric(CHANNEL FLOATS "drift = 0\n[current]\neast = 3",
                                    ON_FIBERS("grid.occupancy=many", "floats.speed=9"),
                                    "floats.count"),
                 200, 0);
}

TEST(it_survives_a_checkpoint_and_any_number_of_workers)
{
    assert_survives_checkpoint(BUSY, ON_FIBERS(NULL), "2");
    trial_setup setup = ON_FIBERS("grid.width=300", "grid.height=240", "floats.count=9000");
    const trial alone = trial_run(BUSY, setup);
    setup.workers = 3;
    const trial crowd = trial_run(BUSY, setup);
    assert_same_metrics(alone, crowd);
    trial_end(alone);
    trial_end(crowd);
}

TEST(what_cannot_pass_is_refused)
{
    assert_refused(CHANNEL "[current]\neast = 1\n[field dye]\ncarried = yes", "add `inflow = 0`");
    assert_refused(
        "[run]\ntime_unit = day\n[grid]\nwidth = 316\nheight = 224\nedges = open\n[salps]",
        "cannot leave by open edges");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clean_water_flushes_a_field_out_by_any_side),
        cmocka_unit_test(an_even_field_stays_even_if_the_same_comes_in),
        cmocka_unit_test(a_river_brings_its_load_to_where_it_enters),
        cmocka_unit_test(land_the_surface_and_the_floor_stay_closed),
        cmocka_unit_test(creatures_leave_with_the_water_on_every_engine),
        cmocka_unit_test(creatures_leave_as_fast_as_a_field),
        cmocka_unit_test(their_own_steps_take_nobody_out),
        cmocka_unit_test(it_survives_a_checkpoint_and_any_number_of_workers),
        cmocka_unit_test(what_cannot_pass_is_refused),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
