/* A moving network's picture lags its model. These pause it, step it and click on it in that lag.
 */
#include "screen/sitting.h"
#include "screen/target_summary.h"

/* An item comes every second, and is served from then until 0.4 s later. The model leads the
 * picture by 0.6 s of animation, which is 6 s of its own time. */
#define CLOCKWORK                                                                                  \
    "[run]\nuntil = 30\npace = 100 ms\n[source in]\ninterval = 1\nto = desk\n"                     \
    "[queue desk]\nservice = 0.4\nto = out\n[sink out]\n"
enum { DESK = 1 };
static const throng_time second = 1000000000;

static const shown_state *shown_in(const sitting *at)
{
    return player_shown_state(feed_player(at->desk.run->source));
}

static int64_t served_in(const sitting *at)
{
    return shown_in(at)->nodes[DESK].counts[THRONG_WORKING];
}

static void settle_down(sitting *at)
{
    AWAIT(at, feed_is_settled(at->desk.run->source, at->desk.progress));
}

/* With an item in service, and the model well beyond that item's end. Frames are a sixtieth of a
 * second of animation apart and wait for the model, whatever the machine's load. */
static void pause_in_mid_service(sitting *at, throng_engine engine)
{
    sit_down(at, CLOCKWORK, engine);
    type(at, " ");
    double now = seconds_now() - 100;
    while (console_clock(&at->desk) < 2 * second + second / 100 || !served_in(at)) {
        now += 1.0 / 60;
        feed_frame_exactly(at->desk.run->source, now);
        assert_true(painter_refresh(&at->artist, (meter_reading){0}, now));
    }
    type(at, " ");
}

static void finish_as_unwatched(sitting *at)
{
    type(at, "f ");
    AWAIT(at, at->desk.result);
    stand_up(at);
    const trial alone = trial_run(CLOCKWORK, (trial_setup){.engine = THRONG_FIBERS});
    assert_same_metrics(alone, at->run);
    trial_end(alone);
    trial_end(at->run);
}

TEST(a_pause_freezes_the_picture_at_once_and_going_on_skips_nothing)
{
    sitting at;
    pause_in_mid_service(&at, THRONG_FIBERS);
    const shown_state before = *shown_in(&at);
    assert_true(before.glide_count > 0);
    assert_contains(status_of_run(&at.desk).text, "Paused at 2.");
    type(&at, "-+");
    settle_down(&at);
    assert_true(at.desk.progress.now > before.clock + 4 * second);
    assert_int_equal(shown_in(&at)->clock, before.clock);
    assert_int_equal(shown_in(&at)->sequence, before.sequence);
    assert_int_equal(shown_in(&at)->glide_count, before.glide_count);
    assert_close(shown_in(&at)->now, before.now, 0);

    type(&at, " ");
    next_frame(&at);
    type(&at, " ");
    assert_in_range(shown_in(&at)->clock, before.clock + 1, before.clock + second / 5);
    finish_as_unwatched(&at);
}

TEST(each_step_shows_one_instant_within_the_lead_and_beyond_it)
{
    sitting at;
    pause_in_mid_service(&at, THRONG_FIBERS);
    settle_down(&at);
    const throng_time model = at.desk.progress.now;
    type(&at, "k");
    int steps = 0;
    for (int beyond = 0; beyond < 4; steps++) {
        type(&at, "s");
        settle_down(&at);
        assert_int_equal(served_in(&at), steps % 2);
        beyond += at.desk.progress.now > model;
    }
    assert_true(steps > 10);
    finish_as_unwatched(&at);
}

TEST(go_for_counts_from_the_frozen_picture)
{
    sitting at;
    pause_in_mid_service(&at, THRONG_FIBERS);
    settle_down(&at);
    const throng_time start = console_clock(&at.desk), model = at.desk.progress.now;
    fill_in(&at, "stride", "1");
    settle_down(&at);
    assert_int_equal(console_clock(&at.desk), start + second);
    assert_int_equal(at.desk.progress.now, model);
    assert_int_equal(served_in(&at), 1);
    fill_in(&at, "stride", "9");
    settle_down(&at);
    assert_int_equal(console_clock(&at.desk), start + 10 * second);
    press(&at, KEY_ESCAPE);
    finish_as_unwatched(&at);
}

static int white_in(const sitting *at)
{
    return pixels_in(at->artist.still, scene_box(at->desk.run->picture, SCENE_NETWORK), 0xffffff);
}

