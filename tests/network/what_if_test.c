/* What a change of a key does to a restored network: worked out by hand, and against theory. */
#include "network/worked.h"

#include <stdlib.h>

typedef struct {
    const char *at;
    const char *set[4];
} turn;

/* Each turn adds its changes to those before. */
static trial steer(const char *model, throng_engine engine, const turn *turns)
{
    trial_setup setup = {.engine = engine};
    throng_state_image image = {0};
    for (size_t count = 0; turns->at; turns++) {
        const throng_state_image earlier = image;
        image = trial_save_again(model, setup, earlier, turns->at);
        free(earlier.bytes);
        for (size_t i = 0; i < 4 && turns->set[i]; i++)
            setup.set[count++] = turns->set[i];
    }
    const trial run = trial_restore(model, setup, image);
    free(image.bytes);
    return run;
}

static void check_turns(const char *model, const turn *turns, const answer *answers)
{
    for (int e = 0; e < 2; e++) {
        const trial run = steer(model, all_engines[e], turns);
        check_answers(run, answers);
        trial_end(run);
    }
}

#define AT(time, ...) ((const turn[]){{time, {__VA_ARGS__}}, {0}})
#define LEADS_TO(model, turns, ...) check_turns(model, turns, (answer[]){__VA_ARGS__, {0}})

#define SIX_AT_ONCE "[queue desk]\ninitial = 6\nservice = 10\nto = out\n"
#define EXIT "[sink out]\n"

TEST(a_service_that_is_under_way_ends_as_it_was_drawn)
{
    LEADS_TO(SIX_AT_ONCE EXIT, AT("15", "desk.service=1"), {"out.last", 24});
    LEADS_TO(SIX_AT_ONCE "[server ann]\nqueue = desk\n" EXIT, AT("15", "ann.service=1"),
             {"out.last", 24});
}

TEST(more_servers_start_at_once)
{
    LEADS_TO(SIX_AT_ONCE EXIT, AT("5", "desk.servers=3"), {"out.last", 25},
             {"desk.utilization", 60.0 / 65});
}

TEST(servers_that_are_sent_home_finish_their_items_and_can_come_back)
{
    static const char *const models[] = {SIX_AT_ONCE "servers = 3\n" EXIT, SIX_AT_ONCE
                                         "servers = 3\nuptime = 1000\nrepair = 1\n" EXIT};
    static const turn there_and_back[] = {
        {"5", {"desk.servers=1"}}, {"7", {NULL}}, {"12", {"desk.servers=3"}}, {0}};
    for (size_t i = 0; i < 2; i++) {
        LEADS_TO(models[i], AT("5", "desk.servers=1"), {"out.last", 40}, {"desk.utilization", 1});
        LEADS_TO(models[i], there_and_back, {"out.last", 22});
    }
}

TEST(the_next_arrival_is_drawn_anew)
{
    LEADS_TO("[source in]\ninterval = 100\nlimit = 3\nto = out\n" EXIT, AT("150", "in.interval=2"),
             {"out.first", 100}, {"out.last", 154});
    LEADS_TO("[source in]\ninterval = 100\nfirst = 50\nlimit = 2\nto = out\n" EXIT,
             AT("10", "in.interval=2"), {"out.first", 50}, {"out.last", 52});
    LEADS_TO("[source in]\nrate = 0: 1, 5: 0\nlimit = 50\nto = out\n" EXIT, AT("20", "in.rate=3"),
             {"out.count", 50});
}

#define FEEDS(rest) "[source in]\ntimes = 0, 0, 0, 0\nwhen_full = wait\nto = desk\n" rest

TEST(more_places_let_the_blocked_in_and_fewer_turn_nobody_out)
{
    LEADS_TO(FEEDS("[queue desk]\nservice = 10\ncapacity = 0\nto = out\n") EXIT,
             AT("5", "desk.capacity=3"), {"desk.wait.mean", (5 + 15 + 25) / 4.0});
    LEADS_TO(FEEDS("[queue desk]\nservice = 10\nto = out\n") EXIT, AT("5", "desk.capacity=0"),
             {"desk.wait.mean", 15}, {"out.count", 4});
    LEADS_TO(FEEDS("[queue desk]\nservice = 10\nbuffer = room\nto = out\n") "[buffer room]\n"
                                                                            "capacity = 1\n" EXIT,
             AT("5", "room.capacity=3"), {"desk.wait.mean", (10 + 15 + 25) / 4.0},
             {"room.utilization", 50.0 / (5 + 3 * 35)});
}

