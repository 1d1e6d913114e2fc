/* Packing, sailings and unpacking, against worked timelines. */
#include "network/worked.h"

#define PACKED(times, keys)                                                                        \
    "[source in]\ntimes = " times "\nto = box\n[sink out]\n[pack box]\n" keys "\n"
#define THEN_OPENED "to = open\n[unpack open]\nto = out"

TEST(contents_keep_their_age_origin_and_attributes)
{
    /* The pack is made at 3 and takes 2 x 10, by its first item's work. */
    WORKS_OUT("[source a]\ntimes = 1\nset.work = 10\nto = box\n"
              "[source b]\ntimes = 3\nset.work = 1\nto = box\n"
              "[pack box]\nsize = 2\nto = van\n"
              "[queue van]\nservice = item.count * item.work\nto = open\n"
              "[unpack open]\nto = desk\n[queue desk]\nservice = item.work * item.count\nto = out\n"
              "[sink out]",
              {"out.from.a.time.mean", 32}, {"out.from.b.time.mean", 31}, {"box.unpacked", 2},
              {"box.inside.mean", 40.0 / 34}, {"open.packs", 1});
}

TEST(packs_nest_and_an_unpack_takes_off_one_layer)
{
    WORKS_OUT(PACKED("1, 2, 3, 4, 5, 6, 7", "size = 2\nto = crate") /* */
              "[pack crate]\nsize = 3\nto = outer\n[unpack outer]\nto = desk\n"
              "[queue desk]\nservice = item.count\nto = inner\n[unpack inner]\nto = again\n"
              "[unpack again]\nto = out",
              {"desk.served", 3}, {"out.count", 6}, {"out.last", 12}, {"again.passed", 6},
              {"box.length", 1});
}

TEST(a_sink_counts_a_pack_as_one_and_its_maker_counts_the_contents)
{
    WORKS_OUT(PACKED("1, 2, 3, 4", "size = 2\nto = crate") "[pack crate]\nsize = 2\nto = van\n"
                                                           "[queue van]\nservice = 5\nto = out",
              {"out.count", 1}, {"out.from.crate.time.mean", 5}, {"crate.delivered", 2},
              {"box.delivered", 4}, {"box.lost", 0}, {"box.inside", 0});
}

TEST(a_pack_that_is_lost_loses_its_contents_and_they_return_what_they_have)
{
    /* Both members are packed at 1 with a tool each, are lost at 3, and so come again at 4. */
    check("[run]\nuntil = 4.5\n[resource tool]\ncapacity = 2\n"
          "[source in]\npopulation = 2\ninterval = 1\nto = get\n"
          "[seize get]\nresources = tool\nto = box\n[pack box]\nsize = 2\nto = door\n"
          "[gate door]\nopen = 0\npatience = 2\nto = out\n[sink out]",
          THRONG_STOP_UNTIL,
          (answer[]){{"box.lost", 2},
                     {"in.created", 4},
                     {"get.granted", 4},
                     {"tool.in_use.mean", 5 / 4.5},
                     {0}});
}

TEST(a_sailing_takes_up_to_its_size_and_the_rest_stay)
{
    /* Three at 60, two at 120, none at 180 and one at 240. */
    WORKS_OUT(PACKED("1, 2, 3, 4, 5, 190", "size = 3\ndepartures = 60, 120\ncycle = 120")
                  THEN_OPENED,
              {"box.packs", 3}, {"box.load.mean", 2}, {"box.left_behind", 2}, {"box.cancelled", 1},
              {"box.wait.max", 116}, {"run.time", 240});
}

TEST(whoever_comes_at_the_instant_of_a_sailing_misses_it)
{
    WORKS_OUT(PACKED("5, 10", "departures = 10, 20") THEN_OPENED
              "\n[queue booth]\ninitial = 1\nservice = 10\nto = box",
              {"box.load.min", 1}, {"box.load.max", 2}, {"out.from.booth.time.mean", 20});
}

TEST(a_sailing_with_too_few_is_cancelled_and_too_few_end_the_run)
{
    WORKS_OUT(PACKED("1, 11, 25", "departures = 10\ncycle = 10\nminimum = 2") THEN_OPENED,
              {"out.first", 20}, {"box.cancelled", 1}, {"box.length", 1}, {"run.time", 25});
}

TEST(a_sailing_is_missed_while_the_one_before_is_blocked)
{
    /* The first is blocked from 10 to 25, so the second item sails at 30 and crosses 50-75. */
    WORKS_OUT(PACKED("1, 11", "departures = 10\ncycle = 10\nto = berth") /* */
              "[queue berth]\ninitial = 1\ncapacity = 0\nservice = 25\nto = out",
              {"box.missed", 1}, {"box.wait.max", 19}, {"out.last", 75});
}

TEST(a_longest_wait_sends_off_a_pack_that_is_not_full)
{
    /* 0, 1 and 2 fill one; 3 and 4 leave at 8; the one of 8 leaves at 13. */
    WORKS_OUT(PACKED("0, 1, 2, 3, 4, 8", "size = 3\nlongest_wait = 5") THEN_OPENED,
              {"box.packs", 3}, {"box.wait.max", 5}, {"run.time", 13});
    WORKS_OUT(PACKED("0, 9", "size = 3\nlongest_wait = 5\nminimum = 2") THEN_OPENED,
              {"out.first", 9}, {"box.packs", 1});
    WORKS_OUT(PACKED("0, 1", "size = 2\nlongest_wait = 50") THEN_OPENED, {"run.time", 1});
}

