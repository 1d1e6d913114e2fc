/* The player in virtual time, fed by a model that obeys its permits. */
#include "animation/player.h"
#include "animation/rehearsal.h"
#include "animation/script.h"

#include <math.h>

static const throng_sim_def settings = {THRONG_FIBERS, .ticks_per_unit = 100, .pace = 1};
static const double frame = 1.0 / 64;

enum { LOGGED = 1 << 12 };

typedef struct {
    player *show;
    double now;
    throng_progress progress;
    uint64_t longest_gap;
    rehearsal model;
    throng_time reached;
    /* Of the latest events: its time, and the state after it. */
    throng_time times[LOGGED];
    whereabouts states[LOGGED];
} theatre;

static theatre *open_theatre(uint64_t seed, uint64_t longest_gap)
{
    static theatre house;
    house = (theatre){player_create(&shop, &settings),
                      100,
                      {THRONG_PACED, 0, 1},
                      longest_gap,
                      .model = rehearsal_from(seed)};
    assert_non_null(house.show);
    player_take_keyframe(house.show, keyframe_of(&house.model, CROWD));
    return &house;
}

static void simulate(theatre *house, throng_time permit)
{
    for (;;) {
        rehearsal ahead = house->model;
        const throng_event event = rehearse(&ahead, house->longest_gap);
        if (event.time >= permit || player_room(house->show) == 0) {
            const throng_time reached = event.time < permit ? event.time : permit;
            house->reached = reached > house->reached ? reached : house->reached;
            break;
        }
        house->model = ahead;
        house->times[event.sequence % LOGGED] = event.time;
        house->states[event.sequence % LOGGED] = ahead.crowd;
        player_take_events(house->show, &event, 1);
    }
    player_take_watermark(house->show, (throng_watermark){house->reached, house->model.events});
}

static void show_frame(theatre *house)
{
    house->now += frame;
    player_follow(house->show, house->progress);
    if (house->progress.state == THRONG_PACED)
        simulate(house, player_permit(house->show, house->now));
    player_advance(house->show, house->now);
}

static void show_for(theatre *house, double seconds)
{
    for (int i = 0; i < (int)(seconds / frame); i++)
        show_frame(house);
}

static void change_settings(theatre *house, bool scan, double stretch)
{
    player_settings chosen = player_settings_of(house->show);
    chosen.scan = scan;
    chosen.stretch = stretch;
    player_configure(house->show, chosen);
}

/* The state is the model's after the last event shown, and the clock lies between it and the next.
 */
static void assert_in_step(const theatre *house)
{
    const shown_state *shown = player_shown_state(house->show);
    const uint64_t next = shown->sequence;
    if (next > 0) {
        assert_shows(shown, &house->states[(next - 1) % LOGGED]);
        assert_true(house->times[(next - 1) % LOGGED] <= shown->clock);
    }
    assert_true(shown->clock <=
                (next < house->model.events ? house->times[next % LOGGED] : house->reached));
}

TEST(every_frame_shows_a_state_of_the_model_however_the_run_is_steered)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        theatre *house = open_theatre(seed, 4 + 8 * seed);
        throng_stream lots = throng_stream_from(seed);
        for (int i = 0; i < 2000; i++) {
            const throng_time before = player_clock(house->show);
            const uint64_t whim = throng_draw_below(&lots, 200);
            if (whim == 0)
                house->progress.pace = 0.2 + 2 * throng_draw_unit(&lots);
            if (whim == 1)
                change_settings(house, throng_draw_chance(&lots, 0.3), (double)(i % 2));
            if (whim >= 2 && whim < 8)
                house->progress.state = whim == 2 ? THRONG_PAUSED : THRONG_PACED;
            show_frame(house);
            assert_in_step(house);
            assert_true(player_clock(house->show) >= before);
        }
        assert_true(player_shown_state(house->show)->sequence > 30);
        player_destroy(house->show);
    }
}

