/* A player connected to real runs. Frames are in virtual time, so no test depends on the wall. */
#include "screen/feed.h"

#include "animation/script.h"
#include "draw/models.h"
#include "support/trial.h"
#include "support/workshop.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define MARKET                                                                                     \
    "[source street]\ninterval = exponential(0.1)\nto = stall\n"                                   \
    "[queue stall]\ncapacity = 3\nservice = exponential(0.06)\nto = till: 0.7, home: 0.3\n"        \
    "[queue till]\ncapacity = 1\nservers = 2\nservice = exponential(0.2)\nto = home\n[sink "       \
    "home]\n"

static const double frame = 1.0 / 64;

typedef struct {
    trial run;
    feed *source;
    player *show;
    const shown_state *shown;
    background_run *running;
    double now;
} screening;

static screening begin(const char *model, trial_setup setup, double pace)
{
    screening seen = {.run = trial_load(model, setup)};
    seen.source = feed_create(seen.run.sim);
    assert_non_null(seen.source);
    seen.show = feed_player(seen.source);
    seen.shown = player_shown_state(seen.show);
    feed_hold(seen.source);
    throng_set_pace(seen.run.sim, pace);
    seen.running = background_start(seen.run.sim);
    return seen;
}

static void show_exactly(screening *seen)
{
    feed_frame_exactly(seen->source, seen->now);
    seen->now += frame;
}

static void show_hastily(screening *seen)
{
    usleep(200);
    feed_frame(seen->source, seen->now);
    seen->now += frame;
}

static void finish(screening *seen)
{
    throng_interrupt(seen->run.sim);
    feed_destroy(seen->source);
    seen->run.result = background_finish(seen->running);
    assert_int_not_equal(seen->run.result->stop, THRONG_STOP_FAILED);
}

static double clock_of(const screening *seen)
{
    return (double)player_clock(seen->show) /
           (double)throng_sim_settings(seen->run.sim)->ticks_per_unit;
}

static const trial_setup fibers = {THRONG_FIBERS, .set = {"run.until=40"}};

TEST(a_viewer_who_pauses_steps_and_skips_changes_no_result)
{
    const trial_setup setup = {THRONG_FIBERS, .set = {"run.until=20000"}};
    screening seen = begin(MARKET, setup, 0.2);
    throng_stream whims = throng_stream_from(1);
    for (int i = 0; !feed_is_over(seen.source); i++) {
        const uint64_t whim = i < 1500 ? throng_draw_below(&whims, 60) : 0;
        if (whim == 0)
            throng_resume(seen.run.sim);
        if (whim == 1)
            throng_pause(seen.run.sim);
        if (whim == 2)
            throng_step_instant(seen.run.sim);
        if (i % 300 == 299 || i >= 1500)
            throng_set_pace(seen.run.sim, 0);
        else if (i % 300 == 0)
            throng_set_pace(seen.run.sim, 0.2);
        show_hastily(&seen);
    }
    assert_true(player_keyframe(seen.show)->final);
    assert_int_equal(seen.shown->corrections, 0);
    finish(&seen);
    const trial unwatched = trial_run(MARKET, setup);
    assert_same_metrics(seen.run, unwatched);
    trial_end(unwatched);
    trial_end(seen.run);
}

static uint64_t digest_of_frames(void)
{
    screening seen = begin(MARKET, fibers, 0.1);
    uint64_t digest = 0;
    while (!feed_is_over(seen.source)) {
        show_exactly(&seen);
        const uint64_t marks[] = {(uint64_t)seen.shown->clock, seen.shown->sequence,
                                  seen.shown->glide_count,
                                  (uint64_t)player_keyframe(seen.show)->time};
        for (size_t i = 0; i < 4; i++)
            digest = throng_key_of_child(digest, marks[i]);
    }
    assert_close(clock_of(&seen), 40, 0);
    assert_int_equal(seen.shown->sequence, player_keyframe(seen.show)->sequence);
    finish(&seen);
    trial_end(seen.run);
    return digest;
}

TEST(exact_frames_are_the_same_every_time)
{
    const uint64_t first = digest_of_frames();
    for (int i = 0; i < 4; i++)
        assert_int_equal(digest_of_frames(), first);
}

TEST(a_flood_holds_the_model_back_and_no_event_is_dropped)
{
    enum { ITEMS = 90000, KERNEL_SLOTS = 1 << 14 };
    char model[200];
    snprintf(model, sizeof model,
             "[source in]\ninterval = 1e-6\nlimit = %d\nto = q\n[queue q]\nservice = 5e-7\nto = "
             "out\n[sink out]\n",
             ITEMS);
    screening seen = begin(model, (trial_setup){.engine = THRONG_FIBERS}, 1);
    /* Frames stand still, so nothing is shown, and all that is permitted cannot fit. */
    while (player_room(seen.show) > 0) {
        usleep(200);
        feed_frame(seen.source, 0);
    }
    usleep(50000);
    const throng_watermark held = throng_events_watermark(seen.run.sim);
    assert_true(held.sequence <= SCRIPT_CAPACITY + KERNEL_SLOTS);
    assert_int_equal(throng_progress_of(seen.run.sim).state, THRONG_PACED);

    uint64_t breaks = player_keyframe(seen.show)->breaks;
    while (!feed_is_over(seen.source))
        show_hastily(&seen);
    assert_int_equal(player_keyframe(seen.show)->breaks, breaks);
    assert_int_equal(seen.shown->sequence, 4 * ITEMS);
    assert_int_equal(seen.shown->corrections, 0);
    finish(&seen);
    trial_end(seen.run);
}

