/* Unprotected runs: which schedules lose an update, and what catches it. */
#include "support/trial.h"
#include "support/workshop.h"

/* ---- Two clerks, who each add one to a till ---- */

typedef struct {
    throng_protected guard;
    throng_stock cash;
    throng_kind *clerks;
} till;

static throng_wait ring_up(throng_agent *self)
{
    till *shop = throng_shared(self);
    throng_enter_stocks(self, &shop->guard);
    const int64_t cash = throng_stock_load(self, &shop->cash);
    throng_stock_store(self, &shop->cash, cash, cash + 1);
    throng_leave_stocks(self, &shop->guard);
    return throng_end();
}

static void hire(throng_agent *self, void *object)
{
    const till *shop = object;
    for (uint64_t rank = 0; rank < 2; rank++)
        workshop_spawn(self, shop->clerks, 0, rank, 1);
}

/* Each choice between two moves takes a bit of `picks`. */
typedef struct {
    unsigned picks;
    int moves;
} script;

static size_t follow(void *context, throng_agent *self, const throng_move *moves, size_t count)
{
    (void)self;
    script *plan = context;
    plan->moves++;
    size_t pick = 0;
    if (count > 1) {
        pick = plan->picks % 2;
        plan->picks /= 2;
    }
    return moves[pick].blocked ? 1 - pick : pick;
}

static throng_result conduct(throng_sim *sim, script *plan)
{
    throng_stage *stage = throng_stage_create(2);
    assert_true(throng_conduct(sim, stage, (throng_chooser){.choose = follow, .context = plan}));
    const throng_result result = *throng_run(sim);
    throng_stage_destroy(stage);
    return result;
}

static throng_result trade(till *shop, bool unprotected, script *plan)
{
    throng_sim_def settings = workshop_settings(THRONG_THREADS);
    settings.workers = 2;
    settings.locking = (throng_locking){.kind = THRONG_FAIR_QUEUE, .unprotected = unprotected};
    *shop = (till){0};
    throng_protected_init(&shop->guard, THRONG_RANK_STATION);
    throng_sim *sim = workshop_open(settings, hire, shop);
    shop->clerks = workshop_kind(sim, ring_up, 0, shop);
    throng_label_add(sim,
                     &(throng_label_def){.name = "the till", .first = shop, .size = sizeof *shop});
    const throng_result result = conduct(sim, plan);
    throng_sim_destroy(sim);
    return result;
}

/* An update is lost exactly if the second move is the other clerk's load. */
TEST(each_load_and_store_is_a_move_and_only_overlapping_ones_lose_an_update)
{
    for (unsigned picks = 0; picks < 8; picks++) {
        till shop;
        script plan = {.picks = picks};
        const throng_result result = trade(&shop, true, &plan);
        const bool overlap = picks % 2 != picks / 2 % 2;
        assert_int_equal(plan.moves, 4);
        assert_int_equal(throng_stock_get(&shop.cash), overlap ? 1 : 2);
        assert_int_equal(result.error.status, overlap ? THRONG_BROKEN_INVARIANT : THRONG_OK);
        if (overlap)
            assert_contains(
                result.error.message,
                "read 0 from the till,\n  another agent made that 1, and the reader wrote 1");
    }
}

TEST(with_protection_the_same_code_is_one_move_and_loses_nothing)
{
    for (unsigned picks = 0; picks < 2; picks++) {
        till shop;
        script plan = {.picks = picks};
        assert_int_equal(trade(&shop, false, &plan).stop, THRONG_STOP_EMPTY);
        assert_int_equal(plan.moves, 2);
        assert_int_equal(throng_stock_get(&shop.cash), 2);
    }
}

/* ---- The built-in models ---- */

static const throng_locking off = {.unprotected = true};

TEST(two_creatures_that_take_one_location_are_caught_and_one_is_lost)
{
    /* On a ring of three, whoever moves at all aims at the one empty location. */
    static const char ring[] = "[run]\nuntil = 40\n[grid]\nwidth = 3\nheight = 1\nedges = wrap\n"
                               "[species ant]\ncount = 2\n";
    trial run = trial_load(ring, (trial_setup){.workers = 2, .locking = off});
    script in_turns = {.picks = 0xAAAAAAAA};
    const throng_result result = conduct(run.sim, &in_turns);
    assert_int_equal(result.error.status, THRONG_BROKEN_INVARIANT);
    assert_contains(result.error.message, "two creatures have taken location");
    assert_close(trial_metric(run, "ant.count"), 2, 0);
    assert_close(trial_metric(run, "grid.occupied"), 1, 0);
    trial_end(run);
}

TEST(two_sheep_that_eat_the_same_grass_are_caught)
{
    static const char paddock[] = "[run]\nuntil = 200\n[grid]\nwidth = 1\nheight = 1\n"
                                  "occupancy = many\n[field grass]\nregrow = 1\n"
                                  "[species sheep]\ncount = 8\neats = grass\n";
    const throng_error error = trial_error(paddock, (trial_setup){.workers = 4, .locking = off});
    assert_int_equal(error.status, THRONG_BROKEN_INVARIANT);
    assert_contains(error.message, "from grass");
}

TEST(one_lane_has_nobody_to_race_with)
{
    trial_setup setup = {.workers = 1, .set = {"run.until=26"}};
    const trial guarded = trial_run_file("config/salps.ini", setup);
    setup.locking = off;
    const trial unguarded = trial_run_file("config/salps.ini", setup);
    assert_true(trial_metric(unguarded, "vibilia.attacks") > 0);
    assert_same_metrics(guarded, unguarded);
    trial_end(guarded);
    trial_end(unguarded);
}

/* The checks stop a run at the next safepoint, so all that goes wrong is within one round. */
TEST(a_crush_of_salps_and_parasites_fails_cleanly)
{
    for (uint64_t seed = 1; seed <= 12; seed++) {
        const trial run = trial_run_file(
            "config/salps.ini",
            (trial_setup){.engine = seed % 2 ? THRONG_THREADS : THRONG_REALTIME,
                          .workers = 8,
                          .seed = seed,
                          .set = {"grid.width=12", "grid.height=12", "sea.food_width=12",
                                  "sea.food_height=12", "salps.founders=50", "vibilia.founders=50",
                                  "vibilia.start=0", "run.pace=1ms"},
                          .may_fail = true,
                          .locking = {.grain = (throng_grain)(seed / 2 % THRONG_GRAINS),
                                      .unprotected = true}});
        assert_int_equal(run.result->error.status, THRONG_BROKEN_INVARIANT);
        assert_contains(run.result->error.message, "a race has broken the model");
        trial_end(run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_load_and_store_is_a_move_and_only_overlapping_ones_lose_an_update),
        cmocka_unit_test(with_protection_the_same_code_is_one_move_and_loses_nothing),
        cmocka_unit_test(two_creatures_that_take_one_location_are_caught_and_one_is_lost),
        cmocka_unit_test(two_sheep_that_eat_the_same_grass_are_caught),
        cmocka_unit_test(one_lane_has_nobody_to_race_with),
        cmocka_unit_test(a_crush_of_salps_and_parasites_fails_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
