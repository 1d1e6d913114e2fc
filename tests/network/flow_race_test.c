/* All of process flow in one model: where agents tie and race, and where they do not. */
#include "network/worked.h"

/* Three lines feed one shop through gates that keep at most four items at its first desk. Every
 * time is SPAN: whole numbers tie all the time, and drawn ones never. */
#define FEED(n, SPAN)                                                                              \
    "[source in" n "]\ninterval = " SPAN "\nlimit = 40\nto = hall" n "\n"                          \
    "[queue hall" n "]\nservers = 3\nservice = " SPAN "\nto = door" n "\n"                         \
    "[gate door" n "]\nopen = desk.present < 4\nto = desk\n"                                       \
    "[timer t" n "]\nfrom = in" n "\nto = out\n"
#define SHOP(SPAN)                                                                                 \
    "[run]\npace = 1 ms\n" FEED("1", SPAN) FEED("2", SPAN) FEED("3", SPAN) /* */                   \
        "[resource jig]\ncapacity = 5\n[resource crew]\nshifts = 0: 4, 5: 2\ncycle = 7\n"          \
        "[resource tool]\ncapacity = 3\n"                                                          \
        "[queue desk]\nservers = 4\nservice = " SPAN "\nto = mount\n"                              \
        "[seize mount]\nresources = jig\ncapacity = 1\nto = fork\n"                                \
        "[split fork]\nto = left, right: 2\n"                                                      \
        "[seize left]\nresources = crew, tool\ncapacity = 0\nto = work\n"                          \
        "[seize right]\nresources = crew\npatience = " SPAN "\nto = work\n"                        \
        "[queue work]\nservers = 3\ncapacity = 0\nservice = " SPAN "\nto = free\n"                 \
        "[release free]\nto = both\n[join both]\nof = fork\nto = unmount\n"                        \
        "[release unmount]\nresources = jig\nto = box\n"                                           \
        "[pack box]\nsize = 3\ncapacity = 3\nto = ferry\n"                                         \
        "[pack ferry]\nsize = 2\ndepartures = 3.5\ncycle = 7\nto = crossing\n"                     \
        "[queue crossing]\nservers = 2\nservice = " SPAN "\nto = land\n"                           \
        "[unpack land]\nto = open\n[unpack open]\nto = check\n"                                    \
        "[queue check]\nservers = 2\ncapacity = 0\nservice = " SPAN "\nto = out\n[sink out]\n"     \
        "[timer round]\nfrom = fork\nto = both\n"

static void check_balance(trial run)
{
    assert_int_equal(run.result->stop, THRONG_STOP_EMPTY);
    static const answer answers[] = {
        {"out.count", 120},   {"t1.count", 40},      {"t2.count", 40},    {"t3.count", 40},
        {"round.count", 120}, {"both.joined", 120},  {"both.apart", 0},   {"box.unpacked", 120},
        {"ferry.packed", 40}, {"left.granted", 120}, {"jig.seized", 120}, {"crew.in_use", 0},
        {"fork.copies", 360}};
    for (size_t i = 0; i < sizeof answers / sizeof *answers; i++)
        assert_close(trial_metric(run, answers[i].name), answers[i].value, 0);
    assert_true(trial_metric(run, "right.reneged") > 0);
    assert_close(trial_metric(run, "both.missing"), trial_metric(run, "right.reneged"), 0);
    assert_close(trial_metric(run, "both.merged"), 360 - trial_metric(run, "both.missing"), 0);
    assert_close(trial_metric(run, "desk.present.max"), 4, 0);
    assert_close(trial_metric(run, "jig.in_use.max"), 5, 0);
}

TEST(nothing_is_lost_or_doubled_where_agents_race)
{
    for (uint64_t seed = 1; seed <= 6; seed++) {
        const trial run = trial_run(
            SHOP("integer(1, 2)"),
            (trial_setup){.engine = all_engines[seed % ENGINE_COUNT], .workers = 4, .seed = seed});
        check_balance(run);
        trial_end(run);
    }
}

static void count_event(void *counts, const throng_history_entry *entry)
{
    ((int64_t *)counts)[entry->type]++;
}

TEST(every_item_that_appears_is_told_to_merge_or_leave)
{
    int64_t counts[THRONG_EVENT_ON_DUTY + 1] = {0};
    trial run = trial_load(SHOP("integer(1, 2)"), (trial_setup){.engine = THRONG_FIBERS});
    assert_true(throng_network_record(run.model, (throng_recorder){count_event, counts}));
    run.result = throng_run(run.sim);
    const double crossings = trial_metric(run, "ferry.packs");
    const double missing = trial_metric(run, "both.missing");
    /* Items appear at their source, their join and their unpack; so do boxes, but for the join. */
    const double appearances = 3 * 120 + 360 + 2 * 40 + crossings;
    assert_close((double)counts[THRONG_EVENT_APPEAR], appearances, 0);
    assert_close((double)counts[THRONG_EVENT_GONE], missing, 0);
    assert_close((double)counts[THRONG_EVENT_MERGE], appearances - missing - 120, 0);
    trial_end(run);
}

TEST(threads_and_fibers_agree_where_nothing_ties)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        const trial threads =
            trial_run(SHOP("uniform(1, 2)"),
                      (trial_setup){.engine = THRONG_THREADS, .workers = 4, .seed = seed});
        const trial fibers =
            trial_run(SHOP("uniform(1, 2)"),
                      (trial_setup){.engine = THRONG_FIBERS, .workers = 1, .seed = seed});
        check_balance(fibers);
        assert_same_metrics(threads, fibers);
        trial_end(threads);
        trial_end(fibers);
    }
}

TEST(on_realtime_no_carrier_takes_an_item_back_in_time)
{
    const trial run = trial_run("[run]\nuntil = 60\npace = 2 ms\n"
                                "[source a]\ninterval = exponential(0.1)\nto = door\n"
                                "[gate door]\ntimetable = 0: 1\nto = out\n[sink out]\n"
                                "[source b]\ninterval = exponential(0.1)\nto = belt\n"
                                "[path belt]\nlength = 1\nspeed = 4\nto = end\n[sink end]",
                                (trial_setup){.engine = THRONG_REALTIME});
    assert_true(trial_metric(run, "out.time.min") >= 0);
    assert_true(trial_metric(run, "end.time.min") >= 0.25);
    trial_end(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_lost_or_doubled_where_agents_race),
        cmocka_unit_test(every_item_that_appears_is_told_to_merge_or_leave),
        cmocka_unit_test(threads_and_fibers_agree_where_nothing_ties),
        cmocka_unit_test(on_realtime_no_carrier_takes_an_item_back_in_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
