/* A knock-out tree over a fixed row of seats. */
#include "network/contest.h"

#include "base/compiler.h"
#include "throng/sim.h"

static const contestant *better(const contestant *one, const contestant *other)
{
    if (one->key.major != other->key.major)
        return one->key.major < other->key.major ? one : other;
    if (one->key.minor != other->key.minor)
        return one->key.minor < other->key.minor ? one : other;
    return one->seat < other->seat ? one : other;
}

bool contest_build(throng_sim *sim, contest *built, size_t seats)
{
    const size_t size = seats ? 2 * seats : 2;
    *built = (contest){.tree = throng_alloc(sim, size, sizeof(contestant)), .seats = seats};
    for (size_t i = 0; built->tree && i < size; i++)
        built->tree[i].key = CONTEST_EMPTY;
    return built->tree;
}

static OUT_OF_LINE void replay(contestant *tree, size_t at, size_t seat)
{
    for (; at > 1; at /= 2) {
        const contestant *winner = better(&tree[at], &tree[at ^ 1]);
        if (winner->seat != seat && winner->seat == tree[at / 2].seat &&
            contest_keys_equal(winner->key, tree[at / 2].key))
            return;
        tree[at / 2] = *winner;
    }
}

HOT void contest_enter(contest *field, size_t seat, lineup_key key)
{
    const size_t at = field->seats + seat;
    if (contest_keys_equal(field->tree[at].key, key))
        return;
    field->tree[at] = (contestant){key, seat};
    if (at > 1)
        replay(field->tree, at, seat);
}

contestant contest_winner_below(const contest *field, size_t seat)
{
    if (seat == field->seats)
        return contest_winner(field);
    const contestant nobody = {.key = CONTEST_EMPTY};
    const contestant *best = &nobody;
    for (size_t low = field->seats, high = low + seat; low < high; low /= 2, high /= 2) {
        if (low % 2)
            best = better(best, &field->tree[low++]);
        if (high % 2)
            best = better(best, &field->tree[--high]);
    }
    return *best;
}
