/* Values with several parts: lists of names, schedules, points and clock times. */
#include "model/loading.h"

#define HOUR (3600 * SECOND)
#define AND_OTHERS "\n[gadget a]\n[gadget b]"

TEST(names_without_shares_are_equal_and_unweighted)
{
    throng_model *model = load(GADGET("to = a, b, g" AND_OTHERS "\nto = a: 1"));
    const throng_shares to = first_gadget(model)->to;
    assert_false(to.weighted);
    assert_int_equal(to.count, 3);
    assert_close(to.items[2].share, 1.0 / 3, 1e-15);
    assert_true(((gadget *)throng_section_object(to.items[1].target))->to.weighted);
    throng_model_destroy(model);
    assert_refused(GADGET("to = a: 0.5, b" AND_OTHERS), "\"b\" has no share");
    assert_refused(GADGET("to = a, A" AND_OTHERS), "listed twice");
    assert_refused(GADGET("to = a,, b" AND_OTHERS), "is not a name");
    assert_refused(GADGET("to = a b" AND_OTHERS), "\"a b\" is not a name");
    assert_refused(GADGET("to = a: -1, b: 2" AND_OTHERS), "negative");
}

TEST(a_list_keeps_its_repeats_and_numbers)
{
    throng_model *model = load(GADGET("needs = a, B: 1 + 2,a" AND_OTHERS));
    const throng_shares needs = first_gadget(model)->needs;
    assert_int_equal(needs.count, 3);
    assert_ptr_equal(needs.items[0].target, needs.items[2].target);
    assert_close(needs.items[0].share, 1, 0);
    assert_close(needs.items[1].share, 3, 0);
    throng_model_destroy(model);
    assert_refused(GADGET("needs = a: 0" AND_OTHERS), "too small");
    assert_refused(GADGET("needs = a: 1,5\n[gadget a]\n[gadget 5]"), "comma inside a number");
    assert_refused(GADGET("needs = a; b" AND_OTHERS), "separate a list with commas");
}

static void assert_period(throng_schedule schedule, size_t index, throng_time from, double value)
{
    assert_true(index < schedule.count);
    assert_int_equal(schedule.items[index].from, from);
    assert_close(schedule.items[index].value, value, 1e-12);
}

TEST(a_schedule_pairs_times_with_values_in_the_keys_unit)
{
    throng_model *model = load(GADGET("shifts = 3\nrates = 10:2,1 h: 90/min, 2 h: max(0, 1)"));
    const gadget *read = first_gadget(model);
    assert_int_equal(read->shifts.count, 1);
    assert_period(read->shifts, 0, 0, 3);
    assert_period(read->rates, 0, 10 * SECOND, 2);
    assert_period(read->rates, 1, HOUR, 1.5);
    assert_period(read->rates, 2, 2 * HOUR, 1);
    throng_model_destroy(model);
    assert_refused(GADGET("shifts = 0: 1, 0: 2"), "the same time as");
    assert_refused(GADGET("shifts = 5: 1, 4: 2"), "earlier than");
    assert_refused(GADGET("shifts = 0: -1"), "negative");
    assert_refused(GADGET("shifts = 3, 4"), "not a time with its value");
    assert_refused(GADGET("rates = 0: 2 min"), "must be a rate");
}

TEST(a_decimal_comma_is_never_read_as_a_separator)
{
    static const char *const texts[] = {
        GADGET("rates = 1,5"),          GADGET("rates = 0: 1,5"),
        GADGET("rates = 0,5: 1"),       GADGET("rates = 0:1,5,8:2"),
        GADGET("rates = 0: 1, 7,5: 2"), GADGET("rates = 8:30: 1,5"),
        GADGET("points = 1,5, 2"),      GADGET("points = 1,5,2,5"),
        GADGET("points = 1,5 2,5"),     GADGET("points = (0, 0), (1,5, 2)"),
        GADGET("set.work = 1,5")};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_refused(texts[i], "comma inside a number");
    assert_refused(GADGET("points = 1,5; 2,5"), "separate a list with commas");
}

