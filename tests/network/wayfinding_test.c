/* Least-time routing, over networks of branches and paths and over grids of streets. */
#include "network/worked.h"

#include <stdio.h>
#include <stdlib.h>

#define CHOOSER(keys) "[source in]\nchoose = fastest\n" keys
#define ROAD(name, time, to) "[path " name "]\nlength = " #time "\nspeed = 1\nto = " to "\n"
#define OUT "[sink out]\n"

TEST(the_whole_way_counts_and_not_only_its_first_stop)
{
    WORKS_OUT(CHOOSER("times = 0\nto = a, b\n") ROAD("a", 1, "c") ROAD("c", 9, "out")
                  ROAD("b", 8, "out") OUT,
              {"out.first", 8});
}

TEST(expected_waits_count)
{
    /* The near desk costs 1 and 4 for each item there; the far one 7 and the same. */
    WORKS_OUT(CHOOSER("times = 0, 1.1, 2.2, 3.3\nto = a, b\n") ROAD("a", 1, "near")
                  ROAD("b", 7, "far") "[queue near]\nservice = 4\nto = out\n"
                                      "[queue far]\nservice = 4\nto = out\n" OUT,
              {"near.served", 2}, {"far.served", 2}, {"out.last", 17.2});
}

TEST(a_jam_on_a_path_turns_items_away_from_it)
{
    /* The short way's desk tells nothing, as its first service has not ended. From 3 an item is
     * held at the road's end, so the way costs 2 and the time since then: too much after 12.25. */
    WORKS_OUT(CHOOSER("times = 0, 1, 11.5, 13\nto = a, b\n") ROAD("a", 2, "desk") ROAD(
                  "b", 11.25,
                  "out") "[queue desk]\ncapacity = 0\nservice = if(now < 3, 50, 0)\nto = out\n" OUT,
              {"a.crossed", 3}, {"b.crossed", 1});
}

TEST(a_jam_counts_however_far_ahead_it_is_unless_a_way_leads_round_it)
{
    /* From 1 an item is held at the end of d, so at 20 the way through that takes 4 + 19. */
#define FAR_JAM(turnings)                                                                          \
    CHOOSER("times = 20\ndestinations = out\nto = a, long\n")                                      \
    ROAD("long", 9, "out")                                                                         \
    ROAD("a", 1, "b")                                                                              \
    ROAD("b", 1, "c")                                                                              \
    ROAD("c", 1, "j")                                                                              \
    ROAD("d", 1, "out\nroute.yard = bay")                                                          \
    ROAD("e", 1, "out")                                                                            \
    OUT "[branch j]\nchoose = fastest\nto = " turnings "\n[sink yard]\n"                           \
        "[source vans]\ntimes = 0, 0\ndestinations = yard\nto = d\n"                               \
        "[queue bay]\ncapacity = 0\nservice = 50\nto = yard\n"
    WORKS_OUT(FAR_JAM("d"), {"out.first", 29});
    WORKS_OUT(FAR_JAM("d, e"), {"out.first", 24});
#undef FAR_JAM
}

TEST(of_two_ways_that_take_as_long_both_engines_keep_the_one_found_first)
{
    /* At 3.5 the desk is busy, so each takes 5. The way to it looks shorter, and is tried first. */
    WORKS_OUT(CHOOSER("times = 0, 3.5\nto = a, b\n") ROAD("a", 2, "c") ROAD("c", 1, "desk")
                  ROAD("b", 3, "d") ROAD("d", 2, "out") "[queue desk]\nservice = 1\nto = out\n" OUT,
              {"desk.served", 2});
}