TEST(without_binding_the_clock_follows_the_time_factor_and_a_change_takes_effect_at_once)
{
    theatre *house = open_theatre(1, 10);
    change_settings(house, false, 0);
    show_for(house, 2);
    const double paces[] = {1, 0.25, 1};
    for (size_t i = 0; i < 3; i++) {
        house->progress.pace = paces[i];
        const throng_time before = player_clock(house->show);
        show_for(house, 1);
        assert_close((double)(player_clock(house->show) - before), 100 / paces[i],
                     2 + 100 * frame / paces[i]);
    }
    player_destroy(house->show);
}

TEST(a_great_slowing_skips_the_lead_that_would_take_long_to_show)
{
    theatre *house = open_theatre(9, 10);
    show_for(house, 2);
    house->progress.pace = 100;
    show_frame(house);
    assert_in_step(house);
    assert_true(house->reached - player_clock(house->show) <= 2);
    player_destroy(house->show);
}

TEST(a_single_step_is_shown_at_the_usual_speed_after_any_gap)
{
    player *show = player_create(&shop, &settings);
    assert_non_null(show);
    const rehearsal empty = rehearsal_from(0);
    const throng_event events[] = {{0, 1000000, .item = 9, THRONG_EVENT_APPEAR, DOOR, DOOR},
                                   {1, 1000000, .item = 9, THRONG_EVENT_MOVE, DOOR, TILL}};
    player_follow(show, (throng_progress){THRONG_PAUSED, 0, 1});
    player_take_keyframe(show, keyframe_of(&empty, 0));
    player_advance(show, 0);
    player_take_events(show, events, 2);
    player_take_watermark(show, (throng_watermark){1000000, 2});
    int gliding = 0;
    for (int i = 1; i < 40; i++) {
        player_advance(show, i * frame);
        gliding += (int)player_shown_state(show)->glide_count;
    }
    assert_int_equal(gliding, 32);
    assert_true(player_is_at_rest(show));
    player_destroy(show);
}

TEST(travel_goes_on_when_no_keyframe_comes_to_resolve_it)
{
    throng_node_def nodes[NODES];
    for (int i = 0; i < NODES; i++)
        nodes[i] = shop_nodes[i];
    nodes[BELT].type = THRONG_NODE_PATH;
    const throng_scenery with_path = {.nodes = nodes, .node_count = NODES};
    theatre *house = open_theatre(10, 10);
    player_destroy(house->show);
    house->show = player_create(&with_path, &settings);
    assert_non_null(house->show);
    for (int i = 0; i < 2; i++) {
        player_take_keyframe(house->show, keyframe_of(&house->model, CROWD));
        show_for(house, 3);
    }
    assert_true(player_clock(house->show) > 450);
    player_destroy(house->show);
}

TEST(the_model_leads_the_display_by_an_arrival_and_a_cycle)
{
    theatre *house = open_theatre(2, 10);
    player_settings chosen = player_defaults();
    chosen.stretch = 0;
    chosen.cycle = 2;
    player_configure(house->show, chosen);
    show_for(house, 3);
    assert_close((double)(house->reached - player_clock(house->show)),
                 100 * (chosen.durations.arrival + 2), 2);
    player_destroy(house->show);
}

TEST(an_arrival_glides_for_its_whole_duration_before_it_is_in_the_state)
{
    player *show = player_create(&shop, &settings);
    assert_non_null(show);
    const rehearsal empty = rehearsal_from(0);
    const throng_event events[] = {{0, 200, .item = 9, THRONG_EVENT_APPEAR, DOOR, DOOR},
                                   {1, 200, .item = 9, THRONG_EVENT_MOVE, DOOR, TILL}};
    player_take_keyframe(show, keyframe_of(&empty, 0));
    player_take_events(show, events, 2);
    player_take_watermark(show, (throng_watermark){1000, 2});
    int gliding = 0;
    for (int i = 1; i < 256; i++) {
        player_advance(show, i * frame);
        const shown_state *shown = player_shown_state(show);
        assert_int_equal(shown->nodes[TILL].counts[THRONG_WAITING], shown->clock >= 200);
        assert_int_equal(shown->glide_count, shown->clock >= 150 && shown->clock < 200);
        gliding += (int)shown->glide_count;
    }
    assert_int_equal(gliding, 32);
    player_destroy(show);
}

