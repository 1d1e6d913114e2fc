/* Adds lanes, then sweeps to and fro, putting each slot as near to its neighbours' mean height as
 * the others in its layer allow. That both untangles links and straightens them. */
#include "draw/layering.h"

#include "animation/tableau.h"
#include "draw/ranking.h"

#include <math.h>
#include <stdlib.h>

/* The limits keep the work linear, however tangled the network. */
enum { MAX_LANES_IN_LAYER = 24, MAX_LANES_IN_LINK = 256, MAX_LANES = 100000, SWEEPS = 5 };
/* Lanes bend round nodes, and not nodes round lanes. Buffers and resources give way to the flow. */
static const double lane_weight = 1e-3, shared_weight = 3e-3;

typedef enum { LEFT, RIGHT } side;

/* Two slots that a link joins. They are in one layer where a feedback link turns round: then
 * `ends[LEFT]` is the lane, which hangs below the node `ends[RIGHT]`. */
typedef struct {
    uint32_t ends[2];
    uint32_t drop;
    uint32_t next[2]; /* in the list of each end's layer; see tie_list */
} tie;

typedef struct {
    uint32_t slot;
    double wish, weight; /* the height that it wants; while it is summed, times the weight */
    uint32_t anchor;     /* the node that it hangs below, or itself */
    uint32_t drop;
} wish;

/* Neighbours in a layer that have met, and now move as one. */
typedef struct {
    size_t first;
    double sum, weight;
} cluster;

typedef struct {
    size_t first, count;  /* its wishes */
    uint32_t tie_list[2]; /* the ties that pull from each side: an index plus 1, or 0 */
    uint32_t lanes;
    double bottom;
    bool shelves;
} layer;

typedef struct {
    layering *out;
    const throng_scenery *scenery;
    layer *layers;
    ARRAY_OF(tie) ties;
    wish *wishes;
    size_t *wish_of; /* for each slot */
    cluster *clusters;
    bool *linked; /* for each node */
} sweeper;

double layering_slot_height(const layering *layers, size_t slot)
{
    return slot < layers->node_count ? NODE_HEIGHT : LANE_HEIGHT;
}

static void list_tie(sweeper *work, side pulls_from, uint32_t pulled)
{
    uint32_t *list = &work->layers[work->out->slots.items[pulled].layer].tie_list[pulls_from];
    work->ties.items[work->ties.count - 1].next[pulls_from] = *list;
    *list = (uint32_t)work->ties.count;
}

static bool join(sweeper *work, uint32_t left, uint32_t right)
{
    if (!ARRAY_PUSH(work->ties, ((tie){.ends = {left, right}})))
        return false;
    list_tie(work, LEFT, right);
    list_tie(work, RIGHT, left);
    return true;
}

/* Longer loops drop further, so that loops nest. */
static bool hang(sweeper *work, uint32_t lane, uint32_t node, side turns_at, uint32_t length)
{
    if (!ARRAY_PUSH(work->ties, ((tie){.ends = {lane, node}, .drop = length})))
        return false;
    list_tie(work, turns_at, lane);
    return true;
}

static bool has_room(const sweeper *work, uint32_t first_layer, uint32_t count)
{
    if (count > MAX_LANES_IN_LINK || work->out->slots.count - work->out->node_count >= MAX_LANES)
        return count == 0;
    for (uint32_t i = 0; i < count; i++)
        if (work->layers[first_layer + i].lanes == MAX_LANES_IN_LAYER)
            return false;
    return true;
}

static bool add_passage(sweeper *work, throng_link_def link, passage *way)
{
    layering *out = work->out;
    const uint32_t from = out->slots.items[link.from].layer, to = out->slots.items[link.to].layer;
    const bool forward = from < to;
    const uint32_t first_layer = forward ? from + 1 : to;
    const uint32_t count = forward ? to - from - 1 : from - to + 1;
    if (!has_room(work, first_layer, count)) {
        *way = (passage){.type = PASSAGE_DIRECT};
        return true;
    }

    const uint32_t first = (uint32_t)out->slots.count, last = first + count - 1;
    *way = (passage){forward ? PASSAGE_FORWARD : PASSAGE_FEEDBACK, first, count};
    for (uint32_t i = 0; i < count; i++) {
        work->layers[first_layer + i].lanes++;
        if (!ARRAY_PUSH(out->slots, ((layer_slot){first_layer + i, 0})) ||
            (i > 0 && !join(work, first + i - 1, first + i)))
            return false;
    }
    if (!forward)
        return hang(work, first, link.to, LEFT, count) && hang(work, last, link.from, RIGHT, count);
    if (count == 0)
        return join(work, link.from, link.to);
    return join(work, link.from, first) && join(work, last, link.to);
}

static bool is_shelved(const sweeper *work, size_t slot)
{
    return slot < work->out->node_count && !work->linked[slot] &&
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
        return lane_weight;
    return node_is_store(&work->scenery->nodes[slot]) ? shared_weight : 1;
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
        own->wish -= weight_of(work, own->slot) < 1 ? 0.001 : 0;
    }
    for (uint32_t i = column->tie_list[from]; i != 0; i = work->ties.items[i - 1].next[from]) {
        const tie *pull = &work->ties.items[i - 1];
        const uint32_t lane = pull->ends[LEFT], node = pull->ends[RIGHT];
        if (pull->drop > 0)
            work->wishes[work->wish_of[lane]] =
                (wish){lane, work->wishes[work->wish_of[node]].wish, lane_weight, node, pull->drop};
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
    layer_slot next = {0, fmax(foot - NODE_HEIGHT, choose_shelf(work, count)) + NODE_HEIGHT / 2.0};
    for (size_t node = 0; node < out->node_count; node++) {
        if (!is_shelved(work, node))
            continue;
        while (next.layer < out->layer_count && !work->layers[next.layer].shelves)
            next.layer++;
        if (next.layer == out->layer_count)
            next = (layer_slot){0, next.y + NODE_HEIGHT};
        out->slots.items[node] = next;
        next.layer++;
    }
}

static bool add_nodes(layering *out, const throng_scenery *scenery)
{
    uint32_t *ranks = calloc(scenery->node_count + 1, sizeof *ranks);
    bool added = ranks && rank_nodes(scenery, ranks);
    for (size_t node = 0; added && node < scenery->node_count; node++) {
        added = ARRAY_PUSH(out->slots, ((layer_slot){ranks[node], 0}));
        if (ranks[node] >= out->layer_count)
            out->layer_count = ranks[node] + 1;
    }
    free(ranks);
    return added;
}

bool layering_make(layering *layers, const throng_scenery *scenery)
{
    *layers = (layering){.node_count = scenery->node_count,
                         .passages = calloc(scenery->link_count + 1, sizeof(passage))};
    if (!layers->passages || !add_nodes(layers, scenery))
        return false;

    sweeper work = {layers, scenery, .layers = calloc(layers->layer_count + 1, sizeof(layer)),
                    .linked = calloc(scenery->node_count + 1, sizeof(bool))};
    bool made = work.layers && work.linked;
    for (size_t link = 0; made && link < scenery->link_count; link++) {
        work.linked[scenery->links[link].from] = true;
        made = add_passage(&work, scenery->links[link], &layers->passages[link]);
    }
    made = made && group_by_layer(&work);
    for (int i = 0; made && i < SWEEPS; i++)
        sweep(&work, i % 2 == 0 ? LEFT : RIGHT);
    if (made)
        shelve(&work);

    free(work.linked);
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
