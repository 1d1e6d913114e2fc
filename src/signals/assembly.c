/* Makes a model's blocks into one program, and the room to run it in. */
#include "signals/wiring.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

diagram *diagram_in(const throng_sim *sim)
{
    return throng_entity_find(sim, &diagram_entity);
}

diagram *diagram_for(const throng_section *section)
{
    throng_sim *sim = throng_section_sim(section);
    diagram *d = diagram_in(sim);
    if (d || !(d = throng_alloc(sim, 1, sizeof *d)))
        return d;
    d->sim = sim;
    d->run = throng_section_first(section, "run");
    d->ticks_per_unit = (double)throng_sim_settings(sim)->ticks_per_unit;
    d->stepping = throng_section_stepping(section);
    d->has_first_rules = throng_has_first_rules(sim);
    throng_protected_init(&d->guard, THRONG_RANK_DIAGRAM);
    d->solver_kind = throng_kind_add(sim, &(throng_kind_def){.name = "solver",
                                                             .step = solver_step,
                                                             .shared = d,
                                                             .phase = THRONG_PHASE_SIGNALS});
    return d->solver_kind && throng_label_guard(sim, &d->guard, "the signals") &&
                   throng_entity_add(sim, NULL, &diagram_entity, d, NULL)
               ? d
               : NULL;
}

static void add_owner(diagram *d, const throng_section *section)
{
    d->wiring.owner = (uint32_t)d->owners.count;
    d->wiring.exhausted |= !ARRAY_PUSH(d->owners, section);
}

/* Changes before a rate has doubled. */
static wire band_of(diagram *d, wire rate)
{
    enum { BANDS = 64 };
    wire start = ZERO;
    double *knots = wire_table(d, BANDS, &start);
    for (int i = 0; knots && i < BANDS; i++)
        knots[i] = ldexp(THRONG_LEAST_RATE, i);
    return knots ? apply(&d->wiring, OP_SEGMENT, rate, start, constant(&d->wiring, BANDS)) : ZERO;
}

static wire wire_awaited_value(diagram *d, const throng_formula *formula)
{
    const throng_key_def *key = throng_formula_key(formula);
    if (key->type == THRONG_KEY_SCHEDULE) {
        const wire rate = wire_renewed(d, formula, ANY_MEASURE, THRONG_NEVER);
        if (is_constant(&d->wiring, rate, &(double){0}))
            return ZERO;
        d->is_revised |= strcmp(key->name, "rate") != 0;
        return band_of(d, rate);
    }
    const wire value = wire_renewed(d, formula, throng_plain_number, THRONG_NEVER);
    return key->is_condition ? value : nearest_whole(&d->wiring, value);
}

/* A formula that somebody waits on joins the diagram, so that its switches end steps too. */
static void wire_awaited(diagram *d)
{
    size_t cursor = 0;
    for (const throng_formula *formula; (formula = throng_next_reader(d->run, &cursor));) {
        const size_t known = d->links.count;
        if (!links_add(d, formula))
            return;
        if (d->links.count == known || !throng_formula_key(formula)->is_awaited)
            continue;
        add_owner(d, throng_formula_section(formula));
        const wire awaited = wire_awaited_value(d, formula);
        d->wiring.exhausted |= !ARRAY_PUSH(d->awaited, awaited);
    }
}

static bool wire_up(diagram *d)
{
    graph *g = &d->wiring;
    *g = graph_create(&d->tables);
    d->now = graph_add(g, (vertex){.op = OP_NOW});
    for (size_t i = 0; i < d->blocks.count; i++) {
        block *b = d->blocks.items[i];
        add_owner(d, b->section);
        for (size_t gauge = 0; gauge < block_gauge_count(b); gauge++)
            b->gauges[gauge] = graph_promise(g);
    }
    for (size_t i = 0; i < d->blocks.count && !g->exhausted && !throng_failure(d->sim); i++) {
        g->owner = (uint32_t)i;
        d->blocks.items[i]->type->wire_up(d->blocks.items[i]);
    }
    if (!g->exhausted && !throng_failure(d->sim))
        wire_awaited(d);
    return !throng_failure(d->sim) && (g->exhausted || slopes_work_out(d)) &&
           (!g->exhausted || diagram_out_of_memory(d));
}

static bool want(wires *wanted, const wire *image, const wire *these, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!ARRAY_PUSH(*wanted, image ? image[these[i]] : these[i]))
            return false;
    return true;
}

static bool list_wanted(const diagram *d, const wire *image, wires *wanted)
{
    bool fits = true;
    for (size_t i = 0; i < d->cells.count; i++)
        fits &= want(wanted, image, &d->cells.items[i].rate, 1);
    fits &= want(wanted, NULL, &(wire){ZERO}, 1) &&
            want(wanted, image, d->awaited.items, d->awaited.count);
    for (size_t i = 0; i < d->blocks.count; i++)
        fits &=
            want(wanted, image, d->blocks.items[i]->gauges, block_gauge_count(d->blocks.items[i]));
    for (size_t i = 0; i < d->cells.count; i++)
        fits &= want(wanted, image, &d->cells.items[i].initial, 1);
    for (size_t i = 0; i < d->jumps.count; i++)
        fits &= want(wanted, image, (wire[]){d->jumps.items[i].when, d->jumps.items[i].value}, 2);
    for (size_t i = 0; i < d->histories.count; i++)
        fits &= want(wanted, image, &d->histories.items[i]->input, 1);
    for (size_t i = 0; i < d->pivots.count; i++)
        fits &= want(wanted, NULL,
                     (wire[]){d->pivots.items[i].value, d->pivots.items[i].is_negative}, 2);
    return fits;
}

