/* Paths, against timelines worked out by hand and against theory. */
#include "network/worked.h"

#include <stdio.h>
#include <stdlib.h>

/* Each item takes a metre of a belt, and so half a second of its start. */
#define SUPPLY(keys) "[source in]\n" keys "size = 0.5 m\nwhen_full = wait\nto = belt\n"
#define BELT(keys, to) "[path belt]\nlength = 10\nspeed = 2\nclearance = 0.5\n" keys "to = " to "\n"
#define OUT "[sink out]\n"
/* Takes nothing until 20, and everything from then on. Its own first item goes elsewhere. */
#define BARRIER                                                                                    \
    "[queue bar]\ninitial = 1\ncapacity = 0\nservice = if(now < 1, 20, 0)\n"                       \
    "when.aside = item.born == 0 and item.size == 0\nto = out\n[sink aside]\n" OUT
#define UNTIL(time, model, ...)                                                                    \
    check("[run]\nuntil = " #time "\n" model, THRONG_STOP_UNTIL, (answer[]){__VA_ARGS__, {0}})

TEST(an_accumulating_conveyor_fills_and_then_moves_off_as_one)
{
    /* Fronts stand at 0, 1, ... 10 m from time 5. */
#define MODEL SUPPLY("interval = 0\nlimit = 15\n") BELT("", "bar") BARRIER
    UNTIL(19, MODEL, {"belt.present", 11}, {"belt.crossed", 0});
    WORKS_OUT(MODEL, {"out.first", 20}, {"out.last", 27}, {"belt.transit.max", 20},
              {"belt.transit.min", 5}, {"belt.blocked_fraction", 15.0 / 27},
              {"belt.throughput", 15.0 / 27});
#undef MODEL
}

TEST(a_rigid_belt_keeps_its_gaps_and_lets_nothing_onto_a_taken_start)
{
    /* It stands from 5 to 20, with the third item 0.4 m in. The fourth enters at 20.3. */
    WORKS_OUT(SUPPLY("times = 0, 2, 4.8, 6\n") BELT("motion = rigid\n", "bar") BARRIER,
              {"out.last", 25.3}, {"belt.transit.mean", (20 + 20 + 20 + 5) / 4.0});
    WORKS_OUT(SUPPLY("times = 0, 2, 4.8, 6\n") BELT("", "bar") BARRIER, {"out.last", 21.5});
    /* A free start takes one item while it stands. */
    UNTIL(19, SUPPLY("times = 0, 2, 6, 7\n") BELT("motion = rigid\n", "bar") BARRIER,
          {"belt.present", 3});
}

TEST(a_start_up_wave_runs_back_through_a_standing_line)
{
    /* Eleven stand. The last of them sets off at 30, and is followed a second after it has gone
     * its metre. By then eight have left, 1.5 s apart. */
#define MODEL                                                                                      \
    SUPPLY("interval = 0\nlimit = 12\n")                                                           \
    BELT("motion = self_propelled\nrestart_delay = 1\n", "bar") BARRIER
    UNTIL(31.49, MODEL, {"belt.present", 3}, {"belt.crossed", 8});
    UNTIL(31.51, MODEL, {"belt.present", 4});
    WORKS_OUT(MODEL, {"out.last", 36.5});
#undef MODEL
}

TEST(nobody_overtakes_but_a_conveyor_carries_all_alike)
{
#define MIXED SUPPLY("times = 0, 2\nset.speed = if(item.number == 1, 1, 9)\n")
    WORKS_OUT(MIXED BELT("motion = self_propelled\n", "out") OUT, {"out.first", 10},
              {"out.last", 11});
    WORKS_OUT(MIXED BELT("", "out") OUT, {"out.first", 5}, {"out.last", 7});
#undef MIXED
}

TEST(a_slow_item_moves_up_at_its_own_speed)
{
    /* It stands 3 m back until 20, and the three before it get away. */
    WORKS_OUT(SUPPLY("times = 0, 1, 2, 3\nset.speed = if(item.number == 4, 0.5, 2)\n")
                  BELT("motion = self_propelled\n", "bar") BARRIER,
              {"out.last", 26});
}

TEST(items_slide_down_a_channel_and_a_standing_line_sets_off_in_unison)
{
    /* The slope's sine is 0.6, and its cosine 0.8. */
    const double pull = 9.80665 * (0.6 - 0.25 * 0.8);
#define CHUTE(to)                                                                                  \
    "[path belt]\nlength = 10\nclearance = 0.5\nmotion = gravity\nslope = 75%\nfriction = 0.25\n"  \
    "to = " to "\n"
    WORKS_OUT(SUPPLY("times = 0, 0\n") CHUTE("out") OUT, {"out.first", sqrt(20 / pull)},
              {"out.last", sqrt(20 / pull) + sqrt(2 / pull)});
    WORKS_OUT(SUPPLY("times = 0, 1, 2, 3\n") CHUTE("bar") BARRIER,
              {"out.last", 20 + sqrt(2 * 3 / pull)});
    WORKS_OUT("[run]\ntime_unit = min\n" SUPPLY("times = 0\n") CHUTE("out") OUT,
              {"out.first", sqrt(20 / pull) / 60});
#undef CHUTE
}

TEST(rounding_to_ticks_does_not_add_up)
{
    WORKS_OUT(SUPPLY("interval = 0\nlimit = 3000\n") "[path belt]\nlength = 1\nspeed = 3\n"
                                                     "clearance = 0.5\nto = out\n" OUT,
              {"out.last", 1000});

    char *model = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&model, &size);
    fputs("[source in]\ninterval = 0\nlimit = 7\nsize = 2\nwhen_full = wait\nto = p0\n", text);
    for (int i = 0; i < 300; i++)
        fprintf(text, "[path p%d]\nlength = 1\nspeed = 3\nto = p%d\n", i, i + 1);
    fputs("[sink p300]\n", text);
    fclose(text);
    WORKS_OUT(model, {"p300.first", 100}, {"p300.last", 104}, {"p150.found_full", 0});
    free(model);
}