#define CRANES(count)                                                                              \
    FEEDS("[seize desk]\nresources = crane\nto = work\n[queue work]\nservers = unlimited\n")       \
    "service = 10\nto = out\n[resource crane]\ncapacity = " count "\n" EXIT

TEST(units_of_a_resource_come_at_once_and_go_as_they_are_returned)
{
    LEADS_TO(CRANES("1"), AT("5", "crane.capacity=4"), {"out.last", 15});
    LEADS_TO(CRANES("2"), AT("5", "crane.capacity=1"), {"out.last", 30});
    LEADS_TO(CRANES("3"), AT("5", "crane.capacity=1", "run.until=6"), {"crane.in_use", 3});
}

TEST(patience_runs_from_the_change_for_those_who_wait)
{
    LEADS_TO(SIX_AT_ONCE EXIT, AT("15", "desk.patience=7"), {"out.count", 3}, {"desk.reneged", 3},
             {"desk.reneged_after.mean", 22});
    LEADS_TO(SIX_AT_ONCE "patience = 16\n" EXIT, AT("15", "desk.patience=100"), {"out.count", 6});
}

TEST(failures_and_shifts_can_be_changed_and_added)
{
    LEADS_TO(SIX_AT_ONCE "uptime = 1000\nrepair = 3\n" EXIT, AT("5", "desk.uptime=20"),
             {"out.last", 66});
    LEADS_TO(SIX_AT_ONCE EXIT, AT("5", "desk.uptime=20", "desk.repair=3"), {"out.last", 66});
    LEADS_TO(SIX_AT_ONCE EXIT, AT("5", "desk.shifts=0: 1, 15: 0, 30: 4"), {"out.last", 40},
             {"desk.on_duty.mean", 1.5});
    LEADS_TO(SIX_AT_ONCE "shifts = 0: 1, 15: 0, 100: 1\n" EXIT, AT("25", "desk.shifts=0: 2"),
             {"out.last", 45});
}

TEST(a_named_server_that_can_fail_needs_a_repair_time)
{
    check_refusal(
        SIX_AT_ONCE
        "uptime = 5\n[server ann]\nqueue = desk\nrepair = 1\n[server bob]\nqueue = desk\n" EXIT,
        "[server bob]");
}

TEST(a_gate_follows_its_new_condition)
{
    static const char model[] =
        FEEDS("[gate desk]\nopen = now > 100\nto = work\n[queue work]\n") "servers = 4\nservice = "
                                                                          "10\nto = out\n" EXIT;
    LEADS_TO(model, AT("5", "desk.open=now >= 7"), {"out.last", 17});
    LEADS_TO(model, AT("5", "desk.open=work.present < 2"), {"out.last", 25});
}

TEST(items_take_the_new_routes)
{
    static const char model[] = SIX_AT_ONCE EXIT "[sink scrap]\n";
    LEADS_TO(model, AT("25", "desk.to=scrap"), {"out.count", 2}, {"scrap.count", 4});
    LEADS_TO(model, AT("25", "desk.when.scrap=item.number > 5"), {"scrap.count", 1},
             {"scrap.time.mean", 60});
}

TEST(a_deadlock_is_withdrawn_only_if_the_change_ends_it)
{
    static const char model[] =
        "[run]\non_deadlock = stop\nuntil = 50\n[queue a]\ninitial = 1\ncapacity = 0\nservice = 1\n"
        "to = b\n[queue b]\ninitial = 1\ncapacity = 0\nservice = 2\nto = a\n";
    LEADS_TO(model, AT("10", "a.capacity=1"), {"run.time", 50}, {"run.deadlock_at", NAN});
    LEADS_TO(model, AT("10", "a.service=3"), {"run.time", 2}, {"run.deadlock_at", 2});
}

