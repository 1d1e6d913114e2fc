/* The toolbar, the panels and the camera, worked by pointer and keys on real runs. */
#include "draw/charts.h"
#include "draw/grid_camera.h"
#include "draw/models.h"
#include "draw/raster.h"
#include "screen/sitting.h"

#include <math.h>

#define BRIEF "[run]\nuntil = 40\npace = 2 ms\n"
#define TILL                                                                                       \
    "[source street]\ninterval = exponential(0.1)\nto = till\n"                                    \
    "[queue till]\nservice = exponential(0.08)\nto = home\n[sink home]\n"
#define LONE_ANT                                                                                   \
    "[run]\nuntil = 500\n[grid]\nwidth = 200\nheight = 200\n"                                      \
    "[species ant]\ncount = 1\nenergy = 400\ncost = 1\n"

static int pixels_of(const sitting *at, scene_part part, rgb colour)
{
    return pixels_in(at->artist.still, scene_box(at->desk.run->picture, part), colour);
}

static void go_for(sitting *at, const char *time, const char *status)
{
    fill_in(at, "stride", time);
    await_status(at, status);
}

static void assert_as_unwatched(sitting *at, const char *model, const char *override)
{
    stand_up(at);
    const trial alone = trial_run(model, (trial_setup){THRONG_FIBERS, .set = {override}});
    assert_same_metrics(alone, at->run);
    trial_end(alone);
    trial_end(at->run);
}

TEST(go_for_stops_on_the_tick_on_every_engine_and_a_bad_time_goes_nowhere)
{
    for (throng_engine engine = THRONG_THREADS; engine <= THRONG_FIBERS; engine++) {
        sitting at;
        sit_down(&at, BRIEF PASTURE TILL, engine);
        go_for(&at, "2500 ms", "Paused at 2.5 s");
        assert_int_equal(at.desk.keyframe->time, 2500000000);
        fill_in(&at, "stride", "3 kg");
        assert_contains(at.desk.complaint.message, "Go for '3 kg'");
        press(&at, KEY_ESCAPE);
        type(&at, "g");
        assert_int_equal(throng_progress_of(at.run.sim).state, THRONG_PAUSED);
        assert_false(at.desk.quits);
        stand_up(&at);
        trial_end(at.run);
    }
}

TEST(a_reset_repeats_the_run_keeps_the_choices_and_reports_no_end)
{
    sitting at;
    sit_down(&at, BRIEF PASTURE TILL, THRONG_FIBERS);
    type(&at, "ck-m");
    type(&at, "home count");
    press(&at, KEY_ENTER);
    press(&at, KEY_ESCAPE);
    const size_t plots = at.desk.focus.plot_count;
    assert_int_equal(plots, at.desk.run->usual.plot_count + 1);
    go_for(&at, "7", "Paused at 7 s");
    const scene_digest first = at.artist.shown;

    type(&at, "rr");
    await_status(&at, "Paused at 0");
    assert_true(console_has_on(&at.desk, COMMAND_CHARACTERS) &&
                console_has_on(&at.desk, COMMAND_SCAN));
    assert_close(at.desk.progress.pace, 0.004, 1e-12);
    assert_int_equal(at.desk.keyframe->plot_count, plots);
    type(&at, "g");
    await_status(&at, "Paused at 7 s");
    assert_int_equal(scene_changes(first, at.artist.shown), 0);
    assert_int_equal(at.endings, 0);

    type(&at, "n ");
    await_status(&at, "Ended at 40 s: the time is up");
    assert_as_unwatched(&at, BRIEF PASTURE TILL, NULL);
    assert_int_equal(at.endings, 1);
}

TEST(limits_are_those_of_the_command_line_and_a_bad_one_leaves_the_run_alone)
{
    sitting at;
    sit_down(&at, BRIEF TILL, THRONG_FIBERS);
    type(&at, "fe");
    go_for(&at, "1", "Paused at 1 s");
    fill_in(&at, "Exits", "many");
    await_status(&at, "Paused at 1 s");
    assert_contains(at.desk.complaint.message, "until_exits");
    assert_int_equal(at.desk.runs, 0);

    fill_in(&at, "Exits", "25");
    await_status(&at, "Paused at 0");
    press(&at, KEY_ESCAPE);
    type(&at, "r");
    await_status(&at, "Paused at 0");
    type(&at, " ");
    AWAIT(&at, at.desk.result);
    assert_int_equal(at.desk.result->stop, THRONG_STOP_LIMIT);
    assert_as_unwatched(&at, BRIEF TILL, "run.until_exits=25");
}

TEST(an_end_that_is_removed_stays_removed_when_another_limit_changes)
{
    sitting at;
    sit_down(&at, BRIEF TILL, THRONG_FIBERS);
    type(&at, "fe");
    fill_in(&at, "Until", "");
    AWAIT(&at, at.desk.runs == 1);
    fill_in(&at, "Exits", "900");
    AWAIT(&at, at.desk.runs == 2);
    press(&at, KEY_ESCAPE);
    type(&at, " ");
    AWAIT(&at, at.desk.result);
    assert_int_equal(at.desk.result->stop, THRONG_STOP_LIMIT);
    assert_true(at.desk.result->time > 40000000000);
    stand_up(&at);
    trial_end(at.run);
}

