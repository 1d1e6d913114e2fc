/* Adds lanes, then sweeps to and fro, putting each slot as near to its neighbours' mean height as
 * the others in its layer allow. That both untangles links and straightens them. */
#include "draw/layering.h"

#include "animation/shown_state.h"
#include "draw/block_symbols.h"
#include "draw/layering_lanes.h"
#include "draw/ranking.h"

#include <math.h>
#include <stdlib.h>

enum { SWEEPS = 5 };
/* Lanes bend round nodes, and not nodes round lanes. Buffers, resources and signals give way to the
 * flow. */
static const double lane_weight = 1e-3, shared_weight = 3e-3;

double layering_slot_height(const layering *layers, size_t slot)
{
    return slot < layers->node_count ? NODE_HEIGHT : LANE_HEIGHT;
}

static bool is_shelved(const sweeper *work, size_t slot)
{
    return slot < work->out->node_count && work->fans[slot][RIGHT].links == 0 &&
           node_is_store(&work->scenery->nodes[slot]);
}

static bool group_by_layer(sweeper *work)
{
    const layering *out = work->out;
    work->wishes = calloc(out->slots.count + 1, sizeof(wish));
    work->wish_of = calloc(out->slots.count + 1, sizeof(size_t));
    work->clusters = calloc(out->slots.count + 1, sizeof(cluster));
    if (!work->wishes || !work->wish_of || !work->clusters)
        return false;
    for (size_t slot = 0; slot < out->slots.count; slot++)
        if (!is_shelved(work, slot))
            work->wish_of[slot] = work->layers[out->slots.items[slot].layer].count++;
    for (size_t i = 1; i < out->layer_count; i++)
        work->layers[i].first = work->layers[i - 1].first + work->layers[i - 1].count;
    for (uint32_t slot = 0; slot < out->slots.count; slot++) {
        if (is_shelved(work, slot))
            continue;
        work->wish_of[slot] += work->layers[out->slots.items[slot].layer].first;
        work->wishes[work->wish_of[slot]].slot = slot;
    }
    return true;
}

static double weight_of(const sweeper *work, uint32_t slot)
{
    if (slot >= work->out->node_count)
        return work->scenery->block_count > 0 ? lane_weight * shared_weight : lane_weight;
    const throng_node_def *node = &work->scenery->nodes[slot];
    return node_is_store(node) || is_signal_block(node) ? shared_weight : 1;
}

static void make_wishes(const sweeper *work, const layer *column, side from)
{
    const layer_slot *slots = work->out->slots.items;
    wish *wishes = work->wishes + column->first;
    for (size_t i = 0; i < column->count; i++)
        wishes[i] = (wish){.slot = wishes[i].slot, .anchor = wishes[i].slot};
    for (uint32_t i = column->tie_list[from]; i != 0; i = work->ties.items[i - 1].next[from]) {
        const tie *pull = &work->ties.items[i - 1];
        if (pull->drop > 0)
            continue;
        wish *pulled = &work->wishes[work->wish_of[pull->ends[from == LEFT ? RIGHT : LEFT]]];
        const double weight = weight_of(work, pull->ends[from]);
        pulled->wish += weight * slots[pull->ends[from]].y;
        pulled->weight += weight;
    }
    for (size_t i = 0; i < column->count; i++) {
        wish *own = &wishes[i];
        /* What nothing pulls stays where it is, but gives way. */
        own->wish = own->weight > 0 ? own->wish / own->weight : slots[own->slot].y;
        /* Those with one wish keep the order that the other side gave them. */
        own->wish += 1e-4 * (slots[own->slot].y - own->wish);
        own->weight = weight_of(work, own->slot) * (own->weight > 0 ? 1 : 0.02);
        /* Links that skip a node pass above it, and so clear of the loops below. */
        own->wish -= weight_of(work, own->slot) < 1 ? (slots[own->slot].low ? -0.001 : 0.001) : 0;
    }
    for (uint32_t i = column->tie_list[from]; i != 0; i = work->ties.items[i - 1].next[from]) {
        const tie *pull = &work->ties.items[i - 1];
        const uint32_t lane = pull->ends[LEFT], node = pull->ends[RIGHT];
        if (pull->drop > 0)
            work->wishes[work->wish_of[lane]] = (wish){lane, work->wishes[work->wish_of[node]].wish,
                                                       weight_of(work, lane), node, pull->drop};
    }
}

static int by_wish(const void *first, const void *second)
{
    const wish *a = first, *b = second;
    if (a->wish != b->wish)
        return a->wish < b->wish ? -1 : 1;
    if (a->anchor != b->anchor)
        return a->anchor < b->anchor ? -1 : 1;
    if (a->drop != b->drop)
        return a->drop < b->drop ? -1 : 1;
    return a->slot < b->slot ? -1 : a->slot > b->slot;
}

/* The least-squares heights that keep the order without overlap, by pooling adjacent violators.
 * Each slot is first stacked below the last, so a cluster has only its offset to find. */
