/* `throng explore`, as a user meets it. */
#include "support/program.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

/* The sanitizers are slow, so no test leaves its outcome to the usual limit on time. */
#define EXPLORE(...) RUN("explore", "--seconds", "200", __VA_ARGS__)

static const char *const cured = "[philosophers]\ncount = 4\nmeals = 2\nfirst_fork = lower";
static const char *const endless = "[philosophers]\nmeals = 40\nthink = 1\neat = 1\nseats = 4";

static const json_t *finding_of(const outcome *run)
{
    assert_status(run, 3);
    return json_object_get(report_of(run), "finding");
}

static bool is_exhaustive(const outcome *run)
{
    return json_is_true(json_object_get(report_of(run), "exhaustive"));
}

static double tried(const outcome *run, const char *method)
{
    return number_in(json_object_get(report_of(run), "schedules"), method);
}

TEST(every_search_finds_the_deadlock_of_the_philosophers)
{
    static const char *const methods[] = {"all", "exhaustive", "random", "pct"};
    for (size_t i = 0; i < 4; i++) {
        const json_t *found = finding_of(
            EXPLORE(model_file("[philosophers]\nmeals = 1"), "--search", methods[i], "--json"));
        assert_string_equal(text_in(found, "kind"), "deadlock");
        assert_string_equal(
            text_in(found, "message"),
            "philosopher 1 -> fork 2 -> philosopher 2 -> fork 3 -> philosopher 3 -> fork 4 -> "
            "philosopher 4 -> fork 5 -> philosopher 5 -> fork 1 -> philosopher 1");
        assert_close(number_in(found, "time"), 3, 0);
        assert_int_equal(json_array_size(json_object_get(found, "story")), 10);
        if (i > 0)
            assert_string_equal(text_in(found, "search"), methods[i]);
    }
}

TEST(a_finding_is_told_and_its_recording_replays)
{
    const outcome *run = EXPLORE(model_file("[philosophers]"), "--record", "found.rec");
    assert_status(run, 3);
    assert_contains(run->out, "model.ini can deadlock");
    assert_contains(run->out, "philosopher 4 takes fork 4");
    assert_contains(run->out, "philosopher 5 must wait for fork 1");
    const json_t *replayed = report_of(RUN("replay", "found.rec", "--json"));
    assert_string_equal(text_in(replayed, "stop"), "deadlock");
    assert_contains(run->out, text_in(replayed, "deadlock"));
}

TEST(the_same_command_finds_the_same_schedule)
{
    const char *model = model_file("[philosophers]\ncount = 7");
    const json_t *first = finding_of(EXPLORE(model, "--json"));
    assert_true(json_equal(first, finding_of(EXPLORE(model, "--json"))));
    assert_false(json_equal(first, finding_of(EXPLORE(model, "--json", "--schedule-seed", "2"))));
}

TEST(both_cures_are_exhausted_and_nothing_is_recorded)
{
    const outcome *run = EXPLORE(model_file(cured), "--record", "none.rec");
    assert_status(run, 0);
    assert_contains(run->out, "The search was exhaustive");
    assert_int_not_equal(access("none.rec", F_OK), 0);
    assert_true(is_exhaustive(
        EXPLORE(model_file("[philosophers]\ncount = 3\nmeals = 1\nseats = 2"), "--json")));
}

/* One preemption is enough, between a producer's look and its put, and it is needed. */
TEST(a_long_random_schedule_is_shortened_to_the_one_detour_that_matters)
{
    const char *model = model_file("[bounded_buffer]\ncapacity = 20\nitems = 50\nconsume = 1000\n"
                                   "fault = test_then_act");
    const json_t *found =
        finding_of(EXPLORE(model, "--search", "random", "--json", "--record", "r"));
    assert_string_equal(text_in(found, "kind"), "invariant");
    assert_true(number_in(found, "detours_found") > 5);
    assert_close(number_in(found, "detours"), 1, 0);
    assert_close(number_in(found, "time"), 11, 0);
    const outcome *replayed = RUN("replay", "r");
    assert_status(replayed, 3);
    assert_contains(replayed->err, "put an item into a full buffer");
}

TEST(a_nested_read_deadlocks_unless_readers_go_first)
{
    const char *model = model_file("[readers_writers room]\nvisits = 1\nfault = nested_read");
    assert_contains(text_in(finding_of(EXPLORE(model, "--json")), "message"),
                    "waits behind writer 1");
    assert_true(is_exhaustive(EXPLORE(model, "--json", "--set", "room.policy=readers_first")));
}

TEST(a_requirement_that_only_a_tie_decides_is_found_in_a_network)
{
    const char *model =
        model_file("[run]\nuntil = 3.5\n[source a]\ninterval = 1\nto = desk\n"
                   "[source b]\ninterval = 1\nto = desk\n"
                   "[queue desk]\ncapacity = 0\nservice = 0.5\nto = out\n[sink out]");
    const outcome *run = EXPLORE(model, "--require", "a.lost < 3", "--record", "tie.rec");
    assert_status(run, 3);
    assert_contains(run->out, "an item from a is lost, for want of room in desk");
    assert_status(RUN("replay", "tie.rec"), 3);
    assert_true(is_exhaustive(EXPLORE(model, "--require", "a.lost + b.lost == 3", "--json")));
}

