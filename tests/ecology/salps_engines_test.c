/* The salp model on every engine. Each run checks the ledger and occupancy as it ends. */
#include "ecology/salps_trial.h"

typedef struct {
    char text[2048];
    size_t length;
    throng_stream stream;
} draft;

static void write_text(draft *model, const char *text)
{
    model->length += (size_t)snprintf(model->text + model->length,
                                      sizeof model->text - model->length, "%s", text);
    assert_true(model->length < sizeof model->text);
}

static void write_key(draft *model, const char *key, int low, int high, double step)
{
    const uint64_t steps = throng_draw_below(&model->stream, (uint64_t)(high - low) + 1);
    char line[80];

    snprintf(line, sizeof line, "%s = %g\n", key, (low + (double)steps) * step);
    write_text(model, line);
}

static void write_category(draft *model, const char *header, int founders)
{
    write_text(model, header);
    write_key(model, "founders", founders / 2, founders, 1);
    write_key(model, "start", 0, 3, 1);
    write_key(model, "stride", 1, 6, 1);
    write_key(model, "clearance", 15, 60, 1);
    write_key(model, "mortality", 0, 80, 0.001);
    write_key(model, "first_chain", 1, 5, 1);
    write_key(model, "chain_cost", 0, 400, 1);
    write_key(model, "aggregates", 1, 9, 1);
    write_key(model, "embryo_age", 1, 5, 1);
    write_key(model, "chain_lifespan", 6, 12, 1);
    write_key(model, "fecundation", 0, 1, 1);
}

/* Short lives in a crowded sea, so that everything happens within a few weeks. */
static draft random_model(uint64_t seed, int side)
{
    draft model = {.stream = throng_stream_from(throng_key_of_name(seed, "model"))};
    const int founders = side * side / 25;

    write_text(&model, "[run]\ntime_unit = day\nuntil = 22\npace = 5 ms\n[grid]\n");
    write_text(&model, seed % 3 ? "" : "edges = wrap\n");
    write_key(&model, "width", side / 2, side, 1);
    write_key(&model, "height", side / 2, side, 1);
    write_text(&model, "[sea]\nfounder_radius = 999\nfood_height = 999\n");
    write_key(&model, "food_width", side / 2, side, 1);
    write_key(&model, "pavement", 0, 3, 1);
    write_key(&model, "obstacles", 0, 2, 0.1);
    write_key(&model, "renew_period", 1, 4, 1);
    write_key(&model, "exhaust_level", 0, 5, 0.1);
    write_key(&model, "temperature", 12, 20, 1);
    write_key(&model, "place_radius", 1, 4, 1);
    write_key(&model, "sperm_radius", 1, 6, 1);
    write_key(&model, "decay", 0, 3, 1);
    write_category(&model, "[salps A]\n", founders);
    write_category(&model, "[salps B]\n", founders);
    write_text(&model, "[vibilia]\nadult_age = 5\nadult_mass = 60\nleave_mass = 20\n");
    write_key(&model, "founders", founders / 4, founders / 2, 1);
    write_key(&model, "start", 2, 6, 1);
    write_key(&model, "jumps", 1, 5, 1);
    write_key(&model, "search_radius", 1, 5, 1);
    write_key(&model, "ration", 3, 15, 0.1);
    write_key(&model, "mortality", 0, 80, 0.001);
    write_key(&model, "meals", 1, 4, 1);
    write_key(&model, "leave_age", 0, 4, 1);
    write_key(&model, "brood", 1, 8, 1);
    write_key(&model, "host_age", 0, 3, 1);
    return model;
}

static void assert_sum(trial run, const char *total, const char *one, const char *other)
{
    assert_metric(run, total, trial_metric(run, one) + trial_metric(run, other));
}

static void assert_books_agree(trial run)
{
    assert_metric(run, "carbon.imbalance", 0);
    assert_sum(run, "salps.count", "A.count", "B.count");
    assert_sum(run, "salps.count", "salps.oozooids", "salps.chains");
    assert_sum(run, "salps.steps", "A.steps", "B.steps");

    const double salps = trial_metric(run, "salps.count") + trial_metric(run, "salps.deaths") -
                         trial_metric(run, "salps.births");
    const double vibilia = trial_metric(run, "vibilia.count") +
                           trial_metric(run, "vibilia.deaths") -
                           trial_metric(run, "vibilia.births");
    assert_metric(run, "carbon.imported", 100 * salps + 800 * vibilia);
}

