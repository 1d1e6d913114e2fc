/* Filing lockstep agents by tile, and putting each tile's in order. */
#include "engine/cohort.h"

#include "engine/precedence.h"

#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_TICKETS = 509,
    LOT_SHIFT = 32,
    FEW_TICKETS = 24,
    MANY_TICKETS = 16384,
    DIGITS = 256,
    RETILE_FACTOR = 4
};

typedef struct ticket_block {
    ticket *older_end;
    ticket tickets[BLOCK_TICKETS];
} ticket_block;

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
        if (kind->tile_turns)
            group->turns = kind->tile_turns;
        for (size_t k = 0; k < kind->layers.count; k++)
            layer_hints_add(&group->layers, kind->layers.items[k]);
    }
}

static tiling plan(const cohort *group, const throng_sim *sim, size_t population)
{
    const throng_scenery *view = &sim->scenery.view;
    /* Any other order is one line through the whole grid, so it takes a single tile. */
    const bool shuffled = sim->def.order == THRONG_SHUFFLED;
    return tiling_plan(view->width, view->height, group->reach, shuffled ? population : 0,
                       group->salt);
}

static bool make_bins(cohort *group, tiling tiles)
{
    group->tiles = tiles;
    group->bins_per_lane = tiling_count(&tiles) + SHARD_SPACING / sizeof(ticket_bin);
    group->bins = calloc(group->lanes * group->bins_per_lane, sizeof(ticket_bin));
    return group->bins;
}

bool cohort_init(cohort *group, const throng_sim *sim, throng_time time, throng_phase phase,
                 size_t population)
{
    const throng_key root = throng_key_of_name(sim->def.seed, "") ^ precedence_salt(sim);
    const throng_key salt = throng_key_of_child(throng_key_of_child(root, (uint64_t)time), phase);
    *group = (cohort){
        .time = time, .phase = phase, .salt = salt | 1, .lanes = (size_t)sim->def.workers + 1};
    survey_kinds(group, sim);
    return make_bins(group, plan(group, sim, population));
}

static COLD bool add_block(ticket_bin *bin, sorting_room *room)
{
    ticket_block *block =
        room->block_count ? room->blocks[--room->block_count] : malloc(sizeof *block);
    if (!block)
        return false;
    block->older_end = bin->end;
    *bin = (ticket_bin){block->tickets, block->tickets + BLOCK_TICKETS};
    return true;
}

static ticket_block *top_of(ticket_bin bin)
{
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): it takes the block below for the one just freed
    return (ticket_block *)((char *)(bin.end - BLOCK_TICKETS) - offsetof(ticket_block, tickets));
}

static ticket_bin below_top(ticket_bin bin)
{
    return (ticket_bin){top_of(bin)->older_end, top_of(bin)->older_end};
}

static ticket_block *take_top(ticket_bin *bin)
{
    ticket_block *top = top_of(*bin);
    *bin = below_top(*bin);
    return top;
}

void sorting_room_free(sorting_room *room)
{
    free(room->tickets.items);
    free(room->spare.items);
    while (room->block_count > 0)
        free(room->blocks[--room->block_count]);
}

filer cohort_filer(const cohort *group, const throng_agent *lane, sorting_room *room)
{
    return (filer){&group->bins[lane->index * group->bins_per_lane], group->salt, group->tiles,
                   room};
}

static HOT ticket_bin *bin_for(const filer *into, const record *agent)
{
    return &into->bins[tile_of(&into->tiles, agent->place)];
}

HOT bool cohort_file_if_room(const filer *into, const record *agent, throng_handle handle)
{
    ticket_bin *bin = bin_for(into, agent);
    if (UNLIKELY(bin->next == bin->end))
        return false;
    /* Keys are well mixed already, so one odd multiplier shuffles them anew. */
    *bin->next++ = agent->key * into->salt >> LOT_SHIFT << LOT_SHIFT | handle;
    return true;
}

bool cohort_file(const filer *into, const record *agent, throng_handle handle)
{
    while (!cohort_file_if_room(into, agent, handle))
        if (!add_block(bin_for(into, agent), into->room))
            return false;
    return true;
}

void cohort_free(cohort *group)
{
    for (size_t i = 0; group->bins && i < group->lanes * group->bins_per_lane; i++)
        while (group->bins[i].end)
            free(take_top(&group->bins[i]));
    free(group->bins);
}

void cohort_visit(const cohort *group, timer_visitor visit, void *context)
{
    for (size_t i = 0; i < group->lanes * group->bins_per_lane; i++)
        for (ticket_bin bin = group->bins[i]; bin.end; bin = below_top(bin))
            for (const ticket *each = top_of(bin)->tickets; each < bin.next; each++)
                visit(context, (throng_handle)*each, group->time);
}

static bool refile(const cohort *from, const filer *into, const throng_agent *lane)
{
    for (size_t i = 0; i < from->lanes * from->bins_per_lane; i++)
        for (ticket_bin bin = from->bins[i]; bin.end; bin = below_top(bin))
            for (const ticket *each = top_of(bin)->tickets; each < bin.next; each++)
                if (!cohort_file(into, record_of(lane, (throng_handle)*each), (throng_handle)*each))
                    return false;
    return true;
}

