/* The tournament against a plain search of the same entrants. */
#include "engine/tournament.h"
#include "support/testing.h"
#include "throng/random.h"

enum { AGENTS = 70 };

typedef struct {
    bool entered;
    uint64_t key;
    uint32_t leaf;
} shadow;

static void check_winner(const tournament *games, const shadow *agents)
{
    uint64_t least = UINT64_MAX;
    int with_least = 0;
    for (int i = 0; i < AGENTS; i++) {
        if (!agents[i].entered || agents[i].key > least)
            continue;
        with_least = agents[i].key == least ? with_least + 1 : 1;
        least = agents[i].key;
    }
    const entrant winner = tournament_winner(games);
    assert_int_equal(entrant_is_nobody(winner), with_least == 0);
    if (with_least == 0)
        return;
    const shadow *named = &agents[entrant_agent(winner)];
    assert_true(named->entered && named->key == least && winner.key == least);
    assert_int_equal(entrant_leaf(winner), named->leaf);
    assert_int_equal((winner.tag & ENTRANT_TIED) != 0, with_least > 1);
}

static void check_leaves(const tournament *games, const shadow *agents)
{
    for (throng_handle i = 0; i < AGENTS; i++) {
        if (!agents[i].entered)
            continue;
        assert_int_equal(entrant_agent(tournament_at_leaf(games, agents[i].leaf)), i);
        assert_int_equal(tournament_at_leaf(games, agents[i].leaf).key, agents[i].key);
    }
}

/* For one that has not entered. */
static void take_winners_place(tournament *games, shadow *agents, throng_handle who)
{
    const entrant winner = tournament_winner(games);
    agents[entrant_agent(winner)].entered = false;
    agents[who].leaf = entrant_leaf(winner);
    tournament_succeed(games, entrant_of(agents[who].key, who, agents[who].leaf));
}

TEST(the_winner_has_the_least_key_and_is_flagged_exactly_when_tied)
{
    for (uint64_t seed = 1; seed <= 30; seed++) {
        throng_stream stream = throng_stream_from(seed);
        tournament games;
        shadow agents[AGENTS] = {0};
        assert_true(tournament_init(&games));
        for (int move = 0; move < 2000; move++) {
            const throng_handle who = (throng_handle)throng_draw_below(&stream, 2 * seed + 1);
            shadow *agent = &agents[who];
            agent->entered = !agent->entered;
            agent->key = throng_draw_below(&stream, 3 * seed);
            if (agent->entered && move % 3 == 0 && !entrant_is_nobody(tournament_winner(&games)))
                take_winners_place(&games, agents, who);
            else if (agent->entered)
                assert_true(tournament_enter(&games, agent->key, who, false, &agent->leaf));
            else
                tournament_withdraw(&games, agent->leaf);
            check_winner(&games, agents);
            check_leaves(&games, agents);
        }
        tournament_free(&games);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_winner_has_the_least_key_and_is_flagged_exactly_when_tied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
