/* Tanks, pipes, valves and pumps against hydraulics. Every run checks that volume is conserved. */
#include "diagrams.h"

static const double G = 9.80665;

TEST(a_tank_drains_by_the_law_of_torricelli)
{
    const char *text = "[run]\nuntil = 100\n[tank t]\narea = 2 m^2\ninitial = 4 m\n"
                       "[valve hole]\nfrom = t\narea = 100 cm^2\ndischarge = 0.6\n";
    const double speed = 0.6 * 0.01 / 2 * sqrt(G / 2), root = 2 - 100 * speed;
    EXPECT(text, {"t.level", root * root, 1e-7}, {"hole.flow", 0.006 * sqrt(2 * G) * root, 1e-8},
           {"hole.volume", 2 * (4 - root * root), 1e-7});
    const trial run = trial_run(text, ON_FIBERS("run.until=1 h", "run.time_unit=min"));
    assert_close(trial_metric(run, "t.empty_at"), 2 / speed / 60, 1e-3);
    assert_close(trial_metric(run, "t.level.min"), 0, 0);
    assert_close(trial_metric(run, "hole.flow"), 0, 0);
    assert_close(trial_metric(run, "hole.volume"), 8, 1e-8);
    trial_end(run);
}

TEST(a_u_tube_swings_with_its_period_and_keeps_its_amplitude)
{
    const double period = 2 * M_PI * sqrt(5 / (G * 0.01 * (1 / 0.02 + 1 / 0.06)));
    EXPECT("[run]\nuntil = 60\n[tank a]\narea = 0.02\ninitial = 2.3\n"
           "[tank b]\narea = 0.06\ninitial = 1.9\n"
           "[pipe u]\nfrom = a\nto = b\nlength = 5\narea = 0.01\nfriction = 0\n"
           "[breakpoint low]\nwhen = a < 2\n",
           {"low.first", period / 4, 1e-7}, {"low.last", 10.25 * period, 1e-6},
           {"a.level", 2 + 0.3 * cos(120 * M_PI / period), 1e-6}, {"b.level.max", 2.1, 1e-6});
}

TEST(a_column_gathers_speed_as_the_tanh_of_time)
{
    const double top = sqrt(2 * G * 10 / (0.02 * 100 / 0.1 + 0.5 + 1));
    EXPECT("[run]\nuntil = 3\n[pipe p]\nsupply = 10 m\nlength = 100 m\ndiameter = 10 cm\n"
           "loss = 0.5\n",
           {"p.velocity", top * tanh(G * 10 * 3 / (100 * top)), 1e-7});
}

TEST(roughness_gives_the_laws_of_poiseuille_and_colebrook)
{
    EXPECT("[run]\nuntil = 50\n[pipe oil]\nsupply = 1 m\nlength = 10 m\ndiameter = 2 cm\n"
           "roughness = 0\nviscosity = 100 mm^2/s\nto = sump\n"
           "[tank sump]\narea = 1e9\n",
           {"oil.velocity", G * 0.02 * 0.02 / (32 * 1e-4 * 10), 1e-8});
    const double shear = sqrt(2 * G * 0.1 * 5 / 100);
    const double colebrook = -2 * shear * log10(1e-4 / 0.37 + 2.51e-6 / (0.1 * shear));
    EXPECT("[run]\nuntil = 99\n[pipe p]\nsupply = 5 m\nlength = 100 m\ndiameter = 10 cm\n"
           "roughness = 0.1 mm\nto = sump\n"
           "[tank sump]\narea = 1e9\n",
           {"p.velocity", colebrook, 0.01 * colebrook});
}

#define RISER                                                                                      \
    "[run]\nuntil = 200\n[pipe riser]\nfrom = p\nlength = 200 m\ndiameter = 10 cm\n"               \
    "outlet = 12 m\n"

TEST(a_pump_works_where_its_curve_meets_that_of_its_line)
{
    const double area = M_PI / 400, resistance = (0.02 * 2000 + 1) / (2 * G * area * area);
    const char *const ways[][2] = {
        {NULL}, {"riser.inertia=no"}, {"p.speed=0.8"}, {"p.speed=0.8", "riser.inertia=no"}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const double speed = i < 2 ? 1 : 0.8;
        const double flow = sqrt((30 * speed * speed - 12) / (resistance + 30 / (0.04 * 0.04)));
        trial run = trial_run(RISER "[pump p]\nmax_head = 30 m\nmax_flow = 40 L/s\n",
                              ON_FIBERS(ways[i][0], ways[i][1]));
        assert_close(trial_metric(run, "p.flow"), flow, 1e-9);
        assert_close(trial_metric(run, "p.head"), 12 + resistance * flow * flow, 1e-6);
        trial_end(run);
        /* Between its second and third points, this curve is the same parabola. */
        run = trial_run(RISER
                        "[pump p]\nunit = L/s\ncurve = (0, 40), (8, 28.8), (20, 22.5), (25, 0)\n",
                        ON_FIBERS(ways[i][0], ways[i][1]));
        assert_close(trial_metric(run, "p.flow"), 1000 * flow, 1e-6);
        trial_end(run);
    }
    EXPECT(RISER "[pump p]\nmax_head = 11 m\nmax_flow = 40 L/s\n", {"p.flow.min", 0, 0},
           {"p.flow.max", 0, 0});
}