TEST(priority_decides_who_sails_and_those_that_give_up_are_not_packed)
{
    WORKS_OUT(
        PACKED("1, 2", "size = 1\ndepartures = 10, 20\ndiscipline = priority\npatience = 17.5")
            THEN_OPENED "\n[source bus]\ntimes = 9\npriority = -1\nto = box",
        {"out.from.bus.time.mean", 1}, {"box.reneged", 2}, {"box.cancelled", 0});
}

TEST(contents_come_out_in_order_and_hold_back_the_next_pack_while_blocked)
{
    /* Services take 1, 2, 3 and 4; the second pack is opened as the second of them starts. */
    WORKS_OUT(
        PACKED("0, 0, 0.5, 0.5",
               "size = 2\nto = open") "[unpack open]\nto = desk\n"
                                      "[queue desk]\ncapacity = 0\nservice = item.number\nto = out",
        {"out.first", 1}, {"out.time.mean", 4.75}, {"open.present.max", 2},
        {"box.present.mean", 0.05});
}

TEST(an_itinerary_leads_the_pack_and_then_its_contents)
{
    WORKS_OUT("[source in]\ntimes = 0, 0\nitinerary = box, van, open, desk, out\n"
              "[pack box]\nsize = 2\n[queue van]\nservice = 5\n[unpack open]\n"
              "[queue desk]\nservice = 1\n[sink out]",
              {"van.served", 1}, {"desk.served", 2}, {"out.last", 7});
}

TEST(a_pack_that_could_never_leave_is_refused_and_too_few_sailings_draw_a_warning)
{
    check_refusal(PACKED("1", "to = out"), "nothing says when a pack leaves");
    check_refusal(PACKED("1", "size = 3\ncapacity = 2\nto = out"), "so many cannot wait");
    check_refusal(PACKED("1", "size = 3\nminimum = 4\ndepartures = 1\nto = out"), "above the size");
    check_refusal(PACKED("1", "size = 3\nminimum = 2\nto = out"), "only when they are full");
    check_refusal(PACKED("1", "departures = 1\nlongest_wait = 2\nto = out"), "only at the");
    check_refusal(PACKED("1", "departures = 10\ncycle = 5\nto = out"), "within one cycle");
#define EVERY_HOUR                                                                                 \
    "[source in]\ninterval = 1\nto = box\n[sink out]\n[pack box]\ndepartures = 60\ncycle = 60\n"   \
    "to = out\n"
    assert_int_equal(warnings_with(EVERY_HOUR "size = 59", "unstable"), 1);
    assert_int_equal(warnings_with(EVERY_HOUR "size = 61", "unstable"), 0);
}

static void misses_whatever_the_seed(const char *model, double first_exit)
{
    for (uint64_t seed = 1; seed <= 16; seed++) {
        const trial run =
            trial_run(model, (trial_setup){.engine = all_engines[seed % 4 == 0], .seed = seed});
        assert_close(trial_metric(run, "out.first"), first_exit, 0);
        trial_end(run);
    }
}

#define SECOND_FERRY "[pack second]\ndepartures = 10\ncycle = 10\nto = out\n[sink out]\n"

TEST(an_item_misses_a_sailing_of_the_same_instant_wherever_it_comes_from)
{
    misses_whatever_the_seed(SECOND_FERRY "[source in]\ntimes = 0, 1\nto = first\n"
                                          "[pack first]\ndepartures = 10\nto = berth\n"
                                          "[unpack berth]\nto = second",
                             20);
    misses_whatever_the_seed(SECOND_FERRY "[source in]\ntimes = 0\nto = first\n"
                                          "[pack first]\nlongest_wait = 10\nto = second",
                             20);
    misses_whatever_the_seed(SECOND_FERRY "[source in]\ntimes = 0\nto = door\n"
                                          "[gate door]\nopen = desk.on_duty > 0\nto = second\n"
                                          "[queue desk]\nshifts = 10: 1\nservice = 1\nto = out\n"
                                          "[run]\nuntil = 30",
                             20);
}

TEST(a_loop_that_packs_its_own_packs_in_no_time_is_refused)
{
    const char *model = "[run]\nmax_agents = 5000\n[source in]\ntimes = 1\nto = box\n[sink out]\n"
                        "[pack box]\nsize = 1\nwhen.out = item.count > 5\nto = box";
    check_refusal(model, "takes no time");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contents_keep_their_age_origin_and_attributes),
        cmocka_unit_test(packs_nest_and_an_unpack_takes_off_one_layer),
        cmocka_unit_test(a_sink_counts_a_pack_as_one_and_its_maker_counts_the_contents),
        cmocka_unit_test(a_pack_that_is_lost_loses_its_contents_and_they_return_what_they_have),
        cmocka_unit_test(a_sailing_takes_up_to_its_size_and_the_rest_stay),
        cmocka_unit_test(whoever_comes_at_the_instant_of_a_sailing_misses_it),
        cmocka_unit_test(a_sailing_with_too_few_is_cancelled_and_too_few_end_the_run),
        cmocka_unit_test(a_sailing_is_missed_while_the_one_before_is_blocked),
        cmocka_unit_test(a_longest_wait_sends_off_a_pack_that_is_not_full),
        cmocka_unit_test(priority_decides_who_sails_and_those_that_give_up_are_not_packed),
        cmocka_unit_test(contents_come_out_in_order_and_hold_back_the_next_pack_while_blocked),
        cmocka_unit_test(an_itinerary_leads_the_pack_and_then_its_contents),
        cmocka_unit_test(
            a_pack_that_could_never_leave_is_refused_and_too_few_sailings_draw_a_warning),
        cmocka_unit_test(an_item_misses_a_sailing_of_the_same_instant_wherever_it_comes_from),
        cmocka_unit_test(a_loop_that_packs_its_own_packs_in_no_time_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
