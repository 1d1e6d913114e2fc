/* Each misuse of the API fails the run with a message that names it, on every engine. */
#include "base/array.h"
#include "support/workshop.h"

#include <math.h>

typedef struct {
    throng_protected guard, inner;
    throng_entry open, shut, unset;
    throng_tally times;
    throng_level stock;
    throng_counter counter;
    throng_kind *idlers;
    throng_handle other;
} world;

typedef throng_wait deed(throng_agent *self, world *all);

typedef struct {
    world all;
    deed *act;
} scene;

static throng_wait end_at_once(throng_agent *self)
{
    (void)self;
    return throng_end();
}

static throng_wait go_on(throng_agent *self, void *object, throng_handle caller)
{
    (void)self, (void)object, (void)caller;
    return throng_go_on();
}

static bool never(const void *object)
{
    (void)object;
    return false;
}

/* By time 5, when it acts, `other` has long ended. */
static throng_wait culprit_step(throng_agent *self)
{
    scene *set = throng_shared(self);
    if (throng_now(self) > 0)
        return set->act(self, &set->all);
    set->all.other = throng_spawn(self, set->all.idlers, 1);
    throng_release(self, set->all.other, throng_end());
    return throng_sleep(self, 5);
}

static throng_sim *open_scene(throng_engine engine, scene *set)
{
    static const throng_entry_def open = {NULL, go_on}, shut = {never, go_on};
    static const throng_metric_def metrics[] = {
        {"stock", THRONG_METRIC_LEVEL, offsetof(world, stock), .help = ""}, {0}};
    static const throng_entity_def entity = {.metrics = metrics};
    world *all = &set->all;
    throng_sim *sim = workshop_open(workshop_settings(engine), NULL, NULL);
    throng_protected_init(&all->guard, THRONG_RANK_STATION);
    throng_protected_init(&all->inner, THRONG_RANK_INNERMOST);
    throng_entry_init(&all->open, &open, &all->guard, all);
    throng_entry_init(&all->shut, &shut, &all->guard, all);
    all->idlers = throng_kind_add(sim, &(throng_kind_def){"idler", 8, .step = end_at_once});
    assert_true(throng_entity_add(sim, "store", &entity, all, &all->guard));
    assert_non_null(
        throng_agents_add(sim, &(throng_kind_def){"culprit", 0, culprit_step, .shared = set}, 1));
    return sim;
}

#define DEED(name, statements)                                                                     \
    static throng_wait name(throng_agent *self, world *all)                                        \
    {                                                                                              \
        (void)self, (void)all;                                                                     \
        statements;                                                                                \
        return throng_end();                                                                       \
    }

static throng_handle spawn_with(throng_agent *self, const world *all, throng_wait wait)
{
    const throng_handle child = throng_spawn(self, all->idlers, 2);
    throng_release(self, child, wait);
    return child;
}

/* clang-format off */
DEED(behaves, throng_enter(self, &all->guard); throng_enter(self, &all->inner);
     throng_leave(self, &all->inner); throng_leave(self, &all->guard);
     spawn_with(self, all, throng_call(&all->open)))
DEED(sleeps_backwards, return throng_sleep(self, -1))
DEED(sleeps_backwards_in_units, return throng_sleep_for(self, -0.25))
DEED(sleeps_for_a_bad_draw, return throng_sleep_for(self, throng_exponential(throng_random(self), -1)))
DEED(returns_a_zeroed_wait, return (throng_wait){0})
DEED(writes_through_a_stale_handle, *(int64_t *)throng_state_of(self, all->other) = 1)
DEED(uses_one_after_a_birth, spawn_with(self, all, throng_go_on()); throng_rouse(self, all->other))
DEED(releases_a_stale_handle, throng_release(self, all->other, throng_go_on()))
DEED(rouses_nobody, throng_rouse(self, THRONG_NOBODY))
DEED(releases_twice, throng_release(self, spawn_with(self, all, throng_sleep(self, 50)), throng_go_on()))
DEED(releases_itself, throng_release(self, throng_me(self), throng_call(&all->shut));
     throng_release(self, spawn_with(self, all, throng_kept()), throng_end()); return throng_kept())
