/* The search for the bound that holds an item back most, against trying every one. */
#include "network/bound.h"
#include "support/trial.h"

enum { BOUNDS = 1500 };
static const double top_speed = 3;

/* Stops, steady stretches and starts on a slope, at a pace that drifts so that hulls grow long. */
static void draw_history(throng_stream *lots, bound *all, double roughness)
{
    exact place = 0, time = 0;
    for (int i = 0; i < BOUNDS; i++) {
        const double span = 1e6 * (0.1 + throng_draw_unit(lots)), lot = throng_draw_unit(lots);
        const double speed = lot < roughness ? 0 : 1.6 + 1.2 * sin(i / 90.0);
        all[i] = (bound){.tail = {place, time, speed, 0}, .overhang = NO_COURSE};
        if (lot > 1 - roughness) {
            all[i].tail.speed = top_speed;
            all[i].overhang = (course){place, time, 0, top_speed * throng_draw_unit(lots) / span};
        }
        time += span;
        place = course_place(outruns_tail(&all[i]) ? &all[i].overhang : &all[i].tail, time);
    }
}

TEST(the_hull_finds_what_holds_an_item_back_most)
{
    static bound all[BOUNDS];
    int held = 0, asked = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        throng_stream lots = throng_stream_from(seed);
        draw_history(&lots, all, (double)(seed % 3) * 0.1);
        const int window = seed < 3 ? 12 : 400;
        for (int last = window; last < BOUNDS - 1; last++, asked++) {
            const int first = last - window + (int)((1 + sin(last / (double)window)) * window / 3);
            const course free = {all[first].tail.at - 1e5 * window * throng_draw_unit(&lots),
                                 all[first].tail.when + 1, top_speed * throng_draw_unit(&lots), 0};
            course expected = free;
            for (int i = first; i <= last; i++)
                bound_hold_back(&all[i], all[i + 1].tail.when, &expected);
            const exact until = all[last + 1].tail.when;
            const course found = bounds_lag_of_leader(all, &all[last], &free, until, top_speed);
            assert_close((double)(course_place(&found, until) - course_place(&expected, until)), 0,
                         0.01);
            held += expected.when > free.when;
        }
    }
    assert_in_range(held, asked / 4, asked - asked / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hull_finds_what_holds_an_item_back_most),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
