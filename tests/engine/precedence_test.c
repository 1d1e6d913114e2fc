/* The orders of a tie, and the schedule's seed. */
#include "support/trial.h"
#include "support/workshop.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 400, TURNS = 3, CROWD = 5000, FEW = 60 };

/* Agent i is spawned i-th. The later half are spawned by the first agent, in its first turn. */
typedef struct {
    throng_kind *kind;
    int size;
    int turns[TURNS][CROWD], taken[TURNS];
    uint64_t draws[CROWD];
} parade;

static int location_of(int number)
{
    return number * 7919 % (SIDE * SIDE);
}

static void enlist(throng_agent *self, parade *all, int from, int to, throng_time time)
{
    for (int i = from; i < to; i++) {
        const throng_handle agent = throng_spawn(self, all->kind, throng_key_of_child(1, i));
        *(int *)throng_state_of(self, agent) = i;
        *throng_place_of(self, agent) =
            (throng_place){location_of(i) % SIDE, location_of(i) / SIDE, 0};
        throng_release(self, agent, throng_sleep_until(self, time));
    }
}

static throng_wait march(throng_agent *self)
{
    parade *all = throng_shared(self);
    const int number = *(int *)throng_state(self);
    const throng_time now = throng_now(self);
    all->turns[now][all->taken[now]++] = number;
    all->draws[number] = throng_draw_bits(throng_random(self));
    if (number == 0 && now == 0)
        enlist(self, all, all->size / 2, all->size, 1);
    return throng_sleep(self, 1);
}

static void line_up(throng_agent *self, void *object)
{
    enlist(self, object, 0, ((parade *)object)->size / 2, 0);
}

static parade *hold(throng_sim_def settings, bool lockstep, int size)
{
    parade *all = calloc(1, sizeof *all);
    assert_non_null(all);
    all->size = size;
    settings.until = TURNS;
    throng_sim *sim = workshop_open(settings, line_up, all);
    throng_scenery_set_grid(sim, SIDE, SIDE);
    all->kind = throng_kind_add(
        sim, &(throng_kind_def){
                 .state_size = sizeof(int), .step = march, .shared = all, .lockstep = lockstep});
    assert_int_equal(throng_run(sim)->stop, THRONG_STOP_UNTIL);
    throng_sim_destroy(sim);
    assert_int_equal(all->taken[TURNS - 1], size);
    return all;
}

static void check_order(throng_engine engine, int workers, bool lockstep, int size)
{
    for (throng_order order = THRONG_OLDEST_FIRST; order <= THRONG_BY_PLACE; order++) {
        throng_sim_def settings = workshop_settings(engine);
        settings.order = order;
        settings.workers = workers;
        parade *all = hold(settings, lockstep, size);
        for (int turn = 0; turn < TURNS; turn++) {
            const int *went = all->turns[turn];
            const int count = all->taken[turn];
            for (int i = 0; i < count; i++) {
                if (order == THRONG_BY_PLACE)
                    assert_true(i == 0 || location_of(went[i - 1]) < location_of(went[i]));
                else
                    assert_int_equal(went[i], order == THRONG_OLDEST_FIRST ? i : count - 1 - i);
            }
        }
        free(all);
    }
}

TEST(fibers_keep_each_order_exactly_whatever_the_workers)
{
    for (int workers = 1; workers <= 4; workers += 3) {
        check_order(THRONG_FIBERS, workers, false, CROWD);
        check_order(THRONG_FIBERS, workers, true, CROWD);
        check_order(THRONG_FIBERS, workers, true, 6);
    }
}

TEST(a_single_baton_on_threads_is_dealt_in_each_order)
{
    check_order(THRONG_THREADS, 1, false, FEW);
    check_order(THRONG_THREADS, 1, true, FEW);
}

TEST(a_schedule_seed_changes_the_order_and_no_draw)
{
    for (int lockstep = 0; lockstep < 2; lockstep++) {
        parade *held[4];
        for (int i = 0; i < 4; i++) {
            throng_sim_def settings = workshop_settings(THRONG_FIBERS);
            settings.schedule_seed = i < 3 ? (uint64_t)i : 2;
            held[i] = hold(settings, lockstep, FEW);
            assert_memory_equal(held[i]->draws, held[0]->draws, sizeof held[0]->draws);
        }
        for (int i = 0; i < 3; i++)
            assert_memory_not_equal(held[i]->turns, held[(i + 1) % 3]->turns,
                                    sizeof held[0]->turns);
        assert_memory_equal(held[2]->turns, held[3]->turns, sizeof held[0]->turns);
        for (int i = 0; i < 4; i++)
            free(held[i]);
    }
}

