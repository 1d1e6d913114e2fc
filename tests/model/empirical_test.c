/* Empirical distributions against their laws, worked out from the observations. */
#include "model/sheets.h"

enum { SAMPLES = 50000, STANDARD_ERRORS = 5 };

typedef struct {
    double mean, least, most;
    double point, chance_up_to_point;
} law;

static void assert_follows(const char *model_text, law expected)
{
    throng_model *model = load(model_text);
    const throng_formula *formula = first_gadget(model)->delay;
    throng_agent *self = throng_observer(throng_model_sim(model));
    throng_stream stream = throng_stream_from(3);
    double sum = 0, below = 0, least = INFINITY, most = -INFINITY;
    for (int i = 0; i < SAMPLES; i++) {
        const double value = throng_formula_value(formula, self, &stream);
        sum += value;
        below += value <= expected.point;
        least = fmin(least, value);
        most = fmax(most, value);
    }
    /* No standard deviation exceeds half the range. */
    const double slack = STANDARD_ERRORS / sqrt(SAMPLES) / 2;
    const double range = expected.most - expected.least;
    assert_close(throng_formula_mean(formula), expected.mean, 1e-9);
    assert_close(sum / SAMPLES, expected.mean, slack * range);
    assert_close(below / SAMPLES, expected.chance_up_to_point, slack);
    assert_true(least >= expected.least && most <= expected.most);
    assert_close(most - least, range, range / 100);
    throng_model_destroy(model);
}

TEST(observations_are_resampled)
{
    const law expected = {3.5, 1, 9, 2, 0.75};
    write_sheet("Service\n2\n9\n1\n2\n");
    assert_follows(GADGET("delay = empirical(\"d.csv\")"), expected);
    assert_follows(GADGET("delay = empirical(2, 9, 1, 2)"), expected);
    assert_follows(GADGET("delay = empirical(7)"), (law){7, 7, 7, 7, 1});
}

TEST(values_are_drawn_in_proportion_to_their_weights)
{
    write_sheet("Time;Share (%)\n10;25\n0,5;0\n2;75\n99;0\nTotal;100\n");
    assert_follows(GADGET("delay = empirical(\"d.csv\", \"time\", \"share\")"),
                   (law){4, 2, 10, 2, 0.75});
}

TEST(the_continuous_form_fills_each_gap_evenly)
{
    /* A third each for 1 to 2, 2 itself, and 2 to 9. */
    const law expected = {(1.5 + 2 + 5.5) / 3, 1, 9, 5.5, 5.0 / 6};
    write_sheet("2\n9\n1\n2\n");
    assert_follows(GADGET("delay = empirical_continuous('d.csv')"), expected);
    assert_follows(GADGET("delay = empirical_continuous(2, 9, 1, 2)"), expected);
    write_sheet("Up to,Count\n0,0\n4,30\n6,0\n10,10\n");
    assert_follows(GADGET("delay = empirical_continuous(\"d.csv\", 1, 2)"),
                   (law){0.75 * 2 + 0.25 * 8, 0, 10, 5, 0.75});
}

TEST(units_come_from_the_file_or_the_expression)
{
    const law expected = {120, 60, 180, 60, 0.5};
    write_sheet("Bare,Wait (min),Mass (kg)\n1,1,1\n3,3,3\n");
    assert_follows(GADGET("delay = empirical(\"d.csv\", \"Wait\")"), expected);
    assert_follows(GADGET("delay = empirical(\"d.csv\") min"), expected);
    assert_follows(GADGET("delay = empirical(1 min, 180)"), expected);
    assert_refused(GADGET("delay = empirical(\"d.csv\", 2) min"), "must be a time");
    assert_refused(GADGET("delay = empirical(\"d.csv\", \"Mass\")"), "but is a mass");
}

TEST(review_knows_the_lowest_value)
{
    write_sheet("3\n5\n");
    for (int shift = 3; shift <= 4; shift++) {
        char text[80];
        snprintf(text, sizeof text, GADGET("delay = empirical(\"d.csv\") - %d"), shift);
        throng_model *model = load(text);
        assert_true(throng_model_review(model));
        assert_int_equal(throng_model_warning_count(model), shift == 4);
        throng_model_destroy(model);
    }
}

TEST(doubtful_data_is_refused)
{
    write_sheet("Value,Frequency,Cumulative,Odd\n1,2,2,-1\n3,4,6,1\n");
    assert_refused(GADGET("value = empirical(\"d.csv\")"), "d.csv:1: the column \"Frequency\" may");
    assert_refused(GADGET("value = empirical(\"d.csv\", 1, 3)"), "d.csv:1: the weights seem");
    assert_refused(GADGET("value = empirical(\"d.csv\", 1, 4)"), "d.csv:2: \"-1\" is not a weight");
    assert_refused(GADGET("value = empirical_continuous(\"d.csv\", 1, 2)"), "d.csv:2: the lowest");
    write_sheet("a,b\n1,0\n2,0\n5,\n");
    assert_refused(GADGET("value = empirical(\"d.csv\", 1, 2)"), "but weights on lines 2 to 3");
    write_sheet("a,b\n1,0\n2,0\n");
    assert_refused(GADGET("value = empirical(\"d.csv\", 1, 2)"), "the weights are all 0");
    write_sheet("2024\n3\n4\n");
    assert_refused(GADGET("value = empirical(\"d.csv\")"), "d.csv:1: the year");
    write_sheet("3\n4\n2\n5\n3\n1\n18\n");
    assert_refused(GADGET("value = empirical(\"d.csv\")"), "d.csv:7: 18 is the sum");
}

TEST(a_mistyped_call_is_explained)
{
    write_sheet("1\n");
    assert_refused(GADGET("value = empirical(d.csv)"), "goes in quotes");
    assert_refused(GADGET("value = empirical(\"d.csv)"), "goes in quotes");
    assert_refused(GADGET("value = empirical(\"d.csv\", 1, 1, 1)"), "at most two columns");
    assert_refused(GADGET("value = empirical(1, now / 1 s)"), "argument 2 of empirical");
    assert_refused(GADGET("value = empirical_continuous(1)"), "two values or more");
    assert_refused(GADGET("ratio = empirical(\"d.csv\")"), "draws at random");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(observations_are_resampled),
        PROGRAM_TEST(values_are_drawn_in_proportion_to_their_weights),
        PROGRAM_TEST(the_continuous_form_fills_each_gap_evenly),
        PROGRAM_TEST(units_come_from_the_file_or_the_expression),
        PROGRAM_TEST(review_knows_the_lowest_value),
        PROGRAM_TEST(doubtful_data_is_refused),
        PROGRAM_TEST(a_mistyped_call_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