DEED(drops_unretained, throng_drop(self, throng_me(self)))
DEED(spawns_no_kind, throng_spawn(self, NULL, 1))
DEED(adds_a_kind_late, throng_kind_add(throng_sim_of(self), &(throng_kind_def){.step = end_at_once}))
DEED(adds_a_counter_late, throng_counter_add(throng_sim_of(self)))
DEED(blocks_inside, throng_enter(self, &all->guard); return throng_call(&all->shut))
DEED(sleeps_inside, throng_enter(self, &all->guard); return throng_sleep(self, 1))
DEED(enters_twice, throng_enter(self, &all->guard); throng_enter(self, &all->guard))
DEED(nests_outwards, throng_enter(self, &all->inner); throng_enter(self, &all->guard))
DEED(leaves_unentered, throng_leave(self, &all->guard))
DEED(calls_an_unset_entry, return throng_call(&all->unset))
DEED(invites_nobody, throng_enter(self, &all->guard); throng_invite(self, &all->shut))
DEED(tallies_below_zero, throng_tally_add(self, &all->times, -3))
DEED(overdraws_a_level, throng_level_add(&all->stock, throng_now(self), -1))
DEED(evaluates_no_formula, throng_formula_value(NULL, self, throng_random(self)))
DEED(holds_up_an_interrupt, throng_interrupt(throng_sim_of(self)); return throng_call(&all->open))
DEED(moves_off_the_grid, throng_creature_move(self, 1, 0))
/* clang-format on */

static const struct {
    deed *act;
    const char *message; /* NULL if it is sound */
} cases[] = {
    {behaves, NULL},
    {releases_itself, NULL},
    {sleeps_backwards, "sleeps for a negative time"},
    {sleeps_backwards_in_units, "a negative time is asked for, -0.25"},
    {sleeps_for_a_bad_draw, "a time is not a number"},
    {returns_a_zeroed_wait, "kind culprit gives a wait that is zeroed"},
    {writes_through_a_stale_handle, "throng_state_of a stale handle: that agent of kind idler"},
    {uses_one_after_a_birth, "throng_rouse a stale handle"},
    {releases_a_stale_handle, "throng_release a stale handle"},
    {rouses_nobody, "throng_rouse the handle THRONG_NOBODY"},
    {releases_twice, "releases an agent of kind idler that is not kept"},
    {drops_unretained, "drops an agent that it has not retained"},
    {spawns_no_kind, "a kind that is not of this simulation"},
    {adds_a_kind_late, "throng_kind_add is called after the run has begun"},
    {adds_a_counter_late, "throng_counter_add is called after the run has begun"},
    {blocks_inside, "kind culprit calls an entry inside a protected object"},
    {sleeps_inside, "kind culprit ends its step inside a protected object"},
    {enters_twice, "enters a protected object that it is inside"},
    {nests_outwards, "nested out of order"},
    {leaves_unentered, "leaves a protected object that it has not entered"},
    {calls_an_unset_entry, "calls an entry that has not been set up"},
    {invites_nobody, "invites the caller of an entry that has none"},
    {tallies_below_zero, "adds -3 to a tally"},
    {overdraws_a_level, "the level store.stock has fallen below 0"},
    {evaluates_no_formula, "kind culprit evaluates a formula whose key has no value"},
    {moves_off_the_grid, "throng_creature_move is called outside a creature's turn"}};

TEST(misuse_in_a_step_is_named)
{
    for (int e = 0; e < ENGINE_COUNT; e++)
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            scene set = {.act = cases[i].act};
            throng_sim *sim = open_scene(all_engines[e], &set);
            const throng_result *result = throng_run(sim);
            if (cases[i].message)
                assert_contains(result->error.message, cases[i].message);
            else
                assert_string_equal(result->error.message, "");
            assert_int_equal(result->stop == THRONG_STOP_FAILED, cases[i].message != NULL);
            throng_sim_destroy(sim);
        }
}

/* On `realtime` the supervisor gets every lane between two steps. */
TEST(steps_that_take_no_time_cannot_hold_up_an_interrupt)
{
    for (int e = 0; all_engines[e] != THRONG_REALTIME; e++) {
        scene set = {.act = holds_up_an_interrupt};
        throng_sim *sim = open_scene(all_engines[e], &set);
        assert_contains(throng_run(sim)->error.message,
                        "kind culprit takes step after step, and no time passes");
        throng_sim_destroy(sim);
    }
}

DEED(waits_for_ever, return throng_call(&all->shut))

TEST(a_step_left_at_an_entry_is_a_deadlock_unless_it_serves)
{
    for (int e = 0; e < ENGINE_COUNT; e++)
        for (int serves = 0; serves <= 1; serves++) {
            scene set = {.act = behaves};
            throng_sim *sim = open_scene(all_engines[e], &set);
            scene other = {set.all, waits_for_ever};
            throng_agents_add(
                sim,
                &(throng_kind_def){"sitter", 0, culprit_step, .shared = &other, .serves = serves},
                1);
            const throng_result *result = throng_run(sim);
            assert_int_equal(result->stop, serves ? THRONG_STOP_EMPTY : THRONG_STOP_DEADLOCK);
            if (!serves) {
                assert_contains(result->deadlock, "sitter #");
                assert_contains(result->deadlock, " waits for store");
            }
            throng_sim_destroy(sim);
        }
}

