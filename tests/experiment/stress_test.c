/* The stress load passes with sound locks, and catches broken ones. */
#include "experiment/stress.h"
#include "kernel/sim.h"
#include "support/testing.h"

#include <unistd.h>

enum { LONG_ENOUGH = 60 };

static stress_load *load_of(stress_def def)
{
    throng_error error = {0};
    def = stress_settle(def);
    stress_load *load = stress_load_create(&def, &error);
    assert_non_null(load);
    return load;
}

static throng_error outcome_of(stress_load *load, stress_figures *figures)
{
    throng_error error = {0};
    const throng_result *result = stress_load_await(load, LONG_ENOUGH, &error);
    assert_non_null(result);
    error = result->error;
    stress_load_measure(load, figures);
    stress_load_destroy(load);
    return error;
}

TEST(each_kind_of_lock_passes_at_the_highest_contention)
{
    for (throng_lock_kind kind = 0; kind < THRONG_LOCK_KINDS; kind++) {
        stress_figures found;
        const stress_def def = {12, 4, STRESS_HIGH, {.kind = kind}, kind == THRONG_MUTEX, 0.15};
        assert_string_equal(outcome_of(load_of(def), &found).message, "");
        assert_true(found.seconds >= 0.15 && found.audits >= 2);
        assert_true(found.transfers > 0 && found.transfers >= 12 * found.fairness.fewest &&
                    found.transfers <= 12 * found.fairness.most);
        assert_true(found.fairness.index >= 1.0 / 12 && found.fairness.index <= 1);
        assert_true(found.wake_ups >= 4 && found.voluntary_switches > 0);
        for (size_t i = 1; i < STRESS_PERCENTILES; i++)
            assert_true(found.latencies[i] >= found.latencies[i - 1]);
    }
}

/* Takes each lane in turn, even if another holds the lock that it wants. */
static size_t ignore_locks(void *context, throng_agent *self, const throng_move *moves,
                           size_t count)
{
    (void)self, (void)moves;
    return (*(size_t *)context)++ % count;
}

TEST(a_lock_that_lets_two_in_is_caught)
{
    stress_load *load = load_of((stress_def){2, 2, STRESS_HIGH, .seconds = LONG_ENOUGH});
    throng_stage *stage = throng_stage_create(2);
    size_t turn = 0;
    assert_true(throng_conduct(stress_load_sim(load), stage,
                               (throng_chooser){.choose = ignore_locks, .context = &turn}));
    stress_figures found;
    const throng_error error = outcome_of(load, &found);
    assert_int_equal(error.status, THRONG_BROKEN_INVARIANT);
    assert_contains(error.message, "tellers inside one account is 2, not 1");
    throng_stage_destroy(stage);
}

static atomic_bool mended;

static void oversleep(throng_agent *lane, const lock_request *request)
{
    while (request->guard->rank == THRONG_RANK_STATION && lane->index == 0 && !atomic_load(&mended))
        usleep(1000);
    word_lock(request->word);
}

TEST(a_lock_that_wakes_nobody_is_caught)
{
    stress_load *load = load_of((stress_def){2, 2, STRESS_LOW, .seconds = 0.05});
    stress_load_sim(load)->locks.acquire = oversleep;
    throng_error error = {0};
    assert_null(stress_load_await(load, 0.2, &error));
    assert_int_equal(error.status, THRONG_BROKEN_INVARIANT);
    assert_contains(error.message, "has not been woken");
    atomic_store(&mended, true);
    stress_figures found;
    assert_string_equal(outcome_of(load, &found).message, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_lock_passes_at_the_highest_contention),
        cmocka_unit_test(a_lock_that_lets_two_in_is_caught),
        cmocka_unit_test(a_lock_that_wakes_nobody_is_caught),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