static void try_random_models(throng_engine engine, uint64_t count)
{
    double larvae = 0;

    for (uint64_t seed = 1; seed <= count; seed++) {
        const trial run =
            trial_run(random_model(seed, 20).text, (trial_setup){.engine = engine, .seed = seed});
        assert_books_agree(run);
        larvae += trial_metric(run, "vibilia.births");
        trial_end(run);
    }
    assert_true(larvae > (double)count);
}

TEST(random_models_keep_the_invariants_on_fibers)
{
    try_random_models(THRONG_FIBERS, 100);
}

TEST(random_models_keep_the_invariants_on_threads)
{
    try_random_models(THRONG_THREADS, 12);
}

TEST(random_models_keep_the_invariants_on_realtime)
{
    try_random_models(THRONG_REALTIME, 6);
}

/* The grid is wide enough for tiles to run side by side. */
TEST(the_number_of_workers_changes_nothing)
{
    for (uint64_t seed = 1; seed <= 3; seed++) {
        const draft model = random_model(seed, 220);
        const trial alone = trial_run(model.text, FIBERS(.seed = seed));

        assert_books_agree(alone);
        for (int workers = 2; workers <= 7; workers += 5) {
            const trial shared =
                trial_run(model.text,
                          (trial_setup){.engine = THRONG_FIBERS, .workers = workers, .seed = seed});
            assert_same_metrics(alone, shared);
            trial_end(shared);
        }
        trial_end(alone);
    }
}

TEST(running_out_of_agents_leaves_the_ledger_balanced)
{
    for (throng_engine engine = THRONG_THREADS; engine <= THRONG_FIBERS; engine++) {
        const trial run =
            trial_run(SEA(30, 30) "[salps]\n[vibilia]\nstart = 5\n",
                      (trial_setup){.engine = engine,
                                    .set = {"run.until=60", "run.max_agents=32", "run.pace=2ms"},
                                    .may_fail = true});
        assert_contains(run.result->error.message, "max_agents");
        assert_metric(run, "carbon.imbalance", 0);
        trial_end(run);
    }
}

TEST(the_showcase_spells_out_the_defaults)
{
    const trial_setup setup = FIBERS(.set = {"run.until=50"});
    const trial shown = trial_run_file("config/salps.ini", setup);
    const trial implied = trial_run(SEA(316, 224) "[salps]\n[vibilia]\n", setup);

    assert_same_metrics(shown, implied);
    trial_end(shown);
    trial_end(implied);
}

/* A sequential program gave these over 200 seeds: a peak of 5,232 (SD 434) on day 81 (SD 4), and
 * 14,745 births (SD 219). The margins are four standard errors. */
TEST(the_bloom_has_its_reference_size)
{
    enum { SEEDS = 4 };
    double peak = 0, day = 0, births = 0;

    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        const trial run = run_through(SEA(316, 224) "[salps]\n", 119, FIBERS(.seed = seed));
        peak += trial_metric(run, "salps.count.max") / SEEDS;
        day += trial_metric(run, "salps.count.max_at") / SEEDS;
        births += trial_metric(run, "salps.births") / SEEDS;
        trial_end(run);
    }
    assert_close(peak, 5232, 2 * 434);
    assert_close(day, 81, 2 * 4);
    assert_close(births, 14745, 2 * 219);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_models_keep_the_invariants_on_fibers),
        cmocka_unit_test(random_models_keep_the_invariants_on_threads),
        cmocka_unit_test(random_models_keep_the_invariants_on_realtime),
        cmocka_unit_test(the_number_of_workers_changes_nothing),
        cmocka_unit_test(running_out_of_agents_leaves_the_ledger_balanced),
        cmocka_unit_test(the_showcase_spells_out_the_defaults),
        cmocka_unit_test(the_bloom_has_its_reference_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
