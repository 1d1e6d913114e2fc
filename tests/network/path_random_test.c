/* Random networks of paths, against a simulation in small steps and against themselves cut up. */
#include "network/crawl.h"
#include "network/relay.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    unsigned kinds; /* a bit for each road_kind */
    bool forks;
    bool crowded;
} variety;

static double between(throng_stream *lots, double low, double high)
{
    return round((low + (high - low) * throng_draw_unit(lots)) * 1e6) / 1e6;
}

static int below(throng_stream *lots, int limit)
{
    return (int)(throng_draw_unit(lots) * limit);
}

static road_plan draw_road(throng_stream *lots, variety mix)
{
    road_plan road = {.length = below(lots, 4) ? between(lots, 2, 7) : between(lots, 0.2, 1),
                      .clearance = below(lots, 4) ? between(lots, 0, 0.6) : 0};
    do
        road.kind = (road_kind)below(lots, 4);
    while (!(mix.kinds >> road.kind & 1));
    if (road.kind == GRAVITY) {
        road.slope = between(lots, 0.06, 0.12);
        road.friction = 0.02;
    } else {
        road.speed = between(lots, 0.8, 3);
    }
    if (road.kind == SELF_PROPELLED && below(lots, 3))
        road.delay = 0.06 * (1 + below(lots, 8));
    return road;
}

/* Many small cars are on a road at once, in runs that get faster or slower. */
static void crowd(town_plan *town, throng_stream *lots)
{
    for (road_plan *road = town->roads; road < town->roads + town->road_count; road++) {
        road->clearance = round(road->clearance * 1e5) / 1e6;
        road->delay = road->delay > 0.3 ? 0.06 : 0;
    }
    double time = 0, speed = 1, trend = 0;
    for (car_plan *car = town->cars; car < town->cars + CARS; car++) {
        if (trend == 0 || below(lots, 8) == 0 || speed + trend < 0.3 || speed + trend > 2)
            trend = between(lots, 0.01, 0.15) * (speed > between(lots, 0.5, 1.7) ? -1 : 1);
        car->arrives = time += between(lots, 0.01, 0.4);
        car->size = between(lots, 0.03, 0.3);
        car->speed = speed += trend;
        car->work = between(lots, 0.01, below(lots, 5) ? 0.2 : 2);
    }
}

static town_plan draw_town(uint64_t seed, variety mix)
{
    throng_stream lots = throng_stream_from(throng_key_of_child(seed, mix.kinds));
    town_plan town = {.road_count = 1 + below(&lots, ROADS)};
    for (int r = 0; r < town.road_count; r++) {
        road_plan *road = &town.roads[r];
        *road = draw_road(&lots, mix);
        if (r > 0 && below(&lots, 3) == 0 && road->kind == road[-1].kind) {
            road->speed = road[-1].speed;
            road->clearance = road[-1].clearance;
        }
        const int last = town.road_count - 1;
        road->next[0] = road->next[1] = r < last ? r + 1 : ROADS;
        if (mix.forks && below(&lots, 2))
            road->next[1] = r + 2 + below(&lots, 2);
        if (road->next[1] > last && road->next[1] != road->next[0])
            road->next[1] = ROADS + 1;
    }
    town.feeds[1] = mix.forks && town.road_count > 1 ? 1 + below(&lots, town.road_count - 1) : -1;
    double time = 0;
    for (car_plan *car = town.cars; car < town.cars + CARS; car++) {
        time += between(&lots, 0.01, below(&lots, 8) ? 0.8 : 5);
        *car = (car_plan){.arrives = time,
                          .size = below(&lots, 8) ? between(&lots, 0.1, 1) : between(&lots, 1, 3),
                          .speed = below(&lots, 2) ? 3 : between(&lots, 0.6, 3),
                          .work = between(&lots, 0.01, below(&lots, 4) ? 0.6 : 5),
                          .feed = town.feeds[1] >= 0 && below(&lots, 3) == 0};
    }
    if (mix.crowded)
        crowd(&town, &lots);
    return town;
}

