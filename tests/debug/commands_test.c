/* Each command, on a model whose whole history can be worked out by hand. */
#include "session.h"

/* Arrivals at 1, 2, 3 and so on; services end at 3.5, 6, 8.5 and so on. */
static const char DESK[] = "[run]\nuntil = 100\n[source in]\ninterval = 1\nto = desk\n"
                           "[queue desk]\nservice = 2.5\nto = out\n[sink out]\n";

static session *desk_at(const char *move)
{
    session *own = session_of(DESK, NULL);
    say(own, move);
    return own;
}

TEST(next_takes_one_instant_and_back_undoes_it)
{
    session *own = desk_at("goto 2.75");
    say(own, "next");
    assert_string_equal(say(own, "print now"), "now = 3\n");
    assert_string_equal(say(own, "  PRINT   in.created * 2 \r"), "in.created * 2 = 6\n");
    say(own, "next");
    assert_string_equal(say(own, "p out.count"), "out.count = 1\n");
    assert_close(now_in(own), 3.5, 0);
    say(own, "back 2");
    assert_close(now_in(own), 2.75, 0);
    say(own, "back");
    assert_close(now_in(own), 2, 0);
    assert_string_equal(say(own, "print out.time.mean"), "out.time.mean = no data\n");
    assert_string_equal(say(own, "print desk.service"), "desk.service = 2.5\n");
    session_end(own);
}

TEST(goto_stops_before_the_events_of_its_time_from_either_side)
{
    session *own = desk_at("goto 6");
    assert_string_equal(say(own, "print in.created"), "in.created = 5\n");
    say(own, "next");
    assert_string_equal(say(own, "print in.created"), "in.created = 6\n");
    say(own, "goto now");
    assert_string_equal(say(own, "print in.created"), "in.created = 5\n");
    say(own, "goto 1 min");
    assert_close(now_in(own), 60, 0);
    assert_contains(say(own, "goto 100"), "the run has ended");
    say(own, "goto now - 50");
    assert_string_equal(say(own, "print in.created"), "in.created = 49\n");
    session_end(own);
}

TEST(a_small_step_is_one_agents)
{
    session *own = desk_at("goto 6");
    assert_contains(say(own, "step"), "last: server 1 of desk");
    assert_contains(own->answer, "within 6 s");
    assert_string_equal(say(own, "print in.created"), "in.created = 5\n");
    say(own, "back step");
    assert_string_equal(say(own, "print out.count"), "out.count = 1\n");
    session_end(own);
}

TEST(a_breakpoint_stops_each_time_that_it_becomes_true_in_either_direction)
{
    session *own = desk_at("break mod(out.count, 4) == 3");
    assert_contains(say(own, "continue"), "break 1: ");
    assert_close(now_in(own), 8.5, 0);
    say(own, "continue");
    say(own, "continue");
    assert_close(now_in(own), 28.5, 0);
    assert_contains(say(own, "reverse"), "break 1: ");
    assert_close(now_in(own), 18.5, 0);
    say(own, "reverse-continue");
    assert_close(now_in(own), 8.5, 0);
    say(own, "continue back");
    assert_close(now_in(own), 0, 0);
    say(own, "delete 1");
    assert_contains(say(own, "continue"), "its time is up");
    session_end(own);
}

TEST(a_breakpoint_is_evaluated_only_when_an_input_changes)
{
    session *own = desk_at("break out.count > 1000");
    say(own, "continue");
    /* Once as it is set, and for each of 39 departures, in about 120 instants. */
    assert_close(trial_metric(as_trial(own), "out.count"), 39, 0);
    assert_contains(say(own, "breaks"), "(evaluations: 40)");
    session_end(own);
}

TEST(a_watch_stops_at_each_change_and_a_display_never_does)
{
    session *own = desk_at("watch out.count");
    say(own, "display in.created");
    assert_contains(say(own, "continue"), "watch 1: out.count was 0\n");
    assert_contains(own->answer, "out.count = 1\nin.created = 3\n");
    session_end(own);
}

TEST(set_changes_the_future_and_back_undoes_it)
{
    session *own = desk_at("goto 10");
    say(own, "set desk.service = 0.5");
    say(own, "goto 50");
    assert_close(trial_metric(as_trial(own), "desk.length"), 0, 0);
    say(own, "goto 10");
    assert_contains(say(own, "where"), "with desk.service=0.5");
    say(own, "set in.interval = 4");
    assert_contains(say(own, "back"), "1 change is undone");
    assert_contains(say(own, "back"), "1 change is undone");
    assert_close(now_in(own), 10, 0);
    say(own, "continue");
    const trial straight = trial_run(DESK, (trial_setup){.engine = THRONG_FIBERS});
    assert_same_metrics(as_trial(own), straight);
    trial_end(straight);
    session_end(own);
}

TEST(set_within_an_instant_finishes_it_and_set_at_the_end_can_prolong_the_run)
{
    session *own = desk_at("goto 6");
    say(own, "step");
    const run_point within = own->nav.exec->meter.here;
    assert_contains(say(own, "set desk.service = 1"), "now that the instant has ended");
    assert_string_equal(say(own, "print in.created"), "in.created = 6\n");
    say(own, "back");
    assert_int_equal(own->nav.exec->meter.here.steps, within.steps);
    say(own, "continue");
    say(own, "set run.until = 200");
    say(own, "continue");
    assert_string_equal(say(own, "print in.created"), "in.created = 199\n");
    assert_contains(say(own, "reset"), "1 change is undone");
    session_end(own);
}

