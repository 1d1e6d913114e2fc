/* The reduced search must reach exactly the outcomes that trying every interleaving reaches. */
#include "base/sanitizer.h"
#include "experiment/partial_order_reduction.h"
#include "support/trial.h"
#include "support/workshop.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_OUTCOMES = 1 << 16, MAX_FORKS = 256, MOST_BY_FORCE = 3000 };

typedef uint64_t (*subject)(const void *which, throng_stage *stage, throng_chooser chooser);

typedef struct {
    uint64_t items[MAX_OUTCOMES];
    size_t runs, count;
} outcomes;

static int by_value(const void *left, const void *right)
{
    return (*(const uint64_t *)left > *(const uint64_t *)right) -
           (*(const uint64_t *)left < *(const uint64_t *)right);
}

static void keep_distinct(outcomes *all)
{
    qsort(all->items, all->runs, sizeof *all->items, by_value);
    all->count = 0;
    for (size_t i = 0; i < all->runs; i++)
        if (i == 0 || all->items[i] != all->items[all->count - 1])
            all->items[all->count++] = all->items[i];
}

/* ---- Brute force: an odometer over the moves that are not blocked ---- */

typedef struct {
    size_t digits[MAX_FORKS], bases[MAX_FORKS], depth;
} odometer;

static size_t choose_by_digit(void *context, throng_agent *self, const throng_move *moves,
                              size_t count)
{
    (void)self;
    odometer *own = context;
    size_t open[ATTEMPT_MAX_LANES] = {0}, base = 0;
    for (size_t i = 0; i < count; i++)
        if (!moves[i].blocked)
            open[base++] = i;
    if (base == 1)
        return open[0];
    own->bases[own->depth] = base;
    return open[own->digits[own->depth++]];
}

/* False if there are too many. */
static bool try_by_force(subject run, const void *which, throng_stage *stage, outcomes *all)
{
    odometer own = {0};
    for (all->runs = 0; all->runs < MOST_BY_FORCE;) {
        own.depth = 0;
        all->items[all->runs++] =
            run(which, stage, (throng_chooser){choose_by_digit, .context = &own});
        while (own.depth > 0 && ++own.digits[own.depth - 1] == own.bases[own.depth - 1])
            own.digits[--own.depth] = 0;
        if (own.depth == 0) {
            keep_distinct(all);
            return true;
        }
    }
    return false;
}

static void try_reduced(subject run, const void *which, throng_stage *stage, outcomes *all)
{
    reduction walk = {0};
    all->runs = 0;
    do {
        assert_true(all->runs < MAX_OUTCOMES);
        all->items[all->runs++] = run(which, stage, reduction_chooser(&walk));
    } while (reduction_advance(&walk));
    assert_false(walk.too_deep || walk.unrepeatable || walk.out_of_memory);
    reduction_free(&walk);
    keep_distinct(all);
}

typedef struct {
    throng_stage *stage;
    outcomes forced, reduced;
} comparison;

static int open_comparison(void **state)
{
    comparison *own = *state = calloc(1, sizeof *own);
    own->stage = throng_stage_create(8);
    return 0;
}

static int close_comparison(void **state)
{
    throng_stage_destroy(((comparison *)*state)->stage);
    free(*state);
    return 0;
}

static bool compare(comparison *own, subject run, const void *which)
{
    if (!try_by_force(run, which, own->stage, &own->forced))
        return false;
    try_reduced(run, which, own->stage, &own->reduced);
    assert_int_equal(own->reduced.count, own->forced.count);
    assert_memory_equal(own->reduced.items, own->forced.items,
                        own->forced.count * sizeof(uint64_t));
    assert_true(own->reduced.runs <= own->forced.runs);
    return true;
}

/* ---- Small programs. An outcome is the order in which each object was visited. ---- */

enum { MAX_AGENTS = 4, MAX_ORDERS = 3, OBJECTS = 3 };

/* SWERVE visits one of two objects, by what it saw last. */
typedef enum { STOP, VISIT, NEST, SWERVE, ACQUIRE, RELEASE, SLEEP, VERBS } verb;