static double to_quarter(double value)
{
    return round(value * 4) / 4;
}

/* With round numbers, items fit exactly and things happen at once. Some sizes become 0. */
static void round_off(town_plan *town)
{
    for (road_plan *road = town->roads; road < town->roads + town->road_count; road++) {
        road->length = ceil(road->length) * 1.25;
        road->speed = road->speed > 2 ? 2 : 1;
        road->clearance = to_quarter(road->clearance);
        road->delay = to_quarter(road->delay);
    }
    for (car_plan *car = town->cars; car < town->cars + CARS; car++) {
        car->arrives = to_quarter(car->arrives) + (double)(car - town->cars) / 4;
        car->size = to_quarter(car->size);
        car->speed = car->speed > 1.5 ? 2 : 1;
        car->work = to_quarter(car->work);
    }
}

/* ---- The same as a model ---- */

static void write_stop(FILE *out, const char *before, int stop, const char *after)
{
    fprintf(out, stop < ROADS ? "%sroad%d%s" : "%sdesk%d%s", before, stop, after);
}

/* In `pieces` of unequal length. */
static void write_road(FILE *out, int index, const road_plan *road, int pieces)
{
    static const char *const kinds[] = {"accumulating", "rigid", "self_propelled", "gravity"};
    double left = road->length;
    for (int piece = 0; piece < pieces; piece++) {
        const bool last = piece == pieces - 1;
        const double length = last ? left : round(left * (piece % 2 ? 0.07 : 0.4) * 1e6) / 1e6;
        left -= length;
        fprintf(out, piece ? "[path road%d_%d]\n" : "[path road%d]\n", index, piece);
        fprintf(out, "motion = %s\nlength = %.6f\nclearance = %.6f\n", kinds[road->kind], length,
                road->clearance);
        if (road->kind == GRAVITY)
            fprintf(out, "slope = %.6f\nfriction = %.6f\n", road->slope, road->friction);
        else
            fprintf(out, "speed = %.6f\n", road->speed);
        if (road->delay > 0)
            fprintf(out, "restart_delay = %.6f\n", road->delay);
        if (!last)
            fprintf(out, "to = road%d_%d\n", index, piece + 1);
    }
    if (road->next[1] != road->next[0]) {
        fprintf(out, "to = fork%d\n[branch fork%d]\n", index, index);
        write_stop(out, "when.", road->next[1], " = mod(item.car, 2) == 1\n");
    }
    write_stop(out, "to = ", road->next[0], "\n");
}

static char *write_town(const town_plan *town, int pieces)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    for (int i = 0; i < CARS; i++) {
        const car_plan *car = &town->cars[i];
        fprintf(out,
                "[source car%d]\ntimes = %.6f\nsize = %.6f\nset.car = %d\nset.speed = %.6f\n"
                "set.work = %.6f s\nto = feed%d\n",
                i, car->arrives, car->size, i, car->speed, car->work, car->feed);
    }
    for (int f = 0; f < FEEDS && town->feeds[f] >= 0; f++)
        fprintf(out, "[queue feed%d]\nservice = %f\nto = road%d\n", f, feed_time, town->feeds[f]);
    for (int r = 0; r < town->road_count; r++)
        write_road(out, r, &town->roads[r], pieces);
    for (int d = 0; d < DESKS; d++)
        fprintf(out, "[queue desk%d]\ncapacity = 0\nservice = item.work\nto = out\n", ROADS + d);
    fputs("[sink out]\n", out);
    fclose(out);
    return text;
}

static int number_in(const char *name)
{
    return (int)strtol(name + strcspn(name, "0123456789"), NULL, 10);
}

