/* The automatic layout of networks. */
#include "draw/diagram.h"
#include "support/testing.h"
#include "throng/sim.h"

#include <math.h>

static const box page = {10, 20, 1200, 500};

/* Node 0 is a source, the last is a sink, and the rest are queues. */
static throng_sim *network_of(uint32_t nodes)
{
    const throng_sim_def def = throng_sim_defaults();
    throng_error error = {0};
    throng_sim *sim = throng_sim_create(&def, &error);
    assert_non_null(sim);
    for (uint32_t i = 0; i < nodes; i++) {
        const throng_node_type inner = i + 1 < nodes ? THRONG_NODE_QUEUE : THRONG_NODE_SINK;
        throng_scenery_add_node(sim, (throng_node_def){.name = "n",
                                                       .type = i ? inner : THRONG_NODE_SOURCE,
                                                       .capacity = 5,
                                                       .servers = 1});
    }
    return sim;
}

static void join(throng_sim *sim, uint32_t from, uint32_t to)
{
    throng_scenery_add_link(sim, (throng_link_def){from, to, 1});
}

static throng_sim *line_of(uint32_t nodes)
{
    throng_sim *sim = network_of(nodes);
    for (uint32_t i = 1; i < nodes; i++)
        join(sim, i - 1, i);
    return sim;
}

static diagram laid_out(const throng_sim *sim)
{
    diagram plan;
    assert_true(diagram_make(&plan, throng_scenery_of(sim)));
    assert_true(diagram_fit(&plan, page));
    for (size_t i = 0; i < plan.scenery->node_count; i++)
        assert_true(box_holds(page, plan.spots[i].centre));
    for (size_t i = 0; i < plan.waypoints.count; i++)
        assert_true(box_holds(page, plan.waypoints.items[i].at));
    return plan;
}

static void finish(diagram *plan, throng_sim *sim)
{
    diagram_release(plan);
    throng_sim_destroy(sim);
}

static box cell_of(const diagram *plan, size_t node)
{
    const point at = plan->spots[node].centre;
    return box_inset((box){at.x, at.y, 0, 0}, -0.49 * NODE_WIDTH * plan->zoom,
                     -0.49 * NODE_HEIGHT * plan->zoom);
}

/* No two nodes overlap, and no link with lanes touches any node but its own two. */
static void assert_tidy(const diagram *plan)
{
    const throng_scenery *scenery = plan->scenery;
    for (size_t a = 0; a < scenery->node_count; a++)
        for (size_t b = 0; b < a; b++)
            assert_false(box_overlaps(cell_of(plan, a), cell_of(plan, b)));
    for (size_t i = 0; i < scenery->link_count; i++) {
        const throng_link_def link = scenery->links[i];
        const route way = diagram_route(plan, link.from, link.to);
        if (plan->layers.passages[i].type == PASSAGE_DIRECT)
            continue;
        const double length = diagram_length(plan, way);
        assert_true(box_holds(cell_of(plan, link.from), diagram_along(plan, way, 0)));
        assert_true(box_holds(cell_of(plan, link.to), diagram_along(plan, way, length)));
        for (int step = 0; step < 100; step++) {
            const point at = diagram_along(plan, way, length * step / 100);
            for (size_t node = 0; node < scenery->node_count; node++)
                assert_true(node == link.from || node == link.to ||
                            !box_holds(cell_of(plan, node), at));
        }
    }
}

TEST(a_short_line_stays_straight_despite_a_bypass_and_loops)
{
    throng_sim *sim = line_of(5);
    join(sim, 1, 4);
    join(sim, 3, 1);
    join(sim, 2, 2);
    diagram plan = laid_out(sim);
    assert_tidy(&plan);
    for (size_t i = 1; i < 5; i++) {
        assert_true(plan.spots[i].centre.x > plan.spots[i - 1].centre.x);
        assert_close(plan.spots[i].centre.y, plan.spots[0].centre.y, 0.5);
    }

    /* The self-loop hangs below its node, and the longer loop below that. */
    const route small = diagram_route(&plan, 2, 2), large = diagram_route(&plan, 3, 1);
    const double inner = diagram_along(&plan, small, diagram_length(&plan, small) / 2).y;
    const double outer = diagram_along(&plan, large, diagram_length(&plan, large) / 2).y;
    assert_true(inner > plan.spots[2].centre.y + NODE_HEIGHT * plan.zoom / 2 && outer > inner);
    assert_int_equal(diagram_route(&plan, 0, 3).count, 0);
    finish(&plan, sim);
}