TEST(blocking_that_lasts_no_time_stops_nothing)
{
    /* Each item comes just as the one before it is done; on a slope a stop would cost its speed. */
#define DESK(time) "[queue desk]\ncapacity = 0\nservice = " time "\nto = out\n" OUT
    WORKS_OUT(SUPPLY("interval = 0\nlimit = 40\n") BELT("motion = rigid\n", "desk") DESK("0.5"),
              {"belt.blocked_fraction", 0}, {"belt.transit.max", 5}, {"out.last", 25});
    WORKS_OUT(
        SUPPLY("interval = 1\nlimit = 40\n") "[path belt]\nlength = 9.80665 * 0.3 * 4\n"
                                             "motion = gravity\nslope = 0.75\nto = desk\n" DESK(
                                                 "1"),
        {"belt.blocked_fraction", 0}, {"belt.transit.max", 2});
#undef DESK
}

TEST(what_falls_due_just_as_a_belt_stops_still_happens)
{
    /* The start clears at 5, as the first item stops the belt. */
    UNTIL(19,
          "[source in]\ntimes = 0, 4.5, 5\nsize = 0.5\nto = belt\n" BELT("motion = rigid\n", "bar")
              BARRIER,
          {"in.lost", 0}, {"belt.present", 3});
    /* The second item reaches a joint at 10, as the first stops both pieces. */
#define MODEL                                                                                      \
    SUPPLY("times = 0, 5, 6\n")                                                                    \
    BELT("motion = rigid\n", "rest")                                                               \
    "[path rest]\nmotion = rigid\nlength = 10\nspeed = 2\nclearance = 0.5\nto = bar\n" BARRIER
    UNTIL(19, MODEL, {"rest.present", 2}, {"belt.blocked_fraction", 9.0 / 19});
    WORKS_OUT(MODEL, {"out.last", 26});
#undef MODEL
}

TEST(clearance_holds_across_a_joint_and_a_branch)
{
    /* At half the speed an item takes a second to clear the joint, whichever way the next goes. */
#define SLOW(name) "[path " name "]\nlength = 4\nspeed = 1\nclearance = 0.5\nto = out\n"
    WORKS_OUT(SUPPLY("times = 0, 0, 0\n") BELT("", "fork") "[branch fork]\nto = a, b\n"
                                                           "choose = turn\n" SLOW("a") SLOW("b")
                                                               OUT,
              {"out.first", 9}, {"out.last", 11}, {"a.found_full", 0});
    /* Two belts take turns at a merge. */
    WORKS_OUT(SUPPLY("times = 0, 0\n")
                  BELT("", "a") "[source other]\ntimes = 5.2, 5.2\nsize = 0.5\n"
                                "when_full = wait\nto = a\n" SLOW("a") OUT,
              {"out.first", 9}, {"out.last", 12});
#undef SLOW
}

