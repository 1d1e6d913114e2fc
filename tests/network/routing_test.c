/* Where items go, and what sources make, against timelines worked out by hand. */
#include "network/worked.h"

#include <stdio.h>
#include <stdlib.h>

#define THREE_EXITS                                                                                \
    "[sink a]\n"                                                                                   \
    "[sink b]\n"                                                                                   \
    "[sink c]\n"

TEST(stops_are_taken_in_turn)
{
    WORKS_OUT(THREE_EXITS "[source in]\ninterval = 1\nlimit = 7\nto = a, b, c\nchoose = turn\n",
              {"a.count", 3}, {"b.count", 2}, {"c.first", 3}, {"a.last", 7});
}

TEST(the_first_condition_that_holds_wins_and_sees_new_attributes)
{
    WORKS_OUT(THREE_EXITS "[source in]\ninterval = 1\nlimit = 10\nto = sort\n"
                          "[branch sort]\nset.weight = 2 * item.number\nwhen.b = item.weight > "
                          "14\nwhen.a = item.weight > 6\nto = c\n",
              {"c.count", 3}, {"a.count", 4}, {"b.count", 3}, {"b.first", 8}, {"sort.passed", 10});
}

TEST(an_attribute_counts_rounds_of_rework)
{
    WORKS_OUT("[source in]\ntimes = 0\nset.rounds = 0\nto = desk\n"
              "[queue desk]\nservice = 1 + item.rounds\nset.rounds = item.rounds + 1\nwhen.desk = "
              "item.rounds < 3\nto = out\n"
              "[sink out]\n",
              {"desk.served", 3}, {"out.last", 1 + 2 + 3});
}

TEST(an_item_behind_a_branch_keeps_its_server_while_it_is_blocked)
{
    WORKS_OUT("[source in]\ntimes = 0\nto = desk\n"
              "[queue desk]\nservice = 1\nto = turn\n"
              "[branch turn]\nto = next\n"
              "[queue next]\ninitial = 1\ncapacity = 0\nservice = 10\nto = out\n"
              "[sink out]\n",
              {"desk.blocked_fraction", 9.0 / 20}, {"turn.passed", 1});
}

/* Lane i serves for 100 - i. Once each has an item, the last is the first to be empty. */
static void check_shortest_of(int lanes)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    for (int i = 0; i < lanes; i++)
        fprintf(out, "[queue q%d]\nservice = %d\nto = out\n", i, 100 - i);
    for (int twin = 0; twin < 2; twin++) {
        fprintf(out, "[source in%d]\nchoose = shortest\n", twin);
        fprintf(out, twin ? "times = %d.5\n" : "times = 0\nbatch = %d\n",
                twin ? 101 - lanes : lanes + 1);
        for (int i = 0; i < lanes; i++)
            fprintf(out, "%sq%d", i ? ", " : "to = ", i);
        fprintf(out, "\n");
    }
    fprintf(out, "[sink out]\n");
    fclose(out);
    WORKS_OUT(text, {"q0.served", 2}, {"q1.served", 1}, {"out.from.in1.time.mean", 101 - lanes});
    free(text);
}

TEST(the_shortest_queue_is_chosen_among_few_and_among_many)
{
    check_shortest_of(3);
    check_shortest_of(13);
}

TEST(an_itinerary_goes_before_a_stations_own_stops)
{
    WORKS_OUT("[source planned]\ntimes = 0\nitinerary = drill, paint, drill, drill, a\n"
              "[source plain]\ntimes = 100\nto = drill\n"
              "[queue drill]\nservice = 1\nto = b\n"
              "[queue paint]\nservice = 10\n" THREE_EXITS,
              {"a.last", 13}, {"a.from.planned.time.mean", 13}, {"b.last", 101},
              {"drill.served", 4});
}

TEST(a_condition_leads_off_an_itinerary_and_back)
{
    WORKS_OUT("[source in]\ntimes = 0\nset.mended = 0\nitinerary = test, paint, a\n"
              "[queue test]\nservice = 1\nwhen.mend = not item.mended\n"
              "[queue mend]\nservice = 5\nset.mended = 1\nto = test\n"
              "[queue paint]\nservice = 10\n"
              "[sink a]\n",
              {"a.last", 17}, {"test.served", 2});
}

TEST(a_route_applies_to_its_destination_and_to_serves_the_rest)
{
    WORKS_OUT("[source x]\ntimes = 0\ndestinations = a\nto = hub\n"
              "[source y]\ntimes = 1\ndestinations = b\nto = hub\n"
              "[source z]\ntimes = 2\nto = hub\n"
              "[branch hub]\nroute.b = ferry\nroute.a = a\nto = c\n"
              "[queue ferry]\nservice = 5\nto = b\n" THREE_EXITS,
              {"a.last", 0}, {"b.last", 6}, {"c.last", 2});
}

