/* Following an itinerary, and noting one. */
#include "experiment/detours.h"

#include "base/mix.h"

#include <stdlib.h>

enum { MOST_OFFERS = 64 };

static int by_place(const void *left, const void *right)
{
    const uint64_t a = ((const detour *)left)->place;
    const uint64_t b = ((const detour *)right)->place;
    return (a > b) - (a < b);
}

void detour_list_sort_by_place(detour_list *route)
{
    if (route->count)
        qsort(route->items, route->count, sizeof *route->items, by_place);
}

/* A detour whose racer cannot move is passed over. */
static size_t lane_to_move(guide *own, const throng_move *moves, size_t count, size_t plain)
{
    if (own->tape && own->read < own->tape->count) {
        const size_t index = own->tape->items[own->read++];
        return index < count && !moves[index].blocked ? moves[index].lane : plain;
    }
    const detour *here = own->route && own->route->count
                             ? bsearch(&(detour){.place = own->place}, own->route->items,
                                       own->route->count, sizeof *here, by_place)
                             : NULL;
    for (size_t i = 0; here && i < count; i++)
        if (!moves[i].blocked && own->racers[moves[i].lane] == here->racer)
            return moves[i].lane;
    return plain;
}

static void note_offers(guide *own, throng_agent *self, uint64_t lanes)
{
    for (; lanes && own->offers->count < MOST_OFFERS; lanes &= lanes - 1) {
        const detour offer = {.place = own->place, .racer = own->racers[__builtin_ctzll(lanes)]};
        if (!ARRAY_PUSH(*own->offers, offer))
            throng_out_of_memory(throng_sim_of(self));
    }
}

static size_t choose(void *context, throng_agent *self, const throng_move *moves, size_t count)
{
    guide *own = context;
    const uint64_t enabled = moves_enabled(moves, count);
    const size_t plain = plain_lane(enabled, own->last_lane);
    const size_t lane = lanes_are_several(enabled) ? lane_to_move(own, moves, count, plain) : plain;
    const detour made = {own->place, own->racers[lane], own->rounds - 1, own->moves++};
    if (lane != plain && own->taken && !ARRAY_PUSH(*own->taken, made))
        throng_out_of_memory(throng_sim_of(self));
    if (own->offers && own->offers_round == made.round)
        note_offers(own, self, enabled & ~(UINT64_C(1) << lane));
    own->last_lane = lane;
    own->place = mix(mix(own->round_hash ^ own->racers[lane]) + ++own->moves_of[lane]);
    return move_of_lane(moves, lane);
}

static void begin_round(void *context, throng_agent *self, const throng_round *round)
{
    guide *own = context;
    const bool same_instant = own->rounds++ > 0 && own->instant == throng_now(self);
    own->instant = throng_now(self);
    own->round_hash = mix((same_instant ? own->round_hash : (uint64_t)own->instant) + GOLDEN_STEP);
    own->place = own->round_hash;
    own->last_lane = 0;
    /* Where clocks drift, further lanes may join a round. */
    for (size_t lane = 0; lane < (round->crowded ? ATTEMPT_MAX_LANES : round->count); lane++) {
        own->racers[lane] = lane < round->count ? throng_key_of(self, round->racers[lane]) : lane;
        own->moves_of[lane] = 0;
    }
}

throng_chooser guide_chooser(guide *own)
{
    return (throng_chooser){.choose = choose, .round = begin_round, .context = own};
}