TEST(clock_times_are_hours_and_minutes_in_any_time_unit)
{
    throng_model *model = load(GADGET("at = 8:30\ntimes = 0, 08:30:15, 9 h, 25:00\n"
                                      "shifts = 0: 1, 8:30: 2, 9:00:30:3, 10 h:45"));
    const gadget *read = first_gadget(model);
    assert_int_equal(read->at, 17 * HOUR / 2);
    assert_int_equal(read->times.items[1], 17 * HOUR / 2 + 15 * SECOND);
    assert_int_equal(read->times.items[3], 25 * HOUR);
    assert_period(read->shifts, 1, 17 * HOUR / 2, 2);
    assert_period(read->shifts, 2, 9 * HOUR + 30 * SECOND, 3);
    assert_period(read->shifts, 3, 10 * HOUR, 45);
    throng_model_destroy(model);
    assert_int_equal(read_gadget(GADGET("at = 8:30\n[run]\ntime_unit = min")).at,
                     read_gadget(GADGET("at = 510\n[run]\ntime_unit = min")).at);
    assert_int_equal(read_gadget(GADGET("times = 8, 8:30\n[run]\ntime_unit = h")).times.count, 2);
}

TEST(a_clock_time_that_reads_two_ways_is_refused)
{
    assert_refused(GADGET("shifts = 0: 1, 8:30"), "`8:30: VALUE` for the first, or `8: 30`");
    assert_refused(GADGET("shifts = 8:30:15"), "`8:30:15: VALUE` for the first, or `8:30: 15`");
    assert_refused(GADGET("shifts = 8: 1, 8:30: 2"), "\"8\" may mean hours or s");
    assert_refused(GADGET("times = 8, 8:30"), "may mean hours");
    assert_refused(GADGET("delay = 1:30"), "write a time with units");
    static const char *const texts[] = {GADGET("at = 8:5"),      GADGET("at = 8:60"),
                                        GADGET("at = 18:30 pm"), GADGET("at = 1:30 min"),
                                        GADGET("at = -8:30"),    GADGET("at = 8:30:")};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_refused(texts[i], "is not a clock time");
}

TEST(am_and_pm_are_clock_times)
{
    throng_model *model = load(GADGET("shifts = 12am: 1, 8AM: 2, 12 pm: 3, 5:30 p.m.: 4"));
    const throng_schedule shifts = first_gadget(model)->shifts;
    assert_period(shifts, 0, 0, 1);
    assert_period(shifts, 1, 8 * HOUR, 2);
    assert_period(shifts, 2, 12 * HOUR, 3);
    assert_period(shifts, 3, 35 * HOUR / 2, 4);
    throng_model_destroy(model);
    assert_refused(GADGET("value = now > 8am"), "write 8 h for 8 am");
    assert_refused(GADGET("times = 7, 8am"), "may mean hours");
}

TEST(an_equals_sign_may_join_a_time_and_its_value)
{
    throng_model *model = load(GADGET("shifts = 8:00 = 3, 9 h=2, 17:00:30 = 0, 18 h: 1 == 1\n"
                                      "rates = 0:30/h, 1:30.5, 2: 30 - 3, 3 h - 1 h: 1/s"));
    const gadget *read = first_gadget(model);
    assert_period(read->shifts, 0, 8 * HOUR, 3);
    assert_period(read->shifts, 1, 9 * HOUR, 2);
    assert_period(read->shifts, 2, 17 * HOUR + 30 * SECOND, 0);
    assert_period(read->shifts, 3, 18 * HOUR, 1);
    assert_period(read->rates, 0, 0, 30.0 / 3600);
    assert_period(read->rates, 1, SECOND, 30.5);
    assert_period(read->rates, 2, 2 * SECOND, 27);
    assert_period(read->rates, 3, 2 * HOUR, 1);
    throng_model_destroy(model);
}

TEST(an_entry_in_another_style_is_not_arithmetic)
{
    static const char *const clocks[] = {GADGET("shifts = 8:30 - 3, 17:30 - 0"),
                                         GADGET("shifts = 8:30-3"), GADGET("shifts = 8:30 / 3"),
                                         GADGET("shifts = 8:30 > 3"), GADGET("shifts = 8:30 3")};
    for (size_t i = 0; i < COUNT_OF(clocks); i++)
        assert_refused(clocks[i], "write `8:30: VALUE`");
    assert_refused(GADGET("shifts = 22-6: 1"), "has a range of times");
    assert_refused(GADGET("shifts = 8:00 to 17:00 = 1"), "has a range of times");
    assert_refused(GADGET("shifts = 0830: 1"), "\"0830\" may be a clock time or a number");
    assert_refused(GADGET("shifts = 8.30: 1\n[run]\ntime_unit = h"), "\"8.30\" may be a clock");
}

