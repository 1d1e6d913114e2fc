/* Placing near and hunting, against the distributions that they promise. */
#include "support/trial.h"
#include "support/workshop.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 6, CELLS = SIDE * SIDE, MAX_HERD = 20 };

/* A section kind that hands the grid to a test, and runs its first agent. */
typedef struct {
    throng_grid *grid;
    throng_kind *kind;
    throng_herd *herd;
    int64_t x, y, members;
    int counts[CELLS], last_distance;
    bool in_order;
} rig;

static int distance_between(const rig *test, throng_place place)
{
    int dx = abs(place.x - (int)test->x);
    int dy = abs(place.y - (int)test->y);
    if (throng_grid_extent(test->grid)->wraps) {
        dx = dx > SIDE - dx ? SIDE - dx : dx;
        dy = dy > SIDE - dy ? SIDE - dy : dy;
    }
    return dx > dy ? dx : dy;
}

/* Fills the grid from one spot, and notes when each location was taken. */
static throng_wait fill_grid(throng_agent *self)
{
    rig *test = throng_shared(self);
    test->in_order = true;
    for (int rank = 1;; rank++) {
        throng_place place = {(int32_t)test->x, (int32_t)test->y, 0};
        if (!throng_grid_claim_near(self, test->grid, &place, 1, SIDE))
            return throng_end();
        test->in_order &= distance_between(test, place) >= test->last_distance;
        test->last_distance = distance_between(test, place);
        test->counts[throng_grid_index(test->grid, place)] = rank;
    }
}

typedef struct {
    throng_herd_member member;
    int number;
} quarry;

/* The first member hunts its own kin once. Then each notes whether it was taken. */
static throng_wait hunt_or_flee(throng_agent *self)
{
    rig *test = throng_shared(self);
    const quarry *me = throng_state(self);
    if (throng_now(self) == 0) {
        test->in_order = throng_herd_take(self, test->herd);
        return throng_sleep(self, 1);
    }
    test->counts[me->number] = !throng_herd_leave(self, test->herd);
    return throng_end();
}

static void start(throng_agent *self, void *object)
{
    rig *test = object;
    if (!test->herd)
        workshop_spawn(self, test->kind, sizeof(quarry), 0, 0);
    for (int i = 0; i < test->members; i++) {
        const throng_handle agent =
            workshop_spawn(self, test->kind, sizeof(quarry), (uint64_t)i, i == test->x ? 0 : 1);
        ((quarry *)throng_state_of(self, agent))->number = i;
        throng_herd_join(self, test->herd, agent, (throng_place){0});
    }
}

static bool build(throng_section *section)
{
    static const throng_entity_def entity = {.start = start};
    rig *test = throng_section_object(section);
    throng_sim *sim = throng_section_sim(section);
    test->grid = throng_grid_of(section);
    test->kind = workshop_kind(sim, test->members ? hunt_or_flee : fill_grid, sizeof(quarry), test);
    if (test->members) {
        test->herd = throng_herd_add(test->grid, test->kind, THRONG_EMPTY);
        throng_herd_expose(test->herd, test->kind);
    }
    return throng_entity_add(sim, NULL, &entity, test, NULL);
}

/* The rig as the run left it. */
static rig *outcome;

static bool connect(throng_section *section)
{
    outcome = throng_section_object(section);
    return true;
}

static rig run_rig(int seed, const char *grid_keys, int x, int y, int members)
{
    static const throng_key_def keys[] = {
        {.name = "x", THRONG_KEY_INTEGER, offsetof(rig, x)},
        {.name = "y", THRONG_KEY_INTEGER, offsetof(rig, y)},
        {.name = "members", THRONG_KEY_INTEGER, offsetof(rig, members)},
        {0}};
    static const throng_section_kind rig_kind = {.name = "rig",
                                                 .object_size = sizeof(rig),
                                                 .keys = keys,
                                                 .build = build,
                                                 .connect = connect};
    static const throng_section_kind *const kinds[] = {&throng_grid_kind, &rig_kind, NULL};
    char text[200];
    snprintf(text, sizeof text,
             "[run]\nseed=%d\n[grid]\nwidth=%d\nheight=%d\n%s\n[rig]\nx=%d\ny=%d\nmembers=%d\n",
             seed, SIDE, SIDE, grid_keys, x, y, members);
    throng_error error = {0};
    const throng_load_options options = {.kinds = kinds, .engine = THRONG_FIBERS, .workers = 1};
    throng_model *model = throng_model_parse("rig.ini", text, strlen(text), &options, &error);
    assert_string_equal(error.message, "");
    assert_int_equal(throng_run(throng_model_sim(model))->stop, THRONG_STOP_EMPTY);
    const rig copy = *outcome;
    throng_model_destroy(model);
    return copy;
}

TEST(placing_near_fills_every_other_location_nearest_first)
{
    for (int spot = 0; spot < 2 * CELLS; spot++) {
        const int x = spot % SIDE;
        const int y = spot / SIDE % SIDE;
        const rig test = run_rig(spot + 1, spot < CELLS ? "" : "edges=wrap", x, y, 0);
        assert_true(test.in_order);
        int ranks = 0;
        for (int cell = 0; cell < CELLS; cell++)
            ranks += test.counts[cell];
        assert_int_equal(test.counts[y * SIDE + x], 0);
        assert_int_equal(ranks, CELLS * (CELLS - 1) / 2);
    }
}

TEST(placing_near_favours_no_neighbour)
{
    enum { RUNS = 800 };
    int firsts[CELLS] = {0};
    for (int seed = 1; seed <= RUNS; seed++) {
        const rig test = run_rig(seed, "", 0, 2, 0);
        for (int cell = 0; cell < CELLS; cell++)
            firsts[cell] += test.counts[cell] == 1;
    }
    const int neighbours[] = {SIDE, SIDE + 1, 2 * SIDE + 1, 3 * SIDE, 3 * SIDE + 1};
    for (int i = 0; i < 5; i++)
        assert_close(firsts[neighbours[i]], RUNS / 5.0, 5 * sqrt(RUNS * 0.16));
}

TEST(a_hunter_takes_any_other_member_alike_however_crowded_the_location)
{
    enum { RUNS = 700 };
    const int cases[][2] = {{1, 0}, {2, 1}, {5, 2}, {12, 3}, {12, 9}}; /* members, hunter */
    for (int c = 0; c < 5; c++) {
        const int members = cases[c][0];
        int taken[MAX_HERD] = {0};
        for (int seed = 1; seed <= RUNS; seed++) {
            const rig test = run_rig(seed, "occupancy=many", cases[c][1], 0, members);
            assert_int_equal(test.in_order, members > 1);
            for (int i = 0; i < members; i++)
                taken[i] += test.counts[i];
        }
        int total = 0;
        for (int i = 0; i < members; i++) {
            const double expected = i == cases[c][1] ? 0 : RUNS / (members - 1.0);
            assert_close(taken[i], expected, 5 * sqrt(expected));
            total += taken[i];
        }
        assert_int_equal(total, members > 1 ? RUNS : 0);
    }
}

TEST(a_grid_past_the_limit_is_refused)
{
    const throng_error error = trial_error("[grid]\nwidth = 50000\nheight = 50000\n",
                                           (trial_setup){.engine = THRONG_FIBERS});
    assert_contains(error.message, "2^31");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(placing_near_fills_every_other_location_nearest_first),
        cmocka_unit_test(placing_near_favours_no_neighbour),
        cmocka_unit_test(a_hunter_takes_any_other_member_alike_however_crowded_the_location),
        cmocka_unit_test(a_grid_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
