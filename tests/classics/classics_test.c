/* The classic problems, against worked timelines and on every engine. */
#include "support/trial.h"
#include "support/workshop.h"

#include <string.h>

/* Two philosophers share both forks. One eats from 3 to 5 and from 8 to 10; the other waits until
 * 5, eats until 7, and again from 10 to 12. */
TEST(two_philosophers_take_turns)
{
    for (size_t i = 0; i < 2; i++) {
        const trial run = trial_run("[philosophers]\ncount = 2\nmeals = 2\nfirst_fork = lower",
                                    (trial_setup){.engine = all_engines[i]});
        assert_close(trial_metric(run, "run.time"), 12, 0);
        assert_close(trial_metric(run, "philosophers.meals"), 4, 0);
        assert_close(trial_metric(run, "philosophers.mean_wait"), 0.5, 0);
        assert_close(trial_metric(run, "philosophers.longest_wait"), 2, 0);
        assert_close(trial_metric(run, "philosophers.eating.mean"), 8.0 / 12, 1e-12);
        assert_close(trial_metric(run, "philosophers.hungry.mean"), 2.0 / 12, 1e-12);
        trial_end(run);
    }
}

TEST(warm_up_leaves_out_early_meals)
{
    const trial run = trial_run(
        "[run]\nwarmup = 6\n[philosophers]\ncount = 2\nmeals = 2\nseats = 1", (trial_setup){0});
    assert_close(trial_metric(run, "philosophers.meals"), 2, 0);
    assert_close(trial_metric(run, "philosophers.longest_wait"), 0, 0);
    trial_end(run);
}

TEST(cured_philosophers_all_eat_on_every_engine)
{
    static const char *const cures[] = {"philosophers.first_fork=lower", "philosophers.seats=6"};
    for (size_t i = 0; i < 2 * ENGINE_COUNT; i++) {
        const trial run =
            trial_run("[run]\npace = 200 us\n[philosophers]\ncount = 7\nmeals = 20\nthink = 0",
                      (trial_setup){.engine = all_engines[i / 2], .set = {cures[i % 2]}});
        assert_int_equal(run.result->stop, THRONG_STOP_EMPTY);
        assert_close(trial_metric(run, "philosophers.meals"), 140, 0);
        assert_close(trial_metric(run, "philosophers.fewest_meals"), 20, 0);
        assert_true(trial_metric(run, "philosophers.eating.max") <= 3);
        trial_end(run);
    }
}

/* Items are ready at 1, 2, 3 and 5, and taken at 1, 4, 7 and 10: the third waits for room until 4,
 * and the fourth until 7. */
TEST(a_full_buffer_holds_its_producer_back)
{
    for (size_t i = 0; i < 2; i++) {
        const trial run =
            trial_run("[bounded_buffer b]\ncapacity = 1\nproducers = 1\nitems = 4\nconsume = 3",
                      (trial_setup){.engine = all_engines[i]});
        assert_close(trial_metric(run, "run.time"), 13, 0);
        assert_close(trial_metric(run, "b.put_wait.mean"), (1 + 2) / 4.0, 1e-12);
        assert_close(trial_metric(run, "b.take_wait.max"), 1, 0);
        assert_close(trial_metric(run, "b.length.mean"), 8.0 / 13, 1e-12);
        trial_end(run);
    }
}

TEST(a_buffer_loses_nothing_on_any_engine)
{
    for (size_t i = 0; i < ENGINE_COUNT; i++) {
        const trial run = trial_run("[run]\npace = 200 us\n[bounded_buffer b]\nproducers = 8\n"
                                    "consumers = 5\nitems = 50",
                                    (trial_setup){.engine = all_engines[i]});
        assert_close(trial_metric(run, "b.consumed"), 400, 0);
        assert_true(trial_metric(run, "b.length.max") <= 2);
        trial_end(run);
    }
}

static trial visit_room(const char *policy, throng_engine engine)
{
    return trial_run_file("config/readers-writers.ini",
                          (trial_setup){.engine = engine, .set = {policy, "run.pace=100 us"}});
}

TEST(a_side_that_goes_first_starves_the_other)
{
    trial run = visit_room("room.policy=readers_first", THRONG_FIBERS);
    assert_true(trial_metric(run, "room.writes") * 100 < trial_metric(run, "room.reads"));
    trial_end(run);
    run = visit_room("room.policy=writers_first", THRONG_FIBERS);
    assert_true(trial_metric(run, "room.reads") * 10 < trial_metric(run, "room.writes"));
    trial_end(run);
}

