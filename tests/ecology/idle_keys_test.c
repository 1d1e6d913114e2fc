/* Keys and names that would be passed over in silence are warned of, and sound models are not. */
#include "ecology/field_trial.h"

#define POND "[run]\nuntil = 2\n[grid]\nwidth = 9\nheight = 9\n"
#define FISH POND "[species fish]\ncount = 5\n"
#define STAGES "[stage fry]\nof = fish\n[stage adult]\nof = fish\n"

/* `part` is NULL if there must be no warning. */
static void assert_warns(const char *text, const char *part)
{
    const trial run = trial_load(text, ON_FIBERS(NULL));
    assert_true(throng_model_review(run.model));
    assert_int_equal(throng_model_warning_count(run.model), part != NULL);
    if (part)
        assert_contains(throng_model_warning(run.model, 0), part);
    trial_end(run);
}

TEST(a_rule_needs_the_one_that_it_qualifies)
{
    assert_warns(FISH "sight = 4", "add `toward` or `away`");
    assert_warns(FISH "sight = 4\naway = x", NULL);
    assert_warns(FISH "climb = 2 m", "add `depth`");
    assert_warns(FISH "litter = 30", "add `birth`");
    assert_warns(FISH "bite = 1", "add `eats`");
    assert_warns(FISH "litter = 30\n" STAGES "count = 1\nbirth = 0.1", NULL);
    assert_warns(FISH "birth = 0.1\n" STAGES "count = 1\nlitter = 30", NULL);
}

TEST(a_stage_needs_a_way_in)
{
    assert_warns(FISH STAGES, "[stage adult]: no member ever enters it");
    assert_warns(FISH "birth = 0.1\nnewborn = adult\n" STAGES, NULL);
    assert_warns(FISH "[stage fry]\nof = fish\nlasts = 1\n[stage adult]\nof = fish", NULL);
    assert_warns(FISH "[stage fry]\nof = fish\nbecomes.adult = 1\n[stage adult]\nof = fish", NULL);
}

TEST(a_name_that_is_built_in_and_a_sections_is_refused)
{
    assert_refused(FISH "cost = energy * energy\n[field energy]\nregrow = 7",
                   "is also [field energy]");
    assert_refused(FISH "toward = depth\n[series depth]\npoints = 0: 1", "is also [series depth]");
    assert_warns(FISH "cost = here.energy\n[field energy]\nregrow = 7", NULL);
    assert_close(trial_final_metric(FISH "mean.food = here.energy\n[field energy]\ninitial = 7",
                                    ON_FIBERS(NULL), "fish.mean_food"),
                 7, 0);
}

TEST(keys_of_fields_and_the_grid_need_their_subject)
{
    assert_warns(POND "[field dye]\nvertical_diffusion = 1", "one layer");
    assert_warns(POND "[field dye]\nno_data = 1", "add `raster = FILE`");
    assert_warns(POND "[field dye]\ninflow = 1", "no water brings this field in");
    assert_warns(POND "land_is = dark", "add `land = FILE`");
    assert_warns(POND "edges = open", "add a [current]");
}

TEST(a_real_current_needs_a_real_size)
{
    assert_warns(POND "[current]\neast = 10", "set [grid] cell_size");
    assert_warns(POND "[current]\neast = 2", NULL);
    assert_warns(POND "cell_size = 1 km\n[current]\neast = 10", NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rule_needs_the_one_that_it_qualifies),
        cmocka_unit_test(a_stage_needs_a_way_in),
        cmocka_unit_test(a_name_that_is_built_in_and_a_sections_is_refused),
        cmocka_unit_test(keys_of_fields_and_the_grid_need_their_subject),
        cmocka_unit_test(a_real_current_needs_a_real_size),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
