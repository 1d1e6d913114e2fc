/* What a formula reads, and when time alone next changes its truth. */
#include "model/loading.h"

/* A clock of 100 ticks a second, on which every tick can be tried. */
#define COARSE "\n[run]\ntick = 10 ms"

typedef struct {
    const throng_formula *formula;
    throng_forecast forecast;
    throng_time next, end;
    bool truth;
    int asked, changes;
} follower;

/* Evaluates at every tick, and asks again whenever the promised time has come. */
static throng_wait follow(throng_agent *self)
{
    follower *me = throng_shared(self);
    const throng_time now = throng_now(self);
    const bool truth = throng_formula_value(me->formula, self, NULL) != 0;
    if (now < me->next) {
        assert_int_equal(truth, me->truth);
    } else {
        me->changes += now > 0 && truth != me->truth;
        me->asked++;
        me->truth = truth;
        me->next = throng_formula_next_change(me->formula, self);
        assert_true(me->next > now);
    }
    return now < me->end ? throng_sleep(self, 1) : throng_end();
}

static void start_following(throng_agent *self, void *kind)
{
    throng_release(self, throng_spawn(self, kind, 1), throng_sleep(self, 0));
}

static follower run_beside(const char *lines, throng_wait (*step)(throng_agent *),
                           throng_time ticks)
{
    static const throng_entity_def starter = {.start = start_following};
    char text[512];
    snprintf(text, sizeof text, GADGET("at = 1 h\nvalue = %s"), lines);
    throng_model *model = load(text);
    throng_sim *sim = throng_model_sim(model);
    follower me = {.formula = first_gadget(model)->value, .end = ticks};
    throng_kind *kind =
        throng_kind_add(sim, &(throng_kind_def){"follower", .step = step, .shared = &me,
                                                .phase = THRONG_PHASE_COMPLETION});
    assert_true(throng_entity_add(sim, NULL, &starter, kind, NULL));
    assert_string_equal(throng_run(sim)->error.message, "");
    throng_model_destroy(model);
    return me;
}

static follower follow_for(const char *formula, throng_time ticks)
{
    char lines[256];
    snprintf(lines, sizeof lines, "%s" COARSE "\nuntil = 1 min", formula);
    return run_beside(lines, follow, ticks);
}

static throng_time first_change(const char *text)
{
    throng_model *model = load(text);
    const throng_time next = throng_formula_next_change(first_gadget(model)->value,
                                                        throng_observer(throng_model_sim(model)));
    throng_model_destroy(model);
    return next;
}

TEST(the_very_tick_of_a_change_is_found)
{
    assert_int_equal(first_change(GADGET("value = now >= 10")), 10 * SECOND);
    assert_int_equal(first_change(GADGET("value = run.time > 10")), 10 * SECOND + 1);
    assert_int_equal(first_change(GADGET("value = now == 0.3")), 3 * SECOND / 10);
    assert_int_equal(first_change(GADGET("value = mod(now, 24 h) < 8 h")), SECOND * 8 * 3600);
    assert_int_equal(first_change(GADGET("value = now >= 7 + g.turns")), 7 * SECOND);
    assert_int_equal(first_change(GADGET("value = mod(floor(now / 24), 7) == 5 and "
                                         "mod(now, 24) >= 9")),
                     (5 * 24 + 9) * SECOND);
}

TEST(what_time_cannot_change_is_never_due)
{
    assert_int_equal(first_change(GADGET("value = 1")), THRONG_NEVER);
    assert_int_equal(first_change(GADGET("value = g.turns < 3")), THRONG_NEVER);
    assert_int_equal(first_change(GADGET("value = now >= 0")), THRONG_NEVER);
    assert_int_equal(first_change(GADGET("value = sin(now / 24) < 2")), THRONG_NEVER);
    assert_int_equal(first_change(GADGET("value = now > 5 and g.turns > 0")), THRONG_NEVER);
}

