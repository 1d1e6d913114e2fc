/* Pointing at agents, and following them from safepoint to safepoint. */
#include "support/trial.h"
#include "support/workshop.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    trial run;
    background_run *running;
    throng_time unit;
    throng_keyframe *frame;
} visit;

static visit visit_open(const char *model, throng_engine engine)
{
    visit at = {.run = trial_load(model, (trial_setup){.engine = engine})};
    at.unit = throng_sim_settings(at.run.sim)->ticks_per_unit;
    throng_pause(at.run.sim);
    at.running = background_start(at.run.sim);
    return at;
}

static void go_to(visit *at, double time)
{
    const throng_time ticks = (throng_time)(time * (double)at->unit);
    throng_pause_at(at->run.sim, ticks);
    throng_resume(at->run.sim);
    await_progress(at->run.sim, THRONG_PAUSED, ticks);
    assert_int_equal(throng_progress_of(at->run.sim).now, ticks);
}

static const throng_report *look(visit *at)
{
    throng_keyframe_free(at->frame);
    throng_keyframe_ask(at->run.sim);
    while (!(at->frame = throng_keyframe_take(at->run.sim)))
        usleep(200);
    return at->frame->report;
}

static const throng_report *point_at(visit *at, throng_target target)
{
    target.serial = at->frame && at->frame->report ? at->frame->report->serial + 1 : 1;
    throng_set_focus(at->run.sim, &(throng_focus){.target = target});
    return look(at);
}

static void visit_close(visit *at)
{
    throng_resume(at->run.sim);
    at->run.result = background_finish(at->running);
    throng_keyframe_free(at->frame);
}

static const throng_fact *fact(const throng_report *report, const char *label)
{
    for (size_t i = 0; i < report->fact_count; i++)
        if (strcmp(report->facts[i].label, label) == 0)
            return &report->facts[i];
    fail_msg("%s has no fact called %s", report->title, label);
    return &report->facts[0];
}

TEST(a_creature_is_followed_until_it_dies_on_every_engine)
{
    /* It starves in its fourth turn, at time 3. */
    static const char model[] = "[run]\nuntil = 9\npace = 1 ms\n[grid]\nwidth = 9\nheight = 9\n"
                                "[species moth]\ncount = 1\nenergy = 3\ncost = 1\n";
    for (int e = 0; e < ENGINE_COUNT; e++) {
        visit at = visit_open(model, all_engines[e]);
        const throng_target anywhere = {THRONG_ROLE_CREATURE, {4, 4, 0}, .radius = 4};
        assert_close(fact(point_at(&at, anywhere), "energy")->number, 3, 0);
        go_to(&at, 2);
        const throng_report *report = look(&at);
        assert_string_equal(report->title, "moth");
        assert_close(fact(report, "energy")->number, 1, 0);
        assert_int_equal(at.frame->looks[report->place.y * 9 + report->place.x], 1);
        assert_int_equal(report->thread > 0, all_engines[e] != THRONG_FIBERS);
        assert_int_equal(report->clock, 2 * at.unit);
        assert_false(report->ended);

        go_to(&at, 5);
        report = look(&at);
        assert_true(report->found && report->ended);
        assert_int_equal(report->seen_at, 2 * at.unit);
        report = point_at(&at, anywhere);
        assert_false(report->found || report->ended);
        visit_close(&at);
        trial_end(at.run);
    }
}

TEST(asking_again_goes_through_all_who_share_a_location_and_leaves_out_the_eaten)
{
    visit at = visit_open("[run]\nuntil = 9\n[grid]\nwidth = 1\nheight = 1\noccupancy = many\n"
                          "[species hare]\ncount = 3\n[species fox]\ncount = 1\neats = hare\n",
                          THRONG_FIBERS);
    go_to(&at, 1);
    throng_target target = {.role = THRONG_ROLE_CREATURE};
    throng_key keys[4];
    for (int i = 0; i < 4; i++) {
        const throng_report *report = point_at(&at, target);
        assert_string_equal(report->title, i % 3 == 0 ? "fox" : "hare");
        keys[i] = target.key = report->key;
    }
    assert_true(keys[1] != keys[2] && keys[0] == keys[3]);
    visit_close(&at);
    trial_end(at.run);
}

TEST(sources_servers_items_and_nodes_answer_and_no_metric_changes)
{
    static const char model[] = "[run]\nuntil = 50\n[source in]\ntimes = 0, 1, 30\nto = desk\n"
                                "[queue desk]\nservers = 2\nservice = 10\nto = out\n[sink out]\n";
    enum { SOURCE, DESK };
    for (int e = 0; e < 2; e++) {
        visit at = visit_open(model, all_engines[e]);
        go_to(&at, 5);
        const throng_report *report =
            point_at(&at, (throng_target){THRONG_ROLE_NODE, .node = SOURCE});
        assert_int_equal(report->due, 30 * at.unit);
        assert_close(fact(report, "created")->number, 2, 0);

        report = point_at(&at, (throng_target){THRONG_ROLE_NODE, .node = DESK});
        assert_false(report->is_agent);
        assert_close(fact(report, "present")->number, 2, 0);

        report = point_at(&at, (throng_target){THRONG_ROLE_SERVER, .node = DESK, .server = 1});
        assert_string_equal(report->title, "server 2 of desk");
        assert_string_equal(fact(report, "doing")->text, "working");
        assert_int_equal(report->due, 11 * at.unit);
        go_to(&at, 12);
        assert_string_equal(fact(look(&at), "doing")->text, "idle");

        report = point_at(&at, (throng_target){THRONG_ROLE_ITEM, .key = 12345});
        assert_true(!report->found && report->ended);
        visit_close(&at);
        const trial alone = trial_run(model, (trial_setup){.engine = all_engines[e]});
        assert_same_metrics(alone, at.run);
        trial_end(alone);
        trial_end(at.run);
    }
}

TEST(an_item_is_found_by_the_key_in_its_events)
{
    visit at = visit_open("[run]\nuntil = 50\n[source in]\ntimes = 2\nset.weight = 7\nto = desk\n"
                          "[queue desk]\nservice = 10\nto = out\n[sink out]\n",
                          THRONG_FIBERS);
    throng_events_subscribe(at.run.sim, true);
    throng_set_pace(at.run.sim, 1e-6);
    go_to(&at, 5);
    throng_event first;
    assert_int_equal(throng_events_drain(at.run.sim, &first, 1), 1);
    throng_events_subscribe(at.run.sim, false);
    throng_keyframe_free(throng_keyframe_take(at.run.sim));

    const throng_report *report =
        point_at(&at, (throng_target){THRONG_ROLE_ITEM, .key = first.item});
    assert_string_equal(report->title, "item 1 from in");
    assert_string_equal(fact(report, "doing")->text, "being served");
    assert_close(fact(report, "age")->number, 3, 0);
    assert_close(fact(report, "weight")->number, 7, 0);
    go_to(&at, 13);
    assert_true(look(&at)->ended);
    visit_close(&at);
    trial_end(at.run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_creature_is_followed_until_it_dies_on_every_engine),
        cmocka_unit_test(
            asking_again_goes_through_all_who_share_a_location_and_leaves_out_the_eaten),
        cmocka_unit_test(sources_servers_items_and_nodes_answer_and_no_metric_changes),
        cmocka_unit_test(an_item_is_found_by_the_key_in_its_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