TEST(an_item_goes_to_its_own_goal_by_the_routes_that_are_forced_on_it)
{
    /* The junction would be quick, but it sends those bound for `far` round by `slow`. */
#define JUNCTION(rule)                                                                             \
    ROAD("a", 1, "j")                                                                              \
    ROAD("quick", 1, "far")                                                                        \
    ROAD("slow", 20, "far") ROAD("b", 9, "far") "[branch j]\n" rule "[sink far]\n"
    WORKS_OUT(CHOOSER("times = 0\ndestinations = far\nto = a, b, out\n")
                  JUNCTION("to = quick\nroute.far = slow\n") OUT,
              {"far.first", 9});
    WORKS_OUT(CHOOSER("times = 0, 100\nset.heavy = item.number == 2\nto = a, b\n")
                  JUNCTION("to = quick\nwhen.slow = item.heavy\n"),
              {"far.first", 2}, {"far.last", 109});
    /* By chance, the way through it takes 1 + 0.7 + 6, or 1 + 0.5 + 10. */
    WORKS_OUT(CHOOSER("times = 0\nto = a, b\n") JUNCTION("to = quick: 0.7, slow: 0.3\n"),
              {"a.crossed", 1});
    WORKS_OUT(CHOOSER("times = 0\nto = a, b\n") JUNCTION("to = quick: 0.5, slow: 0.5\n"),
              {"b.crossed", 1});
    WORKS_OUT(CHOOSER("times = 0\nto = a, b\n")
                  JUNCTION("to = quick\nwhen.slow = bernoulli(0.3)\n"),
              {"a.crossed", 1});
#undef JUNCTION
}

TEST(rework_counts_as_often_as_it_is_expected)
{
    /* Four rounds of 2, against 7 or 9. */
#define LOOP(time)                                                                                 \
    CHOOSER("times = 0\nto = a, b\n") ROAD("a", 2, "a: 0.75, out: 0.25") ROAD("b", time, "out") OUT
    WORKS_OUT(LOOP(7), {"b.crossed", 1});
    WORKS_OUT(LOOP(9), {"b.crossed", 0});
#undef LOOP
}

TEST(a_way_that_may_miss_the_goal_is_taken_only_for_want_of_a_surer_one)
{
#define RISK "[sink other]\n" ROAD("a", 1, "out: 0.99, other: 0.01") OUT
    WORKS_OUT(CHOOSER("times = 0\ndestinations = out\nto = a, b\n") ROAD("b", 50, "out") RISK,
              {"out.first", 50});
    WORKS_OUT(CHOOSER("times = 0\ndestinations = out\nto = b, a\n") ROAD("b", 0.5, "other") RISK,
              {"a.crossed", 1});
#undef RISK
}

TEST(a_slow_item_prefers_the_short_way_to_the_fast_one)
{
    WORKS_OUT(CHOOSER("times = 0, 100\nset.speed = if(item.number == 1, 9, 1)\nto = lane, ring\n")
                  ROAD("lane", 10, "out") "[path ring]\nmotion = self_propelled\nlength = 20\n"
                                          "speed = 5\nto = out\n" OUT,
              {"out.first", 4}, {"out.last", 110});
}

TEST(an_unreachable_goal_is_an_error)
{
    check_refusal(CHOOSER("times = 0\ndestinations = home\nto = a, b\n") ROAD("a", 1, "out")
                      ROAD("b", 1, "out") OUT "[source other]\ntimes = 9\nto = home\n[sink home]\n",
                  "home");
    check_refusal(CHOOSER("times = 0\nto = a, b\n") ROAD("a", 1, "b") ROAD("b", 1, "a"),
                  "cannot reach a sink");
}

TEST(waits_that_lure_an_item_to_and_fro_do_not_hold_it_for_ever)
{
    /* Whenever it comes to one side, a crowd has just come to that side's desk, and the other is
     * empty again. */
#define SIDE(own, other, first)                                                                    \
    "[branch " own "]\nchoose = fastest\nto = desk_" own ", from_" own "\n"                        \
    "[path from_" own "]\nlength = 1\nspeed = 1\nto = " other "\n"                                 \
    "[source crowd_" own "]\nfirst = " first "\ninterval = 2\nbatch = 8\nto = desk_" own "\n"      \
    "[queue desk_" own "]\nservice = 0.4\npatience = if(item.size > 0, 99, 0.5)\nto = out\n"
    const trial run =
        trial_run("[run]\nuntil = 100\n[source in]\ntimes = 0.05\nsize = 1\nto = west\n" SIDE(
                      "west", "east", "0") SIDE("east", "west", "1") OUT,
                  (trial_setup){.engine = THRONG_FIBERS});
    assert_true(trial_metric(run, "from_east.crossed") > 3);
    assert_true(trial_metric(run, "out.from.in.time.max") < 25);
    trial_end(run);
#undef SIDE
}