TEST(an_update_that_is_lost_without_protection_is_found_and_ends_early)
{
    const char *model = model_file("[run]\nuntil = 200\n[grid]\nwidth = 3\nheight = 3\n"
                                   "[species ants]\ncount = 4\nenergy = 1");
    const json_t *found = finding_of(EXPLORE(model, "--unprotected", "--json", "--record", "r"));
    assert_true(number_in(found, "detours") >= 1);
    assert_true(number_in(found, "time") < 50);
    assert_status(RUN("replay", "r"), 3);
    assert_status(EXPLORE(model, "--schedules", "10"), 0);
}

TEST(a_search_that_was_bounded_says_so)
{
    const outcome *run = EXPLORE(model_file(endless), "--schedules", "21", "--json");
    assert_status(run, 0);
    assert_false(is_exhaustive(run));
    assert_string_equal(text_in(report_of(run), "stop"), "schedules");
    assert_close(tried(run, "all"), 21, 0);
    assert_close(tried(run, "exhaustive"), 10, 0);

    run = EXPLORE(model_file(cured), "--workers", "1");
    assert_contains(run->out, "More agents were due together than the 1 lane");
    run = RUN("explore", model_file(endless), "--set", "philosophers.meals=unlimited", "--seconds",
              "1");
    assert_status(run, 0);
    assert_contains(run->out, "not exhaustive: its time ran out");
    assert_contains(run->out, "Not even one schedule was finished");
    run = RUN("explore", model_file(endless), "--set", "philosophers.meals=unlimited", "--seconds",
              "1", "--require", "philosophers.meals < 0");
    assert_status(run, 2);
    assert_contains(run->err, "--require was never tested");
}

/* On `fibers` the item from a may pass the hop, and take the desk, before the other arrives. */
TEST(a_search_that_cannot_make_every_order_claims_no_proof)
{
    assert_string_equal(
        text_in(report_of(EXPLORE(model_file(cured), "--workers", "1", "--json")), "stop"),
        "partial");
    const char *model = model_file("[source a]\ninterval = 1\nlimit = 1\nto = hop\n"
                                   "[source b]\ninterval = 1\nlimit = 1\nto = desk\n"
                                   "[queue hop]\nservice = 0\nto = desk\n"
                                   "[queue desk]\ncapacity = 0\nservice = 1\nto = out\n[sink out]");
    assert_false(is_exhaustive(EXPLORE(model, "--json")));
    assert_contains(EXPLORE(model)->out, "--schedule-seed");
    assert_true(is_exhaustive(EXPLORE(model, "--set", "hop.service=0.5", "--json")));
}

TEST(progress_shows_on_a_terminal_and_ctrl_c_reports_what_there_is)
{
    outcome *running = START((surroundings){.err = TO_TERMINAL}, "explore", model_file(endless),
                             "--seconds", "200", "--json");
    await_text(running, "Ctrl-C stops");
    kill(running->id, SIGINT);
    const outcome *run = program_finish(running);
    assert_status(run, 130);
    assert_string_equal(text_in(report_of(run), "stop"), "interrupted");
}

TEST(errors_and_options_that_do_not_fit_are_no_findings)
{
    const char *model = model_file("[philosophers]\nthink = 3 - now");
    static const char *const refused[][3] = {{"--engine", "fibers", "leave out --engine"},
                                             {"--view", "window", "throng replay"},
                                             {"--workers", "65", "at most 64"},
                                             {"--search", "randon", "did you mean"},
                                             {"--depth", "0", "from 1 to 32"},
                                             {"--set", "philosophers.seats=1", "model.ini:2"}};
    for (size_t i = 0; i < sizeof refused / sizeof *refused; i++) {
        const outcome *run = EXPLORE(model, refused[i][0], refused[i][1]);
        assert_status(run, 2);
        assert_contains(run->err, refused[i][2]);
    }
    assert_contains(RUN("run", model, "--depth", "2")->err, "throng explore");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(every_search_finds_the_deadlock_of_the_philosophers),
        PROGRAM_TEST(a_finding_is_told_and_its_recording_replays),
        PROGRAM_TEST(the_same_command_finds_the_same_schedule),
        PROGRAM_TEST(both_cures_are_exhausted_and_nothing_is_recorded),
        PROGRAM_TEST(a_long_random_schedule_is_shortened_to_the_one_detour_that_matters),
        PROGRAM_TEST(a_nested_read_deadlocks_unless_readers_go_first),
        PROGRAM_TEST(a_requirement_that_only_a_tie_decides_is_found_in_a_network),
        PROGRAM_TEST(an_update_that_is_lost_without_protection_is_found_and_ends_early),
        PROGRAM_TEST(a_search_that_was_bounded_says_so),
        PROGRAM_TEST(a_search_that_cannot_make_every_order_claims_no_proof),
        PROGRAM_TEST(progress_shows_on_a_terminal_and_ctrl_c_reports_what_there_is),
        PROGRAM_TEST(errors_and_options_that_do_not_fit_are_no_findings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