static void note_entry(void *context, const throng_history_entry *entry)
{
    itineraries *seen = context;
    const bool stop = strncmp(entry->to, "road", 4) == 0 || strncmp(entry->to, "desk", 4) == 0;
    if (entry->type == THRONG_EVENT_MOVE && stop && !strchr(entry->to, '_'))
        seen->entered[number_in(entry->origin)][number_in(entry->to)] = (double)entry->time / 1e9;
}

/* Also asserts that no two items on a path overlap. */
static void note_places(const town_plan *town, throng_sim *sim, itineraries *seen)
{
    throng_keyframe *frame = throng_keyframe_collect(sim);
    const throng_node_def *nodes = throng_scenery_of(sim)->nodes;
    for (size_t i = 0; frame && i < frame->item_count; i++) {
        const throng_item_state *shown = &frame->items[i];
        const throng_node_def *node = &nodes[shown->node];
        if (node->type != THRONG_NODE_PATH)
            continue;
        double start = 0;
        for (const throng_node_def *piece = node; strchr(piece->name, '_');)
            start += (--piece)->length;
        seen->place[number_in(nodes[shown->tag.origin].name)] = start + shown->position;
        assert_true(shown->position >= 0 && shown->position <= node->length + 1e-5);
        if (i > 0 && shown[-1].node == shown->node)
            assert_true(shown[-1].position - shown[-1].tag.size - shown->position >=
                        town->roads[number_in(node->name)].clearance - 1e-5);
    }
    throng_keyframe_free(frame);
}

static itineraries simulate(const town_plan *town, int pieces, throng_engine engine, double look_at)
{
    itineraries seen;
    for (int car = 0; car < CARS; car++) {
        seen.place[car] = NAN;
        for (int stop = 0; stop < ROADS + DESKS; stop++)
            seen.entered[car][stop] = NAN;
    }
    char *text = write_town(town, pieces);
    trial run = trial_load(text, (trial_setup){.engine = engine, .set = {"run.pace=10 us"}});
    assert_true(throng_network_record(run.model, (throng_recorder){note_entry, &seen}));
    throng_keyframe_book(run.sim, llround(look_at * 1e9));
    run.result = throng_run(run.sim);
    assert_int_equal(run.result->stop, THRONG_STOP_EMPTY);
    assert_close(trial_metric(run, "out.count"), CARS, 0);
    note_places(town, run.sim, &seen);
    trial_end(run);
    free(text);
    return seen;
}

static double time_apart(const itineraries *one, const itineraries *other)
{
    double most = 0;
    for (int car = 0; car < CARS; car++) {
        for (int stop = 0; stop < ROADS + DESKS; stop++) {
            const double a = one->entered[car][stop], b = other->entered[car][stop];
            most = isnan(a) != isnan(b) ? INFINITY : fmax(most, fabs(a - b));
        }
    }
    return most;
}

/* Leaves out an item that is so near a joint that the two see it on different paths. */
static double place_apart(const itineraries *one, const itineraries *other, double look_at)
{
    double most = 0;
    for (int car = 0; car < CARS; car++) {
        bool alike = true;
        for (int stop = 0; stop < ROADS + DESKS; stop++)
            alike &= !(fabs(one->entered[car][stop] - look_at) < 0.1);
        const double a = one->place[car], b = other->place[car];
        if (alike)
            most = isnan(a) != isnan(b) ? INFINITY : fmax(most, fabs(a - b));
    }
    return most;
}

/* Moves each length and time by up to half a millimetre or millisecond. Tries come in opposite
 * pairs. */
static town_plan nudged(town_plan town, int try)
{
    throng_stream lots = throng_stream_from((throng_key)(try / 2));
    const double most = try % 2 ? 5e-4 : -5e-4;
    for (road_plan *road = town.roads; road < town.roads + town.road_count; road++)
        road->length += between(&lots, -most, most);
    for (car_plan *car = town.cars; car < town.cars + CARS; car++) {
        car->arrives += between(&lots, -most, most);
        car->size += between(&lots, -most, most);
        car->work += between(&lots, -most, most);
    }
    return town;
}

