/* Clocks that drift on `threads`. Most runs have their schedule chosen by lot, which makes many
 * more slips than a machine would, and the same ones each time. */
#include "engine/tape.h"
#include "network/random_network.h"
#include "support/workshop.h"

#include <pthread.h>

#ifndef NETWORKS
#define NETWORKS 90
#define FIRST 1
#endif

enum { LANES = 6 };

static throng_stage *stage;

static int build_stage(void **state)
{
    (void)state;
    stage = throng_stage_create(LANES);
    return !stage;
}

static int strike_stage(void **state)
{
    (void)state;
    throng_stage_destroy(stage);
    return 0;
}

/* ---- A worked timeline ---- */

typedef struct {
    throng_protected guard;
    throng_kind *kind;
    throng_time inside[3], after[3];
} meeting;

static throng_wait visit(throng_agent *self)
{
    meeting *place = throng_shared(self);
    const int number = *(int *)throng_state(self);
    throng_enter(self, &place->guard);
    place->inside[number] = throng_now(self);
    throng_leave(self, &place->guard);
    place->after[number] = throng_now(self);
    return throng_end();
}

static void invite(throng_agent *self, void *object)
{
    static const throng_time times[] = {10, 13, 17};
    for (int i = 0; i < 3; i++) {
        const throng_handle agent =
            workshop_spawn(self, ((meeting *)object)->kind, sizeof i, (uint64_t)i, times[i]);
        *(int *)throng_state_of(self, agent) = i;
    }
}

static size_t choose_the_latest(void *context, throng_agent *self, const throng_move *moves,
                                size_t count)
{
    (void)context;
    size_t latest = 0;
    for (size_t i = 1; i < count; i++)
        if (*(int *)throng_state_of(self, moves[i].agent) >
            *(int *)throng_state_of(self, moves[latest].agent))
            latest = i;
    return latest;
}

static void check_meeting(throng_time skew, throng_time warmup, const throng_time expected[3],
                          throng_slips slips)
{
    meeting place = {0};
    throng_sim_def settings = workshop_settings(THRONG_THREADS);
    settings.workers = 3;
    settings.skew = skew;
    settings.warmup = warmup;
    throng_sim *sim = workshop_open(settings, invite, &place);
    throng_protected_init(&place.guard, THRONG_RANK_STATION);
    place.kind = workshop_kind(sim, visit, sizeof(int), &place);
    assert_true(throng_conduct(sim, stage, (throng_chooser){.choose = choose_the_latest}));
    const throng_result *result = throng_run(sim);
    assert_memory_equal(place.inside, expected, sizeof place.inside);
    assert_memory_equal(place.after, expected, sizeof place.after);
    assert_int_equal(result->time, 17);
    assert_int_equal(result->slips.count, slips.count);
    assert_close(result->slips.total, slips.total, 0);
    assert_int_equal(result->slips.largest, slips.largest);
    throng_sim_destroy(sim);
}

/* Agents are due at 10, 13 and 17, and the latest that may run always wins the lock. */
TEST(an_agent_is_overtaken_only_within_the_skew_and_never_across_the_end_of_warm_up)
{
    check_meeting(2, 0, (throng_time[]){10, 13, 17}, (throng_slips){0, 0, 0});
    check_meeting(3, 0, (throng_time[]){13, 13, 17}, (throng_slips){1, 3, 3});
    check_meeting(6, 0, (throng_time[]){13, 13, 17}, (throng_slips){1, 3, 3});
    check_meeting(7, 0, (throng_time[]){17, 17, 17}, (throng_slips){2, 7 + 4, 7});
    check_meeting(7, 13, (throng_time[]){10, 17, 17}, (throng_slips){1, 4, 4});
}

/* ---- Models ---- */

static trial run_by_lot(const char *text, trial_setup setup, tape **kept)
{
    throng_stream lots = throng_stream_from(setup.seed);
    trial run = trial_load(text, setup);
    assert_true(throng_conduct(run.sim, stage, (throng_chooser){choose_by_lot, .context = &lots}));
    *kept = record(&run);
    return run;
}

static void check_sense(trial run)
{
    assert_string_equal(run.result->error.message, "");
    assert_true(run.result->slips.largest <= throng_sim_settings(run.sim)->skew);
    const double end = trial_metric(run, "run.time");
    for (throng_metric each = throng_first_metric(); throng_is_metric(run.sim, each);
         each = throng_next_metric(run.sim, each)) {
        const throng_metric_info name = throng_metric_describe(run.sim, each);
        const double value = throng_metric_value(run.sim, each);
        /* Interrupted items can overfill a buffer, on any engine. */
        const bool is_share = strstr(name.metric, "fraction") ||
                              (strstr(name.metric, "utiliz") && !strstr(name.entity, "room"));
        if (value < 0 || (is_share && value > 1 + 1e-12) || (name.time_power == 1 && value > end))
            fail_msg("%s.%s %s is %g", name.entity, name.metric, name.statistic, value);
    }
}