TEST(a_batch_sets_out_one_by_one_and_lands_together)
{
    player *show = player_create(&shop, &settings);
    assert_non_null(show);
    const rehearsal empty = rehearsal_from(0);
    player_take_keyframe(show, keyframe_of(&empty, 0));
    for (uint64_t i = 0; i < 50; i++)
        player_take_events(show, &(throng_event){i, 200, .item = i, THRONG_EVENT_MOVE, DOOR, TILL},
                           1);
    player_take_watermark(show, (throng_watermark){1000, 50});
    for (int i = 1; player_clock(show) < 190; i++)
        player_advance(show, i * frame);
    const shown_state *shown = player_shown_state(show);
    assert_int_equal(shown->glide_count, 50);
    for (size_t i = 1; i < 50; i++) {
        assert_true(shown->glides[i].start > shown->glides[i - 1].start);
        assert_true(shown->glides[i].start < shown->now);
        assert_close(shown->glides[i].end, shown->glides[0].end, 0);
    }
    player_destroy(show);
}

TEST(scanning_shows_no_glides)
{
    theatre *house = open_theatre(3, 4);
    show_for(house, 2);
    assert_true(player_shown_state(house->show)->glide_count > 0);
    change_settings(house, true, 1);
    show_for(house, 1.5);
    for (int i = 0; i < 100; i++) {
        show_frame(house);
        assert_int_equal(player_shown_state(house->show)->glide_count, 0);
    }
    player_destroy(house->show);
}

TEST(a_pause_brings_the_display_to_where_the_model_stands_within_a_second)
{
    theatre *house = open_theatre(4, 10);
    show_for(house, 5);
    assert_true(player_clock(house->show) < house->reached);
    house->progress.state = THRONG_PAUSED;
    show_for(house, 1);
    assert_true(player_is_at_rest(house->show));
    assert_int_equal(player_clock(house->show), house->reached);
    assert_shows(player_shown_state(house->show), &house->model.crowd);
    player_destroy(house->show);
}

TEST(more_events_in_one_instant_than_it_can_hold_are_all_shown)
{
    theatre *house = open_theatre(5, 1);
    for (int i = 0; i < 200 && house->model.events < 3 * (uint64_t)SCRIPT_CAPACITY; i++) {
        show_frame(house);
        assert_true(house->model.events - player_shown_state(house->show)->sequence <=
                    SCRIPT_CAPACITY);
    }
    assert_true(house->model.events >= 3 * (uint64_t)SCRIPT_CAPACITY);
    house->progress.state = THRONG_ENDED;
    show_for(house, 4);
    assert_shows(player_shown_state(house->show), &house->model.crowd);
    assert_true(player_is_at_rest(house->show));
    player_destroy(house->show);
}

TEST(at_full_speed_it_skips_to_each_keyframe_and_then_resumes_from_one)
{
    theatre *house = open_theatre(6, 10);
    show_for(house, 2);
    assert_false(player_is_skipping(house->show));
    player_follow(house->show, (throng_progress){THRONG_RUNNING, 0, 0});
    assert_true(player_is_skipping(house->show));
    for (int i = 0; i < 5000; i++)
        rehearse(&house->model, 10);
    player_take_keyframe(house->show, keyframe_of(&house->model, CROWD));
    player_advance(house->show, house->now += frame);
    assert_int_equal(player_clock(house->show), house->model.now);
    assert_shows(player_shown_state(house->show), &house->model.crowd);

    /* This keyframe only counts half of the items. Each is known again from its next event. */
    player_follow(house->show, house->progress);
    player_take_keyframe(house->show, keyframe_of(&house->model, CROWD / 2));
    show_for(house, 20);
    house->progress.state = THRONG_PAUSED;
    player_take_keyframe(house->show, keyframe_of(&house->model, CROWD));
    show_for(house, 2);
    assert_shows(player_shown_state(house->show), &house->model.crowd);
    player_destroy(house->show);
}

