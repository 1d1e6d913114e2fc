/* Threaded runs on a busy machine, where threads are preempted at every point of their protocols. A
 * hang ends in the test runner's time limit. */
#include "support/trial.h"

#include <pthread.h>
#include <stdatomic.h>

enum { RUNS = 200, BURNERS = 3 };

static void *burn(void *finished)
{
    while (!atomic_load_explicit((atomic_bool *)finished, memory_order_relaxed))
        continue;
    return NULL;
}

/* Vibilia arrive among founders that are old enough to attack, beside a queue with ties. */
static const char model[] = "[run]\ntime_unit = day\nuntil = 12\npace = 0.2 ms\n"
                            "[grid]\nwidth = 12\nheight = 12\n"
                            "[salps]\nfounders = 12\n[vibilia]\nfounders = 6\nstart = 4\n"
                            "[source in]\ninterval = 1\nwhen_full = wait\nto = desk\n"
                            "[queue desk]\ncapacity = 0\nservice = integer(0, 2)\nto = out\n"
                            "[sink out]\n";

TEST(short_threaded_runs_under_load_end_with_the_ledger_balanced)
{
    atomic_bool finished = false;
    pthread_t burners[BURNERS];
    for (int i = 0; i < BURNERS; i++)
        assert_int_equal(pthread_create(&burners[i], NULL, burn, &finished), 0);

    double attacks = 0;
    for (uint64_t seed = 1; seed <= RUNS; seed++) {
        const throng_engine engine = seed % 4 ? THRONG_THREADS : THRONG_REALTIME;
        const trial run = trial_run(model, (trial_setup){.engine = engine, .seed = seed});
        assert_int_equal(run.result->stop, THRONG_STOP_UNTIL);
        assert_close(trial_metric(run, "carbon.imbalance"), 0, 0);
        attacks += trial_metric(run, "vibilia.attacks");
        trial_end(run);
    }
    assert_true(attacks > RUNS);

    finished = true;
    for (int i = 0; i < BURNERS; i++)
        pthread_join(burners[i], NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_threaded_runs_under_load_end_with_the_ledger_balanced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