TEST(timings_and_view_options_reach_the_player_and_the_network)
{
    sitting at;
    sit_down(&at, BRIEF TILL, THRONG_FIBERS);
    const player *show = feed_player(at.desk.run->source);
    type(&at, "e");
    fill_in(&at, "Time factor", "2 min");
    assert_close(throng_progress_of(at.run.sim).pace, 1.0 / 120, 1e-12);
    fill_in(&at, "Cycle length", "250 ms");
    fill_in(&at, "Arrival", "1,5");
    fill_in(&at, "Move", "-1");
    assert_contains(at.desk.complaint.message, "Move: give seconds");
    click(&at, "Departure");
    press(&at, 'a');
    type(&at, "2");
    press(&at, KEY_TAB);
    type(&at, "9 s");
    press(&at, KEY_TAB);
    const player_settings settings = player_settings_of(show);
    assert_close(settings.cycle, 0.25, 0);
    assert_close(settings.durations.arrival, 1.5, 0);
    assert_close(settings.durations.move, player_defaults().durations.move, 0);
    assert_close(settings.durations.departure, 2, 0);
    assert_close(settings.durations.message, 9, 0);

    press(&at, KEY_ESCAPE);
    type(&at, "vl");
    click(&at, "end sink");
    click(&at, "Average state");
    fill_in(&at, "Mark every", "5");
    const network_options options = network_view_options(scene_network(at.desk.run->picture));
    assert_true(options.average && !options.labels);
    assert_int_equal(options.colouring, COLOUR_BY_SINK);
    assert_int_equal(options.mark_every, 5);
    stand_up(&at);
    trial_end(at.run);
}

TEST(plots_can_be_chosen_after_the_end_until_the_charts_are_full)
{
    sitting at;
    sit_down(&at, BRIEF TILL, THRONG_FIBERS);
    type(&at, "f m");
    AWAIT(&at, at.desk.result);
    click(&at, "Usual plots");
    click_at(&at, (point){at.artist.layout.drawer.x + 60, at.artist.layout.drawer.height - 24});
    AWAIT(&at, at.desk.keyframe->plot_count == 0);
    assert_int_equal(scene_box(at.desk.run->picture, SCENE_PLOT).width, 0);

    fill_in(&at, "search", "WAIT till");
    painter_obey(&at.artist, (input){INPUT_KEY, .key = KEY_ENTER, .shift = true});
    AWAIT(&at, at.desk.keyframe->plot_count == 2);
    const throng_plot *plots = at.desk.keyframe->plots;
    assert_string_equal(plot_name_of(plots[0].name, false).text, "till.wait.mean");
    assert_true(plots[0].sample_count > 10 && plots[1].of.histogram);
    assert_close(plots[1].bars.mean, trial_metric(at.run, "till.wait.mean"), 1e-12);
    assert_true(pixels_of(&at, SCENE_PLOT, COLOUR_ACCENT) > 1000);

    for (int more = 0; more < MAX_CHARTS - 1; more++) {
        press(&at, KEY_DOWN);
        press(&at, KEY_ENTER);
    }
    assert_int_equal(at.desk.focus.plot_count, MAX_CHARTS);
    assert_contains(at.desk.complaint.message, "take one away");
    assert_as_unwatched(&at, BRIEF TILL, NULL);
}

static point ant_in(const sitting *at)
{
    const throng_keyframe *shown = at->desk.keyframe;
    const int32_t cell =
        (int32_t)((const throng_look *)memchr(shown->looks, 1, 200 * 200) - shown->looks);
    return grid_camera_locate(scene_grid(at->desk.run->picture), shown,
                              (throng_place){cell % 200, cell / 200, 0});
}

TEST(a_clicked_creature_is_followed_through_zooms_and_drags_to_its_end)
{
    sitting at;
    sit_down(&at, LONE_ANT, THRONG_FIBERS);
    grid_view *map = scene_grid(at.desk.run->picture);
    const point before = ant_in(&at);
    painter_obey(&at.artist, (input){INPUT_WHEEL, before, .turns = 12});
    next_frame(&at);
    assert_true(map->shown.rows < 20);
    assert_true(hypot(ant_in(&at).x - before.x, ant_in(&at).y - before.y) < 1);

    const point towards = {before.x < 400 ? 30 : -30, before.y < 400 ? 20 : -20};
    painter_obey(&at.artist, (input){.type = INPUT_PRESS, .at = before});
    painter_obey(&at.artist,
                 (input){.type = INPUT_MOVE, .at = {before.x + towards.x, before.y + towards.y}});
    painter_obey(&at.artist, (input){.type = INPUT_RELEASE, .at = before});
    next_frame(&at);
    assert_close(ant_in(&at).x, before.x + towards.x, 1);
    assert_int_equal(at.desk.open, PANEL_NONE);

    click_at(&at, ant_in(&at));
    AWAIT(&at, console_report(&at.desk));
    assert_string_equal(console_report(&at.desk)->title, "ant");
    type(&at, "of");
    go_for(&at, "400", "Paused at 400 s");
    assert_true(box_holds(map->map, ant_in(&at)) && !console_report(&at.desk)->ended);
    go_for(&at, "2", "Paused at 402 s");
    assert_true(console_report(&at.desk)->ended);

    press(&at, KEY_HOME);
    next_frame(&at);
    assert_int_equal(map->shown.rows, 200);
    type(&at, " ");
    AWAIT(&at, at.desk.result);
    assert_as_unwatched(&at, LONE_ANT, NULL);
}