/* The second item is blocked on b from time 3, and the first is done there at 12. */
TEST(a_deadlock_is_found_on_a_link_that_has_been_taken_away)
{
    static const char model[] =
        "[run]\non_deadlock = stop\nuntil = 50\n[source door]\ninterval = 1\nlimit = 2\nto = a\n"
        "[queue a]\ncapacity = 0\nservice = 1\nto = b\n"
        "[queue b]\ncapacity = 0\nservice = 10\nto = a\n" EXIT;
    LEADS_TO(model, AT("5", "a.to=out"), {"run.deadlock_at", 12});
}

TEST(what_the_state_rests_on_is_refused_by_name)
{
    static const char *const refusals[][2] = {{"desk.discipline=lifo", "discipline"},
                                              {"desk.priority=2", "priority"},
                                              {"desk.servers=unlimited", "servers"},
                                              {"desk.set.colour=1", "set.NAME"}};
    const throng_state_image image =
        trial_save(SIX_AT_ONCE EXIT, (trial_setup){.engine = THRONG_FIBERS}, "5");
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++) {
        const trial_setup setup = {.engine = THRONG_FIBERS, .set = {refusals[i][0]}};
        assert_contains(trial_restore_error(SIX_AT_ONCE EXIT, setup, image).message,
                        refusals[i][1]);
    }
    free(image.bytes);
}

static const char markov[] = "[source in]\ninterval = exponential(1)\nto = desk\n"
                             "[queue desk]\nservice = exponential(0.8)\nto = out\n" EXIT;

static void assert_mean_wait(const turn *turns, double expected)
{
    const trial run = steer(markov, THRONG_FIBERS, turns);
    assert_close(trial_metric(run, "desk.wait.mean") / expected, 1, 0.05);
    trial_end(run);
}

/* Erlang's C for two servers is 2 r^2 / (1 + r), with each loaded by r. */
TEST(a_markov_queue_takes_on_the_waits_of_its_new_form)
{
    const double r = 0.4;
    assert_mean_wait(AT("1000", "desk.servers=2", "run.warmup=1100", "run.until=200000"),
                     2 * r * r / (1 + r) * 0.8 / (2 * (1 - r)));
    const turn and_back[] = {
        {"500", {"desk.servers=3"}},
        {"1000",
         {"desk.servers=1", "in.interval=exponential(2)", "run.warmup=1100", "run.until=400000"}},
        {0}};
    assert_mean_wait(and_back, r * 0.8 / (1 - r));
}

TEST(another_seed_gives_another_future_from_the_next_draw_on)
{
    const trial same = steer(markov, THRONG_FIBERS, AT("100", "run.until=115"));
    const trial other = steer(markov, THRONG_FIBERS, AT("100", "run.until=115", "run.seed=2"));
    assert_true(trial_metric(same, "out.last") != trial_metric(other, "out.last"));
    assert_close(trial_metric(same, "out.first"), trial_metric(other, "out.first"), 0);
    trial_end(same);
    trial_end(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_service_that_is_under_way_ends_as_it_was_drawn),
        cmocka_unit_test(more_servers_start_at_once),
        cmocka_unit_test(servers_that_are_sent_home_finish_their_items_and_can_come_back),
        cmocka_unit_test(the_next_arrival_is_drawn_anew),
        cmocka_unit_test(more_places_let_the_blocked_in_and_fewer_turn_nobody_out),
        cmocka_unit_test(units_of_a_resource_come_at_once_and_go_as_they_are_returned),
        cmocka_unit_test(patience_runs_from_the_change_for_those_who_wait),
        cmocka_unit_test(failures_and_shifts_can_be_changed_and_added),
        cmocka_unit_test(a_named_server_that_can_fail_needs_a_repair_time),
        cmocka_unit_test(a_gate_follows_its_new_condition),
        cmocka_unit_test(items_take_the_new_routes),
        cmocka_unit_test(a_deadlock_is_withdrawn_only_if_the_change_ends_it),
        cmocka_unit_test(a_deadlock_is_found_on_a_link_that_has_been_taken_away),
        cmocka_unit_test(what_the_state_rests_on_is_refused_by_name),
        cmocka_unit_test(a_markov_queue_takes_on_the_waits_of_its_new_form),
        cmocka_unit_test(another_seed_gives_another_future_from_the_next_draw_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
