/* The meter, on schedules in which it is known who waits for what. */
#include "support/trial.h"
#include "support/workshop.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { HOLD_MICROSECONDS = 2000, MOST_SPANS = 32 };

/* Two cooks, who each take the pan and then the stove, and give back the pan first. */
typedef struct {
    throng_protected things[2];
    throng_kind *cooks;
    size_t counts[2];
    throng_span spans[2][MOST_SPANS];
} kitchen;

static throng_wait cook(throng_agent *self)
{
    kitchen *room = throng_shared(self);
    throng_enter(self, &room->things[0]);
    throng_enter(self, &room->things[1]);
    usleep(HOLD_MICROSECONDS);
    throng_leave(self, &room->things[0]);
    throng_leave(self, &room->things[1]);
    return throng_end();
}

static void hire(throng_agent *self, void *room)
{
    for (uint64_t rank = 0; rank < 2; rank++)
        workshop_spawn(self, ((kitchen *)room)->cooks, 0, rank, 1);
}

static size_t first_free(void *context, throng_agent *self, const throng_move *moves, size_t count)
{
    (void)context, (void)self, (void)count;
    return moves[0].blocked;
}

static void keep_spans(void *context, size_t lane, const throng_span *spans, size_t count)
{
    kitchen *room = context;
    memcpy(room->spans[lane] + room->counts[lane], spans, count * sizeof *spans);
    room->counts[lane] += count;
}

/* Both ask for the pan; one cooks, and then the other. */
static throng_sim *run_kitchen(kitchen *room)
{
    throng_sim_def settings = workshop_settings(THRONG_THREADS);
    settings.workers = 2;
    throng_sim *sim = workshop_open(settings, hire, room);
    room->cooks = workshop_kind(sim, cook, 0, room);
    for (size_t i = 0; i < 2; i++) {
        throng_protected_init(&room->things[i], THRONG_RANK_STATION);
        throng_label_guard(sim, &room->things[i], i ? "stove" : "pan");
    }
    throng_stage *stage = throng_stage_create(2);
    assert_true(throng_meter_locks(sim, THRONG_HEAT_OF_WAITS) &&
                throng_trace(sim, (throng_span_writer){keep_spans, room}) &&
                throng_conduct(sim, stage, (throng_chooser){.choose = first_free}));
    assert_int_equal(throng_run(sim)->stop, THRONG_STOP_EMPTY);
    throng_trace_flush(sim);
    throng_stage_destroy(stage);
    return sim;
}

TEST(the_second_to_come_waits_as_long_as_the_first_holds)
{
    kitchen room = {0};
    throng_sim *sim = run_kitchen(&room);
    throng_contention *list = throng_contention_of(sim);
    assert_int_equal(list->count, 2);
    assert_string_equal(list->objects[0].name, "pan");
    const throng_lock_figures pan = list->objects[0].figures, stove = list->objects[1].figures;
    assert_int_equal(pan.acquisitions, 2);
    assert_int_equal(pan.waits, 1);
    assert_true(pan.waited >= HOLD_MICROSECONDS * 1000 && pan.longest_wait == pan.waited);
    assert_true(pan.held >= 2 * HOLD_MICROSECONDS * 1000 && pan.longest_hold < pan.held);
    assert_int_equal(stove.waits, 0);
    assert_int_equal(list->total.acquisitions, 4);
    assert_int_equal(list->total.held, pan.held + stove.held);
    free(list);

    throng_keyframe *frame = throng_keyframe_make(sim);
    assert_int_equal(frame->lane_count, 2);
    assert_null(frame->lanes[0].last_wait.name);
    assert_string_equal(frame->lanes[1].last_wait.name, "pan");
    assert_int_equal(frame->lanes[1].waited, pan.waited);
    throng_keyframe_free(frame);
    throng_sim_destroy(sim);
}