TEST(a_click_finds_a_philosopher_though_it_lives_on_no_grid)
{
    sitting at;
    sit_down(&at, BRIEF "[philosophers]\ncount = 5\nmeals = 3\nthink = 3\neat = 2\n",
             THRONG_THREADS);
    const throng_place head_of_table = {8, 1, 0};
    click_at(&at,
             grid_camera_locate(scene_grid(at.desk.run->picture), at.desk.keyframe, head_of_table));
    AWAIT(&at, console_report(&at.desk));
    assert_string_equal(console_report(&at.desk)->title, "philosopher 1");
    stand_up(&at);
    trial_end(at.run);
}

static const throng_report *click_on(sitting *at, network_hit_type wanted)
{
    const network_view *network = scene_network(at->desk.run->picture);
    point where;
    assert_true(network_view_place_of(network, 1, &where));
    where.x += 150;
    while (network_view_hit(network, where).type != wanted)
        assert_true(--where.x > 0);
    click_at(at, where);
    AWAIT(at, console_report(&at->desk));
    return console_report(&at->desk);
}

TEST(a_click_finds_an_item_and_a_server_and_their_threads)
{
    sitting at;
    sit_down(&at,
             BRIEF
             "[source in]\ntimes = 1\nto = desk\n[queue desk]\nservice = 9\nto = out\n[sink out]\n",
             THRONG_THREADS);
    go_for(&at, "4", "Paused at 4 s");
    const throng_report server = *click_on(&at, HIT_SERVER);
    assert_string_equal(server.title, "server 1 of desk");
    const throng_report item = *click_on(&at, HIT_ITEM);
    assert_contains(item.title, "from in");
    assert_true(item.thread > 0 && server.thread > 0 && item.thread != server.thread);
    assert_true(network_view_options(scene_network(at.desk.run->picture)).marked == item.key);
    go_for(&at, "7", "Paused at 11 s");
    assert_true(console_report(&at.desk)->ended);
    stand_up(&at);
    trial_end(at.run);
}

TEST(the_heat_map_shows_each_field_in_turn_and_then_none)
{
    sitting at;
    sit_down(&at,
             BRIEF "[grid]\nwidth = 8\nheight = 8\n[field oats]\n[field rye]\nripe_at = 900\n"
                   "[species mouse]\ncount = 1\n",
             THRONG_FIBERS);
    const uint8_t shades[] = {255, 1, 0};
    for (size_t i = 0; i < 4; i++) {
        AWAIT(&at, at.desk.keyframe->ground_shown == i % 3);
        assert_true(pixels_of(&at, SCENE_MAP, ground_colour(shades[i % 3])) > 100000);
        type(&at, "h");
    }
    stand_up(&at);
    trial_end(at.run);
}

TEST(a_frame_that_is_brought_up_to_date_by_zones_equals_a_fresh_one)
{
    sitting at;
    sit_down(&at, BRIEF PASTURE TILL, THRONG_FIBERS);
    frame used = {0};
    showing latest = {0};
    for (const char *key = "g?cvgle"; *key; key++) {
        type(&at, (const char[]){*key, 0});
        do {
            next_frame(&at);
            painter_show(&at.artist, 0, &latest);
            assert_true(frame_follow(&used, &latest.shown));
        } while (!feed_is_settled(at.desk.run->source, at.desk.progress));
        assert_int_equal(pixels_that_differ(used.image, at.artist.still), 0);
    }
    cairo_surface_destroy(used.image);
    stand_up(&at);
    trial_end(at.run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(go_for_stops_on_the_tick_on_every_engine_and_a_bad_time_goes_nowhere),
        cmocka_unit_test(a_reset_repeats_the_run_keeps_the_choices_and_reports_no_end),
        cmocka_unit_test(limits_are_those_of_the_command_line_and_a_bad_one_leaves_the_run_alone),
        cmocka_unit_test(an_end_that_is_removed_stays_removed_when_another_limit_changes),
        cmocka_unit_test(timings_and_view_options_reach_the_player_and_the_network),
        cmocka_unit_test(plots_can_be_chosen_after_the_end_until_the_charts_are_full),
        cmocka_unit_test(a_clicked_creature_is_followed_through_zooms_and_drags_to_its_end),
        cmocka_unit_test(a_click_finds_a_philosopher_though_it_lives_on_no_grid),
        cmocka_unit_test(a_click_finds_an_item_and_a_server_and_their_threads),
        cmocka_unit_test(the_heat_map_shows_each_field_in_turn_and_then_none),
        cmocka_unit_test(a_frame_that_is_brought_up_to_date_by_zones_equals_a_fresh_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
