/* What `set` can change, and in which units. */
#include "session.h"

static const char SHEEP[] = "[run]\ntime_unit = day\nuntil = 9\n[grid]\nwidth = 5\nheight = 5\n"
                            "[species sheep]\ncount = 1\nenergy = 100\ncost = 1\n";

static const char BLOOM[] =
    "[run]\ntime_unit = day\nuntil = 8\n[grid]\nwidth = 20\nheight = 20\n"
    "[salps]\nmortality = 0\n[vibilia]\nstart = 0\nfounders = 1\njumps = 0\n";

static const char WALK[] = "[run]\nuntil = 30\n[grid]\nwidth = 9\nheight = 9\n"
                           "[species ants]\ncount = 12\nbirth = 0.2\nmortality = 0.15\n";

/* A line about the first agent of the kind, whose tag goes between the two parts. */
static const char *about(session *own, const char *kind, const char *before, const char *after)
{
    static char line[96];
    snprintf(line, sizeof line, "agents %s", kind);
    const char *tag = strchr(say(own, line), '#');
    assert_non_null(tag);
    snprintf(line, sizeof line, "%s %.9s%s", before, tag, after);
    return line;
}

TEST(a_state_is_set_and_printed_in_its_own_unit)
{
    session *own = session_of("[run]\nuntil = 9\n[integrator x]\ninput = 1 cm/s\nunit = cm\n"
                              "initial = 2\n[tank t]\narea = 2\n",
                              NULL);
    assert_string_equal(say(own, "print x"), "x = 2\n");
    assert_string_equal(say(own, "print x / 1 mm"), "x / 1 mm = 20\n");
    say(own, "set x.value = 5");
    assert_close(trial_metric(as_trial(own), "x.value"), 5, 1e-12);
    say(own, "goto 1");
    say(own, "set x = x + 1 m");
    say(own, "goto 3");
    assert_close(trial_metric(as_trial(own), "x.value"), 108, 1e-9);
    assert_contains(refusal_of(own, "set x.value = 3 kg"), "must be a length");
    assert_contains(refusal_of(own, "set t.level = 1 s"), "must be a length");
    say(own, "set t.volume = 500 L");
    assert_close(trial_metric(as_trial(own), "t.level"), 0.25, 1e-12);
    session_end(own);
}

TEST(a_members_numbers_can_be_set)
{
    session *own = session_of(SHEEP, NULL);
    say(own, about(own, "sheep", "set", ".Energy = 2.5"));
    say(own, about(own, "sheep", "set", ".age = 2 weeks"));
    assert_close(trial_metric(as_trial(own), "sheep.mean_age"), 14, 0);
    assert_contains(refusal_of(own, about(own, "sheep", "set", ".age = 1.5")), "whole number");
    assert_contains(refusal_of(own, about(own, "sheep", "set", ".energy = 1 m")), "pure number");
    assert_contains(refusal_of(own, about(own, "sheep", "set", ".stage = 1")),
                    "energy, age, offspring");
    say(own, "continue");
    assert_close(trial_metric(as_trial(own), "sheep.steps"), 3, 0);
    session_end(own);
}

TEST(a_salp_is_set_in_the_units_that_it_shows_and_the_ledger_still_balances)
{
    session *own = session_of(BLOOM, NULL);
    say(own, "goto 2");
    say(own, about(own, "salps", "set", ".age = 5"));
    say(own, about(own, "salps", "set", ".body = 0.5 mg"));
    say(own, about(own, "salps", "set", ".reserves = 0"));
    say(own, about(own, "vibilia", "set", ".body = 450"));
    assert_contains(say(own, about(own, "salps", "agent", "")), "age: 5 day\n  body: 500 ");
    assert_contains(say(own, about(own, "vibilia", "agent", "")), "body: 450 ");
    assert_contains(refusal_of(own, about(own, "salps", "set", ".riders = 3")), "cannot be set");
    assert_contains(refusal_of(own, about(own, "salps", "set", ".body = -1")), "cannot be -1");
    assert_close(trial_metric(as_trial(own), "carbon.imbalance"), 0, 0);
    assert_contains(say(own, "continue"), "its time is up");
    say(own, "goto 2");
    say(own, "set run.until = 2"); /* so that it is audited before its next turn */
    assert_contains(say(own, "continue"), "its time is up");
    session_end(own);
}

TEST(giving_a_creature_what_it_has_changes_nothing)
{
    session *own = session_of(WALK, NULL);
    say(own, "goto 4");
    say(own, about(own, "ants", "set", ".energy = 0"));
    say(own, "continue");
    const trial straight = trial_run(WALK, (trial_setup){.engine = THRONG_FIBERS});
    assert_same_metrics(as_trial(own), straight);
    trial_end(straight);
    session_end(own);
}

TEST(before_the_first_step_any_key_is_set_as_an_option_would_set_it)
{
    session *own = session_of(WALK, NULL);
    say(own, "set run.seed = 7");
    say(own, "set grid.width = 5");
    assert_contains(refusal_of(own, "set ants.count = 46"), "46");
    say(own, "goto 20");
    assert_contains(refusal_of(own, "set grid.width = 6"), "saved run");
    say(own, "goto 0");
    say(own, "continue");
    const trial straight =
        trial_run(WALK, (trial_setup){THRONG_FIBERS, .set = {"run.seed=7", "grid.width=5"}});
    assert_same_metrics(as_trial(own), straight);
    trial_end(straight);
    assert_contains(say(own, "reset"), "2 changes are undone");
    assert_string_equal(say(own, "print grid.width"), "grid.width = 9\n");
    session_end(own);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_state_is_set_and_printed_in_its_own_unit),
        cmocka_unit_test(a_members_numbers_can_be_set),
        cmocka_unit_test(a_salp_is_set_in_the_units_that_it_shows_and_the_ledger_still_balances),
        cmocka_unit_test(giving_a_creature_what_it_has_changes_nothing),
        cmocka_unit_test(before_the_first_step_any_key_is_set_as_an_option_would_set_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