typedef struct {
    verb what;
    size_t object;
} order;

typedef struct {
    int lanes;
    order orders[MAX_AGENTS][MAX_ORDERS + 1];
    throng_lodging *lodging;
} program;

typedef struct {
    throng_protected guard;
    throng_entry acquire;
    int tokens;
    uint64_t visitors;
} cell;

typedef struct {
    const program *text;
    throng_kind *kind;
    cell cells[OBJECTS];
} machine;

typedef struct {
    size_t name, next;
    uint64_t seen;
} runner;

static void sign(cell *at, runner *who)
{
    who->seen = at->visitors = throng_key_of_child(at->visitors, who->name);
}

static bool has_token(const void *object)
{
    return ((const cell *)object)->tokens > 0;
}

static throng_wait take_token(throng_agent *self, void *object, throng_handle caller)
{
    ((cell *)object)->tokens--;
    sign(object, throng_state_of(self, caller));
    return throng_go_on();
}

static void visit(throng_agent *self, cell *at, cell *inner, int tokens)
{
    throng_enter(self, &at->guard);
    if (inner)
        visit(self, inner, NULL, 0);
    sign(at, throng_state(self));
    at->tokens += tokens;
    throng_leave(self, &at->guard);
}

static throng_wait obey(throng_agent *self)
{
    machine *all = throng_shared(self);
    runner *me = throng_state(self);
    const order next = all->text->orders[me->name][me->next++];
    cell *at = &all->cells[(next.object + (next.what == SWERVE ? me->seen % 2 : 0)) % OBJECTS];
    if (next.what == STOP)
        return throng_end();
    if (next.what == SLEEP)
        return throng_sleep(self, 1);
    if (next.what == ACQUIRE)
        return throng_call(&at->acquire);
    visit(self, at, next.what == NEST && next.object + 1 < OBJECTS ? at + 1 : NULL,
          next.what == RELEASE);
    return throng_go_on();
}

static void start(throng_agent *self, void *object)
{
    const machine *all = object;
    for (size_t name = 0; name < MAX_AGENTS && all->text->orders[name]->what; name++) {
        const throng_handle agent = workshop_spawn(self, all->kind, sizeof(runner), name, 0);
        ((runner *)throng_state_of(self, agent))->name = name;
    }
}

static uint64_t run_program(const void *which, throng_stage *stage, throng_chooser chooser)
{
    static const throng_entry_def acquiring = {has_token, take_token};
    machine all = {.text = which};
    throng_sim_def settings = workshop_settings(THRONG_THREADS);
    settings.workers = all.text->lanes;
    settings.lodging = all.text->lodging;
    throng_sim *sim = workshop_open(settings, start, &all);
    all.kind = workshop_kind(sim, obey, sizeof(runner), &all);
    for (cell *each = all.cells; each < all.cells + OBJECTS; each++) {
        throng_protected_init(&each->guard, THRONG_RANK_STATION);
        throng_entry_init(&each->acquire, &acquiring, &each->guard, each);
        each->tokens = 1;
    }
    assert_true(throng_conduct(sim, stage, chooser));
    const throng_stop stop = throng_run(sim)->stop;
    bool is_stuck = false;
    for (size_t i = 0; i < OBJECTS; i++)
        is_stuck |= throng_first_caller(&all.cells[i].acquire) != THRONG_NOBODY;
    assert_int_equal(stop, is_stuck ? THRONG_STOP_DEADLOCK : THRONG_STOP_EMPTY);
    throng_sim_destroy(sim);
    uint64_t outcome = 0;
    for (size_t i = 0; i < OBJECTS; i++)
        outcome = throng_key_of_child(outcome, all.cells[i].visitors);
    return outcome;
}

static void agents_who_share_nothing_need_one_schedule(void **state)
{
    comparison *own = *state;
    const program apart = {
        3, {{{VISIT, 0}, {VISIT, 0}}, {{VISIT, 1}, {VISIT, 1}}, {{VISIT, 2}, {VISIT, 2}}}, NULL};
    assert_true(compare(own, run_program, &apart));
    assert_int_equal(own->forced.runs, 90); /* 6! / (2! 2! 2!) */
    assert_int_equal(own->reduced.runs, 1);
}