bool cohort_close(cohort *group, const throng_agent *lane, sorting_room *room, size_t *size)
{
    *size = 0;
    for (size_t i = 0; i < group->lanes * group->bins_per_lane; i++)
        for (ticket_bin bin = group->bins[i]; bin.end; bin = below_top(bin))
            *size += (size_t)(bin.next - top_of(bin)->tickets);

    const tiling better = plan(group, lane->sim, *size);
    if (tiling_count(&better) < RETILE_FACTOR * tiling_count(&group->tiles))
        return true;
    cohort old = *group;
    bool filed = make_bins(group, better);
    if (filed) {
        const filer into = cohort_filer(group, lane, room);
        filed = refile(&old, &into, lane);
    }
    cohort_free(&old);
    return filed;
}

/* Sorts on two bytes of the lots, by two stable counting sorts. */
static HOT void sort_by_digits(ticket *restrict tickets, ticket *restrict spare, size_t count,
                               unsigned shift)
{
    uint32_t low[DIGITS] = {0};
    uint32_t high[DIGITS] = {0};
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        low[(tickets[i] >> shift) % DIGITS]++;
        high[(tickets[i] >> shift) / DIGITS % DIGITS]++;
    }
    for (size_t digit = 1; digit < DIGITS; digit++) {
        low[digit] += low[digit - 1];
        high[digit] += high[digit - 1];
    }
#pragma GCC unroll 4
    for (size_t i = count; i-- > 0;)
        spare[--low[(tickets[i] >> shift) % DIGITS]] = tickets[i];
#pragma GCC unroll 4
    for (size_t i = count; i-- > 0;)
        tickets[--high[(spare[i] >> shift) / DIGITS % DIGITS]] = spare[i];
}

/* Sorts on enough leading digits to leave only a few neighbours out of order. */
static OUT_OF_LINE void sort_roughly(ticket *tickets, ticket *spare, size_t count)
{
    if (count > MANY_TICKETS)
        sort_by_digits(tickets, spare, count, LOT_SHIFT);
    sort_by_digits(tickets, spare, count, LOT_SHIFT + 16);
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
        if (LIKELY(tickets[i - 1] < moving >> LOT_SHIFT << LOT_SHIFT))
            continue;
        size_t at = i;
        for (; at > 0 && goes_before(lane, moving, tickets[at - 1]); at--)
            tickets[at] = tickets[at - 1];
        tickets[at] = moving;
    }
}

/* A precedence is longer than a lot, so its two halves take the lot's place in turn. */
static COLD void sort_by_precedence(const cohort *group, const throng_agent *lane, ticket *tickets,
                                    ticket *spare, size_t count)
{
    for (unsigned done = 0; done < PRECEDENCE_BITS; done += LOT_SHIFT) {
        for (size_t i = 0; i < count; i++) {
            const throng_handle agent = (throng_handle)tickets[i];
            const uint64_t rank = precedence_of(lane->sim, record_of(lane, agent), group->salt);
            tickets[i] = rank >> done << LOT_SHIFT | agent;
        }
        for (unsigned at = 0; at < LOT_SHIFT && done + at < PRECEDENCE_BITS; at += 16)
            sort_by_digits(tickets, spare, count, LOT_SHIFT + at);
    }
}

static bool sort_tile(const cohort *group, const throng_agent *lane, sorting_room *room,
                      size_t count)
{
    const bool shuffled = lane->sim->def.order == THRONG_SHUFFLED;
    if ((count > FEW_TICKETS || !shuffled) && !ARRAY_RESERVE(room->spare, count))
        return false;
    if (UNLIKELY(!shuffled)) {
        sort_by_precedence(group, lane, room->tickets.items, room->spare.items, count);
        return true;
    }
    if (count > FEW_TICKETS)
        sort_roughly(room->tickets.items, room->spare.items, count);
    sort_exactly(lane, room->tickets.items, count);
    return true;
}

bool cohort_draw_tile(cohort *group, size_t tile, const throng_agent *lane, sorting_room *room)
{
    size_t count = 0;
    for (size_t i = 0; i < group->lanes; i++) {
        for (ticket_bin *bin = &group->bins[i * group->bins_per_lane + tile]; bin->end;) {
            const size_t more = (size_t)(bin->next - top_of(*bin)->tickets);
            if (!ARRAY_RESERVE(room->tickets, count + more + TICKET_PADDING))
                return false;
            memcpy(room->tickets.items + count, top_of(*bin)->tickets, more * sizeof(ticket));
            count += more;
            if (room->block_count < SPARE_BLOCKS)
                room->blocks[room->block_count++] = take_top(bin);
            else
                free(take_top(bin));
        }
    }
    if (!sort_tile(group, lane, room, count))
        return false;
    room->tickets.count = count;
    for (size_t i = 0; count > 0 && i < TICKET_PADDING; i++)
        room->tickets.items[count + i] = room->tickets.items[count - 1];
    return true;
}
