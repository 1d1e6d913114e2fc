/* The choice among a round's next turns: how far it moves them, and what it saves. */
#include "engine/leeway.h"
#include "support/testing.h"
#include "throng/random.h"

#include <stdlib.h>

enum { TURNS = 4000, ROUNDS = 40 };

typedef struct {
    int furthest; /* that any turn moved from its lot */
    int strays;   /* turns taken by a baton of another core */
} outcome;

/* Threads are on either of two cores alike, and the first core's batons take `share` of the turns.
 */
static outcome play_round(int turns, double share, throng_stream *lots)
{
    static record agents[TURNS];
    int cores[TURNS] = {0};
    bool has_run[TURNS] = {false};
    leeway choice = {0};
    outcome seen = {0};
    for (int place = 0, due = 0; place < turns; place++) {
        for (; due < turns && leeway_has_room(&choice); due++) {
            cores[due] = (int)throng_draw_below(lots, 2);
            leeway_add(&choice, &agents[due], cores[due]);
        }
        const int core = throng_draw_unit(lots) >= share;
        const record *taken = leeway_take(&choice, core);
        assert_non_null(taken);
        const int lot = (int)(taken - agents);
        assert_false(has_run[lot]);
        has_run[lot] = true;
        seen.strays += cores[lot] != core;
        if (abs(lot - place) > seen.furthest)
            seen.furthest = abs(lot - place);
    }
    assert_null(leeway_take(&choice, 0));
    return seen;
}

TEST(no_turn_moves_by_more_than_its_share_of_the_round)
{
    throng_stream lots = throng_stream_from(1);
    for (int round = 0; round <= ROUNDS; round++) {
        const int turns = 1 + (int)throng_draw_below(&lots, round % 2 ? TURNS : 3 * LEEWAY_TURNS);
        const outcome seen = play_round(turns, (double)round / ROUNDS, &lots);
        assert_in_range(seen.furthest, 0, turns / LEEWAY_TURNS);
        assert_in_range(seen.furthest, 0, LEEWAY_MOST);
    }
}

/* Without a choice it would be every other one. */
TEST(few_threads_change_cores_in_a_long_round)
{
    throng_stream lots = throng_stream_from(2);
    assert_in_range(play_round(TURNS, 0.5, &lots).strays, 1, TURNS / 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_turn_moves_by_more_than_its_share_of_the_round),
        cmocka_unit_test(few_threads_change_cores_in_a_long_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
