/* Splits and joins, against worked timelines. */
#include "network/worked.h"

#define FORKED(times, stops)                                                                       \
    "[source in]\ntimes = " times "\nto = fork\n[sink out]\n[split fork]\nto = " stops "\n"
#define BRANCH(name, keys) "[queue " name "]\nto = both\n" keys "\n"
#define JOINED "[join both]\nof = fork\nto = out\n"

TEST(an_item_goes_on_when_its_last_part_is_in)
{
    WORKS_OUT(FORKED("1", "a, b: 3") BRANCH("a", "service = 4") BRANCH("b", "service = 2") JOINED,
              {"out.count", 1}, {"out.from.in.time.mean", 6}, {"fork.copies", 4},
              {"both.merged", 4}, {"both.wait.mean", 2}, {"both.apart.mean", 6.0 / 7});
}

TEST(parts_find_their_own_siblings_when_they_overtake)
{
    WORKS_OUT(FORKED("0, 1", "a, both")
                  BRANCH("a", "servers = 2\nservice = if(item.number == 1, 10, 1)") JOINED,
              {"out.time.min", 1}, {"out.time.max", 10});
}

TEST(without_a_join_it_duplicates)
{
    WORKS_OUT(FORKED("0, 1", "out: 2, a") "[queue a]\nservice = 3\nto = out", {"out.count", 6},
              {"fork.copies", 4}, {"out.time.max", 5});
}

TEST(a_blocked_part_holds_back_the_next_item_but_not_its_sibling)
{
    /* `a` is busy until 5, so the next item is blocked from 2 and is split at 5. */
    WORKS_OUT("[queue feed]\ninitial = 2\nservice = 1\nto = fork\n[split fork]\nto = a, b\n"
              "[queue a]\ninitial = 1\ncapacity = 0\nservice = 5\nto = out\n[sink out]\n[sink b]",
              {"b.first", 1}, {"b.last", 5}, {"feed.blocked_fraction", 0.2});
}

TEST(a_batch_is_not_turned_away_and_later_items_are_while_it_is_stuck)
{
    WORKS_OUT(FORKED("3", "a, b") "[source crowd]\ntimes = 0\nbatch = 4\nto = fork\n"
                                  "[queue a]\ncapacity = 0\nservice = 2\nto = out\n[sink b]",
              {"crowd.lost", 0}, {"in.lost", 1}, {"b.count", 4}, {"b.last", 4}, {"out.last", 8});
}

TEST(splits_nest_and_repeat_in_a_loop)
{
    /* Each of three rounds takes the longer of 3, and 2 + 2. */
    WORKS_OUT("[source in]\ntimes = 0\nset.round = 0\nto = fork\n[split fork]\nto = a, inner\n"
              "[queue a]\nservice = 3\nto = both\n[split inner]\nto = b: 2\n"
              "[queue b]\nservice = 2\nto = pair\n[join pair]\nof = inner\nto = both\n"
              "[join both]\nof = fork\nset.round = item.round + 1\nwhen.fork = item.round < 3\n"
              "to = out\n[sink out]",
              {"out.count", 1}, {"out.last", 12}, {"pair.joined", 3}, {"both.incomplete", 0});
}

TEST(attributes_that_parts_set_come_back_to_the_whole)
{
    WORKS_OUT(
        "[source in]\ntimes = 0\nset.x = 1\nset.y = 1\nto = fork\n[split fork]\nto = a, b\n" BRANCH(
            "a", "service = 1\nset.x = 10\nset.z = 100")
            BRANCH("b", "service = 2\nset.z = 200") "[join both]\nof = fork\nto = c\n"
                                                    "[queue c]\nservice = item.x + item.y + "
                                                    "item.z\nto = out\n[sink out]",
        {"out.last", 213});
}

#define ONE_GIVES_UP                                                                               \
    FORKED("0", "a, b") BRANCH("a", "service = 1") "[gate b]\nopen = 0\npatience = 4\nto = both\n"

TEST(a_part_that_ends_elsewhere_lets_its_siblings_go_on_and_is_counted)
{
    WORKS_OUT(ONE_GIVES_UP JOINED, {"out.last", 4}, {"both.incomplete", 1}, {"both.missing", 1},
              {"both.present", 0});
    WORKS_OUT(ONE_GIVES_UP JOINED "incomplete_to = scrap\n[sink scrap]", {"out.count", 0},
              {"scrap.from.in.time.mean", 4});
    WORKS_OUT(FORKED("0", "out: 2") JOINED, {"both.lost", 1}, {"both.apart", 0});
}

TEST(a_part_that_skips_its_join_counts_at_the_outer_one)
{
    WORKS_OUT(FORKED("0", "inner") "[split inner]\nto = a, b\n" BRANCH("a", "service = 5") /* */
              "[queue b]\nservice = 1\nto = pair\n[join pair]\nof = inner\nto = both\n" JOINED,
              {"out.count", 1}, {"out.last", 5}, {"pair.incomplete", 1}, {"both.merged", 2},
              {"both.incomplete", 0});
}