static void agents_who_share_one_object_need_every_order(void **state)
{
    comparison *own = *state;
    const program together = {4, {{{VISIT, 0}}, {{VISIT, 0}}, {{VISIT, 0}}, {{VISIT, 0}}}, NULL};
    assert_true(compare(own, run_program, &together));
    assert_int_equal(own->reduced.count, 24);
    assert_int_equal(own->reduced.runs, 24);
}

static void random_programs_have_the_same_outcomes_as_by_force(void **state)
{
    comparison *own = *state;
    const uint64_t programs = SANITIZED ? 25 : 2000;
    throng_lodging *lodging = throng_lodging_create();
    size_t compared = 0, forced = 0, reduced = 0;
    for (uint64_t seed = 1; seed <= programs; seed++) {
        throng_stream lots = throng_stream_from(throng_key_of_child(1, seed));
        program text = {.lanes = seed % 5 ? MAX_AGENTS : 2, .lodging = lodging};
        const size_t agents = 2 + throng_draw_below(&lots, MAX_AGENTS - 1);
        for (size_t name = 0; name < agents; name++)
            for (size_t i = 1 + throng_draw_below(&lots, agents == 2 ? 3 : 6 - agents); i-- > 0;)
                text.orders[name][i] = (order){(verb)(1 + throng_draw_below(&lots, VERBS - 1)),
                                               throng_draw_below(&lots, OBJECTS)};
        if (!compare(own, run_program, &text))
            continue;
        compared++;
        forced += own->forced.runs;
        reduced += own->reduced.runs;
    }
    throng_lodging_destroy(lodging);
    assert_true(compared >= programs * 3 / 4);
    assert_true(reduced * 2 < forced);
}

/* ---- Models. An outcome is all the metrics. ---- */

static uint64_t run_model(const void *which, throng_stage *stage, throng_chooser chooser)
{
    const trial run = trial_load(which, (trial_setup){.workers = 6});
    assert_true(throng_conduct(run.sim, stage, chooser));
    uint64_t outcome = throng_run(run.sim)->stop;
    for (throng_metric each = throng_first_metric(); throng_is_metric(run.sim, each);
         each = throng_next_metric(run.sim, each)) {
        const float value = (float)throng_metric_value(run.sim, each);
        uint32_t bits = 0;
        memcpy(&bits, &value, sizeof bits);
        outcome = throng_key_of_child(outcome, bits);
    }
    trial_end(run);
    return outcome;
}

static void models_have_the_same_outcomes_as_by_force(void **state)
{
    static const char *const models[] = {
        "[philosophers]\ncount = 3\nmeals = 1",
        "[bounded_buffer]\ncapacity = 1\nitems = 2\nfault = test_then_act",
        "[readers_writers]\nvisits = 1\nwrite = 2\npolicy = writers_first\nfault = nested_read",
        ("[run]\nuntil = 1.5\n[source a]\ninterval = 1\nto = desk\n[source b]\ninterval = 1\n"
         "to = desk\n[queue desk]\ncapacity = 0\nservice = 1\nto = out\n[sink out]"),
        ("[run]\nuntil = 1\n[grid]\nwidth = 3\nheight = 1\n"
         "[species sheep]\ncount = 2\nenergy = 4\nbirth = 0.5")};
    comparison *own = *state;
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        assert_true(compare(own, run_model, models[i]));
        assert_true(own->forced.count > 1);
    }
}

#define COMPARISON(name) cmocka_unit_test_setup_teardown(name, open_comparison, close_comparison)

int main(void)
{
    const struct CMUnitTest tests[] = {
        COMPARISON(agents_who_share_nothing_need_one_schedule),
        COMPARISON(agents_who_share_one_object_need_every_order),
        COMPARISON(random_programs_have_the_same_outcomes_as_by_force),
        COMPARISON(models_have_the_same_outcomes_as_by_force),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