TEST(an_item_may_be_longer_than_the_path_or_take_no_room)
{
    WORKS_OUT(
        "[source in]\ntimes = 0, 0\nsize = 24.5\nwhen_full = wait\nto = belt\n" BELT("", "out") OUT,
        {"out.first", 5}, {"out.last", 17.5});
    WORKS_OUT("[source in]\ntimes = 1\nbatch = 500\nto = belt\n"
              "[path belt]\nlength = 10\nspeed = 2\nmotion = rigid\nto = out\n" OUT,
              {"in.lost", 0}, {"out.count", 500}, {"out.first", 6}, {"out.last", 6});
}

TEST(a_source_loses_what_finds_the_start_taken)
{
#define LOSING(keys) "[source in]\n" keys "size = 0.5\nto = belt\n" BELT("", "out") OUT
    WORKS_OUT(LOSING("times = 1\nbatch = 3\n"), {"in.lost", 2}, {"belt.found_full", 2});
    WORKS_OUT(LOSING("interval = 0.25\nlimit = 100\n"), {"in.lost", 50});
    WORKS_OUT(LOSING("interval = 0.5\nlimit = 100\n"), {"in.lost", 0});

    /* Erlang's loss formula for one server, which is the start, at a load of 1.5. */
    const trial run =
        trial_run(LOSING("rate = 3\nlimit = 100000\n"), (trial_setup){.engine = THRONG_FIBERS});
    assert_close(trial_metric(run, "in.lost_fraction"), 1.5 / 2.5, 0.005);
    trial_end(run);
#undef LOSING
}

TEST(the_start_of_a_belt_serves_a_line_as_in_md1)
{
    const trial run = trial_run("[run]\nuntil = 100000\nwarmup = 100\n"
                                "[source in]\nrate = 1.2\nsize = 0.5\nto = line\n"
                                "[queue line]\nservice = 0\nto = belt\n" BELT("", "out") OUT,
                                (trial_setup){.engine = THRONG_FIBERS});
    assert_close(trial_metric(run, "out.time.mean"), 5 + 0.6 * 0.5 / (2 * (1 - 0.6)), 0.015);
    assert_close(trial_metric(run, "belt.present.mean"), trial_metric(run, "belt.throughput") * 5,
                 0.001);
    trial_end(run);
}

TEST(length_comes_from_the_plan)
{
#define IN "[source in]\ntimes = 0\nposition = 1, 1\nto = a\n"
    WORKS_OUT(IN "[path a]\nspeed = 1\nto = out\n[sink out]\nposition = 4, 5\n", {"out.first", 5});
    /* 3 m to the start of b, 7 m along it, and 2 m on to the sink. */
    WORKS_OUT(IN "[path a]\nspeed = 1\nto = b\n[path c]\nspeed = 1\nto = out\n"
                 "[path b]\nspeed = 1\npoints = (4, 1), (4, 5), (7, 5)\nto = c\n"
                 "[sink out]\nposition = 7, 7\n",
              {"out.first", 12});
    WORKS_OUT(IN "[path a]\nspeed = 1\nlength = 2\npoints = (0, 0), (9, 0)\nto = out\n" OUT,
              {"out.first", 2});
    check_refusal(IN "[path a]\nspeed = 1\nto = out\n" OUT, "does not show where it ends");
    check_refusal(IN "[path a]\nspeed = 1\nto = out\n[sink out]\nposition = 1, 1\n",
                  "on the plan is 0 m");
#undef IN
}

TEST(mistakes_are_named)
{
#define PATH(keys) SUPPLY("times = 0\n") "[path belt]\n" keys "to = out\n" OUT
    check_refusal(PATH("length = 3\n"), "needs a speed");
    check_refusal(PATH("length = 0\nspeed = 1\n"), "length is 0 m");
    check_refusal(PATH("points = 1, 2\nspeed = 1\n"), "only one point");
    check_refusal(PATH("length = 3\nspeed = 1e-12\n"), "longer than the clock");
    check_refusal(PATH("length = 3\nspeed = 1\nrestart_delay = 1\n"), "motion = self_propelled");
    check_refusal(PATH("length = 3\nspeed = 1\nslope = 10%\n"), "motion = gravity");
    check_refusal(PATH("length = 3\nmotion = gravity\nslope = 0.1\nfriction = 0.2\n"),
                  "nothing slides");
    check_refusal(SUPPLY("times = 0\nset.speed = 0 * item.number\n")
                      BELT("motion = self_propelled\n", "out") OUT,
                  "speed");
#undef PATH
}