static bool lay_out(diagram *d, graph *flat, wire *image)
{
    for (size_t i = 0; i < flat->vertices.count; i++) {
        const operation op = flat->vertices.items[i].op;
        d->state_count += op == OP_STATE;
        d->memory_size += op == OP_STATE || op == OP_HELD;
    }
    if (d->state_count % 2) {
        graph_add(flat, (vertex){.op = OP_STATE});
        d->state_count++;
        d->memory_size++;
    }
    wires wanted = {0};
    const bool made = !flat->exhausted && list_wanted(d, image, &wanted) &&
                      program_make(&d->code, flat, &wanted, d->cells.count);
    free(wanted.items);
    if (!made)
        return diagram_out_of_memory(d);
    for (size_t i = 0; i < d->wiring.vertices.count; i++)
        image[i] = d->code.slot_of[image[i]];
    for (size_t i = 0; i < d->pivots.count; i++) {
        pivot *each = &d->pivots.items[i];
        each->value = d->code.slot_of[each->value];
        each->is_negative = d->code.slot_of[each->is_negative];
    }
    return true;
}

static double *room(const diagram *d, size_t count)
{
    return throng_alloc(d->sim, count + 1, sizeof(double));
}

static bool make_room(diagram *d)
{
    const size_t states = d->state_count, size = d->code.frame_size;
    d->traced_count = d->blocks.count + d->code.switches.count + d->histories.count;
    d->traced_count += d->traced_count % 2;
    d->traced = throng_alloc(d->sim, d->traced_count, sizeof *d->traced);
    d->rate_slots = throng_alloc(d->sim, states + 1, sizeof *d->rate_slots);
    d->state_owners = throng_alloc(d->sim, states + 1, sizeof *d->state_owners);
    d->switches = throng_alloc(d->sim, d->code.switches.count + 1, sizeof *d->switches);
    d->records = throng_alloc(d->sim, d->blocks.count, sizeof *d->records);
    d->memory = room(d, d->memory_size);
    d->frame = room(d, size);
    d->view = room(d, size);
    d->scratch = room(d, states);
    d->peaks = room(d, states);
    d->floors = room(d, states);
    d->plan.arrival = room(d, states);
    for (size_t i = 0; i < STAGES; i++)
        d->plan.rates[i] = room(d, states);
    double **const traces[] = {&d->extents,          &d->least_extents, &d->plan.seen.start,
                               &d->plan.seen.middle, &d->plan.seen.end, &d->part.middle,
                               &d->part.end};
    for (size_t i = 0; i < COUNT_OF(traces); i++)
        *traces[i] = room(d, d->traced_count);
    return !throng_failure(d->sim);
}

static void fill_room(diagram *d)
{
    memcpy(d->frame, d->code.blank, d->code.frame_size * sizeof *d->frame);
    memcpy(d->view, d->code.blank, d->code.frame_size * sizeof *d->view);
    for (size_t i = 0; i < d->state_count; i++)
        d->rate_slots[i] = d->slot_of[ZERO];
    for (size_t i = 0; i < d->cells.count; i++) {
        const cell *each = &d->cells.items[i];
        const slot place = d->slot_of[each->value];
        if (place >= d->state_count)
            continue;
        d->rate_slots[place] = d->slot_of[each->rate];
        d->state_owners[place] = each->owner->index;
    }
    slot *next = d->traced;
    for (size_t i = 0; i < d->blocks.count; i++)
        *next++ = d->slot_of[d->blocks.items[i]->gauges[0]];
    for (size_t i = 0; i < d->code.switches.count; i++)
        *next++ = d->code.switches.items[i].operands[0];
    for (size_t i = 0; i < d->histories.count; i++)
        *next++ = d->slot_of[d->histories.items[i]->input];
    if (next < d->traced + d->traced_count)
        *next = d->slot_of[ZERO];
    d->flows = d->state_count > 0 || d->histories.count > 0 || d->code.smooth.count > 0;
    for (size_t i = 0; i < d->traced_count; i++)
        d->flows |= d->code.flows[d->traced[i]];
    statistics_clear(d, 0);
}

/* A faulty loop does not stop the loading, so that the diagram can still be drawn. */
bool diagram_assemble(diagram *d)
{
    if (!links_find(d) || !measures_infer(d) || !wire_up(d))
        return false;
    graph flat = graph_create(&d->tables);
    d->slot_of = throng_alloc(d->sim, d->wiring.vertices.count, sizeof *d->slot_of);
    bool made = d->slot_of && loops_unravel(d, &flat, d->slot_of) &&
                (d->fault || (lay_out(d, &flat, d->slot_of) && make_room(d)));
    if (made && !d->fault) {
        fill_room(d);
        made = sharps_find(d) && floors_find(d);
    }
    graph_free(&flat);
    graph_free(&d->wiring);
    return made;
}

void diagram_destroy(void *object)
{
    diagram *d = object;
    for (size_t i = 0; i < d->histories.count; i++)
        free(d->histories.items[i]->pieces.items);
    void *const arrays[] = {d->blocks.items,  d->in_order.items,  d->owners.items,
                            d->links.items,   d->tables.items,    d->awaited.items,
                            d->cells.items,   d->jumps.items,     d->inputs.items,
                            d->sources.items, d->histories.items, d->loop_members.items,
                            d->pivots.items,  d->sharps.items,    d->systems};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    graph_free(&d->wiring);
    program_free(&d->code);
}
