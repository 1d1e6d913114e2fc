/* Glides: when they begin, how they move and when they are forgotten. */
#include "animation/motion.h"
#include "support/testing.h"

static void add(motion *moving, throng_event_type type, uint32_t from, double now)
{
    motion_add(moving, &(throng_event){.type = type, .from = from, .to = from + 1}, now, 2);
}

TEST(an_item_glides_from_end_to_end_and_is_forgotten)
{
    motion moving = {0};
    add(&moving, THRONG_EVENT_MOVE, 0, 10);
    const link_glide *item = motion_glide(&moving, 0);
    assert_close(glide_pose_at(item, 10).along, 0, 0);
    assert_close(glide_pose_at(item, 11).along, 0.5, 1e-12);
    assert_close(glide_pose_at(item, 11.999).along, 1, 1e-4);
    motion_expire(&moving, 11.9);
    assert_int_equal(moving.count, 1);
    motion_expire(&moving, 12);
    assert_int_equal(moving.count, 0);
}

TEST(a_lost_item_falls_only_after_it_has_arrived)
{
    motion moving = {0};
    add(&moving, THRONG_EVENT_LOSS, 0, 0);
    const link_glide *item = motion_glide(&moving, 0);
    assert_close(glide_pose_at(item, 1.9).fallen, 0, 0);
    const glide_pose falling = glide_pose_at(item, 3);
    assert_true(!falling.over && falling.along == 1 && falling.fallen > 0 && falling.fallen < 1);
    assert_true(glide_pose_at(item, 5).over);
}

TEST(events_that_move_nothing_make_no_glide)
{
    motion moving = {0};
    add(&moving, THRONG_EVENT_START, 0, 0);
    add(&moving, THRONG_EVENT_BLOCK, 0, 0);
    assert_int_equal(moving.count, 0);
}

TEST(a_flood_keeps_the_glides_that_have_begun_and_their_order)
{
    motion moving = {0};
    add(&moving, THRONG_EVENT_MOVE, 0, 0);
    motion_expire(&moving, 5); /* so that the ring must wrap */
    for (uint32_t i = 0; i < 3 * MOTION_CAPACITY; i++)
        add(&moving, THRONG_EVENT_MOVE, i, 5);
    assert_int_equal(moving.count, MOTION_CAPACITY);
    for (size_t i = 0; i < moving.count; i++)
        assert_int_equal(motion_glide(&moving, i)->from, i);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_item_glides_from_end_to_end_and_is_forgotten),
        cmocka_unit_test(a_lost_item_falls_only_after_it_has_arrived),
        cmocka_unit_test(events_that_move_nothing_make_no_glide),
        cmocka_unit_test(a_flood_keeps_the_glides_that_have_begun_and_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