/* ---- Loops ---- */

TEST(a_loop_that_is_just_full_keeps_turning_and_one_more_item_jams_it)
{
    UNTIL(100.1, SUPPLY("interval = 0\nlimit = 10\n") BELT("", "belt"), {"belt.crossed", 191},
          {"run.deadlock_at", NAN});
    UNTIL(100.1, SUPPLY("interval = 0\nlimit = 10\n") BELT("motion = rigid\n", "belt"),
          {"belt.crossed", 191});
    check_deadlock(SUPPLY("interval = 0\nlimit = 11\n") BELT("", "belt"), 5, "belt -> belt");
}

TEST(a_loop_of_paths_deadlocks_when_its_last_item_stops)
{
    /* The 21st item enters at 10, and the first then stands at the end of `back`. The second belt
     * holds 10.5 m, so all come to rest a quarter of a second later. */
#define LOOP(keys)                                                                                 \
    SUPPLY("interval = 0\nlimit = 21\n")                                                           \
    BELT(keys, "back")                                                                             \
    "[path back]\nlength = 10.5\nspeed = 2\nclearance = 0.5\n" keys "to = "                        \
    "belt\n"
    check_deadlock(LOOP(""), 10.25, "belt -> back");
    check_deadlock(LOOP("motion = rigid\n"), 10.25, "belt -> back");
#undef LOOP
}

TEST(a_loop_through_a_queue_deadlocks_but_not_while_the_server_works)
{
    /* Twelve fit: eleven on the belt, and one in service from 5. It is done at 15. */
#define LOOP(count)                                                                                \
    SUPPLY("interval = 0\nlimit = " #count "\n")                                                   \
    BELT("", "desk") "[queue desk]\ncapacity = 0\nservice = 10\nto = belt\n"
    check_deadlock(LOOP(12), 15, "belt -> desk");
    UNTIL(500, LOOP(11), {"run.deadlock_at", NAN}, {"desk.served", 49});
#undef LOOP
}

/* ---- Races ---- */

TEST(tied_items_merge_in_single_file_on_every_engine)
{
    char *model = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&model, &size);
    static const char *const motions[] = {"rigid", "accumulating", "self_propelled"};
    for (int i = 0; i < 6; i++)
        fprintf(text,
                "[source in%d]\ninterval = 1\nlimit = 20\nsize = 0.5\nwhen_full = wait\n"
                "to = lane%d\n[path lane%d]\nlength = 3\nspeed = 1\nmotion = %s\nto = belt\n",
                i, i, i, motions[i % 3]);
    fputs("[run]\npace = 200 us\n" BELT("", "out") OUT, text);
    fclose(text);
    for (int e = 0; e < ENGINE_COUNT; e++) {
        const trial run = trial_run(model, (trial_setup){.engine = all_engines[e], .workers = 4});
        assert_close(trial_metric(run, "out.count"), 120, 0);
        /* The belt is never idle from 4 on. Free clocks can only lose time. */
        if (all_engines[e] == THRONG_REALTIME)
            assert_true(trial_metric(run, "out.last") >= 9 + 119 * 0.5 - 1e-9);
        else
            assert_close(trial_metric(run, "out.last"), 9 + 119 * 0.5, 1e-9);
        trial_end(run);
    }
    free(model);
}

