/* Random networks of all features: their metrics against an audit of their items' histories, their
 * deadlocks against what then happens, and one engine against another. */
#include "engine/tape.h"
#include "network/audit.h"
#include "network/random_network.h"

#include <stdlib.h>

#ifndef NETWORKS
#define NETWORKS 240
#define FIRST 1
#endif

static trial audit_run(trial run)
{
    audit *books = calloc(1, sizeof *books);
    assert_non_null(books);
    audit_attach(books, run);
    run.result = throng_run(run.sim);
    audit_conclude(books, run);
    free(books);
    return run;
}

static trial run_audited(const char *text, trial_setup setup)
{
    return audit_run(trial_load(text, setup));
}

TEST(items_and_time_are_conserved_and_only_a_deadlock_strands_any)
{
    int stops[THRONG_STOP_FAILED] = {0};
    for (uint64_t seed = FIRST; seed < FIRST + NETWORKS; seed++) {
        print_message("network %d\n", (int)seed);
        char *text = random_network(seed, seed % 2);
        const throng_engine engine = seed % 15 == 0 ? THRONG_REALTIME
                                     : seed % 3     ? THRONG_FIBERS
                                                    : THRONG_THREADS;
        const trial run = run_audited(text, (trial_setup){.engine = engine, .seed = seed});
        stops[run.result->stop]++;
        trial_end(run);
        free(text);
    }
    assert_true(stops[THRONG_STOP_EMPTY] > NETWORKS / 5 &&
                stops[THRONG_STOP_DEADLOCK] > NETWORKS / 10);
}

TEST(the_same_holds_while_clocks_drift)
{
    static const char *const skews[] = {"run.skew=0.3", "run.skew=2", "run.skew=1000"};
    throng_stage *stage = throng_stage_create(5);
    throng_stream lots = throng_stream_from(1);
    for (uint64_t seed = FIRST; seed < FIRST + NETWORKS / 4; seed++) {
        print_message("network %d\n", (int)seed);
        char *text = random_network(seed, seed % 2);
        const trial run =
            trial_load(text, (trial_setup){.workers = 5, .seed = seed, .set = {skews[seed % 3]}});
        /* Schedules by lot make many more slips than real threads do. */
        if (seed % 5)
            assert_true(
                throng_conduct(run.sim, stage, (throng_chooser){choose_by_lot, .context = &lots}));
        trial_end(audit_run(run));
        free(text);
    }
    throng_stage_destroy(stage);
}

TEST(without_ties_threads_and_fibers_agree_and_a_history_changes_nothing)
{
    for (uint64_t seed = FIRST; seed < FIRST + NETWORKS / 4; seed++) {
        print_message("network %d\n", (int)seed);
        char *text = random_network(seed, false);
        const trial fibers =
            run_audited(text, (trial_setup){.engine = THRONG_FIBERS, .seed = seed});
        const trial threads =
            trial_run(text, (trial_setup){.engine = THRONG_THREADS, .seed = seed});
        assert_same_metrics(fibers, threads);
        trial_end(fibers);
        trial_end(threads);
        free(text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_and_time_are_conserved_and_only_a_deadlock_strands_any),
        cmocka_unit_test(the_same_holds_while_clocks_drift),
        cmocka_unit_test(without_ties_threads_and_fibers_agree_and_a_history_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