static void draw_into(throng_agent *self, void *bits)
{
    *(uint64_t *)bits = throng_draw_bits(throng_random(self));
}

TEST(kinds_and_callbacks_that_are_given_one_key_draw_apart)
{
    enum { EACH = 3, KEY = 7 };
    uint64_t drawn[2 * EACH] = {0};
    throng_sim *sim = workshop_open(workshop_settings(THRONG_FIBERS), NULL, NULL);
    for (int i = 0; i < EACH; i++) {
        const throng_process_def kind = {"drawer", draw_into, .key = KEY};
        const throng_callback_def callback = {"draw", draw_into, .key = KEY};
        throng_start(throng_observer(sim), throng_process_kind_add(sim, &kind), &drawn[i]);
        throng_schedule_event(throng_observer(sim), throng_callback_add(sim, &callback),
                              (throng_when){0}, &drawn[EACH + i]);
    }
    assert_int_equal(throng_run(sim)->stop, THRONG_STOP_EMPTY);
    for (size_t i = 0; i < COUNT_OF(drawn); i++)
        for (size_t k = 0; k < i; k++)
            assert_int_not_equal(drawn[i], drawn[k]);
    throng_sim_destroy(sim);
}

static void ask_for_a_state(throng_agent *self, void *object)
{
    (void)object;
    throng_state(self);
}

static void assert_fails(throng_sim *sim, const char *message)
{
    assert_contains(throng_run(sim)->error.message, message);
    throng_sim_destroy(sim);
}

TEST(misuse_in_setting_up_is_named)
{
    const throng_sim_def settings = workshop_settings(THRONG_FIBERS);
    assert_fails(workshop_open(settings, ask_for_a_state, NULL),
                 "a hook calls throng_state, which is for a running agent");

    throng_sim *sim = workshop_open(settings, NULL, NULL);
    throng_agents_add(sim, &(throng_kind_def){.name = "mute"}, 1);
    assert_fails(sim, "kind mute is due, and has no step");

    sim = workshop_open(settings, NULL, NULL);
    assert_null(throng_agents_add(sim, &(throng_kind_def){"owed", .step = end_at_once}, -2));
    assert_fails(sim, "there are to be -2 agents of kind owed");

    sim = workshop_open(settings, NULL, NULL);
    assert_int_equal(throng_run(sim)->stop, THRONG_STOP_EMPTY);
    assert_fails(sim, "throng_run is called twice");

    sim = workshop_open(settings, NULL, NULL);
    throng_resource_add(sim, "crew", 1);
    throng_store_add(sim, "crew", 1, 1);
    throng_agents_add(sim, &(throng_kind_def){.step = end_at_once}, 1);
    assert_fails(sim, "two metrics are called crew.wait");
}

TEST(a_metric_that_cannot_be_read_is_named)
{
    static const throng_metric_def computed[] = {{"ratio", .type = THRONG_METRIC_COMPUTED}, {0}};
    static const throng_metric_def counted[] = {{"hits", .type = THRONG_METRIC_COUNTER}, {0}};
    static const throng_entity_def computer = {.metrics = computed}, counter = {.metrics = counted};
    throng_counter unmade = {0};

    throng_sim *sim = workshop_open(workshop_settings(THRONG_FIBERS), NULL, NULL);
    assert_false(throng_entity_add(sim, "odd", &computer, &unmade, NULL));
    assert_fails(sim, "the metric ratio has no `compute`");

    sim = workshop_open(workshop_settings(THRONG_FIBERS), NULL, NULL);
    assert_true(throng_entity_add(sim, "odd", &counter, &unmade, NULL));
    assert_contains(throng_run(sim)->error.message, "the counter odd.hits has not been made");
    assert_true(isnan(throng_read(sim, "odd.hits", NULL)));
    throng_sim_destroy(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(misuse_in_a_step_is_named),
        cmocka_unit_test(steps_that_take_no_time_cannot_hold_up_an_interrupt),
        cmocka_unit_test(kinds_and_callbacks_that_are_given_one_key_draw_apart),
        cmocka_unit_test(a_step_left_at_an_entry_is_a_deadlock_unless_it_serves),
        cmocka_unit_test(misuse_in_setting_up_is_named),
        cmocka_unit_test(a_metric_that_cannot_be_read_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
