/* What protected objects are called. */
#include "support/trial.h"

#include <stdio.h>

typedef struct {
    int64_t before;
    throng_protected guard;
} fork_on_table;

static throng_sim *new_sim(void)
{
    throng_error error = {0};
    const throng_sim_def def = throng_sim_defaults();
    throng_sim *sim = throng_sim_create(&def, &error);
    assert_non_null(sim);
    return sim;
}

TEST(an_entity_lends_its_name_to_its_guard)
{
    static const throng_entity_def entity = {0};
    throng_sim *sim = new_sim();
    throng_protected desk, stray;
    assert_true(throng_entity_add(sim, "desk", &entity, &desk, &desk));
    assert_string_equal(throng_label_of(sim, &desk).text, "desk");
    assert_string_equal(throng_label_of(sim, &stray).text, "an unnamed object");
    assert_true(throng_label_guard(sim, &desk, "the front desk"));
    assert_string_equal(throng_label_of(sim, &desk).text, "the front desk");
    throng_sim_destroy(sim);
}

TEST(elements_are_numbered_and_name_what_is_inside_them)
{
    throng_sim *sim = new_sim();
    fork_on_table forks[4];
    assert_true(
        throng_label_add(sim, &(throng_label_def){"fork", forks, sizeof *forks, 3, .from = 1}));
    assert_string_equal(throng_label_of(sim, &forks[0]).text, "fork 1");
    assert_string_equal(throng_label_of(sim, &forks[2].guard).text, "fork 3");
    assert_string_equal(throng_label_of(sim, &forks[3]).text, "an unnamed object");
    throng_sim_destroy(sim);
}

TEST(patches_are_named_by_their_corners_and_cut_at_the_edges)
{
    const trial run = trial_load("[grid]\nwidth = 10\nheight = 6\n", (trial_setup){0});
    char tiles[6];
    assert_true(throng_label_add(
        run.sim, &(throng_label_def){"tile", tiles, 1, 6, .patch_width = 4, .patch_height = 4}));
    const throng_label last = throng_label_of(run.sim, &tiles[5]);
    assert_string_equal(last.text, "tile at 8, 4");
    assert_int_equal(last.width, 2);
    assert_int_equal(last.height, 2);
    trial_end(run);
}

TEST(what_lies_in_an_agent_is_called_after_it)
{
    throng_sim *sim = new_sim();
    throng_agent *self = throng_observer(sim);
    throng_kind *kinds[] = {
        throng_kind_add(sim, &(throng_kind_def){.name = "salp", .state_size = 40}),
        throng_kind_add(sim, &(throng_kind_def){.name = "crab", .state_size = 200})};
    for (unsigned i = 0; i < 1000; i++) {
        const throng_handle agent = throng_spawn(self, kinds[i % 2], 0xABC0000 + i);
        const throng_label label =
            throng_label_of(sim, (char *)throng_state_of(self, agent) + (i % 2 ? 199 : 39));
        char expected[32];
        snprintf(expected, sizeof expected, "%s #%04x", i % 2 ? "crab" : "salp", i);
        assert_string_equal(label.text, expected);
        assert_int_equal(label.agent, agent);
    }
    throng_sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entity_lends_its_name_to_its_guard),
        cmocka_unit_test(elements_are_numbered_and_name_what_is_inside_them),
        cmocka_unit_test(patches_are_named_by_their_corners_and_cut_at_the_edges),
        cmocka_unit_test(what_lies_in_an_agent_is_called_after_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