/* At worst all eight others go first, one by one: readers for 4, writers for 3. */
TEST(in_a_fair_room_every_wait_is_bounded)
{
    for (size_t i = 0; i < ENGINE_COUNT; i++) {
        const trial run = visit_room("room.policy=fair", all_engines[i]);
        assert_close(trial_metric(run, "room.writing.max"), 1, 0);
        assert_true(trial_metric(run, "room.reading.max") > 1);
        if (all_engines[i] != THRONG_REALTIME) {
            assert_true(trial_metric(run, "room.write_wait.max") <= 6 * 4 + 2 * 3);
            assert_true(trial_metric(run, "room.read_wait.max") <= 5 * 4 + 3 * 3);
        }
        trial_end(run);
    }
}

static int count_looks(const throng_sim *sim, const throng_keyframe *frame, const char *label)
{
    int count = 0;
    for (int32_t i = 0; i < frame->columns * frame->rows; i++)
        count += frame->looks[i] &&
                 strcmp(throng_scenery_of(sim)->looks[frame->looks[i]].label, label) == 0;
    return count;
}

TEST(the_picture_shows_each_agent_and_the_plots_have_a_past)
{
    static const struct {
        const char *model, *label;
        int count;
    } cases[] = {{"[philosophers]\nseats = 1", "hungry", 4},
                 {"[philosophers]\nseats = 1", "fork", 5},
                 {"[philosophers]\ncount = 40\nseats = 1", "fork", 40},
                 {"[bounded_buffer]\nconsume = 9", "item", 2},
                 {"[bounded_buffer]\nconsume = 9", "waiting for room", 2},
                 {"[readers_writers]\nwriters = 0\nread = 9", "reading", 2}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const trial run = trial_load(cases[i].model, (trial_setup){.set = {"run.until=4.5"}});
        const throng_focus usual = throng_usual_focus(run.sim);
        throng_set_focus(run.sim, &usual);
        throng_run(run.sim);
        throng_keyframe *frame = throng_keyframe_make(run.sim);
        assert_int_equal(count_looks(run.sim, frame, cases[i].label), cases[i].count);
        assert_true(frame->plots->sample_count > 4);
        throng_keyframe_free(frame);
        trial_end(run);
    }
}

typedef struct {
    char text[2048];
    size_t used;
} roll_call;

static size_t choose_plainly(void *context, throng_agent *self, const throng_move *moves,
                             size_t count)
{
    (void)context, (void)self, (void)moves, (void)count;
    return 0;
}

static void call_roll(void *context, throng_agent *self, const throng_round *round)
{
    roll_call *roll = context;
    for (size_t i = 0; i < round->count; i++) {
        throng_report report;
        throng_describe(throng_sim_of(self), round->racers[i], &report);
        roll->used += (size_t)snprintf(roll->text + roll->used, sizeof roll->text - roll->used,
                                       "%s: %s\n", report.title, report.facts[0].text);
    }
}

TEST(agents_say_who_they_are_and_what_they_do)
{
    const trial run = trial_load(
        "[philosophers]\nmeals = 1\n[bounded_buffer]\nitems = 1\n[readers_writers]\nvisits = 1",
        (trial_setup){.workers = 12});
    throng_stage *stage = throng_stage_create(12);
    roll_call roll = {0};
    assert_true(throng_conduct(run.sim, stage,
                               (throng_chooser){choose_plainly, call_roll, .context = &roll}));
    throng_run(run.sim);
    static const char *const expected[] = {"philosopher 5: thinking", "philosopher 1: eating",
                                           "producer 2: producing",   "consumer 1: consuming",
                                           "reader 2: resting",       "writer 1: inside"};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
        assert_contains(roll.text, expected[i]);
    trial_end(run);
    throng_stage_destroy(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_philosophers_take_turns),
        cmocka_unit_test(warm_up_leaves_out_early_meals),
        cmocka_unit_test(cured_philosophers_all_eat_on_every_engine),
        cmocka_unit_test(a_full_buffer_holds_its_producer_back),
        cmocka_unit_test(a_buffer_loses_nothing_on_any_engine),
        cmocka_unit_test(a_side_that_goes_first_starves_the_other),
        cmocka_unit_test(in_a_fair_room_every_wait_is_bounded),
        cmocka_unit_test(the_picture_shows_each_agent_and_the_plots_have_a_past),
        cmocka_unit_test(agents_say_who_they_are_and_what_they_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