TEST(a_full_tank_spills_and_an_empty_one_falls_short)
{
    EXPECT("[run]\nuntil = 100\n[tank t]\narea = 0.1\nheight = 1\ninitial = 0.5\n"
           "inflow = if(now < 30, 7 L/s, 1 L/s)\noutflow = 2 L/s + (now >= 30) * 3 L/s\n",
           {"t.full_at", 10, 1e-8}, {"t.spilled", 0.1, 1e-9}, {"t.empty_at", 55, 1e-7},
           {"t.shortfall", 0.18, 1e-9}, {"t.delivered", 0.23, 1e-9}, {"t.level.max", 1, 0},
           {"t.level.min", 0, 0}, {"t.received", 0.28, 1e-9});
}

TEST(empty_tanks_pass_on_just_what_they_get)
{
    EXPECT("[run]\nuntil = 500\nwarmup = 400\n"
           "[tank low]\narea = 1\n[pump second]\nfrom = middle\nto = low\nmax_head = 9\n"
           "max_flow = 50 L/s\n[tank middle]\narea = 1\nelevation = 2\n"
           "[valve first]\nfrom = middle\nto = top\ndiameter = 10 cm\n"
           "[tank top]\narea = 1\nelevation = 5\ninitial = 1\ninflow = 2 L/s\n",
           {"top.level.max", 0, 0}, {"middle.level.max", 0, 0}, {"first.flow", -0.002, 1e-12},
           {"second.volume", 0.2, 1e-9}, {"low.volume", 2, 1e-8});
}

TEST(joined_tanks_come_to_one_level)
{
    EXPECT("[run]\nuntil = 600\n[tank a]\narea = 1\ninitial = 3\n"
           "[tank b]\narea = 2\nelevation = 0.6\n"
           "[valve v]\nfrom = b\nto = a\ndiameter = 10 cm\n",
           {"a.level", 1.4, 1e-7}, {"b.level", 0.8, 1e-7}, {"v.volume", -1.6, 1e-7});
}

TEST(a_valve_that_closes_stops_the_column_and_one_that_opens_starts_it)
{
    const double area = M_PI / 400;
    EXPECT("[run]\nuntil = 100\n[pipe p]\nsupply = 10 m\nlength = 50\ndiameter = 10 cm\n"
           "to = v\n[valve v]\ndiameter = 10 cm\n"
           "opening = max(1 - now / 10, (now > 20) / 2)\n"
           "[signal leak]\nvalue = if(now > 10 and now < 20, p, 0)\n",
           {"leak.value.max", 0, 0}, {"v.flow", area * sqrt(2 * G * 10 / 14), 1e-9});
}

TEST(a_controller_can_throttle_a_flow_down_to_a_trickle)
{
    EXPECT("[run]\nuntil = 200\n[pipe p]\nsupply = 3 m\nlength = 10\ndiameter = 10 cm\nto = v\n"
           "[valve v]\ndiameter = 10 cm\nopening = c\n[pid c]\ninput = p\nkp = 5\nki = 5\nmin = "
           "0\nmax = 1\n"
           "setpoint = if(now < 20, 10 L/s, 10 mL/s)\n",
           {"p.flow", 1e-5, 1e-9}, {"v.opening", 1e-5 / (M_PI / 400 * sqrt(2 * G * 3)), 1e-7});
}

TEST(a_controller_holds_a_level_against_a_drain)
{
    const trial run = trial_run_file("config/tank-control.ini", ON_FIBERS(NULL));
    assert_close(trial_metric(run, "cistern.level"), 1.5, 1e-3);
    assert_close(trial_metric(run, "cistern.spilled"), 0, 0);
    trial_end(run);
}

