/* The grammar of expressions, their evaluation as a model runs, and conditions. */
#include "model/loading.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>

/* Its value once the model has run to time 6. */
static double value_of(const char *expression)
{
    char *text = repeat("[gadget Ünit]\nat = 6\ndelay = 2\nvalue = ", "", expression, "", 0);
    throng_model *model = load(text);
    free(text);
    throng_sim *sim = throng_model_sim(model);
    assert_string_equal(throng_run(sim)->error.message, "");
    throng_stream stream = throng_stream_from(1);
    const double value =
        throng_formula_value(first_gadget(model)->value, throng_observer(sim), &stream);
    throng_model_destroy(model);
    return value;
}

TEST(operators_bind_as_in_mathematics)
{
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1 + 2 * 3", 7},
        {"10 - 4 - 3", 3},
        {"24 / 4 / 3", 2},
        {"-2 ^ 2", -4},
        {"2 ^ 3 ^ 2", 512},
        {"2 ^ -1 * 4", 2},
        {"1.e2 + .5 + 2E-1", 100.7},
        {"0.1 + 0.2 == 0.3", 1},
        {"not 1 > 2 and 0 or 3 >= 3", 1},
        {"1 or 1 and 0", 1},
        {"MIN(3, 1, 2) + max(1, 5) + abs(-2)", 8},
        {"mod(-1, 24) + mod(0.3, 0.1)", 23},
        {"floor(2.5) + ceil(2.5) + round(2.5)", 8},
        {"ln(exp(2)) + log10(1000) + cos(pi)", 4},
        {"(20 - now - 4) / 1 s", 10},
        {"(20 - (now - 4)) / 1 s", 18},
        {"36 s / now / 2", 3},
        {"-now ^ 2 / (1 s)^2", -36},
        {"sin(2 * pi * now / 24)", 1},
        {"now > 5 and now <= 0.1 min and not now != 6", 1},
        {"if(now < 1 min, 1, 2) + if(0, 10, 20)", 21},
        {"ÜNIT.Turns + 1", 2},
        {"if(ünit.turns > 0, ünit.delay.mean / 1 ms, 0)", 2000},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        check_close(value_of(cases[i].text), cases[i].value, 1e-12, cases[i].text, __FILE__,
                    __LINE__);
}

TEST(a_remainder_by_a_whole_number_is_exact)
{
    static const double numbers[] = {0.1, 23.999999, 1234.5678, 1e9 + 0.3, 0x1p52 - 0.5, 1e18};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        char text[64];
        snprintf(text, sizeof text, "mod(%.17g, 1000003)", numbers[i]);
        assert_close(value_of(text), fmod(numbers[i], 1000003), 0);
    }
}

TEST(only_the_chosen_branch_is_evaluated)
{
    assert_close(value_of("if(now > 1, 4, bernoulli(now / 1 s))"), 4, 0);
    assert_close(value_of("now > 1 or bernoulli(now / 1 s)"), 1, 0);
}

TEST(bad_syntax_is_explained)
{
    assert_refused(GADGET("value = 1,5"), "\"1,5\" has a comma");
    assert_refused(GADGET("value = exponential(1,5)"), "\"1,5\" has a comma");
    assert_refused(GADGET("value = discrete(1, 0,5, 2, 0,5)"), "\"0,5\" has a comma");
    assert_refused(GADGET("value = 10 000"), "without a separator");
    assert_refused(GADGET("value = 1.000.000"), "one decimal point");
    assert_refused(GADGET("delay = 8:30"), "8 h 30 min");
    assert_refused(GADGET("value = (1 + 2"), "not closed");
    assert_refused(GADGET("value = 1 +"), "ends too soon");
    assert_refused(GADGET("value = 1 < 2 < 3"), "cannot be chained");
    assert_refused(GADGET("value = uniform(1)"), "write uniform(low, high)");
    assert_refused(GADGET("value = 1 / 0"), "not a finite number");
    assert_refused(GADGET("value = item.work"), "no item at hand");
    assert_refused(GADGET("value = nobody.count"), "no metric \"nobody.count\"");
    assert_refused(GADGET("at = now"), "not a constant");
    assert_refused("[gadget desk]\nat = desk\n", "is a section, and only a constant fits");
    assert_refused("[gadget desk]\nvalue = desk\n", "name one of its metrics");
    assert_refused(GADGET("at = exponential(1)"), "draws at random");
}

