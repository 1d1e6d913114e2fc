/* The event buffer, as a viewer uses it. */
#include "support/trial.h"
#include "support/workshop.h"

#include <unistd.h>

enum { SOURCE, DESK, EXIT, BATCH = 512 };

/* Ties on every tick, so that lanes flush out of order. 4 events an item, past the buffer's size.
 */
static const char busy[] = "[run]\nuntil = 900\npace = 0.001 ms\n"
                           "[source in]\ninterval = 0.125\nto = desk\n"
                           "[queue desk]\nservers = 30\nservice = integer(1, 3)\nto = out\n"
                           "[sink out]\n";

TEST(a_slow_viewer_gets_every_event_in_sequence_and_changes_no_result)
{
    for (int e = 0; e < ENGINE_COUNT; e++) {
        trial watched = trial_load(busy, (trial_setup){.engine = all_engines[e]});
        throng_events_subscribe(watched.sim, true);
        throng_set_pace(watched.sim, all_engines[e] == THRONG_REALTIME ? 1e-3 : 1e-9);
        background_run *run = background_start(watched.sim);
        usleep(100000);

        uint64_t sequence = 0;
        int64_t entered[3] = {0};
        throng_event events[BATCH];
        for (bool more = true; more;) {
            more = throng_progress_of(watched.sim).state != THRONG_ENDED;
            const size_t count = throng_events_drain(watched.sim, events, BATCH);
            for (size_t i = 0; i < count; i++) {
                assert_int_equal(events[i].sequence, sequence++);
                entered[events[i].to] += events[i].type == THRONG_EVENT_MOVE;
                assert_true(entered[EXIT] <= entered[DESK]);
            }
            more |= count > 0;
            usleep(count ? 0 : 500);
        }
        watched.result = background_finish(run);
        assert_int_equal(entered[DESK], 7199);
        assert_close((double)entered[EXIT], trial_metric(watched, "out.count"), 0);

        if (all_engines[e] == THRONG_FIBERS) {
            const trial alone = trial_run(busy, (trial_setup){.engine = THRONG_FIBERS});
            assert_same_metrics(alone, watched);
            trial_end(alone);
        }
        trial_end(watched);
    }
}

TEST(a_full_buffer_holds_the_run_back_until_it_is_interrupted)
{
    trial watched = trial_load(busy, (trial_setup){.engine = THRONG_FIBERS});
    throng_events_subscribe(watched.sim, true);
    throng_set_pace(watched.sim, 1e-9);
    background_run *run = background_start(watched.sim);
    /* 32 events a second fill 16,384 slots by 512 s, or up to 3 s later for those not yet served.
     */
    await_progress(watched.sim, THRONG_PACED, 511 * INT64_C(1000000000));
    usleep(50000);
    assert_true(throng_progress_of(watched.sim).now < 516 * INT64_C(1000000000));
    throng_interrupt(watched.sim);
    watched.result = background_finish(run);
    assert_int_equal(watched.result->stop, THRONG_STOP_INTERRUPTED);
    trial_end(watched);
}

TEST(a_keyframe_shows_the_state_at_the_time_asked_for)
{
    static const char model[] = "[run]\nuntil = 50\n[source in]\ntimes = 0, 1, 2, 30\nto = desk\n"
                                "[queue desk]\nservice = 10\nto = out\n[sink out]\n";
    for (int e = 0; e < 2; e++) {
        const trial run = trial_load(model, (trial_setup){.engine = all_engines[e]});
        const throng_time at = 15 * throng_sim_settings(run.sim)->ticks_per_unit;
        throng_keyframe_book(run.sim, at);
        throng_run(run.sim);
        throng_keyframe *frame = throng_keyframe_collect(run.sim);
        assert_non_null(frame);
        assert_int_equal(frame->time, at);
        assert_false(frame->final);
        assert_int_equal(frame->nodes[SOURCE].count, 3);
        assert_int_equal(frame->nodes[DESK].waiting, 1);
        assert_int_equal(frame->nodes[DESK].working, 1);
        assert_int_equal(frame->nodes[EXIT].count, 1);
        assert_null(frame->deadlock);
        throng_keyframe_free(frame);
        trial_end(run);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_viewer_gets_every_event_in_sequence_and_changes_no_result),
        cmocka_unit_test(a_full_buffer_holds_the_run_back_until_it_is_interrupted),
        cmocka_unit_test(a_keyframe_shows_the_state_at_the_time_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