TEST(plumbing_that_makes_no_sense_is_refused)
{
#define PIPE "length = 1\ndiameter = 1 cm\n"
    expect_refusal("[tank t]\nheight = 1\n", "[tank t]", "neither");
    expect_refusal("[tank t]\narea = 1\nheight = 1\ninitial = 2\n", "initial",
                   "above the tank's height");
    expect_refusal("[tank t]\narea = 1\ninflow = 3 L\n", "inflow", "but is a volume");
    expect_refusal("[pipe a]\n" PIPE, "[pipe a]", "nothing feeds it");
    expect_refusal("[pipe a]\nto = a\n" PIPE, "[pipe a]", "ring");
    expect_refusal("[pipe a]\nsupply = 1\n" PIPE "[pipe b]\nfrom = a\n" PIPE
                   "[pipe c]\nfrom = a\n" PIPE,
                   "[pipe c]", "fork after a");
    expect_refusal(
        "[tank t]\narea = 1\n[pipe a]\nsupply = 1\nto = t\nfriction = 0\ninertia = no\n" PIPE,
        "[pipe a]", "nothing limits");
    expect_refusal("[pump p]\nunit = L/s\ncurve = (0, 3), (2, 4)\n", "curve", "two working points");
    expect_refusal("[pump p]\ncurve = (0, 3), (2, 1)\n", "curve", "unit = L/s");
}

TEST(a_pump_that_a_bare_threshold_works_through_a_pipe_is_refused_and_a_relay_cures_it)
{
#define WORKS                                                                                      \
    "[run]\nuntil = 1 h\n[tank t]\narea = 1\nelevation = 4\noutflow = 10 L/s\n"                    \
    "[pipe riser]\nlength = 30\ndiameter = 10 cm\nto = t\n"                                        \
    "[pump well]\nmax_head = 14\nmax_flow = 30 L/s\nto = riser\n"
    expect_refusal(WORKS "speed = t < 1 m\n", "[pump well]: it switches back and forth ever faster",
                   "[relay]");
    EXPECT(WORKS "speed = low\n[relay low]\ninput = t\non = 0.9 m\noff = 1.1 m\n",
           {"t.level", 1, 0.12}, {"t.level.max", 1.11, 0.01});
}

TEST(an_outflow_that_reads_a_line_of_its_own_tank_is_a_loop_until_it_is_delayed)
{
#define DRAINED                                                                                    \
    "[run]\nuntil = 10\n[valve hole]\nfrom = t\narea = 0.01\n[tank t]\narea = 1\ninitial = 1\n"
    expect_refusal(DRAINED "outflow = hole / 2\n", "through t and hole is not linear", "[delay]");
    /* As the delay shrinks, this is Torricelli's law for a hole half as large again. */
    EXPECT(DRAINED "outflow = late / 2\n[delay late]\ninput = hole\nby = 0.01\n",
           {"t.level", pow(1 - 0.015 * sqrt(G / 2) * 10, 2), 1e-4});
}

TEST(an_inflow_below_zero_draws_on_the_tank)
{
    EXPECT("[run]\nuntil = 30\n[tank t]\narea = 1\ninflow = if(now < 10, 1 L/s, -2 L/s)\n",
           {"t.received", 0.01, 1e-8}, {"t.empty_at", 15, 1e-5}, {"t.shortfall", 0.03, 1e-8});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tank_drains_by_the_law_of_torricelli),
        cmocka_unit_test(a_u_tube_swings_with_its_period_and_keeps_its_amplitude),
        cmocka_unit_test(a_column_gathers_speed_as_the_tanh_of_time),
        cmocka_unit_test(roughness_gives_the_laws_of_poiseuille_and_colebrook),
        cmocka_unit_test(a_pump_works_where_its_curve_meets_that_of_its_line),
        cmocka_unit_test(a_full_tank_spills_and_an_empty_one_falls_short),
        cmocka_unit_test(empty_tanks_pass_on_just_what_they_get),
        cmocka_unit_test(joined_tanks_come_to_one_level),
        cmocka_unit_test(a_valve_that_closes_stops_the_column_and_one_that_opens_starts_it),
        cmocka_unit_test(a_controller_can_throttle_a_flow_down_to_a_trickle),
        cmocka_unit_test(a_controller_holds_a_level_against_a_drain),
        cmocka_unit_test(plumbing_that_makes_no_sense_is_refused),
        cmocka_unit_test(
            a_pump_that_a_bare_threshold_works_through_a_pipe_is_refused_and_a_relay_cures_it),
        cmocka_unit_test(
            an_outflow_that_reads_a_line_of_its_own_tank_is_a_loop_until_it_is_delayed),
        cmocka_unit_test(an_inflow_below_zero_draws_on_the_tank),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