TEST(a_bad_value_at_run_time_names_its_key_and_the_time)
{
    assert_refused(GADGET("at = 12\ndelay = 10 - now"),
                   "m.ini:3: [gadget g] delay: the time -2 s is negative, at time 12 s");
    assert_refused(GADGET("at = 2\nchance = now / 1 s"), "chance: 2 is too large");
    assert_refused(GADGET("delay = max(1, g.delay.mean)"), "gave no finite number");
    assert_refused(GADGET("at = 1\ndelay = exponential(-now)"), "cannot draw from exponential(-1)");
    assert_refused(GADGET("value = discrete(1, now / 1 s)"), "all are 0");
}

TEST(constants_and_means_are_known_without_running)
{
    throng_model *model = load(GADGET("chance = if(2 > 1, 1/4, now)\nvalue = 1 / uniform(1, 2)\n"
                                      "delay = 1 + bernoulli(0.5) * integer(0, 9) * 1 min"));
    const gadget *read = first_gadget(model);
    double value = 0;
    assert_true(throng_formula_constant(read->chance, &value));
    assert_close(value, 0.25, 0);
    assert_false(throng_formula_constant(read->delay, &value));
    assert_close(throng_formula_mean(read->delay), 136, 1e-12);
    assert_true(isnan(throng_formula_mean(read->value)));
    throng_model_destroy(model);
}

static void *evaluate(void *loaded)
{
    gadget *subject = first_gadget(loaded);
    throng_stream stream = throng_stream_from(1);
    subject->ratio =
        throng_formula_value(subject->value, throng_observer(throng_model_sim(loaded)), &stream);
    return NULL;
}

static double value_on_a_small_stack(char *text)
{
    throng_model *model = load(text);
    free(text);
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 128 << 10);
    assert_int_equal(pthread_create(&thread, &attributes, evaluate, model), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    const double value = first_gadget(model)->ratio;
    throng_model_destroy(model);
    return value;
}

TEST(the_largest_expressions_fit_a_small_stack)
{
    const char *head = "[gadget g]\nvalue = ";
    assert_close(value_on_a_small_stack(repeat(head, "integer(1, 1) + ", "0", "", 100000)), 100000,
                 0);
    assert_close(value_on_a_small_stack(repeat(head, "1 + 1 * abs(", "bernoulli(0)", ")", 199)),
                 199, 0);
    char *text = repeat(head, "(", "1", ")", 201);
    assert_refused(text, "the limit is 200");
    free(text);
    text = repeat(head, "-", "1", "", 100000);
    assert_refused(text, "the limit is 200");
    free(text);
}

static throng_error test_after_run(const char *condition)
{
    throng_model *model = load("[gadget g]\ndelay = 90\n[gadget late]\nat = 9\n[run]\nuntil = 5");
    throng_error error = {0};
    const throng_condition *compiled =
        throng_model_condition(model, "--require", condition, &error);
    throng_run(throng_model_sim(model));
    const bool holds = compiled && throng_condition_holds(compiled, &error);
    throng_model_destroy(model);
    assert_int_equal(holds, error.status == THRONG_OK);
    return error;
}

TEST(a_condition_reports_the_values_that_break_it)
{
    assert_int_equal(test_after_run("g.delay.mean < 3 min and run.time = 5").status, THRONG_OK);
    const throng_error broken = test_after_run("g.delay.mean < 1 min * g.turns");
    assert_int_equal(broken.status, THRONG_BROKEN_INVARIANT);
    assert_contains(broken.message, "does not hold\n  g.delay.mean is 90 s, g.turns is 1");
    assert_int_equal(test_after_run("g.turn > 0").status, THRONG_BAD_MODEL);
    assert_int_equal(test_after_run("bernoulli(0.5)").status, THRONG_BAD_MODEL);
}

TEST(a_metric_without_data_satisfies_no_condition)
{
    assert_contains(test_after_run("late.delay.mean < 3").message, "late.delay.mean has no data");
    assert_contains(test_after_run("not late.delay.mean > 3").message, "cannot be decided");
    assert_contains(test_after_run("late.delay.mean != 3").message, "cannot be decided");
    assert_int_equal(test_after_run("late.delay.mean < 3 or late.turns = 0").status, THRONG_OK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_bind_as_in_mathematics),
        cmocka_unit_test(a_remainder_by_a_whole_number_is_exact),
        cmocka_unit_test(only_the_chosen_branch_is_evaluated),
        cmocka_unit_test(bad_syntax_is_explained),
        cmocka_unit_test(a_bad_value_at_run_time_names_its_key_and_the_time),
        cmocka_unit_test(constants_and_means_are_known_without_running),
        cmocka_unit_test(the_largest_expressions_fit_a_small_stack),
        cmocka_unit_test(a_condition_reports_the_values_that_break_it),
        cmocka_unit_test(a_metric_without_data_satisfies_no_condition),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
