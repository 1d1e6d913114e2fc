/* Frames on their way to the display: handed over and counted. */
#include "screen/meter.h"
#include "screen/triple_buffer.h"
#include "support/testing.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reader_sees_whole_values_in_order_and_ends_with_the_last),
        cmocka_unit_test(the_meter_counts_stalls_but_not_rests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
