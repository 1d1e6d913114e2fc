/* A user's species, among built-in ones. */
#include "../../docs/tutorial/snails.c" /* NOLINT(bugprone-suspicious-include) */
#include "support/trial.h"
#include "support/workshop.h"

static const throng_section_kind *const *kinds;

/* ---- One whose turn does a single thing, and takes what that gives as its energy ---- */

typedef enum { SENSE, EAT, DEPOSIT, LEAP, BREED } trick;

typedef struct {
    throng_species species;
    throng_section *other;
    trick trick;
    int64_t size;
} probes;

static bool do_trick(throng_agent *self)
{
    const probes *all = throng_shared(self);
    throng_creature *me = throng_state(self);
    if (all->trick == SENSE)
        me->energy = throng_creature_sense(self, all->other, 0, 0, (int32_t)all->size);
    else if (all->trick == EAT)
        me->energy += throng_creature_eat(self, all->other, (double)all->size);
    else if (all->trick == DEPOSIT)
        throng_creature_deposit(self, all->other, (double)all->size);
    else if (all->trick == BREED)
        throng_creature_breed(self, all->size ? me : NULL);
    for (int64_t i = 0; all->trick == LEAP && i < all->size; i++)
        me->energy += throng_creature_move(self, 1, 0);
    return true;
}

static bool build_probes(throng_section *section)
{
    return throng_species_add(section, &(throng_species_def){.turn = do_trick});
}

static const throng_section_kind probes_kind = {
    "probes", .role = THRONG_SPECIES, .object_size = sizeof(probes), .build = build_probes,
    .keys = (const throng_key_def[]){
        {"other", THRONG_KEY_REFERENCE, offsetof(probes, other), .words = "field species"},
        {"trick", THRONG_KEY_CHOICE, offsetof(probes, trick),
         .words = "sense eat deposit leap breed"},
        {"size", THRONG_KEY_INTEGER, offsetof(probes, size), .fallback = "1"},
        {0}}};

static const throng_section_kind lifeless_kind = {"lifeless", .role = THRONG_SPECIES,
                                                  .object_size = sizeof(throng_species)};

static int adopt_kinds(void **state)
{
    (void)state;
    throng_error error = {0};
    kinds = throng_kinds_with(
        (const throng_section_kind *const[]){&kind, &probes_kind, &lifeless_kind, NULL}, &error);
    return !kinds;
}

static int free_kinds(void **state)
{
    (void)state;
    throng_kinds_free(kinds);
    return 0;
}

#define ON(which, ...) ((trial_setup){.engine = (which), .kinds = kinds, .set = {__VA_ARGS__}})

#define SHORE                                                                                      \
    "[run]\nuntil = 60\npace = 1 ms\n[grid]\nwidth = 24\nheight = 24\noccupancy = many\n"          \
    "[field algae]\nregrow = 20\n[snails winkles]\ncount = 20\nenergy = 10\nfood = algae\n"

/* The founders have 200, a turn costs 1, a meal brings 4, and one that starves takes -1 with it. */
TEST(energy_is_conserved_on_every_engine_and_occupancy)
{
    for (int i = 0; i < 2 * ENGINE_COUNT; i++) {
        const trial run = trial_run(SHORE, ON(all_engines[i / 2], "winkles.splits_at=1000",
                                              i % 2 ? "grid.occupancy=one" : NULL));
        assert_close(trial_metric(run, "winkles.count") * trial_metric(run, "winkles.mean_energy"),
                     200 + 4 * trial_metric(run, "winkles.meals") -
                         trial_metric(run, "winkles.steps") + trial_metric(run, "winkles.deaths"),
                     1e-6);
        assert_true(trial_metric(run, "winkles.meals") > 500);
        trial_end(run);
    }
}

#define CRABS "[species crabs]\ncount = 20\nenergy = 30\ncost = 1\neats = winkles\ngain = 5\n"

TEST(built_in_hunters_eat_it_and_workers_change_nothing)
{
    trial_setup setup =
        ON(THRONG_FIBERS, "grid.width=96", "winkles.count=300", "crabs.toward=near(winkles, 1)");
    setup.workers = 1;
    const trial alone = trial_run(SHORE CRABS, setup);
    setup.workers = 3;
    const trial together = trial_run(SHORE CRABS, setup);
    assert_true(trial_metric(alone, "winkles.deaths_eaten") > 100);
    assert_true(trial_metric(alone, "winkles.births") > 100);
    assert_same_metrics(alone, together);
    trial_end(alone);
    trial_end(together);

    const trial racing = trial_run(SHORE CRABS, ON(THRONG_THREADS, NULL));
    assert_true(trial_metric(racing, "winkles.deaths_eaten") > 0);
    trial_end(racing);
}

TEST(it_survives_a_checkpoint)
{
    assert_survives_checkpoint(SHORE CRABS, ON(THRONG_FIBERS, NULL), "25");
    assert_survives_checkpoint(SHORE, ON(THRONG_FIBERS, "grid.occupancy=one"), "25");
}

