/* The two choosers that draw lots. */
#include "experiment/sampling.h"

#include "base/mix.h"
#include "experiment/attempt.h"

static size_t choose_at_random(void *context, throng_agent *self, const throng_move *moves,
                               size_t count)
{
    (void)self;
    sampler *own = context;
    size_t chosen = 0;
    do
        chosen = throng_draw_below(&own->lots, count);
    while (moves[chosen].blocked);
    return chosen;
}

throng_chooser sampler_at_random(sampler *own, throng_key seed)
{
    own->lots = throng_stream_from(seed);
    return (throng_chooser){.choose = choose_at_random, .context = own};
}

/* Change i sets it to i + 1. The latest change counts, and all else is higher. */
static uint64_t priority_of(const sampler *own, throng_key agent)
{
    for (size_t i = 0; i < own->change_count; i++)
        if (own->changed[i] && own->demoted[i] == agent)
            return i + 1;
    return mix(agent ^ own->salt) | UINT64_C(1) << 63;
}

static size_t foremost(const sampler *own, throng_agent *self, const throng_move *moves,
                       size_t count)
{
    size_t chosen = 0;
    uint64_t highest = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t priority =
            moves[i].blocked ? 0 : priority_of(own, throng_key_of(self, moves[i].agent));
        if (priority > highest) {
            highest = priority;
            chosen = i;
        }
    }
    return chosen;
}

static void demote(sampler *own, size_t change, throng_key agent)
{
    for (size_t i = 0; i < own->change_count; i++)
        own->changed[i] &= own->demoted[i] != agent;
    own->changed[change] = true;
    own->demoted[change] = agent;
}

static size_t choose_by_priority(void *context, throng_agent *self, const throng_move *moves,
                                 size_t count)
{
    sampler *own = context;
    if (!lanes_are_several(moves_enabled(moves, count)))
        return foremost(own, self, moves, count);
    for (size_t i = 0; i < own->change_count; i++)
        if (own->change_at[i] == own->choices)
            demote(own, i, throng_key_of(self, moves[foremost(own, self, moves, count)].agent));
    own->choices++;
    return foremost(own, self, moves, count);
}

throng_chooser sampler_by_pct(sampler *own, throng_key seed, int depth, uint64_t choices)
{
    *own = (sampler){.lots = throng_stream_from(seed), .change_count = (size_t)depth - 1};
    own->salt = throng_draw_bits(&own->lots);
    for (size_t i = 0; i < own->change_count; i++)
        own->change_at[i] = throng_draw_below(&own->lots, choices ? choices : 1);
    return (throng_chooser){.choose = choose_by_priority, .context = own};
}