TEST(spans_nest_though_locks_are_given_back_out_of_order)
{
    kitchen room = {0};
    throng_sim *sim = run_kitchen(&room);
    /* The stove's hold in two pieces, the pan's, and the step; and for one cook a wait. */
    assert_int_equal(room.counts[0], 4);
    assert_int_equal(room.counts[1], 5);
    for (size_t lane = 0; lane < 2; lane++)
        for (const throng_span *a = room.spans[lane]; a < room.spans[lane] + room.counts[lane]; a++)
            for (const throng_span *earlier = room.spans[lane]; earlier < a; earlier++)
                assert_true(earlier->end <= a->begin ||
                            (earlier->begin >= a->begin && earlier->end <= a->end));
    throng_sim_destroy(sim);
}

/* The renewal is all that runs: once, on each of the 8 x 4 locations with food. */
static trial renew_once(throng_grain grain)
{
    trial run = trial_load("[run]\ntime_unit = day\nuntil = 1\n[grid]\nwidth = 20\nheight = 10\n"
                           "[sea]\nfood_width = 8\nfood_height = 4\n[salps]\nstart = 5 day\n",
                           (trial_setup){.locking.grain = grain});
    assert_true(throng_meter_locks(run.sim, THRONG_HEAT_OF_ACQUISITIONS));
    run.result = throng_run(run.sim);
    return run;
}

/* The food lies from 6, 3 to 13, 6. */
TEST(the_grain_decides_which_locks_are_taken)
{
    static const struct {
        size_t locks;
        const char *busiest;
        int64_t acquisitions;
    } expected[THRONG_GRAINS] = {[THRONG_PER_ROW] = {4, "grid row 3", 8},
                                 [THRONG_PER_GRID] = {1, "the grid", 32},
                                 [THRONG_PER_TILE] = {2, "grid tile at 8, 0", 24},
                                 [THRONG_PER_LOCATION] = {32, "location at 6, 3", 1}};
    for (throng_grain grain = 0; grain < THRONG_GRAINS; grain++) {
        const trial run = renew_once(grain);
        throng_contention *list = throng_contention_of(run.sim);
        assert_int_equal(list->total.acquisitions, 32);
        assert_int_equal(list->count, expected[grain].locks);
        assert_string_equal(list->objects[0].name, expected[grain].busiest);
        assert_int_equal(list->objects[0].figures.acquisitions, expected[grain].acquisitions);
        free(list);
        trial_end(run);
    }
}

TEST(the_heat_map_shades_each_patch_by_the_root_of_its_share)
{
    const trial run = renew_once(THRONG_PER_TILE);
    throng_keyframe *frame = throng_keyframe_make(run.sim);
    assert_int_equal(frame->ground_ramp, THRONG_RAMP_HEAT);
    for (int y = 0; y < 10; y++)
        for (int x = 0; x < 20; x++) /* 147 is 1 + 254 * sqrt(8 / 24) */
            assert_int_equal(frame->ground[20 * y + x], y >= 8 || x >= 16 ? 0 : x < 8 ? 147 : 255);
    throng_keyframe_free(frame);
    trial_end(run);
}

TEST(the_guards_of_agents_are_listed_by_kind)
{
    trial run =
        trial_load("[run]\ntime_unit = day\nuntil = 6\n[grid]\nwidth = 20\nheight = 20\n"
                   "[sea]\nfood_width = 20\nfood_height = 20\ndecay = 0\n[salps]\nfounders = 30\n",
                   (trial_setup){0});
    assert_true(throng_meter_locks(run.sim, THRONG_HEAT_OF_WAITS));
    run.result = throng_run(run.sim);
    throng_contention *list = throng_contention_of(run.sim);
    size_t kinds = 0;
    for (const throng_contended *each = list->objects; each < list->objects + list->count; each++) {
        kinds += each->of_agents;
        if (each->of_agents) /* a zooid takes its own guard once a turn */
            assert_close((double)each->figures.acquisitions, trial_metric(run, "salps.steps"), 0);
    }
    assert_int_equal(kinds, 1);
    free(list);
    trial_end(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_second_to_come_waits_as_long_as_the_first_holds),
        cmocka_unit_test(spans_nest_though_locks_are_given_back_out_of_order),
        cmocka_unit_test(the_grain_decides_which_locks_are_taken),
        cmocka_unit_test(the_heat_map_shades_each_patch_by_the_root_of_its_share),
        cmocka_unit_test(the_guards_of_agents_are_listed_by_kind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
