/* Walks the tree of schedules depth first, and grows a branch only where a run shows a race: two
 * moves on one object that nothing else orders. Every lane finishes its round, so each move that is
 * blocked is made later, and its race is seen then. */
#include "experiment/partial_order_reduction.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FORKS = 1 << 22, MAX_MOVES_IN_ROUND = 1 << 16 };

static uint64_t bit(size_t lane)
{
    return UINT64_C(1) << lane;
}

/* ---- Races ---- */

static uint32_t *clock_of(const reduction *own, size_t move)
{
    return own->clocks.items + move * own->width;
}

/* Whether nothing from `start` on must come before the move. */
static bool is_free_from(const reduction *own, size_t move, size_t start)
{
    const uint32_t *clock = clock_of(own, move);
    for (size_t lane = 0; lane < own->width; lane++)
        if (clock[lane] > start && lane != own->moves.items[move].lane)
            return false;
    return true;
}

/* For `later` to go before `earlier`, all between that does not follow from `earlier` must go
 * first. Any lane that can begin that will do, so one is wanted unless one is already. */
static void reverse_race(reduction *own, size_t earlier, size_t later)
{
    const past_move *moves = own->moves.items;
    if (moves[earlier].fork == SIZE_MAX)
        return;
    uint64_t seen = bit(moves[earlier].lane), beginners = 0;
    for (size_t move = earlier + 1; move <= later; move++) {
        const uint64_t lane = bit(moves[move].lane);
        if (!(seen & lane) && is_free_from(own, move, earlier))
            beginners |= lane;
        seen |= lane;
    }
    choice_point *fork = &own->path.items[moves[earlier].fork];
    if (!(beginners & (fork->wanted | fork->asleep)))
        fork->wanted |= beginners & -beginners;
}

/* 1 + the latest move on it, or 0. */
static size_t latest_on(const reduction *own, const void *object)
{
    size_t count = own->moves.count;
    while (count > 0 && own->moves.items[count - 1].object != object)
        count--;
    return count;
}

static void study(reduction *own, const throng_move *made, size_t fork)
{
    const size_t move = own->moves.count;
    const size_t rival = latest_on(own, made->object);
    own->too_deep |= move == MAX_MOVES_IN_ROUND;
    own->out_of_memory |=
        !ARRAY_RESERVE(own->clocks, (move + 1) * own->width) ||
        !ARRAY_PUSH(own->moves, ((past_move){made->object, made->lane, fork, move}));
    own->studied = move < MAX_MOVES_IN_ROUND && !own->out_of_memory;
    if (!own->studied)
        return;

    uint32_t *clock = clock_of(own, move);
    if (own->latest[made->lane])
        memcpy(clock, clock_of(own, own->latest[made->lane] - 1), own->width * sizeof *clock);
    else
        memset(clock, 0, own->width * sizeof *clock);
    clock[made->lane] = own->latest[made->lane] = (uint32_t)move + 1;
    if (!rival)
        return;
    if (clock[own->moves.items[rival - 1].lane] < rival)
        reverse_race(own, rival - 1, move);
    const uint32_t *release = clock_of(own, own->moves.items[rival - 1].released);
    for (size_t lane = 0; lane < own->width; lane++)
        if (release[lane] > clock[lane])
            clock[lane] = release[lane];
}

static void release(void *context, const void *object, bool waits)
{
    (void)waits;
    reduction *own = context;
    const size_t taken = own->studied ? latest_on(own, object) : 0;
    if (taken)
        own->moves.items[taken - 1].released = own->moves.count - 1;
}

/* ---- Choosing ---- */

/* Returns the fork, or SIZE_MAX if there is to be none. */
static size_t pass_fork(reduction *own, uint64_t enabled, size_t *lane)
{
    if (own->depth < own->path.count) {
        const choice_point *fork = &own->path.items[own->depth];
        if (fork->enabled != enabled || fork->round != own->round) {
            own->unrepeatable = own->redundant = true;
            own->path.count = own->depth;
            return SIZE_MAX;
        }
        *lane = fork->chosen;
        own->asleep = fork->asleep;
        return own->depth++;
    }
    const choice_point fresh = {enabled, own->crowded ? enabled : bit(*lane), own->asleep,
                                own->round, (uint8_t)*lane};
    own->too_deep |= own->depth == MAX_FORKS;
    if (own->redundant || own->depth == MAX_FORKS)
        return SIZE_MAX;
    if (ARRAY_PUSH(own->path, fresh))
        return own->depth++;
    own->out_of_memory = true;
    return SIZE_MAX;
}

static size_t choose(void *context, throng_agent *self, const throng_move *moves, size_t count)
{
    (void)self;
    reduction *own = context;
    const uint64_t enabled = moves_enabled(moves, count);
    const uint64_t awake = enabled & ~own->asleep;
    own->redundant |= !awake;
    size_t lane = plain_lane(awake ? awake : enabled, own->last_lane);
    const size_t fork = lanes_are_several(enabled) ? pass_fork(own, enabled, &lane) : SIZE_MAX;

    const size_t chosen = move_of_lane(moves, lane);
    for (size_t i = 0; own->asleep && i < count; i++)
        if (own->crowded || moves[i].object == moves[chosen].object)
            own->asleep &= ~bit(moves[i].lane);
    if (own->studied)
        study(own, &moves[chosen], fork);
    own->last_lane = lane;
    return chosen;
}

/* A round that is repeated whole has no race that was not seen before. */
static void begin_round(void *context, throng_agent *self, const throng_round *round)
{
    (void)self;
    reduction *own = context;
    own->round++;
    own->asleep = own->last_lane = own->moves.count = 0;
    own->width = round->count;
    own->crowded = round->crowded;
    own->studied = round->count > 1 && !round->crowded && !own->redundant &&
                   own->round >= own->first_new_round;
    memset(own->latest, 0, round->count * sizeof *own->latest);
}

throng_chooser reduction_chooser(reduction *own)
{
    own->depth = own->round = 0;
    own->redundant = false;
    return (throng_chooser){choose, begin_round, own, .release = release};
}

bool reduction_advance(reduction *own)
{
    own->unrepeatable |= own->depth < own->path.count;
    for (own->path.count = own->depth; own->path.count > 0; own->path.count--) {
        choice_point *fork = &own->path.items[own->path.count - 1];
        fork->asleep |= bit(fork->chosen);
        const uint64_t left = fork->wanted & fork->enabled & ~fork->asleep;
        if (left) {
            fork->chosen = (uint8_t)__builtin_ctzll(left);
            own->first_new_round = fork->round;
            return true;
        }
    }
    return false;
}

void reduction_free(reduction *own)
{
    free(own->path.items);
    free(own->moves.items);
    free(own->clocks.items);
    *own = (reduction){0};
}
