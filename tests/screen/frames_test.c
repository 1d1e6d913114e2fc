/* Frames on their way to the display: composed, handed over and counted. */
#include "draw/easel.h"
#include "draw/models.h"
#include "screen/painter.h"
#include "screen/triple_buffer.h"
#include "support/trial.h"

#include <pthread.h>

enum { VALUES = 20000, WORDS = 64 };

typedef struct {
    triple_buffer handover;
    int slots[TRIPLE_BUFFER_SLOTS][WORDS];
} channel;

static void *write_values(void *argument)
{
    channel *shared = argument;
    for (int value = 1; value <= VALUES; value++) {
        for (int word = 0; word < WORDS; word++)
            shared->slots[shared->handover.back][word] = value;
        triple_buffer_publish(&shared->handover);
    }
    return NULL;
}

TEST(a_reader_sees_whole_values_in_order_and_ends_with_the_last)
{
    channel shared = {0};
    triple_buffer_init(&shared.handover);
    assert_false(triple_buffer_acquire(&shared.handover));
    pthread_t writer;
    assert_int_equal(pthread_create(&writer, NULL, write_values, &shared), 0);
    int faults = 0;
    for (int seen = 0; seen < VALUES;) {
        if (!triple_buffer_acquire(&shared.handover))
            continue;
        const int *slot = shared.slots[shared.handover.front];
        faults += slot[0] <= seen;
        seen = slot[0];
        for (int word = 0; word < WORDS; word++)
            faults += slot[word] != seen;
    }
    pthread_join(writer, NULL);
    assert_int_equal(faults, 0);
    assert_false(triple_buffer_acquire(&shared.handover));
}

TEST(the_meter_counts_stalls_but_not_rests)
{
    frame_meter meter = {0};
    meter_record(&meter, 100, true, true);
    for (int i = 1; i <= 48; i++)
        meter_record(&meter, 100 + i / 64.0, false, i % 4 == 0);
    meter_record(&meter, 101, false, false);
    meter_record(&meter, 500, true, true);
    assert_int_equal(meter.reading.latest.frames, 49);
    assert_int_equal(meter.reading.latest.updates, 12);
    assert_close(meter.reading.total.seconds, 1, 0);
    assert_close(meter.reading.total.longest, 0.25, 0);
}

TEST(a_slot_that_held_moving_items_or_an_old_clock_keeps_no_trace_of_them)
{
    const trial run = trial_run(JAM, (trial_setup){THRONG_FIBERS, .set = {"run.until=10"}});
    const throng_link_def link = throng_scenery_of(run.sim)->links[0];
    const toolbar_state toolbar = {"status", "rate", .state = THRONG_PAUSED};
    painter artist;
    assert_true(painter_make(&artist, run.sim, "jam") && painter_resize(&artist, 900, 600));
    painter_show(&artist, throng_keyframe_make(run.sim));
    assert_true(painter_refresh(&artist, &toolbar, false, 0));

    motion moving = {0};
    frame used = {0}, before = {0}, after = {0};
    assert_true(painter_compose(&artist, &before, &moving, 0));
    motion_add(&moving,
               &(throng_event){.type = THRONG_EVENT_MOVE, .from = link.from, .to = link.to}, 0, 2);
    assert_true(painter_compose(&artist, &used, &moving, 1));
    assert_true(pixels_that_differ(used.image, before.image) > 20);
    motion_expire(&moving, 3);
    assert_true(painter_compose(&artist, &used, &moving, 3));
    assert_int_equal(pixels_that_differ(used.image, before.image), 0);

    throng_keyframe *grown = throng_keyframe_make(run.sim);
    assert_non_null(grown);
    grown->deadlock = "first -> first";
    painter_show(&artist, grown);
    const uint64_t version = used.version;
    assert_true(painter_refresh(&artist, &toolbar, false, 4));
    assert_true(painter_compose(&artist, &used, &moving, 4));
    assert_true(painter_compose(&artist, &after, &moving, 4));
    assert_int_equal(used.version, version);
    assert_true(pixels_that_differ(used.image, before.image) > 20);
    assert_int_equal(pixels_that_differ(used.image, after.image), 0);

    cairo_surface_destroy(used.image);
    cairo_surface_destroy(before.image);
    cairo_surface_destroy(after.image);
    painter_release(&artist);
    trial_end(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reader_sees_whole_values_in_order_and_ends_with_the_last),
        cmocka_unit_test(the_meter_counts_stalls_but_not_rests),
        cmocka_unit_test(a_slot_that_held_moving_items_or_an_old_clock_keeps_no_trace_of_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
