/* Ordering, and algebraic loops: solved where they are linear, and named where they are not. */
#include "diagrams.h"

#include <stdio.h>
#include <stdlib.h>

TEST(a_linear_loop_may_have_gains_that_vary)
{
    EXPECT("[run]\nuntil = 3\n[signal y]\nvalue = (1 - e) * now\n"
           "[signal e]\nvalue = if(now > 1, y / 2, 0)\n"
           "[integrator sum]\ninput = y\n",
           {"y.value", 3 / 2.5, 1e-12}, {"sum.value", 0.5 + 4 - 4 * log(5. / 3), 1e-7});
}

TEST(a_loop_whose_own_gain_is_one_is_solved_by_pivoting)
{
    EXPECT("[run]\nuntil = 1\n[signal x]\nvalue = x + y - 3\n"
           "[signal y]\nvalue = y + x - 5\n",
           {"x.value", 5, 1e-12}, {"y.value", 3, 1e-12});
}

TEST(a_loop_may_pass_through_a_controller_or_a_derivative)
{
    EXPECT("[run]\nuntil = 1\n[pid u]\ninput = 3 * u\nsetpoint = 7\nkp = 2\n"
           "[integrator x]\ninput = 1 - d\n"
           "[derivative d]\ninput = 3 * x\n",
           {"u.value", 2, 1e-12}, {"x.value", 0.25, 1e-12});
}

typedef struct {
    char *text;
    size_t size;
    FILE *out;
} draft;

static void begin(draft *model)
{
    model->out = open_memstream(&model->text, &model->size);
    fputs("[run]\nuntil = 1\n", model->out);
}

static trial run_draft(draft *model)
{
    fclose(model->out);
    const trial run = trial_run(model->text, ON_FIBERS(NULL));
    free(model->text);
    return run;
}

/* The solution is chosen first, and the constants follow from it. */
TEST(random_systems_give_the_solutions_that_they_were_made_from)
{
    for (uint64_t seed = 1; seed <= 30; seed++) {
        throng_stream stream = throng_stream_from(seed);
        const size_t count = 2 + seed;
        draft model;
        begin(&model);
        for (size_t i = 0; i < count; i++) {
            double rest = (double)i;
            fprintf(model.out, "[signal x%zu]\nvalue = ", i);
            for (int term = 0; term < 3; term++) {
                const size_t other = throng_draw_below(&stream, count);
                const double gain = 4 * throng_draw_unit(&stream) - 2;
                fprintf(model.out, "%.17g * x%zu + ", gain, other);
                rest -= gain * (double)other;
            }
            fprintf(model.out, "%.17g * now / 1 s\n", rest);
        }
        const trial run = run_draft(&model);
        for (size_t i = 0; i < count; i++) {
            char name[32];
            snprintf(name, sizeof name, "x%zu.value", i);
            assert_close(trial_metric(run, name), (double)i, 1e-8);
        }
        trial_end(run);
    }
}

TEST(a_long_chain_and_a_long_ladder_need_no_deep_stack)
{
    enum { LENGTH = 20000 };
    draft model;
    begin(&model);
    for (int i = 0; i < LENGTH; i++)
        fprintf(model.out,
                "[signal c%d]\nvalue = c%d + 1 m\n[signal r%d]\nvalue = (r%d + r%d) / 2\n", i,
                i + 1, i + 1, i, i + 2);
    fprintf(model.out,
            "[signal c%d]\nvalue = 0\n[signal r0]\nvalue = 0\n[signal r%d]\nvalue = %d\n", LENGTH,
            LENGTH + 1, LENGTH + 1);
    const trial run = run_draft(&model);
    assert_close(trial_metric(run, "c0.value"), LENGTH, 0);
    assert_close(trial_metric(run, "r777.value"), 777, 1e-5);
    trial_end(run);
}

TEST(a_singular_loop_is_named_and_so_is_the_time_at_which_it_becomes_so)
{
    expect_refusal("[signal x]\nvalue = y + 1\n[signal y]\nvalue = x\n", "loop through x and y",
                   "singular");
    expect_refusal("[signal x]\nvalue = x\n", "loop through x ", "singular");
    expect_refusal("[signal x]\nvalue = 0.1 * y + 0.2 * y\n"
                   "[signal y]\nvalue = x / 0.3\n",
                   "x and y", "singular");
    expect_refusal("[run]\nuntil = 9\n[signal x]\nvalue = y + 1\n"
                   "[signal y]\nvalue = x * now / pi\n",
                   "x and y", "singular, at time 3.14159");
}

TEST(a_loop_that_is_not_linear_still_loads_and_marks_only_its_own_blocks)
{
    trial run = trial_load("[signal before]\nvalue = 2 m\nposition = 3, 4\n"
                           "[signal p]\nvalue = sin(q) + before / 1 m\n"
                           "[signal q]\nvalue = p / 2\n"
                           "[signal after]\nvalue = q\n",
                           ON_FIBERS(NULL));
    throng_block_info info;
    size_t count = 0;
    for (; throng_block_describe(run.sim, count, &info); count++)
        assert_int_equal(info.is_faulty, count == 1 || count == 2);
    assert_int_equal(count, 4);
    assert_true(throng_block_describe(run.sim, 0, &info) && info.is_placed && info.position.y == 4);
    assert_string_equal(info.unit, "m");
    assert_true(throng_link_at(run.sim, 3)->from_block == 2 && !throng_link_at(run.sim, 4));
    assert_true(isnan(trial_metric(run, "p.value")));
    assert_false(throng_model_review(run.model));
    assert_contains(throng_failure(run.sim)->message, "loop through p and q is not linear");
    trial_end(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_linear_loop_may_have_gains_that_vary),
        cmocka_unit_test(a_loop_whose_own_gain_is_one_is_solved_by_pivoting),
        cmocka_unit_test(a_loop_may_pass_through_a_controller_or_a_derivative),
        cmocka_unit_test(random_systems_give_the_solutions_that_they_were_made_from),
        cmocka_unit_test(a_long_chain_and_a_long_ladder_need_no_deep_stack),
        cmocka_unit_test(a_singular_loop_is_named_and_so_is_the_time_at_which_it_becomes_so),
        cmocka_unit_test(a_loop_that_is_not_linear_still_loads_and_marks_only_its_own_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