static size_t warnings_of(const char *text)
{
    throng_model *model = load(text);
    const size_t count = throng_model_warning_count(model);
    throng_model_destroy(model);
    return count;
}

TEST(a_unit_at_the_end_of_a_list_is_not_taken_for_all)
{
    assert_refused(GADGET("shifts = 6: 1, 12: 2, 18 h: 0"), "\"h\" is the unit of the last value");
    assert_refused(GADGET("rates = 0: 10, 8: 30/h"), "as in 10 /h");
    assert_refused(GADGET("points = 3, 4 km"), "as in 3 km");
    assert_int_equal(warnings_of(GADGET("times = 0, 1, 2 min")), 1);
    assert_int_equal(warnings_of(GADGET("times = 0, 1, 2 s\nshifts = 0: 1, 8 h: 2\n"
                                        "points = 3, 4 m\ndelay = uniform(1, 2 h)")),
                     0);
    assert_int_equal(warnings_of(GADGET("times = 30, 1 min, 2 h")), 0);
}

TEST(a_count_with_three_decimals_may_be_thousands)
{
    assert_refused(GADGET("room = 1.000"), "m.ini:2: [gadget g] room: the point in \"1.000\"");
    assert_refused(GADGET("size = 12.500"), "decimals or thousands");
    assert_int_equal(read_gadget(GADGET("size = 2.0")).size, 2);
    assert_int_equal(read_gadget(GADGET("size = 1.000e3")).size, 1000);
    assert_close(read_gadget(GADGET("ratio = 1.000")).ratio, 1, 0);
}

TEST(points_are_in_metres)
{
    throng_model *model =
        load(GADGET("points = (1 + 2), -4\n[gadget h]\npoints = (0,0),( 1 km, max(2, 3) )"));
    const throng_points one = first_gadget(model)->points;
    assert_int_equal(one.count, 1);
    assert_close(one.items[0].x, 3, 0);
    assert_close(one.items[0].y, -4, 0);
    const gadget *second = throng_section_object(throng_model_section(model, 1));
    assert_int_equal(second->points.count, 2);
    assert_close(second->points.items[1].x, 1000, 0);
    assert_close(second->points.items[1].y, 3, 0);
    throng_model_destroy(model);
    assert_refused(GADGET("points = 3"), "is not a point");
    assert_refused(GADGET("points = 1, 2, 3, 4"), "is not a point");
    assert_refused(GADGET("points = (1, 2), 3"), "is not a point");
    assert_refused(GADGET("points = (1,2) (3,4)"), "is not a point");
    assert_refused(GADGET("points = 1 s, 2"), "must be a length");
}

TEST(a_name_is_folded)
{
    throng_model *model = load(GADGET("stream = Straße"));
    assert_string_equal(first_gadget(model)->stream, "strasse");
    throng_model_destroy(model);
    assert_refused(GADGET("stream = a b"), "is not a name");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_without_shares_are_equal_and_unweighted),
        cmocka_unit_test(a_list_keeps_its_repeats_and_numbers),
        cmocka_unit_test(a_schedule_pairs_times_with_values_in_the_keys_unit),
        cmocka_unit_test(a_decimal_comma_is_never_read_as_a_separator),
        cmocka_unit_test(clock_times_are_hours_and_minutes_in_any_time_unit),
        cmocka_unit_test(a_clock_time_that_reads_two_ways_is_refused),
        cmocka_unit_test(am_and_pm_are_clock_times),
        cmocka_unit_test(an_equals_sign_may_join_a_time_and_its_value),
        cmocka_unit_test(an_entry_in_another_style_is_not_arithmetic),
        cmocka_unit_test(a_unit_at_the_end_of_a_list_is_not_taken_for_all),
        cmocka_unit_test(a_count_with_three_decimals_may_be_thousands),
        cmocka_unit_test(points_are_in_metres),
        cmocka_unit_test(a_name_is_folded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
