/* Orders the operations of a diagram, and replaces each linear loop among them by its solution. */
#include "signals/diagram.h"
#include "signals/elimination.h"
#include "signals/order.h"

#include <stdlib.h>

typedef struct {
    diagram *d;
    graph *flat;
    wire *image; /* of a wire of the loop being solved: the number of its unknown */
    ordering order;
    size_t start; /* of that loop */
} unravelling;

static const uint32_t *operands_of(const void *context, uint32_t reader, size_t *count)
{
    const vertex *at = &((const graph *)context)->vertices.items[reader];
    *count = operation_arity(at->op);
    return at->operands;
}

static bool is_inside(const unravelling *job, wire x)
{
    return job->order.group[x] == job->start;
}

static wire outside_part(const unravelling *job, wire x)
{
    return is_inside(job, x) ? ZERO : job->image[x];
}

static void add_inside_part(const unravelling *job, equation *row, wire x, wire factor)
{
    if (is_inside(job, x))
        equation_add(job->flat, row, job->image[x], negated(job->flat, factor));
}

/* False if the operation is not linear in the loop's own values. */
static bool write_equation(const unravelling *job, wire result, equation *row)
{
    graph *g = job->flat;
    const vertex *at = &job->d->wiring.vertices.items[result];
    const wire a = at->operands[0], b = at->operands[1], c = at->operands[2];
    equation_add(g, row, job->image[result], ONE);
    if (at->op == OP_COPY) {
        add_inside_part(job, row, a, ONE);
    } else if (at->op == OP_ADD || at->op == OP_SUBTRACT) {
        add_inside_part(job, row, a, ONE);
        add_inside_part(job, row, b, constant(g, at->op == OP_ADD ? 1 : -1));
        row->right = apply(g, at->op, outside_part(job, a), outside_part(job, b), ZERO);
    } else if (at->op == OP_MULTIPLY && is_inside(job, a) != is_inside(job, b)) {
        add_inside_part(job, row, a, outside_part(job, b));
        add_inside_part(job, row, b, outside_part(job, a));
    } else if (at->op == OP_DIVIDE && !is_inside(job, b)) {
        add_inside_part(job, row, a, over(g, ONE, job->image[b]));
    } else if (at->op == OP_SELECT && !is_inside(job, a)) {
        add_inside_part(job, row, b, job->image[a]);
        add_inside_part(job, row, c, untrue(g, job->image[a]));
        row->right = choose(g, job->image[a], outside_part(job, b), outside_part(job, c));
    } else {
        return false;
    }
    return true;
}

static int by_number(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static loop list_blocks(diagram *d, const wire *members, size_t count)
{
    loop listed = {d->loop_members.count, 0};
    if (!ARRAY_RESERVE(d->loop_members, listed.first + count)) {
        d->wiring.exhausted = true;
        return listed;
    }
    uint32_t *owners = d->loop_members.items + listed.first;
    for (size_t i = 0; i < count; i++)
        owners[i] = d->wiring.vertices.items[members[i]].owner;
    qsort(owners, count, sizeof *owners, by_number);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || owners[i] != owners[listed.count - 1])
            owners[listed.count++] = owners[i];
    d->loop_members.count += listed.count;
    return listed;
}

static loop_fault solve(const unravelling *job, const wire *members, size_t count, wires *pivots)
{
    equation *rows = calloc(count, sizeof *rows);
    wire *unknowns = calloc(count, sizeof *unknowns);
    job->flat->exhausted |= !rows || !unknowns;
    loop_fault fault = FAULT_NONE;
    if (rows && unknowns) {
        for (size_t i = 0; i < count; i++)
            job->image[members[i]] = (wire)i;
        for (size_t i = 0; i < count; i++)
            if (!write_equation(job, members[i], &rows[i]))
                fault = FAULT_NOT_LINEAR;
        const solution found =
            fault ? SOLVED : equations_solve(job->flat, rows, count, unknowns, pivots);
        if (found != SOLVED)
            fault = found == SINGULAR ? FAULT_SINGULAR : FAULT_ENTANGLED;
        for (size_t i = 0; i < count; i++) {
            job->image[members[i]] = unknowns[i];
            free(rows[i].entries.items);
        }
    }
    free(rows);
    free(unknowns);
    return fault;
}

static void unravel_loop(const unravelling *job, const wire *members, size_t count)
{
    diagram *d = job->d;
    wires pivots = {0};
    const loop blocks = list_blocks(d, members, count);
    d->fault = solve(job, members, count, &pivots);
    d->faulty = blocks;
    for (size_t i = 0; i < pivots.count; i++) {
        const pivot added = {pivots.items[i], is_less(job->flat, pivots.items[i], ZERO), blocks};
        job->flat->exhausted |= !ARRAY_PUSH(d->pivots, added);
    }
    free(pivots.items);
}

static void unravel_group(const unravelling *job, size_t count)
{
    const wire *members = job->order.nodes + job->start;
    const vertex *at = &job->d->wiring.vertices.items[members[0]];
    wire x[MOST_OPERANDS] = {0};
    job->flat->owner = at->owner;
    for (size_t i = 0; i < operation_arity(at->op); i++) {
        if (is_inside(job, at->operands[i])) {
            unravel_loop(job, members, count);
            return;
        }
        x[i] = job->image[at->operands[i]];
    }
    wire *image = &job->image[members[0]];
    if (at->op == OP_CONSTANT)
        *image = constant(job->flat, at->constant);
    else if (at->op < OP_CONSTANT)
        *image = graph_add(job->flat, *at);
    else
        *image = apply(job->flat, at->op, x[0], x[1], x[2]);
}

static void note_blocks(const unravelling *job, size_t count)
{
    diagram *d = job->d;
    for (size_t i = 0; i < count; i++) {
        const wire member = job->order.nodes[job->start + i];
        const uint32_t owner = d->wiring.vertices.items[member].owner;
        if (owner < d->blocks.count && d->blocks.items[owner]->gauges[0] == member)
            job->flat->exhausted |= !ARRAY_PUSH(d->in_order, d->blocks.items[owner]);
    }
}

bool loops_unravel(diagram *d, graph *flat, wire *image)
{
    unravelling job = {.d = d, .flat = flat};
    job.image = image;
    const bool ordered =
        ordering_make(&job.order, d->wiring.vertices.count, operands_of, &d->wiring);
    while (ordered && job.start < job.order.count && !d->fault && !flat->exhausted) {
        const size_t count = ordering_group_size(&job.order, job.start);
        unravel_group(&job, count);
        note_blocks(&job, count);
        job.start += count;
    }
    ordering_free(&job.order);
    for (size_t i = 0; d->fault && i < d->faulty.count; i++)
        d->blocks.items[d->loop_members.items[d->faulty.first + i]]->faulty = true;
    return (ordered && !flat->exhausted && !d->wiring.exhausted) || diagram_out_of_memory(d);
}
