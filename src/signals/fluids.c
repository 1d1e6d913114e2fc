/* Joins tanks by their lines. An empty tank gives only what it gets, shared among all who ask in
 * proportion, so what leaves one tank is always just what enters the next. */
#include "signals/fluids.h"

#include "signals/order.h"

#include <stdlib.h>

wire wire_total(block *b, size_t which, wire rate, wire restarts)
{
    const wire total = add_state(b, which, ZERO);
    set_rate(b, which, rate);
    add_jump(b, restarts, total, ZERO);
    return total;
}

static wire share_of(const tank *vessel)
{
    return vessel ? vessel->share : ONE;
}

static wire given_to(graph *g, const tank *vessel)
{
    wire sum = vessel->offered;
    for (const conduit *line = vessel->arriving; line; line = line->next_arriving)
        sum = plus(g, sum, weighted(g, line->forward, share_of(line->upstream)));
    for (const conduit *line = vessel->leaving; line; line = line->next_leaving)
        sum = plus(g, sum, weighted(g, line->backward, share_of(line->downstream)));
    return sum;
}

static wire asked_of(graph *g, const tank *vessel)
{
    wire sum = vessel->demanded;
    for (const conduit *line = vessel->arriving; line; line = line->next_arriving)
        sum = plus(g, sum, line->backward);
    for (const conduit *line = vessel->leaving; line; line = line->next_leaving)
        sum = plus(g, sum, line->forward);
    return sum;
}

static void ration(graph *g, tank *vessel)
{
    g->owner = vessel->common.index;
    const wire given = given_to(g, vessel), asked = asked_of(g, vessel);
    const wire starves = is_less(g, choose(g, vessel->is_empty, minus(g, given, asked), ONE), ZERO);
    vessel->share = choose(g, starves, shared_by(g, given, asked), ONE);
}

typedef struct {
    uint32_t *upstream; /* tank by tank */
    size_t *starts;     /* of each block's among those */
} catchment;

static const uint32_t *tanks_above(const void *context, uint32_t reader, size_t *count)
{
    const catchment *all = context;
    *count = all->starts[reader + 1] - all->starts[reader];
    return all->upstream + all->starts[reader];
}

static bool order_tanks(const diagram *d, ordering *order)
{
    const size_t count = d->blocks.count;
    catchment all = {calloc(count + 1, sizeof *all.upstream),
                     calloc(count + 1, sizeof *all.starts)};
    for (size_t i = 0; all.upstream && all.starts && i < count; i++) {
        const tank *vessel = tank_of(d->blocks.items[i]->section);
        size_t *end = &all.starts[i + 1];
        *end = all.starts[i];
        for (const conduit *line = vessel ? vessel->arriving : NULL; line;
             line = line->next_arriving)
            if (line->upstream)
                all.upstream[(*end)++] = line->upstream->common.index;
    }
    const bool ordered =
        all.upstream && all.starts && ordering_make(order, count, tanks_above, &all);
    free(all.upstream);
    free(all.starts);
    return ordered;
}

/* Downstream, back up and down again, which takes a flow through any run of empty tanks. Where all
 * lines run one way and form no ring, nothing reads the first two sweeps, and they are dropped. */
static void ration_all(diagram *d)
{
    ordering order = {0};
    d->wiring.exhausted |= !order_tanks(d, &order);
    for (int sweep = 0; sweep < 3; sweep++)
        for (size_t i = 0; i < order.count && !d->wiring.exhausted; i++) {
            const uint32_t index = order.nodes[sweep % 2 ? order.count - 1 - i : i];
            tank *vessel = tank_of(d->blocks.items[index]->section);
            if (vessel)
                ration(&d->wiring, vessel);
        }
    ordering_free(&order);
}

static void note_way(diagram *d, const block *from, const block *to)
{
    if (from && to)
        d->wiring.exhausted |= !ARRAY_PUSH(
            d->links,
            ((throng_link){from->section, to->section, from->index, .to_block = to->index}));
}

static void show_line(diagram *d, conduit *first, wire warm)
{
    graph *g = &d->wiring;
    const wire flow = minus(g, weighted(g, first->forward, share_of(first->upstream)),
                            weighted(g, first->backward, share_of(first->downstream)));
    const wire restarts = rising_edge(&first->common, CELL_CONDUIT_WARM, warm);
    const wire passed = wire_total(&first->common, CELL_PASSED, flow, restarts);
    note_way(d, (block *)first->upstream, &first->common);
    for (conduit *part = first; part; part = part->next) {
        block *b = &part->common;
        show(b, CONDUIT_FLOW, over(g, flow, constant(g, b->measure.size)));
        show(b, CONDUIT_VOLUME, passed);
        if (part->type == CONDUIT_PIPE)
            show(b, CONDUIT_EXTRA, over(g, flow, constant(g, part->area)));
        note_way(d, b, part->next ? &part->next->common : (block *)first->downstream);
    }
}

static conduit *line_at(diagram *d, size_t index)
{
    conduit *first = conduit_of(d->blocks.items[index]->section);
    d->wiring.owner = (uint32_t)index;
    return first && !first->previous ? first : NULL;
}

static tank *tank_at(diagram *d, size_t index)
{
    d->wiring.owner = (uint32_t)index;
    return tank_of(d->blocks.items[index]->section);
}

static bool trace_lines(diagram *d)
{
    for (size_t i = 0; i < d->blocks.count; i++)
        if (line_at(d, i) && !line_trace(line_at(d, i)))
            return false;
    for (size_t i = 0; i < d->blocks.count; i++) {
        const conduit *part = conduit_of(d->blocks.items[i]->section);
        if (part && !part->last)
            return throng_section_error(
                part->common.section, NULL,
                "it is in a ring of pipes, valves and pumps\n  put a [tank] in the ring");
    }
    return true;
}

void fluids_wire_up(block *b)
{
    diagram *d = b->of;
    graph *g = &d->wiring;
    if (d->has_fluids || !trace_lines(d))
        return;
    d->has_fluids = true;
    const wire warm = wire_input(d, (input){INPUT_WARM, .period = THRONG_NEVER});
    for (size_t i = 0; i < d->blocks.count; i++)
        if (tank_at(d, i))
            tank_wire_state(tank_at(d, i));
    for (size_t i = 0; i < d->blocks.count; i++)
        if (line_at(d, i))
            line_wire_law(line_at(d, i));
    ration_all(d);
    for (size_t i = 0; i < d->blocks.count; i++) {
        tank *vessel = tank_at(d, i);
        if (vessel)
            tank_wire_balance(vessel, given_to(g, vessel),
                              weighted(g, asked_of(g, vessel), vessel->share), warm);
        else if (line_at(d, i))
            show_line(d, line_at(d, i), warm);
    }
}