/* A near tie can change everything after it: who is first at a merge, whether an item has to stop
 * at a joint, whether a belt halts with its start free. So where the small steps disagree, they are
 * made smaller. If the tie is closer than even the smallest can tell, the product's result must be
 * theirs for a town on the other side of it. An error of the product's would stay through both. */
static bool matches_small_steps(const town_plan *town, double look_at)
{
    enum { SIZES = 4, NUDGES = 8 };
    const itineraries found = simulate(town, 1, THRONG_FIBERS, look_at);
    for (int try = 0; try < SIZES + NUDGES; try++) {
        const town_plan near = try < SIZES ? *town : nudged(*town, try - SIZES);
        const itineraries expected =
            crawl_through(&near, 2e-3 / pow(5, fmin(try, SIZES - 1)), look_at);
        if (time_apart(&found, &expected) <= 0.04 &&
            place_apart(&found, &expected, look_at) <= 0.08)
            return true;
    }
    return false;
}

static void compare_with_small_steps(variety mix)
{
    for (int seed = 1; seed <= 20; seed++) {
        const town_plan town = draw_town((uint64_t)seed, mix);
        if (!matches_small_steps(&town, 0.06 * (100 + seed * 37 % 300)))
            fail_msg("seed %d goes otherwise", seed);
    }
}

TEST(accumulating_conveyors_match_small_steps)
{
    compare_with_small_steps((variety){1 << ACCUMULATING, .forks = true});
}

TEST(rigid_belts_match_small_steps)
{
    compare_with_small_steps((variety){1 << RIGID, .forks = true});
}

TEST(self_propelled_items_match_small_steps)
{
    compare_with_small_steps((variety){1 << SELF_PROPELLED, .forks = true});
}

TEST(gravity_channels_match_small_steps)
{
    compare_with_small_steps((variety){1 << GRAVITY, .forks = true});
}

TEST(all_kinds_in_series_match_small_steps)
{
    compare_with_small_steps((variety){15, .forks = false});
}

TEST(all_kinds_with_forks_and_merges_match_small_steps)
{
    compare_with_small_steps((variety){15, .forks = true});
}

TEST(crowds_with_speeds_of_their_own_match_small_steps)
{
    compare_with_small_steps((variety){1 << SELF_PROPELLED, .forks = true, .crowded = true});
    compare_with_small_steps((variety){1 << SELF_PROPELLED | 1 << GRAVITY, .crowded = true});
}

TEST(a_path_cut_in_pieces_behaves_as_the_whole)
{
    for (int seed = 1; seed <= 100; seed++) {
        const town_plan town = draw_town(
            (uint64_t)seed, (variety){seed % 5 < 4 ? 1 << seed % 5 : 15, .forks = seed % 2});
        const double look_at = 5 + seed % 20;
        const itineraries whole = simulate(&town, 1, THRONG_FIBERS, look_at);
        const itineraries cut = simulate(&town, 2 + seed % 3, THRONG_FIBERS, look_at);
        const double time = time_apart(&whole, &cut), place = place_apart(&whole, &cut, look_at);
        if (time > 1e-6 || place > 1e-4)
            fail_msg("seed %d is off by %g s and %g m", seed, time, place);
    }
}

TEST(so_it_does_where_everything_ties)
{
    for (int seed = 1; seed <= 100; seed++) {
        town_plan town =
            draw_town((uint64_t)seed, (variety){seed % 5 < 4 ? 1 << seed % 5 : 15, .forks = false});
        round_off(&town);
        const itineraries whole = simulate(&town, 1, THRONG_FIBERS, 10);
        const itineraries cut = simulate(&town, 2, seed % 8 ? THRONG_FIBERS : THRONG_THREADS, 10);
        if (time_apart(&whole, &cut) > 1e-6)
            fail_msg("seed %d is off by %g s", seed, time_apart(&whole, &cut));
    }
}