static void grant_wishes(const sweeper *work, const layer *column)
{
    layer_slot *slots = work->out->slots.items;
    wish *wishes = work->wishes + column->first;
    qsort(wishes, column->count, sizeof(wish), by_wish);

    size_t clusters = 0;
    double stacked = 0;
    for (size_t i = 0; i < column->count; i++) {
        const wish own = wishes[i];
        const double height = layering_slot_height(work->out, own.slot);
        work->wish_of[own.slot] = column->first + i;
        slots[own.slot].y = stacked + height / 2;
        stacked += height;
        cluster met = {i, own.weight * (own.wish - slots[own.slot].y), own.weight};
        for (; clusters > 0; clusters--) {
            const cluster above = work->clusters[clusters - 1];
            if (above.sum / above.weight <= met.sum / met.weight)
                break;
            met = (cluster){above.first, above.sum + met.sum, above.weight + met.weight};
        }
        work->clusters[clusters++] = met;
    }
    for (size_t i = column->count; i-- > 0;) {
        if (i < work->clusters[clusters - 1].first)
            clusters--;
        const cluster own = work->clusters[clusters - 1];
        slots[wishes[i].slot].y += own.sum / own.weight;
    }
}

static void sweep(const sweeper *work, side from)
{
    const size_t count = work->out->layer_count;
    for (size_t i = 0; i < count; i++) {
        const layer *column = &work->layers[from == LEFT ? i : count - 1 - i];
        make_wishes(work, column, from);
        grant_wishes(work, column);
    }
}

/* Marks the layers that have most room at the foot, and returns the height that clears them all. */
static double choose_shelf(const sweeper *work, size_t wanted)
{
    double level = 0;
    for (size_t chosen = 0; chosen < wanted && chosen < work->out->layer_count; chosen++) {
        layer *best = work->layers;
        for (layer *each = work->layers; each < work->layers + work->out->layer_count; each++)
            if (!each->shelves && (best->shelves || each->bottom < best->bottom - 1))
                best = each;
        best->shelves = true;
        level = fmax(level, best->bottom);
    }
    return level;
}

/* Buffers and resources without lines stand in rows along the foot. */
static void shelve(const sweeper *work)
{
    layering *out = work->out;
    size_t count = 0;
    double foot = 0;
    for (size_t slot = 0; slot < out->slots.count; slot++) {
        layer *own = &work->layers[out->slots.items[slot].layer];
        if (is_shelved(work, slot))
            count++;
        else
            own->bottom =
                fmax(own->bottom, out->slots.items[slot].y + layering_slot_height(out, slot) / 2);
        foot = fmax(foot, own->bottom);
    }
    layer_slot next = {.y =
                           fmax(foot - NODE_HEIGHT, choose_shelf(work, count)) + NODE_HEIGHT / 2.0};
    for (size_t node = 0; node < out->node_count; node++) {
        if (!is_shelved(work, node))
            continue;
        while (next.layer < out->layer_count && !work->layers[next.layer].shelves)
            next.layer++;
        if (next.layer == out->layer_count)
            next = (layer_slot){.y = next.y + NODE_HEIGHT};
        out->slots.items[node] = next;
        next.layer++;
    }
}

static bool add_nodes(layering *out, const throng_scenery *scenery)
{
    uint32_t *ranks = calloc(scenery->node_count + 1, sizeof *ranks);
    bool added = ranks && rank_nodes(scenery, ranks);
    for (size_t node = 0; added && node < scenery->node_count; node++) {
        added = ARRAY_PUSH(
            out->slots,
            ((layer_slot){.layer = ranks[node], .low = is_signal_block(&scenery->nodes[node])}));
        if (ranks[node] >= out->layer_count)
            out->layer_count = ranks[node] + 1;
    }
    free(ranks);
    return added;
}

bool layering_make(layering *layers, const throng_scenery *scenery)
{
    *layers = (layering){.node_count = scenery->node_count,
                         .passages = calloc(scenery->link_count + 1, sizeof(link_passage))};
    if (!layers->passages || !add_nodes(layers, scenery))
        return false;

    sweeper work = {layers, scenery, .layers = calloc(layers->layer_count + 1, sizeof(layer)),
                    .fans = calloc(scenery->node_count + 1, sizeof(fan[2]))};
    const bool made = work.layers && work.fans && lanes_add(&work) && group_by_layer(&work);
    for (int i = 0; made && i < SWEEPS; i++)
        sweep(&work, i % 2 == 0 ? LEFT : RIGHT);
    if (made)
        shelve(&work);

    free(work.fans);
    free(work.layers);
    free(work.ties.items);
    free(work.wishes);
    free(work.wish_of);
    free(work.clusters);
    return made;
}

void layering_release(layering *layers)
{
    free(layers->slots.items);
    free(layers->passages);
    *layers = (layering){0};
}