enum { NODES = 14, SPOKES = 3 };

/* By Floyd and Warshall's method. */
static void shorten(double times[NODES][NODES])
{
    for (int by = 0; by < NODES; by++)
        for (int from = 0; from < NODES; from++)
            for (int to = 0; to < NODES; to++)
                times[from][to] = fmin(times[from][to], times[from][by] + times[by][to]);
}
TEST(lone_items_take_the_shortest_time_in_random_networks)
{
    for (uint64_t seed = 1; seed <= 30; seed++) {
        throng_stream lots = throng_stream_from(seed);
        double times[NODES][NODES];
        char *model = NULL;
        size_t size = 0;
        FILE *text = open_memstream(&model, &size);
        for (int from = 0; from < NODES; from++) {
            for (int to = 0; to < NODES; to++)
                times[from][to] = from == to ? 0 : INFINITY;
            fprintf(text,
                    "[source in%d]\ntimes = %d\ndestinations = out%d\nto = n%d\n[sink out%d]\n",
                    from, 1000 * from, (from + 5) % NODES, from, from);
            fprintf(text, "[branch n%d]\nchoose = fastest\nto = out%d, p%d_0, p%d_1, p%d_2\n", from,
                    from, from, from, from);
            for (int spoke = 0; spoke < SPOKES; spoke++) {
                const int to = spoke ? (int)throng_draw_below(&lots, NODES) : (from + 1) % NODES;
                const int length = 1 + (int)throng_draw_below(&lots, 40);
                times[from][to] = fmin(times[from][to], length / 2.0);
                fprintf(text, "[path p%d_%d]\nlength = %d\nspeed = 2\nto = n%d\n", from, spoke,
                        length, to);
            }
        }
        fclose(text);
        shorten(times);
        const trial run = trial_run(model, (trial_setup){.engine = THRONG_FIBERS});
        for (int from = 0; from < NODES; from++) {
            char name[32];
            snprintf(name, sizeof name, "out%d.time.mean", (from + 5) % NODES);
            assert_close(trial_metric(run, name), times[from][(from + 5) % NODES], 1e-9);
        }
        trial_end(run);
        free(model);
    }
}

/* ---- Streets ---- */

#define TOWN(keys) "[streets town]\ncolumns = 5\nrows = 4\nspacing = 100\nspeed = 10\n" keys
#define DRIVER "[source in]\ntimes = 0\nto = town.at_0_0\n"

TEST(streets_lead_round_closed_crossings)
{
    WORKS_OUT(DRIVER TOWN("exits = out\nexits_at = (4, 0)\n") OUT, {"out.first", 40});
    WORKS_OUT(DRIVER TOWN("exits = out\nexits_at = (4, 0)\nclosed = (2, 0), (2, 1), (2, 2)\n") OUT,
              {"out.first", 100}, {"town.at_2_3.passed", 1});
    check_refusal(
        DRIVER TOWN("exits = out\nexits_at = (4, 0)\nclosed = (2, 0), (2, 1), (2, 2), (2, 3)\n")
            OUT,
        "cannot reach");
}

TEST(an_exit_is_at_the_crossing_nearest_to_it_and_an_itinerary_leads_through_the_streets)
{
    /* To the shop at (3, 1), and from there to (0, 3). */
    WORKS_OUT(
        "[source in]\ntimes = 0\nitinerary = shop, out\nchoose = fastest\nto = town.at_0_0\n"
        "[queue shop]\nposition = 1290, 120\nservice = 7\nchoose = fastest\nto = town.at_3_1\n"
        "[sink out]\nposition = 900, 330\n" TOWN("position = 1000, 0\nexits = shop, out\n"),
        {"shop.served", 1}, {"out.first", 40 + 7 + 50});
}