TEST(no_change_is_missed_and_few_alarms_are_false)
{
    static const char *const formulas[] = {
        "mod(now, 2.4) >= 0.8 and mod(now, 2.4) < 1.7",
        "mod(now, 0.1) == 0",
        "mod(-now, 3) < 1 or mod(now, -7) > -1",
        "mod(30, 1 + now / 1 s) < 2",
        "sin(2 * pi * now / 7) > 0.999",
        "cos(now / 1 s) * now < -3",
        "tan(now / 1 s) > 4",
        "abs(now - 11) < 0.02",
        "(now - 9) ^ 2 < 0.01 s^2",
        "2 ^ (now / 1 s) > 1000",
        "now != 13",
        "not (now - 13)/(1 s + 0)",
        "1 s / (now - 7.005) > 50",
        "if(now < 5, now > 2, now > 20)",
        "now > 5 and sqrt(now / 1 s - 5) > 2",
        "if(g.turns > 0, g.delay.mean, now) > 3",
        "now - 3 * floor(now / 3) < 1",
        "min(now, 20 - now, 8) >= 8",
        "atan2(now - 10, -1) > 0",
        "acos(now / 1 min) < 1.3",
        "round(now) == ceil(now)",
    };
    for (size_t i = 0; i < COUNT_OF(formulas); i++) {
        const follower followed = follow_for(formulas[i], 3000);
        if (!followed.changes || followed.asked > followed.changes + 3)
            fail_msg("%s: %d changes, asked %d times", formulas[i], followed.changes,
                     followed.asked);
    }
}

/* Asks at every tick, while the gadgets' turns change what the formula reads. */
static throng_wait compare_forecasts(throng_agent *self)
{
    follower *me = throng_shared(self);
    const throng_time next = throng_forecast_change(&me->forecast, me->formula, self);
    assert_int_equal(next, throng_formula_next_change(me->formula, self));
    me->changes += next != me->next;
    me->next = next;
    return throng_now(self) < me->end ? throng_sleep(self, 1) : throng_end();
}

TEST(a_forecast_is_renewed_when_what_it_read_changes)
{
    const follower followed =
        run_beside("b.turns == c.turns and mod(now, 10) < 4 + 2 * a.turns" COARSE
                   "\n[gadget a]\nat = 1\n[gadget b]\nat = 2\n[gadget c]\nat = 3",
                   compare_forecasts, 1100);
    assert_int_equal(followed.changes, 6); /* 4, 6, never, 6, 10 and 16 */
    assert_int_equal(followed.next, 1600);
}

TEST(a_search_that_cannot_end_still_moves_on)
{
    const follower followed = follow_for("now - now == 0", 3000);
    assert_int_equal(followed.changes, 0);
    assert_in_range(followed.asked, 2, 100);
}

TEST(a_formula_tells_what_it_reads)
{
    throng_model *model = load(GADGET("value = g.turns + run.time / g.delay.max\n"
                                      "delay = if(now > 1, discrete(1, 1, 2, 1), 0)\n"
                                      "chance = bernoulli(g.load.mean)\nwork = g.load"));
    const gadget *read = first_gadget(model);
    assert_non_null(throng_formula_probe(read->value, 1));
    assert_null(throng_formula_probe(read->value, 2));
    assert_null(throng_formula_probe(read->delay, 0));
    assert_close(throng_probe_read(throng_observer(throng_model_sim(model)),
                                   throng_formula_probe(read->value, 0)),
                 0, 0);
    assert_false(throng_formula_draws(read->value));
    assert_true(throng_formula_draws(read->delay));
    assert_true(throng_formula_draws(read->chance));
    assert_false(throng_formula_drifts(read->value));
    assert_false(throng_formula_drifts(read->work));
    assert_true(throng_formula_drifts(read->chance));
    throng_model_destroy(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_very_tick_of_a_change_is_found),
        cmocka_unit_test(what_time_cannot_change_is_never_due),
        cmocka_unit_test(no_change_is_missed_and_few_alarms_are_false),
        cmocka_unit_test(a_forecast_is_renewed_when_what_it_read_changes),
        cmocka_unit_test(a_search_that_cannot_end_still_moves_on),
        cmocka_unit_test(a_formula_tells_what_it_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