/* Two sources tie for one place, a hundred times. */
static double wins_of_first(const char *setting)
{
    const trial run = trial_run(
        "[run]\nuntil = 100.75\n[source a]\ninterval = 1\nto = desk\n[source b]\ninterval = 1\n"
        "to = desk\n[queue desk]\nservice = 0.5\ncapacity = 0\nto = out\n[sink out]\n",
        (trial_setup){.engine = THRONG_FIBERS, .set = {setting}});
    const double wins = 100 - trial_metric(run, "a.lost");
    assert_close(trial_metric(run, "out.count"), 100, 0);
    trial_end(run);
    return wins;
}

TEST(the_order_decides_which_of_two_tied_arrivals_is_lost)
{
    assert_close(wins_of_first("run.order=oldest"), 100, 0);
    assert_close(wins_of_first("run.order=newest"), 0, 0);
    const double usual = wins_of_first("run.schedule_seed=0");
    assert_close(wins_of_first("run.order=shuffled"), usual, 0);
    assert_close(usual, 50, 20);
    assert_true(wins_of_first("run.schedule_seed=1") != usual ||
                wins_of_first("run.schedule_seed=2") != usual);
}

TEST(a_tiled_grid_is_the_same_for_any_workers_under_each_setting_and_differs_between_them)
{
    static const char *const settings[] = {"run.order=shuffled", "run.schedule_seed=9",
                                           "run.order=oldest", "run.order=newest",
                                           "run.order=place"};
    const char *model = "[run]\nuntil = 4\n[grid]\nwidth = 100\nheight = 100\n"
                        "[species ants]\ncount = 6000\nbirth = 0.3\nmortality = 0.2\n";
    double outcomes[5];
    for (int i = 0; i < 5; i++) {
        const trial one = trial_run(model, (trial_setup){THRONG_FIBERS, 1, .set = {settings[i]}});
        const trial many = trial_run(model, (trial_setup){THRONG_FIBERS, 3, .set = {settings[i]}});
        assert_same_metrics(one, many);
        outcomes[i] = trial_metric(one, "ants.births") * 1e6 + trial_metric(one, "ants.deaths");
        for (int k = 0; k < i; k++)
            assert_true(outcomes[k] != outcomes[i]);
        trial_end(one);
        trial_end(many);
    }
}

static void check_refusal(throng_engine engine, const char *one, const char *other,
                          const char *cure)
{
    const throng_error error =
        trial_error("[source in]\ninterval = 1\nlimit = 1\nto = out\n[sink out]",
                    (trial_setup){.engine = engine, .set = {one, other}});
    assert_int_equal(error.status, THRONG_BAD_MODEL);
    assert_contains(error.message, cure);
}

TEST(a_setting_that_would_do_nothing_is_refused_with_a_cure)
{
    check_refusal(THRONG_THREADS, "run.schedule_seed=1", NULL, "use --engine fibers");
    check_refusal(THRONG_REALTIME, "run.order=oldest", NULL, "use --engine fibers or");
    check_refusal(THRONG_FIBERS, "run.skew=1", NULL, "use --engine threads");
    check_refusal(THRONG_REALTIME, "run.skew=1", NULL, "use --engine threads");
    check_refusal(THRONG_FIBERS, "run.order=place", NULL, "no [grid]");
    check_refusal(THRONG_FIBERS, "run.order=newest", "run.schedule_seed=1", "--order shuffled");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fibers_keep_each_order_exactly_whatever_the_workers),
        cmocka_unit_test(a_single_baton_on_threads_is_dealt_in_each_order),
        cmocka_unit_test(a_schedule_seed_changes_the_order_and_no_draw),
        cmocka_unit_test(the_order_decides_which_of_two_tied_arrivals_is_lost),
        cmocka_unit_test(
            a_tiled_grid_is_the_same_for_any_workers_under_each_setting_and_differs_between_them),
        cmocka_unit_test(a_setting_that_would_do_nothing_is_refused_with_a_cure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