/* One turn of one probe, on a 9 x 9 torus with 7 mussels in its own location and 3 beside it. */
static const char LAB[] =
    "[run]\nuntil = 1\n[grid]\nwidth = 9\nheight = 9\noccupancy = many\n"
    "[field algae]\nregrow = 20\n[field slime]\ninitial = 2\n[field light]\nvalue = 3\n"
    "[species mussels]\nspeed = 0\nat.y4 = 4: 7, 5: 3\n[probes one]\nat.y4 = 4\n";

#define AFTER(metric, ...) trial_final_metric(LAB, ON(THRONG_FIBERS, __VA_ARGS__), metric)
#define GAINED(...) AFTER("one.mean_energy", __VA_ARGS__)

TEST(it_senses_species_and_fields)
{
    assert_close(GAINED("one.other=mussels", "one.size=0"), 7, 0);
    assert_close(GAINED("one.other=mussels"), 10, 0);
    assert_close(GAINED("one.other=one"), 1, 0);
    assert_close(GAINED("one.other=algae", "one.size=2"), 25, 0);
    assert_close(GAINED("one.other=slime"), 18, 1e-9);
    assert_close(GAINED("one.other=light"), 27, 1e-9);
}

TEST(it_eats_no_more_than_it_asks_for_or_finds)
{
    assert_close(GAINED("one.trick=eat", "one.other=mussels", "one.size=5"), 5, 0);
    assert_close(AFTER("mussels.deaths_eaten", "one.trick=eat", "one.other=mussels", "one.size=9"),
                 7, 0);
    assert_close(GAINED("one.trick=eat", "one.other=algae", "one.size=9"), 1, 0);
    assert_close(GAINED("one.trick=eat", "one.other=slime", "one.size=1"), 1, 1e-9);
    assert_close(AFTER("slime.mean", "one.trick=deposit", "one.other=slime", "one.size=81"), 3,
                 1e-9);
}

TEST(it_breeds_until_the_grid_is_full)
{
    assert_close(AFTER("one.count", "one.trick=breed", "run.until=5"), 32, 0);
    assert_close(AFTER("one.count", "one.trick=breed", "one.size=0", "run.until=5"), 32, 0);
    const trial run = trial_run("[run]\nuntil = 40\n[grid]\nwidth = 5\nheight = 5\n"
                                "[probes one]\ncount = 1\ntrick = breed\n",
                                ON(THRONG_THREADS, NULL));
    assert_close(trial_metric(run, "one.count"), 25, 0);
    trial_end(run);
}

#define ERROR_OF(text, ...) trial_error(text, ON(THRONG_FIBERS, __VA_ARGS__)).message

TEST(misuse_is_named)
{
    assert_close(GAINED("one.trick=leap", "one.size=2"), 2, 0);
    assert_contains(ERROR_OF(LAB, "one.trick=leap", "one.size=3"),
                    "throng_creature_move reaches 3 steps from where the turn began");
    assert_contains(ERROR_OF(LAB, "one.other=algae", "one.size=3"), "its kind declares 2");
    assert_contains(ERROR_OF(LAB, "one.other=algae", "one.size=-1"), "a radius of -1");
    assert_contains(ERROR_OF(LAB, NULL), "is given NULL, which is no field or species");
    assert_contains(ERROR_OF(LAB, "one.trick=eat", "one.other=light"), "cannot change light");
    assert_contains(ERROR_OF(LAB, "one.trick=eat", "one.other=algae", "one.size=-1"),
                    "out of range");
    assert_contains(ERROR_OF(LAB, "one.trick=deposit", "one.other=algae"), "holds no amount");
    assert_contains(ERROR_OF(SHORE "[probes p]\ncount = 1\ntrick = eat\nother = winkles\n",
                             "grid.occupancy=one"),
                    "set [grid] occupancy = many");
    assert_contains(ERROR_OF(SHORE "[stage larva]\nof = winkles\n", NULL),
                    "winkles is a [snails], whose life is written in C");
    assert_contains(ERROR_OF(SHORE "[lifeless rock]\n", NULL), "call throng_species_add");
    assert_contains(ERROR_OF(SHORE "[probes p]\ncount = 560\n", "grid.occupancy=one"),
                    "580 creatures do not fit on 576 locations");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(energy_is_conserved_on_every_engine_and_occupancy),
        cmocka_unit_test(built_in_hunters_eat_it_and_workers_change_nothing),
        cmocka_unit_test(it_survives_a_checkpoint),
        cmocka_unit_test(it_senses_species_and_fields),
        cmocka_unit_test(it_eats_no_more_than_it_asks_for_or_finds),
        cmocka_unit_test(it_breeds_until_the_grid_is_full),
        cmocka_unit_test(misuse_is_named)};
    return cmocka_run_group_tests(tests, adopt_kinds, free_kinds);
}