TEST(a_frozen_picture_answers_clicks_and_takes_plots_without_moving)
{
    sitting at;
    pause_in_mid_service(&at, THRONG_THREADS);
    const throng_time clock = console_clock(&at.desk);
    const throng_key item =
        shown_item_at(shown_in(&at), shown_in(&at)->nodes[DESK].others.first)->is.key;
    settle_down(&at);
    assert_int_equal(white_in(&at), 0);

    const throng_role roles[] = {THRONG_ROLE_SERVER, THRONG_ROLE_NODE, THRONG_ROLE_ITEM};
    const char *const doings[] = {"working", "1 here", "being served at desk"};
    for (size_t i = 0; i < COUNT_OF(roles); i++) {
        console_inspect(&at.desk, (throng_target){roles[i], .key = item, .node = DESK});
        next_frame(&at);
        assert_true(white_in(&at) > 50);
        const target_summary seen = target_summary_of(shown_in(&at), at.desk.focus.target);
        assert_string_equal(seen.doing, doings[i]);
        AWAIT(&at, console_newest_report(&at.desk));
        assert_int_equal(console_newest_report(&at.desk)->ended, roles[i] == THRONG_ROLE_ITEM);
    }

    const size_t plots = at.desk.keyframe->plot_count;
    type(&at, "mout count");
    press(&at, KEY_ENTER);
    press(&at, KEY_ESCAPE);
    AWAIT(&at, at.desk.keyframe->plot_count == plots + 1);
    const throng_plot *first = at.desk.keyframe->plots;
    assert_true(first->sample_count > 0 && first->samples[first->sample_count - 1].time <= clock);
    assert_int_equal(console_clock(&at.desk), clock);

    /* Full speed frees the keyframe that the plots were borrowed from. */
    type(&at, "f");
    settle_down(&at);
    assert_int_equal(at.desk.keyframe->plot_count, plots + 1);
    assert_true(console_clock(&at.desk) > clock);
    stand_up(&at);
    trial_end(at.run);
}

#define STAY "servers = 9\nservice = 2\n"

TEST(a_mark_goes_through_nested_packs_and_a_split_and_returns_to_its_item)
{
    sitting at;
    sit_down(&at,
             "[run]\nuntil = 20\npace = 1 ms\n[source in]\ntimes = 1, 1.1, 1.2, 1.3\nto = a\n"
             "[queue a]\n" STAY "to = box\n[pack box]\nsize = 2\nto = b\n"
             "[queue b]\n" STAY "to = crate\n[pack crate]\nsize = 2\nto = c\n"
             "[queue c]\n" STAY "to = uncrate\n[unpack uncrate]\nto = d\n"
             "[queue d]\n" STAY "to = unbox\n[unpack unbox]\nto = fork\n[split fork]\nto = e: 2\n"
             "[queue e]\n" STAY "to = meet\n[join meet]\nof = fork\nto = f\n"
             "[queue f]\n" STAY "to = out\n[sink out]\n",
             THRONG_FIBERS);
    type(&at, "k");
    fill_in(&at, "stride", "2");
    settle_down(&at);
    const shown_state *shown = shown_in(&at);
    const shown_item *last = shown_item_at(shown, shown->nodes[1].others.last);
    const throng_key item = last->is.key;
    assert_int_equal(last->is.tag.number, 4);
    console_inspect(&at.desk, (throng_target){THRONG_ROLE_ITEM, .key = item});

    const struct {
        const char *at;
        uint32_t number;
    } bearers[] = {{"b", 2}, {"c", 1}, {"d", 2}, {"e", 4}, {"f", 4}};
    for (size_t i = 0; i < COUNT_OF(bearers); i++) {
        fill_in(&at, "stride", "2");
        settle_down(&at);
        const shown_item *bearer = shown_state_find(shown, shown_state_stand_in(shown, item));
        assert_non_null(bearer);
        assert_string_equal(shown->scenery->nodes[bearer->is.node].name, bearers[i].at);
        assert_int_equal(bearer->is.tag.number, bearers[i].number);
        assert_int_equal(bearer->is.key == item, i + 1 == COUNT_OF(bearers));
        point where;
        assert_true(network_view_marked_at(scene_network(at.desk.run->picture), &where));
    }
    stand_up(&at);
    trial_end(at.run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pause_freezes_the_picture_at_once_and_going_on_skips_nothing),
        cmocka_unit_test(each_step_shows_one_instant_within_the_lead_and_beyond_it),
        cmocka_unit_test(go_for_counts_from_the_frozen_picture),
        cmocka_unit_test(a_frozen_picture_answers_clicks_and_takes_plots_without_moving),
        cmocka_unit_test(a_mark_goes_through_nested_packs_and_a_split_and_returns_to_its_item),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
