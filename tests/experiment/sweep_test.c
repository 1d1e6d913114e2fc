/* Whole sweeps against queueing theory, and the ledger under every order of delivery. */
#include "base/sanitizer.h"
#include "experiment/sweep.h"
#include "support/program.h"
#include "throng/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* At a load of a half, the mean wait is 1 and the mean time in the system is 2. */
#define MM1                                                                                        \
    "[run]\nwarmup = 50\nuntil = 1050\n"                                                           \
    "[source door]\ninterval = exponential(2)\nto = desk\n"                                        \
    "[queue desk]\nservice = exponential(1)\nto = exit\n[sink exit]\n"

static sweep_request request_for(const char *text)
{
    return (sweep_request){
        .path = model_file(text),
        .load = {.kinds = throng_builtin_kinds(), .engine = THRONG_FIBERS, .workers = 2}};
}

static void make(sweep_design *design, const sweep_request *request)
{
    throng_error error = {0};
    if (!sweep_design_make(design, request, &error))
        fail_msg("%s", error.message);
}

typedef struct {
    const char *metric;
    double truth;
    bool paired; /* of the last point less the first */
    int covered;
} claim;

static void count_coverage(sweep_request request, int sweeps, claim *claims, size_t count)
{
    char seed[32];
    request.load.overrides = (const char *[]){seed};
    request.load.override_count = 1;
    for (int i = 1; i <= sweeps; i++) {
        snprintf(seed, sizeof seed, "run.seed=%d", i);
        sweep_design design;
        sweep whole;
        throng_error error = {0};
        make(&design, &request);
        assert_true(sweep_open(&whole, &design, &(sweep_client){0}, "", &error) &&
                    sweep_carry_out(&whole, &error) && whole.complete);
        const sweep_point *last = &whole.summary.points[whole.summary.point_count - 1];
        for (claim *each = claims; each < claims + count; each++) {
            const size_t metric = catalogue_match(&design.metrics, each->metric, 0);
            const mean_interval found = (each->paired ? last->differences : last->metrics)[metric];
            each->covered += fabs(found.mean - each->truth) <= found.ci95;
        }
        sweep_close(&whole);
        sweep_design_free(&design);
    }
    for (const claim *each = claims; each < claims + count; each++)
        print_message("%s: %d of %d\n", each->metric, each->covered, sweeps);
}

TEST(intervals_cover_the_means_of_an_mm1_95_times_in_100)
{
    if (SANITIZED)
        skip();
    claim claims[] = {{.metric = "desk.wait.mean", .truth = 1},
                      {.metric = "exit.time.mean", .truth = 2},
                      {.metric = "desk.utilization", .truth = 0.5}};
    count_coverage(request_for(MM1), 1000, claims, COUNT_OF(claims));
    for (size_t i = 0; i < COUNT_OF(claims); i++)
        assert_in_range(claims[i].covered, 930, 970);
}

/* With a mean service of 0.5, the time in the system is 1 / (2 - 0.5). The bounds are three
 * standard deviations of the binomial. */
TEST(so_do_paired_differences_and_intervals_of_a_stated_precision)
{
    if (SANITIZED)
        skip();
    sweep_request request = request_for(MM1);
    request.points.variations =
        (text_list){(const char *[]){"desk.service=exponential(0.5..1:0.5)"}, 1, 0};
    request.precisions = (text_list){(const char *[]){"exit.time.mean=4%"}, 1, 0};
    claim claims[] = {{.metric = "exit.time.mean", .truth = 2},
                      {.metric = "exit.time.mean", .truth = 2 - 1 / 1.5, .paired = true}};
    count_coverage(request, 200, claims, COUNT_OF(claims));
    for (size_t i = 0; i < COUNT_OF(claims); i++)
        assert_in_range(claims[i].covered, 181, 199);
}

/* ---- The ledger, with made-up values ---- */

enum { POINTS = 7, MOST = 90 };

typedef struct {
    sweep_run next;
    size_t counts[POINTS];
    point_state endings[POINTS];
} transcript;

static double value_of(sweep_run run)
{
    throng_stream stream = throng_stream_from(throng_key_of_child(run.point, run.replication));
    return 10 + run.point * throng_draw_unit(&stream);
}

static sweep_entry *entry_for(sweep_run run, size_t count)
{
    sweep_entry *entry = entry_create(ENTRY_OF_RUN, run, count, "");
    assert_non_null(entry);
    entry->numbers[0] = value_of(run);
    return entry;
}

static bool transcribe(void *context, const sweep_entry *entry, point_state after)
{
    transcript *read = context;
    assert_memory_equal(&entry->run, &read->next, sizeof read->next);
    read->counts[entry->run.point] = ++read->next.replication;
    read->endings[entry->run.point] = after;
    if (after != POINT_GOES_ON)
        read->next = (sweep_run){entry->run.point + 1, 0};
    return true;
}

static const sweep_design TO_A_PRECISION = {.points = {.count = POINTS},
                                            .targets = {{.width = 0.3}},
                                            .target_count = 1,
                                            .fewest = 20,
                                            .most = MOST};

