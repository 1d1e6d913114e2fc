/* A network that is saved and restored goes on exactly as it would have. */
#include "network/random_network.h"
#include "network/relay.h"

enum { FIRST_SEED = 0, NETWORKS = 60 };

TEST(random_networks_go_on_exactly_from_any_safepoint)
{
    int deadlocks = 0;
    for (uint64_t seed = FIRST_SEED; seed < FIRST_SEED + NETWORKS; seed++) {
        char *text = random_network(seed, seed % 2);
        const relay_plan plan = {.setup.set = {seed % 3 ? "run.warmup=15" : "run.warmup=0"},
                                 .seed = seed,
                                 .longest_leg = seed % 4 < 2 ? 12 : 60,
                                 .legs = 30};
        deadlocks += assert_relay_is_exact(text, plan) == THRONG_STOP_DEADLOCK;
        free(text);
    }
    assert_true(deadlocks > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_networks_go_on_exactly_from_any_safepoint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
