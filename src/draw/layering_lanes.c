/* Gives a link a lane in each layer that it passes: its own, or a bus that a wide fan shares. */
#include "draw/layering_lanes.h"

/* The limits keep the work linear, however tangled the network. */
enum { MAX_LANES_IN_LAYER = 24, MAX_LANES_IN_LINK = 256, MAX_LANES = 100000 };
enum { LEAST_LINKS_IN_BUS = 9, LONGEST_BUS = 12 };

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
        if (work->layers[first_layer + i].lanes >= MAX_LANES_IN_LAYER)
            return false;
    return true;
}

static bool add_lanes(sweeper *work, uint32_t first_layer, uint32_t count)
{
    const uint32_t first = (uint32_t)work->out->slots.count;
    for (uint32_t i = 0; i < count; i++) {
        work->layers[first_layer + i].lanes++;
        if (!ARRAY_PUSH(work->out->slots, ((layer_slot){.layer = first_layer + i})) ||
            (i > 0 && !join(work, first + i - 1, first + i)))
            return false;
    }
    return true;
}

static void measure_fans(sweeper *work)
{
    for (size_t i = 0; i < work->scenery->link_count; i++) {
        const throng_link_def link = work->scenery->links[i];
        const uint32_t from = work->out->slots.items[link.from].layer,
                       to = work->out->slots.items[link.to].layer;
        fan *const ends[] = {&work->fans[link.from][RIGHT], &work->fans[link.to][LEFT]};
        for (size_t end = 0; end < COUNT_OF(ends); end++) {
            ends[end]->links++;
            if (to > from + 1 + ends[end]->span)
                ends[end]->span = to - from - 1;
        }
    }
}

static bool has_bus(const fan *links)
{
    return links->links >= LEAST_LINKS_IN_BUS && links->span <= LONGEST_BUS;
}

/* For a forward link that passes `count` layers. */
static bool board_bus(sweeper *work, throng_link_def link, uint32_t count, link_passage *way)
{
    const bool leaves = has_bus(&work->fans[link.from][RIGHT]);
    const uint32_t hub = leaves ? link.from : link.to,
                   hub_layer = work->out->slots.items[hub].layer;
    fan *bus = &work->fans[hub][leaves ? RIGHT : LEFT];
    if (bus->first_lane == 0) {
        bus->first_lane = (uint32_t)work->out->slots.count;
        if (!add_lanes(work, leaves ? hub_layer + 1 : hub_layer - bus->span, bus->span) ||
            !(leaves ? join(work, hub, bus->first_lane)
                     : join(work, bus->first_lane + bus->span - 1, hub)))
            return false;
        for (uint32_t i = 0; i < bus->span; i++)
            work->out->slots.items[bus->first_lane + i].low = !leaves;
    }
    const uint32_t first = bus->first_lane + (leaves ? 0 : bus->span - count);
    *way = (link_passage){leaves ? PASSAGE_FROM_BUS : PASSAGE_TO_BUS, first, count};
    /* Its ends pull on each other. A pull toward the bus would make each column drift aside. */
    return join(work, link.from, link.to);
}

static bool add_passage(sweeper *work, throng_link_def link, link_passage *way)
{
    layering *out = work->out;
    const uint32_t from = out->slots.items[link.from].layer, to = out->slots.items[link.to].layer;
    const bool forward = from < to;
    const uint32_t first_layer = forward ? from + 1 : to;
    const uint32_t count = forward ? to - from - 1 : from - to + 1;
    if (forward && count > 0 && !link.shared &&
        (has_bus(&work->fans[link.from][RIGHT]) || has_bus(&work->fans[link.to][LEFT])))
        return board_bus(work, link, count, way);
    if (!has_room(work, first_layer, count)) {
        *way = (link_passage){.type = PASSAGE_DIRECT};
        return true;
    }

    const uint32_t first = (uint32_t)out->slots.count, last = first + count - 1;
    *way = (link_passage){forward ? PASSAGE_FORWARD : PASSAGE_FEEDBACK, first, count};
    if (!add_lanes(work, first_layer, count))
        return false;
    if (!forward)
        return hang(work, first, link.to, LEFT, count) && hang(work, last, link.from, RIGHT, count);
    if (count == 0)
        return join(work, link.from, link.to);
    return join(work, link.from, first) && join(work, last, link.to);
}

bool lanes_add(sweeper *work)
{
    measure_fans(work);
    for (size_t link = 0; link < work->scenery->link_count; link++)
        if (!add_passage(work, work->scenery->links[link], &work->out->passages[link]))
            return false;
    return true;
}
