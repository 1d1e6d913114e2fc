/* Threaded runs on a busy machine, where threads are preempted at every point of their protocols. A
 * hang ends in the test runner's time limit. */
#include "kernel/sim.h"
#include "support/trial.h"
#include "throng/throng.h"

#include <pthread.h>
#include <sched.h>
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

typedef struct {
    cpu_set_t allowed;
    atomic_int confined, strayed;
} core_count;

static throng_wait note_cores(throng_agent *self)
{
    core_count *seen = throng_shared(self);
    cpu_set_t own, within;
    sched_getaffinity(0, sizeof own, &own);
    CPU_AND(&within, &own, &seen->allowed);
    seen->confined += CPU_COUNT(&own) == 1;
    seen->strayed += !CPU_EQUAL(&own, &within);
    return throng_sleep_for(self, throng_exponential(throng_random(self), 1));
}

/* Returns the number of steps that had only one core. */
static int check_cores(cpu_set_t allowed, bool leaves_affinity)
{
    core_count seen = {.allowed = allowed};
    assert_int_equal(sched_setaffinity(0, sizeof allowed, &allowed), 0);
    throng_sim_def def = throng_sim_defaults();
    def.engine = THRONG_THREADS;
    def.until = RUNS * def.ticks_per_unit;
    throng_sim *sim = throng_sim_create(&def, NULL);
    sim->leaves_affinity = leaves_affinity;
    throng_agents_add(sim, &(throng_kind_def){.step = note_cores, .shared = &seen}, 4);
    assert_int_equal(throng_run(sim)->stop, THRONG_STOP_UNTIL);
    throng_sim_destroy(sim);
    assert_int_equal(seen.strayed, 0);
    assert_int_equal(sched_getaffinity(0, sizeof allowed, &allowed), 0);
    assert_true(CPU_EQUAL(&allowed, &seen.allowed));
    return seen.confined;
}

TEST(a_baton_keeps_to_one_of_the_callers_cores)
{
    cpu_set_t all, one = {0};
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    CPU_SET((size_t)sched_getcpu(), &one);
    assert_true(check_cores(one, false) > RUNS);
    assert_true(check_cores(all, false) > RUNS);
    assert_true(check_cores(all, true) == 0 || CPU_COUNT(&all) == 1);
}

typedef struct {
    atomic_int turns;
    atomic_bool used[CPU_SETSIZE];
} crowd_count;

static throng_wait note_home(throng_agent *self)
{
    crowd_count *seen = throng_shared(self);
    cpu_set_t own;
    sched_getaffinity(0, sizeof own, &own);
    seen->turns++;
    if (CPU_COUNT(&own) == 1)
        seen->used[sched_getcpu()] = true;
    return throng_sleep_for(self, 1);
}

TEST(long_rounds_give_each_agent_one_turn_and_use_both_cores)
{
    enum { CROWD = 400, ROUNDS = 30 };
    cpu_set_t all, two = {0};
    assert_int_equal(sched_getaffinity(0, sizeof all, &all), 0);
    for (size_t core = 0; core < CPU_SETSIZE && CPU_COUNT(&two) < 2; core++)
        if (CPU_ISSET(core, &all))
            CPU_SET(core, &two);
    assert_int_equal(sched_setaffinity(0, sizeof two, &two), 0);

    static crowd_count seen;
    throng_sim_def def = throng_sim_defaults();
    def.engine = THRONG_THREADS;
    def.workers = 4;
    def.until = ROUNDS * def.ticks_per_unit - 1;
    throng_sim *sim = throng_sim_create(&def, NULL);
    throng_agents_add(sim, &(throng_kind_def){.step = note_home, .shared = &seen}, CROWD);
    assert_int_equal(throng_run(sim)->stop, THRONG_STOP_UNTIL);
    throng_sim_destroy(sim);
    assert_int_equal(sched_setaffinity(0, sizeof all, &all), 0);

    assert_int_equal(seen.turns, CROWD * ROUNDS);
    for (size_t core = 0; core < CPU_SETSIZE; core++)
        assert_int_equal(seen.used[core], CPU_ISSET(core, &two));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_threaded_runs_under_load_end_with_the_ledger_balanced),
        cmocka_unit_test(a_baton_keeps_to_one_of_the_callers_cores),
        cmocka_unit_test(long_rounds_give_each_agent_one_turn_and_use_both_cores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