TEST(a_keyframe_and_its_deadlock_are_shown_in_their_turn)
{
    theatre *house = open_theatre(7, 10);
    show_for(house, 2);
    throng_keyframe *stuck = keyframe_of(&house->model, CROWD);
    stuck->deadlock = "till -> till";
    const throng_time time = stuck->time;
    const uint64_t shown = player_keyframes_shown(house->show);
    player_take_keyframe(house->show, stuck);
    for (show_frame(house); player_clock(house->show) < time; show_frame(house)) {
        assert_int_equal(player_keyframes_shown(house->show), shown);
        assert_null(player_shown_state(house->show)->message);
    }
    show_for(house, 1);
    assert_ptr_equal(player_keyframe(house->show), stuck);
    assert_contains(player_shown_state(house->show)->message, "Deadlock");
    show_for(house, player_defaults().durations.message);
    assert_null(player_shown_state(house->show)->message);
    player_destroy(house->show);
}

TEST(after_a_reset_it_plays_a_run_as_it_did_the_first_time)
{
    theatre *house = open_theatre(8, 30);
    show_for(house, 10);
    const throng_time first = player_clock(house->show);
    player_reset(house->show);
    assert_null(player_keyframe(house->show));
    house->model = rehearsal_from(8);
    house->reached = 0;
    player_take_keyframe(house->show, keyframe_of(&house->model, CROWD));
    show_for(house, 10);
    assert_close((double)player_clock(house->show), (double)first, 2);
    assert_in_step(house);
    player_destroy(house->show);
}

TEST(items_beyond_its_memory_are_still_counted)
{
    shown_state *shown = shown_state_create(&shop);
    assert_non_null(shown);
    const throng_key crowd = MAX_SHOWN_ITEMS + 1000;
    for (throng_key key = 1; key <= crowd; key++)
        shown_state_apply(shown, &(throng_event){.item = key, THRONG_EVENT_APPEAR, TILL, TILL});
    assert_int_equal(shown->nodes[TILL].counts[THRONG_WAITING], crowd);
    assert_int_equal(shown->nodes[TILL].unlisted[THRONG_WAITING], 1000);
    for (throng_key key = 1; key <= crowd; key++) {
        shown_state_apply(shown, &(throng_event){.item = key, THRONG_EVENT_START, TILL, TILL});
        assert_int_equal(shown->nodes[TILL].counts[THRONG_WAITING], crowd - key);
        assert_int_equal(shown->nodes[TILL].counts[THRONG_WORKING], 1);
        shown_state_apply(shown, &(throng_event){.item = key, THRONG_EVENT_MOVE, TILL, EXIT});
    }
    assert_int_equal(shown->nodes[TILL].counts[THRONG_WORKING], 0);
    shown_state_destroy(shown);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_frame_shows_a_state_of_the_model_however_the_run_is_steered),
        cmocka_unit_test(
            without_binding_the_clock_follows_the_time_factor_and_a_change_takes_effect_at_once),
        cmocka_unit_test(a_great_slowing_skips_the_lead_that_would_take_long_to_show),
        cmocka_unit_test(a_single_step_is_shown_at_the_usual_speed_after_any_gap),
        cmocka_unit_test(travel_goes_on_when_no_keyframe_comes_to_resolve_it),
        cmocka_unit_test(the_model_leads_the_display_by_an_arrival_and_a_cycle),
        cmocka_unit_test(an_arrival_glides_for_its_whole_duration_before_it_is_in_the_state),
        cmocka_unit_test(a_batch_sets_out_one_by_one_and_lands_together),
        cmocka_unit_test(scanning_shows_no_glides),
        cmocka_unit_test(a_pause_brings_the_display_to_where_the_model_stands_within_a_second),
        cmocka_unit_test(more_events_in_one_instant_than_it_can_hold_are_all_shown),
        cmocka_unit_test(at_full_speed_it_skips_to_each_keyframe_and_then_resumes_from_one),
        cmocka_unit_test(a_keyframe_and_its_deadlock_are_shown_in_their_turn),
        cmocka_unit_test(after_a_reset_it_plays_a_run_as_it_did_the_first_time),
        cmocka_unit_test(items_beyond_its_memory_are_still_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