/* Any road may lead to any. If an item is left when nothing more can happen, that is a deadlock. */
TEST(loops_deadlock_just_when_items_are_left)
{
    int deadlocks = 0;
    const int count = 150;
    for (int seed = 1; seed <= count; seed++) {
        town_plan town =
            draw_town((uint64_t)seed, (variety){seed % 5 < 4 ? 1 << seed % 5 : 15, .forks = true});
        if (seed % 2)
            round_off(&town);
        char *line = write_town(&town, 1 + seed % 3 / 2), *model = NULL;
        assert_true(asprintf(&model, "%s[branch back]\nto = road0: 0.4, desk5: 0.6\n", line) > 0);
        char closing[32];
        snprintf(closing, sizeof closing,
                 town.roads[town.road_count - 1].next[1] != ROADS ? "fork%d.to=back"
                 : seed % 3 == 2                                  ? "road%d_1.to=back"
                                                                  : "road%d.to=back",
                 town.road_count - 1);
        const throng_engine engine = all_engines[seed % 13 < ENGINE_COUNT ? seed % 13 : 0];
        const trial run =
            trial_run(model, (trial_setup){.engine = engine, .set = {closing, "run.pace=10 us"}});
        const bool left = trial_metric(run, "out.count") < CARS;
        if (left != (run.result->stop == THRONG_STOP_DEADLOCK))
            fail_msg("seed %d stops as %s", seed, throng_stop_name(run.result->stop));
        deadlocks += left;
        trial_end(run);
        free(model);
        free(line);
    }
    assert_in_range(deadlocks, count / 10, count - count / 10);
}

TEST(threads_agree_with_fibers)
{
    for (int seed = 1; seed <= 15; seed++) {
        const town_plan town = draw_town((uint64_t)seed, (variety){15, .forks = true});
        const itineraries fibers = simulate(&town, 2, THRONG_FIBERS, 10);
        const itineraries threads = simulate(&town, 2, THRONG_THREADS, 10);
        assert_close(time_apart(&fibers, &threads), 0, 0);
    }
}

#ifndef TOWNS
#define TOWNS 40
#endif

TEST(a_town_goes_on_exactly_from_any_safepoint)
{
    for (int seed = 1; seed <= TOWNS; seed++) {
        town_plan town =
            draw_town((uint64_t)seed, (variety){seed % 5 < 4 ? 1 << seed % 5 : 15, .forks = true,
                                                .crowded = seed % 3 == 0});
        if (seed % 3 == 1)
            round_off(&town);
        char *text = write_town(&town, 1 + seed % 2);
        assert_relay_is_exact(text,
                              (relay_plan){.seed = (uint64_t)seed, .longest_leg = 50, .legs = 12});
        free(text);
    }
}

TEST(on_free_clocks_all_arrive_and_none_overlap)
{
    for (int seed = 1; seed <= 10; seed++) {
        const town_plan town = draw_town((uint64_t)seed, (variety){15, .forks = true});
        simulate(&town, 2, THRONG_REALTIME, 10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(accumulating_conveyors_match_small_steps),
        cmocka_unit_test(rigid_belts_match_small_steps),
        cmocka_unit_test(self_propelled_items_match_small_steps),
        cmocka_unit_test(gravity_channels_match_small_steps),
        cmocka_unit_test(all_kinds_in_series_match_small_steps),
        cmocka_unit_test(all_kinds_with_forks_and_merges_match_small_steps),
        cmocka_unit_test(crowds_with_speeds_of_their_own_match_small_steps),
        cmocka_unit_test(a_path_cut_in_pieces_behaves_as_the_whole),
        cmocka_unit_test(so_it_does_where_everything_ties),
        cmocka_unit_test(loops_deadlock_just_when_items_are_left),
        cmocka_unit_test(threads_agree_with_fibers),
        cmocka_unit_test(a_town_goes_on_exactly_from_any_safepoint),
        cmocka_unit_test(on_free_clocks_all_arrive_and_none_overlap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