static void assert_ends_at_the_first_precise_count(const transcript *read)
{
    for (uint32_t point = 0; point < POINTS; point++) {
        moments sample = {0};
        while (sample.count < MOST && (sample.count < 20 || moments_interval(&sample).ci95 > 0.3))
            moments_add(&sample, value_of((sweep_run){point, (uint32_t)sample.count}));
        assert_int_equal(read->counts[point], sample.count);
        assert_int_equal(read->endings[point],
                         moments_interval(&sample).ci95 > 0.3 ? POINT_IMPRECISE : POINT_DONE);
    }
    assert_true(read->counts[0] == 20 && read->counts[4] > 20 && read->counts[4] < MOST);
    assert_int_equal(read->endings[POINTS - 1], POINT_IMPRECISE);
}

TEST(runs_are_passed_on_alike_however_many_race)
{
    for (size_t runners = 1; runners <= 256; runners *= 4) {
        transcript read = {0};
        sweep_ledger *ledger = ledger_create(&TO_A_PRECISION, transcribe, &read);
        throng_stream lots = throng_stream_from(runners);
        sweep_run running[256];
        size_t count = 0;
        do {
            while (count < runners && ledger_take(ledger, false, &running[count]) == OFFER_RUN)
                count++;
            if (!count)
                break;
            sweep_run *ended = &running[throng_draw_below(&lots, count)];
            assert_true(ledger_deliver(ledger, entry_for(*ended, 1)));
            *ended = running[--count];
        } while (true);
        assert_true(ledger_state_of(ledger).complete);
        assert_ends_at_the_first_precise_count(&read);
        ledger_destroy(ledger);
    }
}

TEST(runs_that_a_journal_has_are_not_handed_out)
{
    transcript read = {0};
    sweep_ledger *ledger = ledger_create(&TO_A_PRECISION, transcribe, &read);
    for (uint32_t i = POINTS * MOST; i-- > 0;)
        if (i % MOST % 3 != 1)
            assert_true(ledger_deliver(ledger, entry_for((sweep_run){i / MOST, i % MOST}, 1)));
    for (sweep_run run; ledger_take(ledger, false, &run) == OFFER_RUN;) {
        assert_int_equal(run.replication % 3, 1);
        assert_true(ledger_deliver(ledger, entry_for(run, 1)));
    }
    assert_ends_at_the_first_precise_count(&read);
    ledger_destroy(ledger);
}

TEST(one_slow_run_holds_up_the_others_only_when_memory_is_full)
{
    enum { NUMBERS_IN_A_MEBIBYTE = 1 << 17 };
    const sweep_design design = {.points = {.count = POINTS}, .fewest = 20, .most = 20};
    transcript read = {0};
    sweep_ledger *ledger = ledger_create(&design, transcribe, &read);
    sweep_run slow, run;
    size_t ahead = 0;
    assert_int_equal(ledger_take(ledger, false, &slow), OFFER_RUN);
    for (; ledger_take(ledger, false, &run) == OFFER_RUN; ahead++)
        assert_true(ledger_deliver(ledger, entry_for(run, NUMBERS_IN_A_MEBIBYTE)));
    assert_int_equal(ahead, 32);
    assert_int_equal(ledger_take(ledger, false, &run), OFFER_LATER);
    assert_true(ledger_deliver(ledger, entry_for(slow, 1)));
    assert_int_equal(ledger_take(ledger, false, &run), OFFER_RUN);
    assert_true(run.point == 1 && run.replication == 13);
    ledger_destroy(ledger);
}

TEST(a_long_mean_series_is_thinned_evenly)
{
    enum { ROWS = 2500, WIDTH = ROW_VALUES + 1 };
    mean_series means = {.width = 1};
    for (uint32_t replication = 0; replication < 2; replication++) {
        sweep_entry *rows =
            entry_create(ENTRY_OF_ROWS, (sweep_run){0, replication}, ROWS * WIDTH, "");
        for (int i = 0; i < ROWS; i++)
            memcpy(rows->numbers + i * WIDTH, (double[]){i / 2.0, i, i + 2.0 * replication},
                   WIDTH * sizeof(double));
        assert_true(mean_series_add(&means, rows));
        free(rows);
    }
    arena memory = {0};
    const mean_interval *found = mean_series_of(&means, 0, &memory);
    assert_int_equal(means.time_count, 313);
    for (size_t i = 0; i < means.time_count; i++)
        assert_true(means.times[i] == 4.0 * i && found[i].mean == 8.0 * i + 1 && found[i].n == 2);
    arena_free(&memory);
    mean_series_free(&means);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(intervals_cover_the_means_of_an_mm1_95_times_in_100),
        PROGRAM_TEST(so_do_paired_differences_and_intervals_of_a_stated_precision),
        cmocka_unit_test(runs_are_passed_on_alike_however_many_race),
        cmocka_unit_test(runs_that_a_journal_has_are_not_handed_out),
        cmocka_unit_test(one_slow_run_holds_up_the_others_only_when_memory_is_full),
        cmocka_unit_test(a_long_mean_series_is_thinned_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
