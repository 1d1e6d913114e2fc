/* Filing lockstep agents by tile, and putting each tile's in order. */
#include "engine/cohort.h"

#include "kernel/sim.h"

#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_TICKETS = 509,
    LOT_SHIFT = 32,
    FEW_TICKETS = 24,
    MAX_DIGIT_BITS = 11,
    RETILE_FACTOR = 4
};

struct ticket_block {
    ticket_block *older;
    size_t count;
    ticket tickets[BLOCK_TICKETS];
};

static void survey_kinds(cohort *group, const throng_sim *sim)
{
    for (size_t i = 0; i < sim->kinds.count; i++) {
        const throng_kind *kind = sim->kinds.items[i];
        if (!kind->def.lockstep || kind->def.phase != group->phase)
            continue;
        if (kind->def.reach > group->reach)
            group->reach = kind->def.reach;
        if (kind->size - kind->prefix > group->record_size)
            group->record_size = kind->size - kind->prefix;
        for (size_t k = 0; k < kind->layers.count; k++)
            layer_hints_add(&group->layers, kind->layers.items[k]);
    }
}

static tiling plan(const cohort *group, const throng_sim *sim, size_t population)
{
    const throng_scenery *view = &sim->scenery.view;
    return tiling_plan(view->width, view->height, group->reach, population, group->salt);
}

static bool make_bins(cohort *group, tiling tiles)
{
    group->tiles = tiles;
    group->bins_per_lane = tiling_count(&tiles) + CACHE_LINE / sizeof(ticket_block *);
    group->bins = calloc(group->lanes * group->bins_per_lane, sizeof(ticket_block *));
    return group->bins;
}

bool cohort_init(cohort *group, const throng_sim *sim, throng_time time, throng_phase phase,
                 size_t population)
{
    const throng_key salt = throng_key_of_child(
        throng_key_of_child(throng_key_of_name(sim->def.seed, ""), (uint64_t)time), phase);
    *group = (cohort){
        .time = time, .phase = phase, .salt = salt | 1, .lanes = (size_t)sim->def.workers + 1};
    survey_kinds(group, sim);
    return make_bins(group, plan(group, sim, population));
}

static OUT_OF_LINE bool add_block(ticket_block **bin)
{
    ticket_block *block = malloc(sizeof *block);
    if (!block)
        return false;
    block->older = *bin;
    block->count = 0;
    *bin = block;
    return true;
}

HOT bool cohort_file(cohort *group, const throng_agent *lane, const record *agent)
{
    ticket_block **bin =
        &group->bins[lane->index * group->bins_per_lane + tile_of(&group->tiles, agent->place)];
    if (UNLIKELY(!*bin || (*bin)->count == BLOCK_TICKETS) && !add_block(bin))
        return false;
    /* Keys are well mixed already, so one odd multiplier shuffles them anew. */
    const uint64_t lot = agent->key * group->salt >> LOT_SHIFT;
    (*bin)->tickets[(*bin)->count++] = lot << LOT_SHIFT | handle_of(lane, agent);
    return true;
}

static ticket_block *discard(ticket_block *block)
{
    ticket_block *older = block->older;
    free(block);
    return older;
}

void cohort_free(cohort *group)
{
    for (size_t i = 0; group->bins && i < group->lanes * group->bins_per_lane; i++)
        while (group->bins[i])
            group->bins[i] = discard(group->bins[i]);
    free(group->bins);
}

bool cohort_close(cohort *group, const throng_agent *lane, size_t *size)
{
    const size_t bins = group->lanes * group->bins_per_lane;
    *size = 0;
    for (size_t i = 0; i < bins; i++)
        for (const ticket_block *block = group->bins[i]; block; block = block->older)
            *size += block->count;

    const tiling better = plan(group, lane->sim, *size);
    if (tiling_count(&better) < RETILE_FACTOR * tiling_count(&group->tiles))
        return true;
    cohort old = *group;
    bool filed = make_bins(group, better);
    for (size_t i = 0; filed && i < bins; i++)
        for (const ticket_block *block = old.bins[i]; block; block = block->older)
            for (size_t k = 0; filed && k < block->count; k++)
                filed = cohort_file(group, lane, record_of(lane, (throng_handle)block->tickets[k]));
    cohort_free(&old);
    return filed;
}

/* Two counting sorts on the lots' leading digits leave only a few neighbours out of order. */
static void sort_roughly(ticket *tickets, ticket *spare, size_t count)
{
    unsigned bits = 62 - (unsigned)__builtin_clzll(count);
    bits = bits < MAX_DIGIT_BITS ? bits : MAX_DIGIT_BITS;
    const unsigned high_shift = 64 - bits;
    const unsigned low_shift = 64 - 2 * bits;
    const size_t digits = (size_t)1 << bits;

    uint32_t high[1 << MAX_DIGIT_BITS];
    uint32_t low[1 << MAX_DIGIT_BITS];
    memset(high, 0, digits * sizeof *high);
    memset(low, 0, digits * sizeof *low);
    for (size_t i = 0; i < count; i++) {
        high[tickets[i] >> high_shift]++;
        low[tickets[i] >> low_shift & (digits - 1)]++;
    }
    uint32_t high_end = 0;
    uint32_t low_end = 0;
    for (size_t digit = 0; digit < digits; digit++) {
        high_end += high[digit];
        high[digit] = high_end - high[digit];
        low_end += low[digit];
        low[digit] = low_end - low[digit];
    }
    for (size_t i = 0; i < count; i++)
        spare[low[tickets[i] >> low_shift & (digits - 1)]++] = tickets[i];
    for (size_t i = 0; i < count; i++)
        tickets[high[spare[i] >> high_shift]++] = spare[i];
}

/* Equal lots go by key, because handles differ with the number of workers. */
static bool goes_before(const throng_agent *lane, ticket one, ticket other)
{
    if (LIKELY(one >> LOT_SHIFT != other >> LOT_SHIFT))
        return one < other;
    return record_of(lane, (throng_handle)one)->key < record_of(lane, (throng_handle)other)->key;
}

static void sort_exactly(const throng_agent *lane, ticket *tickets, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const ticket moving = tickets[i];
        size_t at = i;
        for (; at > 0 && UNLIKELY(goes_before(lane, moving, tickets[at - 1])); at--)
            tickets[at] = tickets[at - 1];
        tickets[at] = moving;
    }
}

bool cohort_draw_tile(cohort *group, size_t tile, const throng_agent *lane, sorting_room *room)
{
    size_t count = 0;
    for (size_t filer = 0; filer < group->lanes; filer++) {
        ticket_block **bin = &group->bins[filer * group->bins_per_lane + tile];
        for (; *bin; *bin = discard(*bin)) {
            if (!ARRAY_RESERVE(room->tickets, count + BLOCK_TICKETS))
                return false;
            memcpy(room->tickets.items + count, (*bin)->tickets, (*bin)->count * sizeof(ticket));
            count += (*bin)->count;
        }
    }
    if (count > FEW_TICKETS) {
        if (!ARRAY_RESERVE(room->spare, count))
            return false;
        sort_roughly(room->tickets.items, room->spare.items, count);
    }
    sort_exactly(lane, room->tickets.items, count);
    room->tickets.count = count;
    return true;
}