TEST(an_item_that_was_never_split_passes_the_join)
{
    WORKS_OUT(FORKED("0", "a: 2") BRANCH("a", "service = 1\ninitial = 1") JOINED,
              {"both.passed", 1}, {"both.joined", 1}, {"out.count", 2});
}

TEST(a_blocked_whole_holds_back_the_branches)
{
    /* The first is blocked from 1 to 10, and the second's part in `a` from 2 to 10. */
    WORKS_OUT(
        FORKED("0, 0", "a") BRANCH(
            "a", "service = 1") "[join both]\nof = fork\nto = c\n"
                                "[queue c]\ninitial = 1\ncapacity = 0\nservice = 10\nto = out",
        {"a.blocked_fraction", 8.0 / 30}, {"both.present.max", 1});
}

TEST(the_whole_keeps_its_resources_and_gains_those_of_its_parts)
{
    /* Both are held from 0 to the release at 4, though one part is lost at 2. */
    WORKS_OUT("[resource jig]\ncapacity = 9\n[resource tool]\n[source in]\ntimes = 0\nto = get\n"
              "[seize get]\nresources = jig\nto = fork\n[split fork]\nto = b, more\n"
              "[gate b]\nopen = 0\npatience = 2\nto = both\n"
              "[seize more]\nresources = tool\nto = both\n[join both]\nof = fork\nto = c\n"
              "[queue c]\nservice = 2\nto = free\n[release free]\nresources = jig, tool\nto = d\n"
              "[queue d]\nservice = 4\nto = out\n[sink out]",
              {"jig.in_use.max", 1}, {"jig.in_use.mean", 0.5}, {"tool.utilization", 0.5});
}

#define ONE_MEMBER "[run]\nuntil = 21\n[source in]\npopulation = 1\ninterval = 1\nto = fork\n"

TEST(a_member_of_a_population_returns_once_when_its_item_ends)
{
    /* It is away for 3 each time, so it arrives at 1, 5, 9, 13 and 17. */
    static const char *const models[] = {
        ONE_MEMBER "[split fork]\nto = out, a\n" BRANCH("a", "service = 3") JOINED "[sink out]",
        ONE_MEMBER "[split fork]\nto = a, out\n[queue a]\nservice = 3\nto = out\n[sink out]",
        ONE_MEMBER
        "[split fork]\nto = out, a\n[queue a]\nservice = 3\nto = out\n[sink out]\n" JOINED};
    for (size_t i = 0; i < 3; i++)
        check(models[i], THRONG_STOP_UNTIL, (answer[]){{"in.created", 5}, {0}});
}

TEST(a_pack_keeps_its_contents_through_a_split_and_join)
{
    WORKS_OUT("[source in]\ntimes = 0, 0, 0\nitinerary = box, fork, both, open, out\n"
              "[pack box]\nsize = 3\n[split fork]\nto = a: 2\n" BRANCH(
                  "a", "service = item.count") "[join both]\nof = fork\n[unpack open]\n[sink out]",
              {"out.count", 3}, {"out.last", 6});
}

TEST(mistakes_are_refused_or_warned_of)
{
    check_refusal(FORKED("0", "out: 1.5"), "not a whole number of parts");
    check_refusal(FORKED("0", "both") JOINED "[join too]\nof = fork\nto = out",
                  "already has a join");
    assert_int_equal(warnings_with(FORKED("0", "both, out") JOINED, "out can never reach both"), 1);
    assert_int_equal(warnings_with(FORKED("0", "both, a") BRANCH("a", "service = 1") JOINED, ""),
                     0);
    assert_int_equal(warnings_with("[run]\nuntil = 9\n[source in]\ninterval = 1\nto = fork\n"
                                   "[split fork]\nto = a: 2\n[sink out]\n" /* */
                                   BRANCH("a", "service = 0.6") JOINED,
                                   "unstable: 2 items"),
                     1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_item_goes_on_when_its_last_part_is_in),
        cmocka_unit_test(parts_find_their_own_siblings_when_they_overtake),
        cmocka_unit_test(without_a_join_it_duplicates),
        cmocka_unit_test(a_blocked_part_holds_back_the_next_item_but_not_its_sibling),
        cmocka_unit_test(a_batch_is_not_turned_away_and_later_items_are_while_it_is_stuck),
        cmocka_unit_test(splits_nest_and_repeat_in_a_loop),
        cmocka_unit_test(attributes_that_parts_set_come_back_to_the_whole),
        cmocka_unit_test(a_part_that_ends_elsewhere_lets_its_siblings_go_on_and_is_counted),
        cmocka_unit_test(a_part_that_skips_its_join_counts_at_the_outer_one),
        cmocka_unit_test(an_item_that_was_never_split_passes_the_join),
        cmocka_unit_test(a_blocked_whole_holds_back_the_branches),
        cmocka_unit_test(the_whole_keeps_its_resources_and_gains_those_of_its_parts),
        cmocka_unit_test(a_member_of_a_population_returns_once_when_its_item_ends),
        cmocka_unit_test(a_pack_keeps_its_contents_through_a_split_and_join),
        cmocka_unit_test(mistakes_are_refused_or_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
