/* The layout of networks, automatic and by a plan. */
#include "draw/diagram.h"
#include "draw/taken_boxes.h"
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
    throng_scenery_add_link(sim, (throng_link_def){from, to, .share = 1});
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
    assert_true(diagram_arrange(&plan, page));
    for (size_t i = 0; i < plan.scenery->node_count; i++)
        assert_true(box_holds(plan.bounds, plan.spots[i].centre));
    for (size_t i = 0; i < plan.waypoints.count; i++)
        assert_true(box_holds(plan.bounds, plan.waypoints.items[i].at));
    return plan;
}

static void finish(diagram *plan, throng_sim *sim)
{
    diagram_release(plan);
    throng_sim_destroy(sim);
}

static box cell_of(const diagram *plan, size_t node)
{
    return box_inset(plan->spots[node].cell, 1, 1);
}

static bool crosses(const diagram *plan, route way, box area)
{
    const waypoint *points = plan->waypoints.items + way.first;
    for (size_t i = 1; i < way.count; i++)
        if (line_cuts(points[i - 1].at, points[i].at, area))
            return true;
    return false;
}

/* No two cells overlap, and no track or link with lanes crosses any cell but its own. Links may
 * shave a corner as they bend. */
static void assert_tidy(const diagram *plan)
{
    const throng_scenery *scenery = plan->scenery;
    for (size_t a = 0; a < scenery->node_count; a++) {
        for (size_t b = 0; b < scenery->node_count && plan->spots[a].cell.width > 0; b++) {
            if (a == b)
                continue;
            assert_false(plan->spots[b].cell.width > 0 &&
                         box_overlaps(cell_of(plan, a), cell_of(plan, b)));
            assert_false(crosses(plan, plan->spots[b].track, cell_of(plan, a)));
        }
    }
    for (size_t i = 0; i < scenery->link_count; i++) {
        const throng_link_def link = scenery->links[i];
        const route way = plan->routes[i];
        if (!plan->planned && plan->layers.passages[i].type == PASSAGE_DIRECT)
            continue;
        assert_close(point_distance(diagram_along(plan, way, 0), diagram_port(plan, link.from, 1)),
                     0, 1e-6);
        assert_close(
            point_distance(diagram_along(plan, way, INFINITY), diagram_port(plan, link.to, -1)), 0,
            link.shared ? 10 : 1e-6);
        for (size_t node = 0; node < scenery->node_count; node++)
            assert_true(node == link.from || node == link.to ||
                        !crosses(plan, way, box_inset(cell_of(plan, node), 3, 3)));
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
    const route small = plan.routes[6], large = plan.routes[5];
    const double inner = diagram_along(&plan, small, diagram_length(&plan, small) / 2).y;
    const double outer = diagram_along(&plan, large, diagram_length(&plan, large) / 2).y;
    assert_true(inner > plan.spots[2].centre.y + NODE_HEIGHT / 2.0 && outer > inner);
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
    assert_true(diagram_zoom_to_fit(&plan, page) > 0.45);
    int turns = 0;
    for (size_t i = 1; i < 102; i++) {
        const node_spot before = plan.spots[i - 1], here = plan.spots[i];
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

TEST(a_wide_fan_spills_into_columns_that_share_their_lanes_and_can_be_read)
{
    for (uint32_t width = 2; width <= 64; width++) {
        throng_sim *sim = network_of(width + 2);
        for (uint32_t i = 1; i <= width; i++) {
            join(sim, 0, i);
            join(sim, i, width + 1);
        }
        diagram plan = laid_out(sim);
        assert_tidy(&plan);
        assert_int_equal(plan.layers.layer_count > 3, width > 9);
        assert_int_equal(plan.layers.slots.count - (width + 2), 2 * (plan.layers.layer_count - 3));
        assert_true(diagram_zoom_to_fit(&plan, page) > 0.42);
        finish(&plan, sim);
    }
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
        assert_true(diagram_zoom_to_fit(&plan, page) > 0.005);
        assert_int_equal(plan.hidden_links > 0, i > 0);
        finish(&plan, shapes[i]);
    }
}

static uint32_t add(throng_sim *sim, throng_node_type type, const throng_point *points,
                    size_t count)
{
    throng_point *kept = throng_alloc(sim, count + 1, sizeof *kept);
    assert_non_null(kept);
    for (size_t i = 0; i < count; i++)
        kept[i] = points[i];
    return throng_scenery_add_node(
        sim, (throng_node_def){"n", type, .place = {kept, count}, .length = 1});
}

TEST(a_resource_stands_beside_its_first_user_and_leaves_the_line_straight)
{
    throng_sim *sim = line_of(6);
    const uint32_t crane = add(sim, THRONG_NODE_RESOURCE, NULL, 0);
    throng_scenery_add_link(sim, (throng_link_def){crane, 3, NAN, .shared = true});
    throng_scenery_add_link(sim, (throng_link_def){crane, 4, NAN, .shared = true});
    diagram plan = laid_out(sim);
    assert_tidy(&plan);
    assert_close(plan.spots[crane].centre.x, plan.spots[2].centre.x, 0);
    for (size_t i = 1; i < 6; i++)
        assert_close(plan.spots[i].centre.y, plan.spots[0].centre.y, 1.5);
    finish(&plan, sim);
}

TEST(buffers_without_lines_stand_in_rows_below_the_flow)
{
    throng_sim *sim = line_of(4);
    for (int i = 0; i < 6; i++)
        add(sim, THRONG_NODE_BUFFER, NULL, 0);
    diagram plan = laid_out(sim);
    assert_tidy(&plan);
    for (size_t i = 0; i < 10; i++) {
        const size_t row = i / 4;
        assert_close(plan.spots[i].centre.x, plan.spots[i % 4].centre.x, 0);
        assert_close(plan.spots[i].centre.y - plan.spots[0].centre.y, (double)row * NODE_HEIGHT,
                     0.5);
    }
    finish(&plan, sim);
}

TEST(paths_in_series_have_tracks_that_touch)
{
    throng_sim *sim = network_of(0);
    for (uint32_t i = 0; i < 30; i++)
        add(sim, THRONG_NODE_PATH, NULL, 0);
    for (uint32_t i = 1; i < 30; i++)
        join(sim, i - 1, i);
    diagram plan = laid_out(sim);
    assert_tidy(&plan);
    for (size_t i = 1; i < 30; i++)
        assert_close(point_distance(diagram_port(&plan, i - 1, 1), diagram_port(&plan, i, -1)), 0,
                     1e-9);
    finish(&plan, sim);
}

TEST(positions_keep_their_proportions_and_stations_face_the_flow)
{
    const throng_point places[] = {{0, 0}, {40, 0}, {40, 15}, {10, 15}, {-5, 15}};
    throng_sim *sim = network_of(0);
    for (uint32_t i = 0; i < COUNT_OF(places); i++) {
        add(sim, THRONG_NODE_QUEUE, &places[i], 1);
        if (i > 0)
            join(sim, i - 1, i);
    }
    diagram plan = laid_out(sim);
    assert_tidy(&plan);
    const double scale = (plan.spots[1].centre.x - plan.spots[0].centre.x) / 40;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        assert_close(plan.spots[i].centre.x - plan.spots[0].centre.x, scale * places[i].x, 1e-9);
        assert_close(plan.spots[i].centre.y - plan.spots[0].centre.y, scale * places[i].y, 1e-9);
        assert_int_equal(plan.spots[i].facing, i < 2 ? 1 : -1);
    }
    assert_true(diagram_zoom_to_fit(&plan, page) > 0.9);
    finish(&plan, sim);
}

TEST(the_two_ways_of_a_road_lie_side_by_side_each_on_its_right)
{
    const throng_point ends[] = {{0, 0}, {100, 0}, {0, 0}};
    throng_sim *sim = network_of(0);
    const uint32_t east = add(sim, THRONG_NODE_PATH, ends, 2),
                   west = add(sim, THRONG_NODE_PATH, ends + 1, 2);
    diagram plan = laid_out(sim);
    assert_close(diagram_port(&plan, east, 1).y - diagram_port(&plan, west, -1).y, TRACK_WIDTH + 1,
                 1e-9);
    assert_close(diagram_port(&plan, east, 1).x, diagram_port(&plan, west, -1).x, 1e-9);
    finish(&plan, sim);
}

/* On a coarse lattice, so that many positions are the same. A third of the nodes have none. */
static throng_sim *random_plan(uint32_t nodes, uint32_t side, uint64_t seed)
{
    const throng_node_type types[] = {THRONG_NODE_SOURCE, THRONG_NODE_QUEUE, THRONG_NODE_QUEUE,
                                      THRONG_NODE_PATH, THRONG_NODE_SINK};
    throng_sim *sim = network_of(0);
    add(sim, THRONG_NODE_QUEUE, &(throng_point){-1, 0}, 1);
    add(sim, THRONG_NODE_QUEUE, &(throng_point){0, -1}, 1);
    for (uint32_t i = 2; i < nodes; i++) {
        const throng_node_type type = types[next_below(&seed, COUNT_OF(types))];
        const throng_point at = {next_below(&seed, 2 * side), next_below(&seed, side)};
        const throng_point course[] = {at, {at.x + 1, at.y + next_below(&seed, 2)}};
        add(sim, type, course, next_below(&seed, 3) == 0 ? 0 : type == THRONG_NODE_PATH ? 2 : 1);
        if (next_below(&seed, 10) > 0)
            join(sim, next_below(&seed, i), i);
    }
    return sim;
}

TEST(random_plans_with_positions_missing_or_shared_are_tidy)
{
    for (uint32_t seed = 0; seed < 80; seed++) {
        throng_sim *sim = random_plan(3 + seed / 3, 2 + seed % 5, seed);
        diagram plan = laid_out(sim);
        assert_true(plan.planned);
        assert_tidy(&plan);
        finish(&plan, sim);
    }
}

TEST(ten_thousand_nodes_on_a_plan_stay_apart)
{
    throng_sim *sim = random_plan(10000, 100, 1);
    diagram plan = laid_out(sim);
    taken_boxes *taken = taken_boxes_create();
    assert_non_null(taken);
    for (size_t i = 0; i < plan.scenery->node_count; i++) {
        if (plan.spots[i].cell.width == 0)
            continue;
        assert_false(taken_boxes_overlap(taken, cell_of(&plan, i), 0));
        taken_boxes_add(taken, cell_of(&plan, i), true);
    }
    taken_boxes_destroy(taken);
    finish(&plan, sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_line_stays_straight_despite_a_bypass_and_loops),
        cmocka_unit_test(crossed_branches_are_untangled),
        cmocka_unit_test(a_hundred_stations_snake_in_rows_that_can_be_read),
        cmocka_unit_test(a_wide_fan_spills_into_columns_that_share_their_lanes_and_can_be_read),
        cmocka_unit_test(random_networks_are_tidy),
        cmocka_unit_test(ten_thousand_nodes_fit_as_a_line_a_fan_or_a_tangle),
        cmocka_unit_test(a_resource_stands_beside_its_first_user_and_leaves_the_line_straight),
        cmocka_unit_test(buffers_without_lines_stand_in_rows_below_the_flow),
        cmocka_unit_test(paths_in_series_have_tracks_that_touch),
        cmocka_unit_test(positions_keep_their_proportions_and_stations_face_the_flow),
        cmocka_unit_test(the_two_ways_of_a_road_lie_side_by_side_each_on_its_right),
        cmocka_unit_test(random_plans_with_positions_missing_or_shared_are_tidy),
        cmocka_unit_test(ten_thousand_nodes_on_a_plan_stay_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