TEST(mistakes_in_streets_are_named)
{
    check_refusal(DRIVER TOWN("exits = out\n") OUT, "at which crossing out is");
    check_refusal(DRIVER TOWN("exits = out\nexits_at = (5, 0)\n") OUT, "column from 0 to 4");
    check_refusal(DRIVER TOWN("exits = out\nexits_at = (1, 0), (2, 0)\n") OUT, "one for each");
    check_refusal(DRIVER TOWN("exits = out\nexits_at = (1, 1)\nclosed = (1, 1)\n") OUT,
                  "no street leads");
    check_refusal(DRIVER "[streets town]\ncolumns = 9000\nrows = 9000\nspacing = 1\nspeed = 1\n"
                         "exits = out\n" OUT,
                  "limit");
}

TEST(busy_streets_give_the_same_results_on_threads_and_lose_nobody_on_free_clocks)
{
    static const char model[] =
        "[run]\npace = 20 us\n"
        "[source a]\nrate = 0.3\nlimit = 60\nsize = uniform(4, 9)\nset.speed = uniform(5, 10)\n"
        "when_full = wait\ndestinations = east: 0.5, south: 0.5\nto = town.at_0_0\n"
        "[source b]\nrate = 0.3\nlimit = 60\nsize = uniform(4, 9)\nset.speed = uniform(5, 10)\n"
        "when_full = wait\ndestinations = east\nto = town.at_0_3\n"
        "[sink east]\n[sink south]\n" TOWN("clearance = 2\nrestart_delay = 1\nclosed = (2, 1)\n"
                                           "exits = east, south\nexits_at = (4, 1), (3, 3)\n");
    trial runs[ENGINE_COUNT];
    for (int e = 0; e < ENGINE_COUNT; e++) {
        runs[e] = trial_run(model, (trial_setup){.engine = all_engines[e], .workers = 4});
        assert_close(trial_metric(runs[e], "east.count") + trial_metric(runs[e], "south.count"),
                     120, 0);
    }
    assert_same_metrics(runs[0], runs[1]);
    for (int e = 0; e < ENGINE_COUNT; e++)
        trial_end(runs[e]);
}

TEST(a_wait_for_a_resource_counts)
{
    /* At 4 the near way's unit has been held for 4, which is more than the 3 that it saves. */
    WORKS_OUT(
        CHOOSER("times = 0, 2, 4\nto = ask, far\n") "[resource r]\n"
                                                    "[seize ask]\nresources = r\nto = near\n" ROAD(
                                                        "near", 10, "out") ROAD("far", 13, "out")
                                                        OUT,
        {"near.crossed", 2}, {"far.crossed", 1});
    WORKS_OUT(
        CHOOSER("times = 0, 18\nto = ask, far\n") "[resource r]\nshifts = 20: 1\n"
                                                  "[seize ask]\nresources = r\nto = out\n" ROAD(
                                                      "far", 5, "out") OUT,
        {"out.first", 5}, {"out.last", 20});
}

TEST(a_wait_for_a_gate_counts)
{
#define GATE_OR_ROAD(keys)                                                                         \
    CHOOSER("times = 6, 18\nto = door, far\n")                                                     \
    ROAD("far", 5, "out") OUT "[gate door]\nto = out\n" keys
    WORKS_OUT(GATE_OR_ROAD("timetable = 0: 0, 9: 0, 20: 1"), {"out.first", 11}, {"out.last", 20});
    WORKS_OUT(GATE_OR_ROAD("open = now >= 20"), {"out.first", 11}, {"out.last", 20});
    WORKS_OUT(GATE_OR_ROAD("open = out.count > 0"), {"out.first", 11}, {"out.last", 18});
    WORKS_OUT(GATE_OR_ROAD("timetable = 0: 0"), {"far.crossed", 2});
}

