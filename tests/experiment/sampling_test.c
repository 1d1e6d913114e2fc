/* PCT and random schedules, against faults whose chances can be worked out. */
#include "experiment/sampling.h"
#include "support/workshop.h"

#include <math.h>
#include <string.h>

enum { VISITS = 8, RUNS = 1500 };

/* Agents a and b each visit one object VISITS times, and sign its book. */
typedef struct {
    throng_kind *kind;
    throng_protected guard;
    char book[2 * VISITS + 1];
    size_t used;
} hall;

static throng_wait sign_book(throng_agent *self)
{
    hall *place = throng_shared(self);
    for (int i = 0; i < VISITS; i++) {
        throng_enter(self, &place->guard);
        place->book[place->used++] = *(char *)throng_state(self);
        throng_leave(self, &place->guard);
    }
    return throng_end();
}

static void start(throng_agent *self, void *object)
{
    for (uint64_t i = 0; i < 2; i++)
        *(char *)throng_state_of(self, workshop_spawn(self, ((hall *)object)->kind, 1, i, 0)) =
            "ab"[i];
}

/* The share of schedules whose book begins so. A depth of 0 is for random ones. */
static double share_beginning(const char *fault, int depth)
{
    throng_stage *stage = throng_stage_create(2);
    throng_sim_def settings = workshop_settings(THRONG_THREADS);
    settings.workers = 2;
    settings.lodging = throng_lodging_create();
    int found = 0;
    for (uint64_t run = 0; run < RUNS; run++) {
        hall place = {0};
        throng_sim *sim = workshop_open(settings, start, &place);
        place.kind = workshop_kind(sim, sign_book, 1, &place);
        sampler lots;
        const throng_key seed = throng_key_of_child(1, run);
        assert_true(throng_conduct(sim, stage,
                                   depth ? sampler_by_pct(&lots, seed, depth, VISITS + 2)
                                         : sampler_at_random(&lots, seed)));
        throng_run(sim);
        throng_sim_destroy(sim);
        found += strncmp(place.book, fault, strlen(fault)) == 0;
    }
    throng_lodging_destroy(settings.lodging);
    throng_stage_destroy(stage);
    return (double)found / RUNS;
}

static void assert_chance(double share, double chance)
{
    assert_close(share, chance, 3.5 * sqrt(chance * (1 - chance) / RUNS));
}

TEST(a_fault_of_depth_one_needs_only_the_right_priorities)
{
    assert_chance(share_beginning("aaaaaaaa", 1), 1.0 / 2);
    assert_chance(share_beginning("aaaaaaaa", 0), 1.0 / 256);
}

/* a must have the priority, and lose it at its eighth choice, of the ten that PCT is told of. */
TEST(a_fault_of_depth_two_is_found_at_depth_two_as_often_as_promised)
{
    assert_true(share_beginning("aaaaaaab", 1) == 0);
    assert_chance(share_beginning("aaaaaaab", 2), 1.0 / (2 * 10));
}

/* The later change must be the one that drops lower. */
TEST(a_fault_of_depth_three_needs_two_changes)
{
    assert_true(share_beginning("aaabbba", 2) == 0);
    assert_true(share_beginning("aaabbba", 3) > 0);
    assert_chance(share_beginning("aaabbba", 3), 1.0 / (2 * 10 * 10));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_of_depth_one_needs_only_the_right_priorities),
        cmocka_unit_test(a_fault_of_depth_two_is_found_at_depth_two_as_often_as_promised),
        cmocka_unit_test(a_fault_of_depth_three_needs_two_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