TEST(back_step_keeps_a_change_that_was_made_just_before_that_step)
{
    session *own = desk_at("goto 2");
    say(own, "next");
    say(own, "set desk.service = 1");
    const int64_t steps = own->nav.exec->meter.here.steps;
    say(own, "next");
    while (own->nav.exec->meter.here.steps > steps)
        say(own, "back step");
    assert_string_equal(say(own, "print desk.service"), "desk.service = 1\n");
    assert_contains(say(own, "back step"), "1 change is undone");
    session_end(own);
}

TEST(a_comment_may_follow_a_command)
{
    session *own = desk_at("goto 6 ; before its events");
    say(own, "next\t# one instant");
    assert_string_equal(say(own, "print in.created #"), "in.created = 6\n");
    assert_contains(refusal_of(own, "set desk.service = 1;2"), "cannot read");
    assert_int_equal(command_class_of("quit ; at last"), VERB_QUIT);
    session_end(own);
}

TEST(lists_show_who_is_due_and_who_waits_on_what)
{
    session *own = session_of("[run]\nuntil = 9\n[source in]\ninterval = 1\nto = a\n"
                              "[queue a]\nservice = 0.5\nto = b\n"
                              "[queue b]\ncapacity = 0\nservice = 6\nto = out\n[sink out]\n",
                              NULL);
    say(own, "goto 4.25");
    assert_contains(say(own, "events"), "5 s: source in");
    assert_contains(own->answer, "7.5 s: server 1 of b");
    assert_contains(say(own, "waits"), "of b: server 1 of a");
    assert_contains(own->answer, "for its turn: ");
    assert_contains(say(own, "agents item 1"), "and 3 more");
    session_end(own);
}

TEST(a_mistake_gets_a_message_and_the_run_is_kept)
{
    static const struct {
        const char *line, *cause;
    } mistakes[] = {{"nxt", "did you mean \"next\""},
                    {"print desk.lenght", "desk.length"},
                    {"print", "needs more"},
                    {"break desk.length >", "break '"},
                    {"goto 5 m", "goto '"},
                    {"goto 101", "the run ends at 100 s"},
                    {"next please", "cannot take"},
                    {"step 0", "out of range"},
                    {"set desk.service", "NAME.KEY = VALUE"},
                    {"set desk.servise = 2", "did you mean \"service\""},
                    {"set desk.service = -1", "negative"},
                    {"set desk.length = 0", "is a result"},
                    {"set run.time_unit = h", "saved run"},
                    {"set #zz.energy = 1", "no agent"},
                    {"agents wombat", "no kind"},
                    {"pace quick", "no pace"},
                    {"delete 4", "no number 4"},
                    {"\xff", "UTF-8"}};
    session *own = desk_at("goto 10");
    const execution *before = own->nav.exec;
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        assert_contains(refusal_of(own, mistakes[i].line), mistakes[i].cause);
        assert_ptr_equal(own->nav.exec, before);
        assert_close(now_in(own), 10, 0);
    }
    say(own, "next");
    assert_string_equal(say(own, "print in.created"), "in.created = 10\n");
    session_end(own);
}

TEST(a_run_that_fails_can_be_stepped_back_from)
{
    session *own = session_of("[run]\nuntil = 50\n[source in]\ninterval = 1\nto = desk\n"
                              "[queue desk]\nservice = 0.5 - now / 20\nto = out\n[sink out]\n",
                              NULL);
    assert_contains(say(own, "continue"), "negative");
    assert_close(now_in(own), 11, 0);
    say(own, "goto 11");
    say(own, "set desk.service = 0.5");
    assert_contains(say(own, "continue"), "its time is up");
    session_end(own);
}

TEST(restore_points_stay_within_their_budget_and_closest_near_the_present)
{
    enum { SIZE = 1 << 20, ADDED = 1000 };
    timeline marks = {0};
    for (int64_t steps = 0; steps < ADDED; steps++)
        assert_true(timeline_add(
            &marks, (restore_point){{.here = {steps, steps}}, .image = {malloc(1), SIZE}}));
    assert_true(timeline_bytes(&marks) <= 64 * (size_t)SIZE);
    for (int64_t goal = 0; goal < ADDED; goal++) {
        const restore_point *mark = timeline_before(&marks, (run_point){goal, goal}, 0);
        assert_in_range(goal - mark->meter.here.steps, 0, (ADDED - goal) / 4);
    }
    timeline_free(&marks);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(next_takes_one_instant_and_back_undoes_it),
        cmocka_unit_test(goto_stops_before_the_events_of_its_time_from_either_side),
        cmocka_unit_test(a_small_step_is_one_agents),
        cmocka_unit_test(a_breakpoint_stops_each_time_that_it_becomes_true_in_either_direction),
        cmocka_unit_test(a_breakpoint_is_evaluated_only_when_an_input_changes),
        cmocka_unit_test(a_watch_stops_at_each_change_and_a_display_never_does),
        cmocka_unit_test(set_changes_the_future_and_back_undoes_it),
        cmocka_unit_test(set_within_an_instant_finishes_it_and_set_at_the_end_can_prolong_the_run),
        cmocka_unit_test(back_step_keeps_a_change_that_was_made_just_before_that_step),
        cmocka_unit_test(a_comment_may_follow_a_command),
        cmocka_unit_test(lists_show_who_is_due_and_who_waits_on_what),
        cmocka_unit_test(a_mistake_gets_a_message_and_the_run_is_kept),
        cmocka_unit_test(a_run_that_fails_can_be_stepped_back_from),
        cmocka_unit_test(restore_points_stay_within_their_budget_and_closest_near_the_present),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