TEST(routing_that_leads_nowhere_is_refused)
{
#define ONE_ITEM THREE_EXITS "[source in]\ntimes = 0\n"
    check_refusal(ONE_ITEM "to = a, b", "how to choose");
    check_refusal(ONE_ITEM "to = a: 0.5, b: 0.5\nchoose = turn", "shares");
    check_refusal(ONE_ITEM "to = a, b\nchoose = shortest", "never holds");
    check_refusal(ONE_ITEM "when.a = now > 1", "nowhere to go");
    check_refusal(ONE_ITEM "destinations = b\nroute.a = a", "route.b");
    check_refusal(ONE_ITEM "itinerary = a, b", "put it last");
    check_refusal(ONE_ITEM "to = x\n[branch x]\nto = y\n[branch y]\nto = x", "round and round");
    check_refusal(ONE_ITEM, "\"to\"");
}

TEST(a_batch_that_must_wait_enters_one_by_one_and_ages_from_its_arrival)
{
    /* They leave at 3, 5 and 7. The last is in at 5, so the next batch, cut to one, comes at 6. */
    WORKS_OUT("[source in]\ninterval = 1\nbatch = 3\nlimit = 4\nwhen_full = wait\nto = desk\n"
              "[queue desk]\ncapacity = 0\nservice = 2\nto = out\n"
              "[sink out]\n",
              {"in.created", 4}, {"out.last", 9}, {"out.time.mean", (2 + 4 + 6 + 3) / 4.0});
}

TEST(listed_arrivals_keep_their_times_while_earlier_ones_wait)
{
#define BACKLOG                                                                                    \
    "[source in]\ntimes = 0, 0, 1, 2\nwhen_full = wait\nto = desk\n"                               \
    "[queue desk]\ncapacity = 0\nservice = 5\nto = out\n"                                          \
    "[sink out]\n"
    WORKS_OUT(BACKLOG, {"out.time.mean", (5 + 10 + 14 + 18) / 4.0}, {"out.time.max", 18});
    check(BACKLOG "[run]\nuntil = 3", THRONG_STOP_UNTIL,
          (answer[]){{"in.created", 4}, {"in.waiting", 3}, {0}});
}

TEST(a_station_that_takes_no_time_passes_a_whole_batch)
{
    WORKS_OUT("[source in]\ntimes = 1\nbatch = 3\nto = door\n"
              "[gate door]\nopen = 1\ncapacity = 0\nto = out\n"
              "[sink out]\n",
              {"in.lost", 0}, {"out.count", 3});
}

TEST(a_full_queue_is_not_the_shortest)
{
    WORKS_OUT("[source in]\ntimes = 0\nbatch = 4\nto = small, large\nchoose = shortest\n"
              "[queue small]\ncapacity = 0\nservice = 1\nto = out\n"
              "[queue large]\nservers = 3\nservice = 1\nto = out\n"
              "[sink out]\n",
              {"in.lost", 0}, {"large.served", 3});
}

TEST(a_requeued_item_keeps_its_place_on_its_itinerary)
{
    WORKS_OUT("[source in]\ntimes = 0\nitinerary = first, turn, second, out\n"
              "[queue first]\nservice = 1\nwhen_full = requeue\n"
              "[branch turn]\n"
              "[queue second]\ninitial = 1\ncapacity = 0\nservice = 2.5\nto = out\n"
              "[sink out]\n",
              {"first.served", 3}, {"out.last", 5.5});
}

TEST(a_requeue_past_a_release_is_refused)
{
    const trial loaded = trial_load("[resource r]\n"
                                    "[source in]\ntimes = 0\nto = get\n"
                                    "[seize get]\nresources = r\nto = desk\n"
                                    "[queue desk]\nservice = 1\nwhen_full = requeue\nto = turn\n"
                                    "[branch turn]\nto = free\n"
                                    "[release free]\nto = out\n"
                                    "[sink out]\n",
                                    (trial_setup){.engine = THRONG_FIBERS});
    assert_false(throng_model_review(loaded.model));
    assert_contains(throng_failure(loaded.sim)->message, "straight to a release");
    trial_end(loaded);
}

TEST(listed_times_repeat_with_a_cycle)
{
    WORKS_OUT("[source in]\ntimes = 2, 10\ncycle = 10\nlimit = 5\nto = out\n"
              "[sink out]\n",
              {"out.last", 22});
}

TEST(a_member_of_a_population_comes_again_once_its_visit_has_ended)
{
    /* Both come at 1 and leave at 4 and 7; they are back at 5 and 8, and the first at 11. */
    WORKS_OUT("[source in]\npopulation = 2\ninterval = 1\nlimit = 5\nto = desk\n"
              "[queue desk]\nservice = 3\nto = out\n"
              "[sink out]\n",
              {"out.count", 5}, {"out.last", 16}, {"desk.present.max", 2},
              {"desk.wait.mean", 9.0 / 5});
}

