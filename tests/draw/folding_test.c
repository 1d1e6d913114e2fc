/* The network that is left to draw: folded groups, merged links, and letters for shared lines. */
#include "draw/folding.h"
#include "support/testing.h"

#include <stdio.h>

TEST(nested_groups_fold_from_the_outside_and_merge_their_links)
{
    const throng_node_def nodes[] = {
        {.name = "in"}, {.name = "a.x.p"}, {.name = "a.x.q"}, {.name = "a.r"}, {.name = "ab.s"}};
    const throng_link_def links[] = {{0, 1, .share = 0.25},  {0, 2, .share = 0.25},
                                     {0, 3, .share = 0.125}, {0, 4, .share = 0.375},
                                     {1, 2, .share = 1},     {2, 4, .share = 1}};
    const throng_scenery whole = {.nodes = nodes,
                                  .node_count = COUNT_OF(nodes),
                                  .links = links,
                                  .link_count = COUNT_OF(links)};
    folding folds;
    assert_true(folding_make(&folds, &whole));
    const char *const names[] = {"a", "a.x", "ab"};
    assert_int_equal(folds.groups.count, COUNT_OF(names));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_string_equal(folds.groups.items[i].name, names[i]);
        assert_int_equal(folds.groups.items[i].parent, i == 1 ? 0 : NO_GROUP);
    }
    assert_int_equal(folds.drawn.node_count, 5);

    const size_t parts[] = {4, 3}, kept[] = {4, 3};
    const double shares[] = {0.5, 0.625};
    for (size_t i = 0; i < 2; i++) {
        folds.groups.items[1 - i].folded = true;
        assert_true(folding_apply(&folds));
        assert_int_equal(folds.drawn.node_count, parts[i]);
        assert_int_equal(folds.drawn.link_count, kept[i]);
        assert_string_equal(folds.nodes[folds.part_of[2]].name, names[1 - i]);
        assert_close(folds.links[folding_seek_link(&folds, 0, folds.part_of[2])].share, shares[i],
                     0);
    }
    folding_release(&folds);
}

TEST(a_crowded_network_starts_folded_but_for_a_group_that_is_most_of_it)
{
    enum { COUNT = 90 };
    char names[COUNT][24];
    throng_node_def nodes[COUNT];
    for (int i = 0; i < COUNT; i++) {
        snprintf(names[i], sizeof names[i], "plant.line%d.q%d", i / 10, i % 10);
        nodes[i] = (throng_node_def){.name = names[i]};
    }
    for (size_t count = 60; count <= COUNT; count += 30) {
        folding folds;
        assert_true(folding_make(&folds, &(throng_scenery){.nodes = nodes, .node_count = count}));
        assert_int_equal(folds.drawn.node_count, count == 60 ? 60 : 9);
        folding_release(&folds);
    }
}

TEST(letters_take_the_place_of_many_shared_lines)
{
    const throng_node_def nodes[] = {{"p", .type = THRONG_NODE_SEIZE},
                                     {"q", .type = THRONG_NODE_SEIZE},
                                     {"r", .type = THRONG_NODE_SEIZE},
                                     {"crane", .type = THRONG_NODE_RESOURCE},
                                     {"crew", .type = THRONG_NODE_RESOURCE}};
    const throng_link_def links[] = {{0, 1, .share = 1},     {3, 0, .shared = true},
                                     {3, 1, .shared = true}, {4, 1, .shared = true},
                                     {4, 2, .shared = true}, {3, 2, .shared = true}};
    const char *const letters[] = {"A", "AB", "AB", "A", "B"};
    for (size_t count = 5; count <= 6; count++) {
        const throng_scenery whole = {
            .nodes = nodes, .node_count = 5, .links = links, .link_count = count};
        folding folds;
        assert_true(folding_make(&folds, &whole));
        assert_int_equal(folds.drawn.link_count, count == 5 ? 5 : 1);
        for (size_t i = 0; i < 5; i++)
            assert_string_equal(folds.parts[i].letters, count == 5 ? "" : letters[i]);
        folding_release(&folds);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_groups_fold_from_the_outside_and_merge_their_links),
        cmocka_unit_test(a_crowded_network_starts_folded_but_for_a_group_that_is_most_of_it),
        cmocka_unit_test(letters_take_the_place_of_many_shared_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