TEST(a_viewer_hears_a_belt_halt_and_run)
{
    trial run = trial_load(SUPPLY("times = 0\n") BELT("motion = rigid\n", "bar") BARRIER,
                           (trial_setup){.engine = THRONG_FIBERS});
    throng_events_subscribe(run.sim, true);
    throng_set_pace(run.sim, 1e-9);
    run.result = throng_run(run.sim);
    throng_event events[64];
    const size_t count = throng_events_drain(run.sim, events, 64);
    char story[256] = "";
    FILE *told = fmemopen(story, sizeof story, "w");
    for (size_t i = 0; i < count; i++) {
        static const char *const words[] = {[THRONG_EVENT_MOVE] = "move",
                                            [THRONG_EVENT_START] = "start",
                                            [THRONG_EVENT_HALT] = "halt",
                                            [THRONG_EVENT_RUN] = "run"};
        if (throng_scenery_of(run.sim)->nodes[events[i].to].type == THRONG_NODE_PATH)
            fprintf(told, "%s %g, ", words[events[i].type], (double)events[i].time / 1e9);
    }
    fclose(told);
    assert_string_equal(story, "move 0, start 5, halt 5, run 20, ");
    trial_end(run);
}

TEST(a_queue_that_is_out_stops_a_rigid_belt_only_once_an_item_reaches_it)
{
#define DRIVEN(keys)                                                                               \
    SUPPLY("times = 0, 1\n")                                                                       \
    BELT("motion = rigid\n", "drive")                                                              \
    OUT "[queue drive]\nservice = 0\ncapacity = 0\nto = out\n" keys
    /* The belt stands from 5 to 8, and keeps its gap. */
    WORKS_OUT(DRIVEN("shifts = 0: 1, 3: 0, 8: 1"), {"out.first", 8}, {"out.last", 9});
    WORKS_OUT(DRIVEN("uptime = 3\nrepair = 5\nwears = always"), {"out.first", 8}, {"out.last", 9});
    WORKS_OUT(DRIVEN("shifts = 0: 1, 3: 0, 4: 1"), {"out.first", 5}, {"out.last", 6});
}

TEST(check_warns_of_a_line_that_a_path_surely_cannot_clear)
{
#define FED(interval, keys)                                                                        \
    "[source in]\nsize = 0.5\nto = feed\ninterval = " interval "\n" BELT("", "out") OUT            \
        "[queue feed]\nservice = 0\nto = belt\n" keys
    assert_int_equal(
        warnings_with(FED("0.4", ""), "2.5 items for belt in a time unit and that can take 2,"), 1);
    assert_int_equal(warnings_with(FED("0.5", ""), "unstable"), 0);
    assert_int_equal(warnings_with(FED("0.4", "when_full = lose"), "unstable"), 0);
    assert_int_equal(warnings_with(FED("0.4", "capacity = 9"), "unstable"), 0);
    assert_int_equal(warnings_with(FED("0.4", "set.size = 0.1"), "unstable"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_accumulating_conveyor_fills_and_then_moves_off_as_one),
        cmocka_unit_test(a_rigid_belt_keeps_its_gaps_and_lets_nothing_onto_a_taken_start),
        cmocka_unit_test(a_start_up_wave_runs_back_through_a_standing_line),
        cmocka_unit_test(nobody_overtakes_but_a_conveyor_carries_all_alike),
        cmocka_unit_test(a_slow_item_moves_up_at_its_own_speed),
        cmocka_unit_test(items_slide_down_a_channel_and_a_standing_line_sets_off_in_unison),
        cmocka_unit_test(rounding_to_ticks_does_not_add_up),
        cmocka_unit_test(blocking_that_lasts_no_time_stops_nothing),
        cmocka_unit_test(what_falls_due_just_as_a_belt_stops_still_happens),
        cmocka_unit_test(clearance_holds_across_a_joint_and_a_branch),
        cmocka_unit_test(an_item_may_be_longer_than_the_path_or_take_no_room),
        cmocka_unit_test(a_source_loses_what_finds_the_start_taken),
        cmocka_unit_test(the_start_of_a_belt_serves_a_line_as_in_md1),
        cmocka_unit_test(length_comes_from_the_plan),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(a_loop_that_is_just_full_keeps_turning_and_one_more_item_jams_it),
        cmocka_unit_test(a_loop_of_paths_deadlocks_when_its_last_item_stops),
        cmocka_unit_test(a_loop_through_a_queue_deadlocks_but_not_while_the_server_works),
        cmocka_unit_test(tied_items_merge_in_single_file_on_every_engine),
        cmocka_unit_test(a_viewer_hears_a_belt_halt_and_run),
        cmocka_unit_test(a_queue_that_is_out_stops_a_rigid_belt_only_once_an_item_reaches_it),
        cmocka_unit_test(check_warns_of_a_line_that_a_path_surely_cannot_clear),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