TEST(a_run_ends_at_a_count_of_arrivals_entries_or_exits)
{
#define TANDEM                                                                                     \
    "[source in]\ninterval = 1\nto = first\n"                                                      \
    "[queue first]\nservice = 0.25\nto = second\n"                                                 \
    "[queue second]\nservice = 0.25\nto = out\n"                                                   \
    "[sink out]\n"                                                                                 \
    "[run]\n"
    check(TANDEM "until_arrivals = 3", THRONG_STOP_LIMIT,
          (answer[]){{"run.time", 3}, {"in.created", 3}, {0}});
    check(TANDEM "until_entries = 4", THRONG_STOP_LIMIT, (answer[]){{"run.time", 2.25}, {0}});
    check(TANDEM "until_exits = 3\nwarmup = 10", THRONG_STOP_LIMIT,
          (answer[]){{"run.time", 12.5}, {"out.count", 3}, {0}});
    check(TANDEM "until_exits = 30\nuntil = 5", THRONG_STOP_UNTIL,
          (answer[]){{"out.count", 4}, {0}});
}

TEST(sources_on_one_stream_make_the_same_items_at_the_same_times)
{
    const trial run =
        trial_run("[source x]\ninterval = exponential(1)\nlimit = 50\nbatch = integer(1, "
                  "3)\nset.work = exponential(1)\nstream = common\nto = p\n"
                  "[source y]\ninterval = exponential(1)\nlimit = 50\nbatch = integer(1, "
                  "3)\nset.work = exponential(1)\nstream = Common\nto = q\n"
                  "[source z]\ninterval = exponential(1)\nlimit = 50\nbatch = integer(1, "
                  "3)\nset.work = exponential(1)\nto = r\n"
                  "[queue p]\nservice = item.work\nto = a\n"
                  "[queue q]\nservice = item.work\nto = b\n"
                  "[queue r]\nservice = item.work\nto = c\n" THREE_EXITS,
                  (trial_setup){.engine = THRONG_FIBERS});
    assert_close(trial_metric(run, "a.time.mean"), trial_metric(run, "b.time.mean"), 0);
    assert_close(trial_metric(run, "a.last"), trial_metric(run, "b.last"), 0);
    assert_true(trial_metric(run, "a.last") != trial_metric(run, "c.last"));
    trial_end(run);
}

TEST(sources_that_contradict_themselves_are_refused)
{
    check_refusal(ONE_ITEM "to = a\nrate = 2", "already says");
    check_refusal(ONE_ITEM "to = a\npopulation = 2", "population");
    check_refusal(ONE_ITEM "to = a\nbatch = 1.5", "whole number");
    check_refusal(THREE_EXITS "[source in]\ninterval = 1\ncycle = 5\nto = a\n",
                  "nothing to repeat");
    check_refusal(THREE_EXITS "[source in]\ninterval = 0\nbatch = 0\nlimit = 1\nto = a\n",
                  "take no time");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stops_are_taken_in_turn),
        cmocka_unit_test(the_first_condition_that_holds_wins_and_sees_new_attributes),
        cmocka_unit_test(an_attribute_counts_rounds_of_rework),
        cmocka_unit_test(an_item_behind_a_branch_keeps_its_server_while_it_is_blocked),
        cmocka_unit_test(the_shortest_queue_is_chosen_among_few_and_among_many),
        cmocka_unit_test(an_itinerary_goes_before_a_stations_own_stops),
        cmocka_unit_test(a_condition_leads_off_an_itinerary_and_back),
        cmocka_unit_test(a_route_applies_to_its_destination_and_to_serves_the_rest),
        cmocka_unit_test(routing_that_leads_nowhere_is_refused),
        cmocka_unit_test(a_batch_that_must_wait_enters_one_by_one_and_ages_from_its_arrival),
        cmocka_unit_test(listed_arrivals_keep_their_times_while_earlier_ones_wait),
        cmocka_unit_test(a_station_that_takes_no_time_passes_a_whole_batch),
        cmocka_unit_test(a_full_queue_is_not_the_shortest),
        cmocka_unit_test(a_requeued_item_keeps_its_place_on_its_itinerary),
        cmocka_unit_test(a_requeue_past_a_release_is_refused),
        cmocka_unit_test(listed_times_repeat_with_a_cycle),
        cmocka_unit_test(a_member_of_a_population_comes_again_once_its_visit_has_ended),
        cmocka_unit_test(a_run_ends_at_a_count_of_arrivals_entries_or_exits),
        cmocka_unit_test(sources_on_one_stream_make_the_same_items_at_the_same_times),
        cmocka_unit_test(sources_that_contradict_themselves_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