TEST(a_wait_for_a_pack_counts)
{
    /* The sailing at 10 has two places, and the next is later than the other pack's. */
    WORKS_OUT(CHOOSER("times = 0, 1, 2\nto = slow, quick\n") OUT
              "[pack slow]\ndepartures = 15\nto = out\n"
              "[pack quick]\nsize = 2\ndepartures = 10\ncycle = 10\nto = out\n",
              {"quick.packed", 2}, {"slow.packed", 1}, {"out.last", 15});
    /* The first would wait the whole 8. Later there is one that has waited 6. */
    WORKS_OUT(CHOOSER("times = 10, 26\nto = van, far\n") ROAD("far", 5, "out") OUT
              "[source other]\ntimes = 20\nto = van\n"
              "[pack van]\nsize = 9\nlongest_wait = 8\nto = out\n",
              {"far.crossed", 1}, {"van.packed", 2}, {"out.last", 28});
}

TEST(a_full_stop_is_taken_only_if_no_other_has_room)
{
#define TWO_DESKS(keys)                                                                            \
    CHOOSER("times = 0, 1, 2\nto = a, b\n" keys)                                                   \
    OUT "[queue a]\ncapacity = 0\nservice = 4\nto = out\n[queue b]\ncapacity = 0\nservice = "      \
        "20\nto = out\n"
    WORKS_OUT(TWO_DESKS(""), {"a.served", 1}, {"b.served", 1}, {"in.lost", 1});
    WORKS_OUT(TWO_DESKS("when_full = wait\n"), {"a.served", 2}, {"b.served", 1});
#define TWO_ROADS(keys)                                                                            \
    CHOOSER("times = 0, 0.5\nsize = 1\nto = a, b\n" keys)                                          \
    ROAD("a", 3, "out") ROAD("b", 9, "out") OUT
    WORKS_OUT(TWO_ROADS(""), {"b.crossed", 1}, {"in.lost", 0});
    WORKS_OUT(TWO_ROADS("when_full = wait\n"), {"a.crossed", 2});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_whole_way_counts_and_not_only_its_first_stop),
        cmocka_unit_test(expected_waits_count),
        cmocka_unit_test(a_jam_on_a_path_turns_items_away_from_it),
        cmocka_unit_test(a_jam_counts_however_far_ahead_it_is_unless_a_way_leads_round_it),
        cmocka_unit_test(of_two_ways_that_take_as_long_both_engines_keep_the_one_found_first),
        cmocka_unit_test(an_item_goes_to_its_own_goal_by_the_routes_that_are_forced_on_it),
        cmocka_unit_test(rework_counts_as_often_as_it_is_expected),
        cmocka_unit_test(a_way_that_may_miss_the_goal_is_taken_only_for_want_of_a_surer_one),
        cmocka_unit_test(a_slow_item_prefers_the_short_way_to_the_fast_one),
        cmocka_unit_test(an_unreachable_goal_is_an_error),
        cmocka_unit_test(waits_that_lure_an_item_to_and_fro_do_not_hold_it_for_ever),
        cmocka_unit_test(lone_items_take_the_shortest_time_in_random_networks),
        cmocka_unit_test(streets_lead_round_closed_crossings),
        cmocka_unit_test(
            an_exit_is_at_the_crossing_nearest_to_it_and_an_itinerary_leads_through_the_streets),
        cmocka_unit_test(mistakes_in_streets_are_named),
        cmocka_unit_test(
            busy_streets_give_the_same_results_on_threads_and_lose_nobody_on_free_clocks),
        cmocka_unit_test(a_wait_for_a_resource_counts),
        cmocka_unit_test(a_wait_for_a_gate_counts),
        cmocka_unit_test(a_wait_for_a_pack_counts),
        cmocka_unit_test(a_full_stop_is_taken_only_if_no_other_has_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
