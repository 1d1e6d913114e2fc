/* On `fibers`, the order of a tie follows from the seed and favours nobody. */
#include "support/workshop.h"

#include <math.h>

enum { TIED = 3, ORDERS = 6, INSTANTS = 12000 };

typedef struct {
    throng_kind *kind;
    int turns, order, previous;
    /* How often each order of three came after each other. */
    int transitions[TIED * TIED * TIED][TIED * TIED * TIED];
} race;

static throng_wait take_turn(throng_agent *self)
{
    race *all = throng_shared(self);
    all->order = all->order * TIED + *(int *)throng_state(self);
    if (++all->turns % TIED == 0) {
        all->transitions[all->previous][all->order] += all->turns > TIED;
        all->previous = all->order;
        all->order = 0;
    }
    return throng_sleep(self, 1);
}

static void line_up(throng_agent *self, void *object)
{
    for (int i = 0; i < TIED; i++) {
        const throng_handle agent =
            workshop_spawn(self, ((race *)object)->kind, sizeof i, (uint64_t)i, 0);
        *(int *)throng_state_of(self, agent) = i;
    }
}

static void check_orders(bool lockstep, uint64_t seed)
{
    race all = {0};
    throng_sim_def settings = workshop_settings(THRONG_FIBERS);
    settings.until = INSTANTS + 1;
    settings.seed = seed;
    throng_sim *sim = workshop_open(settings, line_up, &all);
    all.kind = throng_kind_add(sim, &(throng_kind_def){.state_size = sizeof(int),
                                                       .step = take_turn,
                                                       .shared = &all,
                                                       .lockstep = lockstep});
    throng_run(sim);
    throng_sim_destroy(sim);

    const double expected = (double)INSTANTS / (ORDERS * ORDERS);
    int seen = 0;
    for (int from = 0; from < TIED * TIED * TIED; from++) {
        for (int to = 0; to < TIED * TIED * TIED; to++) {
            seen += all.transitions[from][to] > 0;
            if (all.transitions[from][to])
                assert_close(all.transitions[from][to], expected, 5 * sqrt(expected));
        }
    }
    assert_int_equal(seen, ORDERS * ORDERS);
}

TEST(tied_timers_are_shuffled_anew_at_each_instant)
{
    for (uint64_t seed = 1; seed <= 4; seed++)
        check_orders(false, seed);
}

TEST(lockstep_turns_are_shuffled_anew_at_each_instant)
{
    for (uint64_t seed = 1; seed <= 4; seed++)
        check_orders(true, seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tied_timers_are_shuffled_anew_at_each_instant),
        cmocka_unit_test(lockstep_turns_are_shuffled_anew_at_each_instant),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
