/* Random networks against conservation laws, and one engine against another. */
#include "support/trial.h"
#include "support/workshop.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SOURCES = 2, QUEUES = 5, ITEMS = 40 };

typedef struct {
    char *text;
    int initial, waiting_sources;
    bool unlimited[QUEUES];
} design;

/* With `ties`, times are whole numbers. Else they are continuous, and nothing is there at first. */
static void write_time(FILE *out, const char *key, throng_stream *lots, bool ties)
{
    const int scale = 1 + (int)throng_draw_below(lots, 3);
    fprintf(out, ties ? "%s = integer(0, %d)\n" : "%s = exponential(%d)\n", key, scale);
}

static design draw_design(uint64_t seed, bool ties)
{
    throng_stream lots = throng_stream_from(seed);
    design net = {0};
    size_t size = 0;
    FILE *out = open_memstream(&net.text, &size);
    fprintf(out, "[run]\npace = 0.1 ms\n[sink out0]\n[sink out1]\n");
    for (int i = 0; i < SOURCES; i++) {
        const bool waits = throng_draw_chance(&lots, 0.3);
        net.waiting_sources += waits;
        fprintf(out, "[source in%d]\nlimit = %d\nto = q%d\nwhen_full = %s\n", i, ITEMS,
                (int)throng_draw_below(&lots, QUEUES), waits ? "wait" : "lose");
        write_time(out, "interval", &lots, ties);
    }
    for (int i = 0; i < QUEUES; i++) {
        const int first = (int)throng_draw_below(&lots, QUEUES);
        const int second = (first + 1 + (int)throng_draw_below(&lots, QUEUES - 1)) % QUEUES;
        fprintf(out, "[queue q%d]\nto = q%d: 0.35, q%d: 0.25, out%d: 0.4\n", i, first, second,
                i % 2);
        write_time(out, "service", &lots, ties);
        net.unlimited[i] = throng_draw_chance(&lots, 0.15);
        if (net.unlimited[i])
            fprintf(out, "servers = unlimited\n");
        else
            fprintf(out, "servers = %d\n", 1 + (int)throng_draw_below(&lots, 3));
        if (throng_draw_chance(&lots, 0.7))
            fprintf(out, "capacity = %d\n", (int)throng_draw_below(&lots, 4));
        const int initial = ties && throng_draw_chance(&lots, 0.5);
        fprintf(out, "initial = %d\n", initial);
        net.initial += initial;
    }
    fclose(out);
    return net;
}

static double metric(trial run, const char *format, int index)
{
    char name[64];
    snprintf(name, sizeof name, format, index);
    return trial_metric(run, name);
}

/* Little's law, exactly: once all have left, the area under a line is the sum of its waits. */
static void check_waits(trial run, int queue)
{
    const double served = metric(run, "q%d.served", queue);
    const double waited = served > 0 ? served * metric(run, "q%d.wait.mean", queue) : 0;
    assert_close(metric(run, "q%d.length.mean", queue) * trial_metric(run, "run.time"), waited,
                 1e-6);
}

static void check_laws(trial run, const design *net)
{
    double entered = net->initial;
    double present = 0;
    for (int i = 0; i < SOURCES; i++)
        entered += metric(run, "in%d.created", i) - metric(run, "in%d.lost", i);
    const bool drained = run.result->stop == THRONG_STOP_EMPTY;
    for (int i = 0; i < QUEUES; i++) {
        present += metric(run, "q%d.present", i);
        if (drained)
            check_waits(run, i);
        if (net->unlimited[i])
            continue;
        const double shares[] = {metric(run, "q%d.utilization", i),
                                 metric(run, "q%d.blocked_fraction", i),
                                 metric(run, "q%d.idle_fraction", i)};
        assert_close(shares[0] + shares[1] + shares[2], 1, 1e-12);
        assert_true(fmin(shares[0], fmin(shares[1], shares[2])) >= 0);
    }
    /* Only a deadlock can leave items inside, or one in the hands of a waiting source. */
    assert_int_equal(run.result->stop, present > 0 ? THRONG_STOP_DEADLOCK : THRONG_STOP_EMPTY);
    const double held =
        entered - present - metric(run, "out%d.count", 0) - metric(run, "out%d.count", 1);
    assert_true(held >= 0 && held <= (drained ? 0 : net->waiting_sources));
}

TEST(items_and_time_are_conserved_on_every_engine_with_or_without_ties)
{
    int deadlocks = 0;
    for (uint64_t seed = 1; seed <= 150; seed++) {
        const design net = draw_design(seed, seed % 2);
        const trial run =
            trial_run(net.text, (trial_setup){.engine = all_engines[seed % 3], .seed = seed});
        check_laws(run, &net);
        deadlocks += run.result->stop == THRONG_STOP_DEADLOCK;
        trial_end(run);
        free(net.text);
    }
    assert_in_range(deadlocks, 10, 140);
}

TEST(without_ties_threads_and_fibers_agree_in_every_metric)
{
    for (uint64_t seed = 1; seed <= 60; seed++) {
        const design net = draw_design(seed, false);
        const trial fibers =
            trial_run(net.text, (trial_setup){.engine = THRONG_FIBERS, .seed = seed});
        const trial threads =
            trial_run(net.text, (trial_setup){.engine = THRONG_THREADS, .seed = seed});
        assert_same_metrics(fibers, threads);
        trial_end(fibers);
        trial_end(threads);
        free(net.text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(items_and_time_are_conserved_on_every_engine_with_or_without_ties),
        cmocka_unit_test(without_ties_threads_and_fibers_agree_in_every_metric),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