TEST(after_full_speed_it_resumes_from_a_line_too_long_to_list)
{
    screening seen = begin("[source in]\ninterval = 1\nlimit = 5000\nto = q\n[queue q]\nservice = "
                           "10\nto = out\n[sink out]\n",
                           (trial_setup){.engine = THRONG_FIBERS}, 1);
    throng_pause_at(seen.run.sim, 6000 * throng_sim_settings(seen.run.sim)->ticks_per_unit);
    throng_set_pace(seen.run.sim, 0);
    while (clock_of(&seen) < 6000)
        show_hastily(&seen);
    assert_true(player_is_skipping(seen.show));
    assert_int_equal(player_keyframe(seen.show)->item_count, THRONG_LISTED_IN_LINE + 1);

    await_progress(seen.run.sim, THRONG_PAUSED, 0);
    throng_set_pace(seen.run.sim, 0.001);
    throng_resume(seen.run.sim);
    while (clock_of(&seen) < 9000) {
        show_hastily(&seen);
        /* Service began at 1. A move may be shown before the start that shares its instant. */
        const double waiting = 4999 - floor((clock_of(&seen) - 1) / 10);
        for (size_t i = 0; i < seen.shown->scenery->node_count; i++)
            if (seen.shown->scenery->nodes[i].type == THRONG_NODE_QUEUE)
                assert_close((double)seen.shown->nodes[i].counts[THRONG_WAITING], waiting + 0.5,
                             0.5);
    }
    assert_false(player_is_skipping(seen.show));
    assert_int_equal(seen.shown->corrections, 0);
    finish(&seen);
    trial_end(seen.run);
}

/* The first item is served from 6 to 16, so the second is blocked at the end from 7 until then. */
static void check_belt(const char *motion, double (*expected)(uint32_t number, double time))
{
    screening seen = begin("[source in]\ninterval = 1\nlimit = 6\nsize = 1 m\nto = belt\n[path "
                           "belt]\nlength = 10 m\nspeed = 2 m/s\nto = q\n"
                           "[queue q]\ncapacity = 0\nservice = 10\nto = out\n[sink out]\n",
                           (trial_setup){THRONG_FIBERS, .set = {motion, "run.until=20"}}, 0.25);
    const double metres_in_a_frame = 2 * frame / 0.25;
    size_t exact = 0, checked = 0;
    while (!feed_is_over(seen.source)) {
        show_exactly(&seen);
        const throng_keyframe *known = player_keyframe(seen.show);
        for (size_t i = 0; i < known->item_count; i++) {
            const shown_item *rider = shown_state_find(seen.shown, known->items[i].key);
            if (!rider || seen.shown->scenery->nodes[rider->is.node].type != THRONG_NODE_PATH)
                continue;
            const double error = fabs(shown_state_position(seen.shown, rider) -
                                      expected(rider->is.tag.number, clock_of(&seen)));
            assert_close(error, 0, metres_in_a_frame);
            exact += error < 1e-4;
            checked++;
        }
    }
    assert_true(checked > 1000 && exact > checked * 97 / 100);
    finish(&seen);
    trial_end(seen.run);
}

static double accumulating(uint32_t number, double time)
{
    const double freed = time > 16 ? fmin(1, 2 * (time - 16)) : 0;
    return fmin(2 * (time - number), fmin(10, 10 - (number - 2.0) + freed));
}

static double rigid(uint32_t number, double time)
{
    return 2 * (fmin(time, 7) + fmax(0, fmin(time, 17) - 16) - number);
}

TEST(items_on_a_belt_move_close_up_and_stop_as_the_model_has_them)
{
    check_belt("belt.motion=accumulating", accumulating);
    check_belt("belt.motion=rigid", rigid);
}

TEST(on_free_clocks_the_display_ends_in_the_models_state)
{
    screening seen =
        begin(JAM, (trial_setup){THRONG_REALTIME, .set = {"run.until=10", "run.pace=10 ms"}}, 0.01);
    while (!feed_is_over(seen.source))
        show_hastily(&seen);
    const throng_keyframe *last = player_keyframe(seen.show);
    assert_true(last->final && last->item_count == 4);
    for (size_t i = 0; i < last->item_count; i++) {
        const shown_item *member = shown_state_find(seen.shown, last->items[i].key);
        assert_true(member && member->is.node == last->items[i].node &&
                    member->is.stance == last->items[i].stance);
    }
    finish(&seen);
    trial_end(seen.run);
}

TEST(exact_frames_of_a_grid_keep_to_the_time_factor)
{
    screening seen = begin(PASTURE, fibers, 0.125);
    for (int i = 0; i < 160; i++) {
        show_exactly(&seen);
        assert_close(clock_of(&seen), i * frame / 0.125, 1e-6);
    }
    finish(&seen);
    trial_end(seen.run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_viewer_who_pauses_steps_and_skips_changes_no_result),
        cmocka_unit_test(exact_frames_are_the_same_every_time),
        cmocka_unit_test(a_flood_holds_the_model_back_and_no_event_is_dropped),
        cmocka_unit_test(after_full_speed_it_resumes_from_a_line_too_long_to_list),
        cmocka_unit_test(items_on_a_belt_move_close_up_and_stop_as_the_model_has_them),
        cmocka_unit_test(on_free_clocks_the_display_ends_in_the_models_state),
        cmocka_unit_test(exact_frames_of_a_grid_keep_to_the_time_factor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
