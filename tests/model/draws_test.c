/* Each draw against its mean, its variance and one point of its distribution function. */
#include "model/loading.h"

enum { SAMPLES = 100000, STANDARD_ERRORS = 5 };

typedef struct {
    const char *draw;
    double mean, variance;
    double point, chance_up_to_point;
} law;

static void assert_follows(law expected, bool mean_is_known)
{
    char *text = repeat("[gadget g]\nvalue = ", "", expected.draw, "", 0);
    throng_model *model = load(text);
    free(text);
    const throng_formula *formula = first_gadget(model)->value;
    throng_agent *self = throng_observer(throng_model_sim(model));
    throng_stream stream = throng_stream_from(7);
    double first = 0, second = 0, fourth = 0, below = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const double value = throng_formula_value(formula, self, &stream);
        const double offset = value - expected.mean;
        first += offset / SAMPLES;
        second += offset * offset / SAMPLES;
        fourth += offset * offset * offset * offset / SAMPLES;
        below += (double)(value <= expected.point) / SAMPLES;
    }
    const double slack = STANDARD_ERRORS / sqrt(SAMPLES);
    const double chance = expected.chance_up_to_point;
    check_close(first, 0, slack * sqrt(expected.variance), expected.draw, __FILE__, __LINE__);
    check_close(second, expected.variance, slack * sqrt(fourth - second * second), expected.draw,
                __FILE__, __LINE__);
    check_close(below, chance, slack * sqrt(chance * (1 - chance)), expected.draw, __FILE__,
                __LINE__);
    if (mean_is_known)
        assert_close(throng_formula_mean(formula), expected.mean, 1e-9);
    throng_model_destroy(model);
}

TEST(draws_follow_their_laws)
{
    const law laws[] = {
        {"exponential(2)", 2, 4, 1, 1 - exp(-0.5)},
        {"uniform(1, 4)", 2.5, 0.75, 2, 1.0 / 3},
        {"integer(-2, 3)", 0.5, 35.0 / 12, 2, 5.0 / 6},
        {"bernoulli(30%)", 0.3, 0.21, 0, 0.7},
        {"erlang(3, 2)", 3, 4.5, 1.5, 1 - 2 / M_E},
        {"erlang(10, 10)", 10, 10, 10, 0.5420703},
        {"discrete(1, 1, 9, 0, 2, 2, 5, 1)", 2.5, 2.25, 2, 0.75},
        {"normal(5, 2)", 5, 4, 7, erfc(-M_SQRT1_2) / 2},
        {"lognormal(2, 1)", 2, 1, 2 / sqrt(1.25), 0.5},
        {"gamma(1, 0.5)", 1, 2, 1, erf(M_SQRT1_2)},
        {"gamma(2, 1)", 2, 4, 1, 1 - exp(-0.5)},
        {"weibull(2, 2)", sqrt(M_PI), 4 - M_PI, 2, 1 - 1 / M_E},
        {"triangular(0, 1, 4)", 5.0 / 3, 13.0 / 18, 2, 2.0 / 3},
        {"beta(2, 3)", 0.4, 0.04, 0.5, 11.0 / 16},
        {"beta(0.5, 0.5)", 0.5, 0.125, 0.25, 1.0 / 3},
        {"poisson(3)", 3, 3, 1, 4 * exp(-3)},
        {"poisson(1e6)", 1e6, 1e6, 1e6, 0.5 + 2 / (3 * sqrt(2e6 * M_PI))},
    };
    for (size_t i = 0; i < COUNT_OF(laws); i++)
        assert_follows(laws[i], true);
}

TEST(parameters_may_vary)
{
    assert_follows((law){"exponential(2 + g.turns)", 2, 4, 1, 1 - exp(-0.5)}, false);
    assert_follows((law){"discrete(1, 1 + g.turns, 9, 0, 2, 2, 5, 1)", 2.5, 2.25, 2, 0.75}, false);
}

TEST(impossible_parameters_are_refused_while_loading)
{
    static const char *const draws[] = {
        "exponential(-1)",  "uniform(2, 1)",        "integer(0.5, 2)", "bernoulli(2)",
        "erlang(1, 1.5)",   "normal(1, -1)",        "lognormal(0, 1)", "gamma(1, 0)",
        "weibull(1, 0)",    "beta(0, 1)",           "poisson(1e13)",   "triangular(1, 5, 3)",
        "exponential(1/0)", "discrete(1, -1, 2, 2)"};
    for (size_t i = 0; i < COUNT_OF(draws); i++) {
        char *text = repeat("[gadget g]\nvalue = ", "", draws[i], "", 0);
        throng_error error = {0};
        assert_null(try_load(text, NULL, &error));
        assert_contains(error.message, "m.ini:2: [gadget g] value: ");
        free(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draws_follow_their_laws),
        cmocka_unit_test(parameters_may_vary),
        cmocka_unit_test(impossible_parameters_are_refused_while_loading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
