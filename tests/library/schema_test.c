/* A user's kind is checked before any model uses it, and completed with what it leaves out. */
#include "base/array.h"
#include "support/trial.h"

typedef struct {
    throng_protected guard;
    double rate;
    int64_t hits;
} gadget;

#define KEYS(...)                                                                                  \
    .keys = (const throng_key_def[])                                                               \
    {                                                                                              \
        __VA_ARGS__,                                                                               \
        {                                                                                          \
            0                                                                                      \
        }                                                                                          \
    }
#define METRICS(...)                                                                               \
    .metrics = (const throng_metric_def[])                                                         \
    {                                                                                              \
        __VA_ARGS__,                                                                               \
        {                                                                                          \
            0                                                                                      \
        }                                                                                          \
    }
#define GADGET(...)                                                                                \
    {                                                                                              \
        "gadget", .object_size = sizeof(gadget), __VA_ARGS__                                       \
    }
#define RATE "rate", THRONG_KEY_NUMBER, .offset = offsetof(gadget, rate)

static const struct {
    throng_section_kind kind;
    const char *message;
} malformed[] = {
    {{.help = "?"}, "a kind has no name"},
    {{.name = "My kind"}, "the kind [My kind]: that is no name"},
    {{.name = "queue"}, "the kind [queue]: throng has that name already"},
    {{.name = "run"}, "the kind [run]: throng has that name already"},
    {GADGET(.role = "mayor"), "its role is unknown"},
    {GADGET(.role = THRONG_STATION), "a struct that begins with a throng_station"},
    {GADGET(KEYS({"a b", .offset = offsetof(gadget, rate)})), "key a b: that is no name"},
    {GADGET(KEYS({"far", .offset = sizeof(gadget)})), "key far: its 8 bytes at offset 40 lie past"},
    {GADGET(KEYS({"odd", .offset = 25})), "key odd: its offset, 25, does not suit its type"},
    {GADGET(KEYS({RATE}, {RATE})), "key rate: it is there twice"},
    {GADGET(KEYS({RATE}, {"twin", .offset = offsetof(gadget, rate)})),
     "it shares its bytes with the key rate"},
    {GADGET(KEYS({"mode", .type = THRONG_KEY_CHOICE})), "it is a choice without `words`"},
    {GADGET(KEYS({RATE, .unit = "furlongs"})), "\"furlongs\" is no unit"},
    {GADGET(KEYS({RATE, .fallback = "7", .max = 1})), "its default, \"7\", is refused"},
    {GADGET(METRICS({"hits", .offset = 0})), "where the object must have its throng_protected"},
    {GADGET(METRICS({"ratio", .type = THRONG_METRIC_COMPUTED})), "it has no `compute`"},
    {GADGET(KEYS({RATE}), METRICS({"hits", .offset = offsetof(gadget, rate)})),
     "shares its bytes with the key rate"},
    {{"moths", .role = THRONG_SPECIES, .object_size = sizeof(throng_species) + 8,
      METRICS({"hits", THRONG_METRIC_COUNT, .offset = sizeof(throng_species)})},
     "metric hits: the turns of a species run at once"},
    {{"kiln", .role = THRONG_STATION, .object_size = sizeof(throng_station) + 8,
      KEYS({"to", .offset = sizeof(throng_station)})},
     "key to: every station has that key"}};

TEST(a_malformed_kind_is_refused_with_its_fault)
{
    for (size_t i = 0; i < COUNT_OF(malformed); i++) {
        throng_error error = {0};
        assert_null(throng_kinds_with(
            (const throng_section_kind *const[]){&malformed[i].kind, NULL}, &error));
        assert_int_equal(error.status, THRONG_BAD_MODEL);
        assert_contains(error.message, malformed[i].message);
    }
}

static throng_wait tick(throng_agent *self)
{
    gadget *own = throng_shared(self);
    throng_enter(self, &own->guard);
    own->hits++;
    throng_leave(self, &own->guard);
    return throng_sleep_for(self, 1 / own->rate);
}

static bool build(throng_section *section)
{
    return throng_section_agents(section, &(throng_kind_def){"ticker", .step = tick}, 2);
}

static void verify(throng_agent *self, const void *object)
{
    if (((const gadget *)object)->hits > 1000)
        throng_fail(throng_sim_of(self), THRONG_BROKEN_INVARIANT, "too many hits\n  slow down");
}

static const throng_section_kind sound =
    GADGET(KEYS({RATE, .unit = "1/time", .fallback = "4"}),
           METRICS({"hits", .offset = offsetof(gadget, hits)}), .build = build, .verify = verify);

TEST(a_sound_kind_gets_units_metrics_an_invariant_and_a_picture)
{
    static const char text[] = "[run]\nuntil = 10\n[gadget g]\nrate = 120/min\nposition = 3, 4\n"
                               "[signal double]\nvalue = 2 * g.hits\n";
    throng_error error = {0};
    trial_setup setup = {
        .kinds = throng_kinds_with((const throng_section_kind *const[]){&sound, NULL}, &error)};
    const trial run = trial_run(text, setup);
    assert_close(trial_metric(run, "g.hits"), 40, 0);
    assert_close(trial_metric(run, "double.value"), 80, 0);
    const throng_scenery *view = throng_scenery_of(run.sim);
    int drawn = 0;
    for (const throng_node_def *node = view->nodes; node < view->nodes + view->node_count; node++)
        drawn += node->palette && node->place.count == 1 && node->place.items[0].y == 4;
    assert_int_equal(drawn, 1);
    trial_end(run);

    setup.set[0] = "g.rate=100";
    assert_contains(trial_error(text, setup).message, "too many hits");
    throng_kinds_free(setup.kinds);
}

TEST(kinds_must_differ_and_be_completed)
{
    throng_error error = {0};
    assert_null(
        throng_kinds_with((const throng_section_kind *const[]){&sound, &sound, NULL}, &error));
    assert_contains(error.message, "another of your kinds has that name");
    const trial_setup raw = {.kinds = (const throng_section_kind *const[]){&sound, NULL}};
    assert_contains(trial_error("[gadget g]\n", raw).message, "throng_kinds_with");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_malformed_kind_is_refused_with_its_fault),
        cmocka_unit_test(a_sound_kind_gets_units_metrics_an_invariant_and_a_picture),
        cmocka_unit_test(kinds_must_differ_and_be_completed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