static int64_t check_run(const char *text, trial_setup setup, bool by_lot)
{
    tape *kept = NULL;
    trial run = by_lot ? run_by_lot(text, setup, &kept) : trial_load(text, setup);
    if (!by_lot)
        kept = record(&run);
    check_sense(run);
    if (run.result->stop == THRONG_STOP_UNTIL)
        assert_int_equal(run.result->time, throng_sim_settings(run.sim)->until);
    const trial again = replay(text, setup, kept);
    assert_same_metrics(run, again);
    assert_int_equal(again.result->stop, run.result->stop);
    assert_memory_equal(&again.result->slips, &run.result->slips, sizeof(throng_slips));
    const int64_t slips = run.result->slips.count;
    trial_end(again);
    trial_end(run);
    erase(kept);
    return slips;
}

TEST(random_networks_keep_their_invariants_have_no_negative_statistic_and_replay)
{
    static const char *const skews[] = {"run.skew=0.5", "run.skew=3", "run.skew=1000"};
    int64_t slips = 0;
    for (uint64_t seed = FIRST; seed < FIRST + NETWORKS; seed++) {
        print_message("network %d\n", (int)seed);
        char *text = random_network(seed, seed % 2);
        const trial_setup setup = {
            .workers = 2 + (int)(seed % (LANES - 1)),
            .seed = seed,
            .set = {skews[seed % 3], seed % 7 < 3 ? "run.until=40" : NULL, "run.warmup=10"}};
        slips += check_run(text, setup, seed % 11 != 0);
        free(text);
    }
    assert_true(slips > 10 * NETWORKS);
}

TEST(a_single_worker_has_nobody_to_overtake_it)
{
    for (uint64_t seed = FIRST; seed < FIRST + NETWORKS / 3; seed++) {
        print_message("network %d\n", (int)seed);
        char *text = random_network(seed, false);
        const trial exact = trial_run(text, (trial_setup){.engine = THRONG_FIBERS, .seed = seed});
        const trial skewed =
            trial_run(text, (trial_setup){.workers = 1, .seed = seed, .set = {"run.skew=5"}});
        assert_int_equal(skewed.result->slips.count, 0);
        assert_int_equal(skewed.result->stop, exact.result->stop);
        assert_same_metrics(exact, skewed);
        trial_end(exact);
        trial_end(skewed);
        free(text);
    }
}

/* Ten lines that share nothing, each with an item at 1, 2, 3 and so on. */
TEST(warm_up_and_until_cut_at_their_very_ticks_however_large_the_skew)
{
    char text[2000] = "[run]\nwarmup = 20\nuntil = 50\nskew = 1000\n";
    for (int i = 0; i < 10; i++)
        sprintf(text + strlen(text), "[source in%d]\ninterval = 1\nto = out%d\n[sink out%d]\n", i,
                i, i);
    tape *kept = NULL;
    const trial run = run_by_lot(text, (trial_setup){.workers = LANES, .seed = 1}, &kept);
    assert_close(trial_metric(run, "out7.count"), 30, 0);
    assert_close(trial_metric(run, "out7.first"), 20, 0);
    assert_close(trial_metric(run, "out7.last"), 49, 0);
    trial_end(run);
    erase(kept);
}

TEST(a_grid_beside_a_network_keeps_its_days)
{
    const char *text =
        "[run]\nuntil = 12\nskew = 4\n[grid]\nwidth = 8\nheight = 8\n[species ants]\ncount = 20\n"
        "[dilemma]\nupdate = poisson\ndefectors = random\n"
        "[source in]\ninterval = 0.25\nto = desk\n[queue desk]\nservers = 3\nto = out\n"
        "service = exponential(10 / ants.count)\n[sink out]\n";
    assert_true(check_run(text, (trial_setup){.workers = LANES, .seed = 1}, true) > 0);
    const trial run = trial_run(text, (trial_setup){.workers = LANES});
    assert_close(trial_metric(run, "ants.steps"), 20 * 12, 0);
    trial_end(run);
}

/* Each step waits for the other to begin, which takes two threads at once. */
static throng_wait await_the_other(throng_agent *self)
{
    pthread_barrier_wait(throng_shared(self));
    return throng_end();
}

static throng_kind *pair_kind;

static void start_pair(throng_agent *self, void *object)
{
    (void)object;
    workshop_spawn(self, pair_kind, 0, 0, 1);
    workshop_spawn(self, pair_kind, 0, 1, 3);
}

TEST(steps_of_different_times_truly_overlap)
{
    pthread_barrier_t both;
    pthread_barrier_init(&both, NULL, 2);
    throng_sim_def settings = workshop_settings(THRONG_THREADS);
    settings.workers = 2;
    settings.skew = 2;
    throng_sim *sim = workshop_open(settings, start_pair, NULL);
    pair_kind = workshop_kind(sim, await_the_other, 0, &both);
    assert_int_equal(throng_run(sim)->steps, 2);
    throng_sim_destroy(sim);
    pthread_barrier_destroy(&both);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            an_agent_is_overtaken_only_within_the_skew_and_never_across_the_end_of_warm_up),
        cmocka_unit_test(
            random_networks_keep_their_invariants_have_no_negative_statistic_and_replay),
        cmocka_unit_test(a_single_worker_has_nobody_to_overtake_it),
        cmocka_unit_test(warm_up_and_until_cut_at_their_very_ticks_however_large_the_skew),
        cmocka_unit_test(a_grid_beside_a_network_keeps_its_days),
        cmocka_unit_test(steps_of_different_times_truly_overlap),
    };
    return cmocka_run_group_tests(tests, build_stage, strike_stage);
}