TEST(crossed_branches_are_untangled)
{
    throng_sim *sim = network_of(6);
    const uint32_t links[][2] = {{0, 1}, {0, 2}, {1, 4}, {2, 3}, {3, 5}, {4, 5}};
    for (size_t i = 0; i < COUNT_OF(links); i++)
        join(sim, links[i][0], links[i][1]);
    diagram plan = laid_out(sim);
    assert_close(plan.spots[1].centre.y, plan.spots[4].centre.y, 0.5);
    assert_close(plan.spots[2].centre.y, plan.spots[3].centre.y, 0.5);
    assert_close(plan.spots[0].centre.y, plan.spots[5].centre.y, 0.5);
    finish(&plan, sim);
}

TEST(a_hundred_stations_snake_in_rows_that_can_be_read)
{
    throng_sim *sim = line_of(102);
    diagram plan = laid_out(sim);
    assert_tidy(&plan);
    assert_true(plan.zoom > 0.45);
    int turns = 0;
    for (size_t i = 1; i < 102; i++) {
        const spot before = plan.spots[i - 1], here = plan.spots[i];
        turns += here.facing != before.facing;
        assert_true(here.facing == before.facing
                        ? (here.centre.x - before.centre.x) * here.facing > 0
                        : here.centre.y > before.centre.y);
    }
    assert_in_range(turns, 5, 12);
    finish(&plan, sim);
}

static uint32_t next_below(uint64_t *seed, uint32_t limit)
{
    *seed = *seed * 6364136223846793005ULL + 1442695040888963407ULL;
    return (uint32_t)(*seed >> 33) % limit;
}

static throng_sim *tangle_of(uint32_t nodes, uint64_t seed)
{
    throng_sim *sim = network_of(nodes);
    for (uint32_t from = 0; from + 1 < nodes; from++) {
        const uint32_t first = 1 + next_below(&seed, nodes - 1);
        const uint32_t second = 1 + next_below(&seed, nodes - 1);
        join(sim, from, first);
        if (second != first)
            join(sim, from, second);
    }
    return sim;
}

TEST(random_networks_are_tidy)
{
    for (uint32_t seed = 0; seed < 60; seed++) {
        throng_sim *sim = tangle_of(2 + seed / 2, seed);
        diagram plan = laid_out(sim);
        assert_tidy(&plan);
        assert_int_equal(plan.hidden_links, 0);
        finish(&plan, sim);
    }
}

TEST(ten_thousand_nodes_fit_as_a_line_a_fan_or_a_tangle)
{
    enum { NODES = 10000 };
    throng_sim *fan = network_of(NODES);
    for (uint32_t i = 1; i + 1 < NODES; i++) {
        join(fan, 0, i);
        join(fan, i, NODES - 1);
    }
    throng_sim *const shapes[] = {line_of(NODES), fan, tangle_of(NODES, 1)};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        diagram plan = laid_out(shapes[i]);
        assert_true(plan.zoom > 0.005);
        assert_int_equal(plan.hidden_links > 0, i > 0);
        finish(&plan, shapes[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_line_stays_straight_despite_a_bypass_and_loops),
        cmocka_unit_test(crossed_branches_are_untangled),
        cmocka_unit_test(a_hundred_stations_snake_in_rows_that_can_be_read),
        cmocka_unit_test(random_networks_are_tidy),
        cmocka_unit_test(ten_thousand_nodes_fit_as_a_line_a_fan_or_a_tangle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
