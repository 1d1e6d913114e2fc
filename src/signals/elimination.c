/* Gaussian elimination on wires. The unknown that fills in least goes first, so that rings, ladders
 * and stars take linear time. */
#include "signals/elimination.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_UPDATES = 4000000, COSTS = 1024 };
#define NO_ROW UINT32_MAX

/* A sum this much smaller than its terms is 0 but for rounding. */
static const double CANCELLED = 1e-13;
/* A pivot may be this much smaller than the largest of its column. */
static const double SMALL_PIVOT = 0.1;

typedef ARRAY_OF(uint32_t) indices;

typedef struct {
    indices rows; /* that have it, or had */
    size_t live;  /* how many unused ones do */
    uint32_t pivot_row;
} column;

typedef struct {
    graph *g;
    equation *rows;
    column *columns;
    uint32_t *place;  /* of each unknown in the row being updated, from 1; else 0 */
    indices *by_cost; /* unknowns, under costs that may be out of date */
    size_t cheapest, updates;
    indices sequence;
} system_of_equations;

static wire sum_of(graph *g, wire a, wire b)
{
    double x = 0, y = 0;
    if (is_constant(g, a, &x) && is_constant(g, b, &y) && fabs(x + y) <= CANCELLED * fabs(x))
        return ZERO;
    return plus(g, a, b);
}

static entry *entry_of(const equation *row, uint32_t unknown)
{
    for (size_t i = 0; i < row->entries.count; i++)
        if (row->entries.items[i].unknown == unknown)
            return &row->entries.items[i];
    return NULL;
}

void equation_add(graph *g, equation *row, uint32_t unknown, wire coefficient)
{
    entry *known = entry_of(row, unknown);
    if (known)
        known->coefficient = sum_of(g, known->coefficient, coefficient);
    else
        g->exhausted |= !ARRAY_PUSH(row->entries, ((entry){unknown, coefficient}));
}

/* The size of its row and its column, taking its own equation for the pivot's. */
static size_t cost_of(const system_of_equations *s, uint32_t unknown)
{
    const size_t cost = s->columns[unknown].live + s->rows[unknown].entries.count;
    return cost < COSTS ? cost : COSTS - 1;
}

static void file(system_of_equations *s, uint32_t unknown)
{
    const size_t cost = cost_of(s, unknown);
    s->g->exhausted |= !ARRAY_PUSH(s->by_cost[cost], unknown);
    if (cost < s->cheapest)
        s->cheapest = cost;
}

static uint32_t take_cheapest(system_of_equations *s)
{
    while (!s->g->exhausted) {
        while (!s->by_cost[s->cheapest].count)
            s->cheapest++;
        indices *filed = &s->by_cost[s->cheapest];
        const uint32_t unknown = filed->items[--filed->count];
        if (s->columns[unknown].pivot_row != NO_ROW)
            continue;
        if (cost_of(s, unknown) <= s->cheapest)
            return unknown;
        file(s, unknown);
    }
    return 0;
}

/* A constant is never 0 in the run, so it is preferred to one that varies. */
static uint32_t choose_pivot(const system_of_equations *s, uint32_t unknown)
{
    uint32_t best = NO_ROW;
    double best_merit = 0;
    const indices *rows = &s->columns[unknown].rows;
    for (size_t i = 0; i < rows->count; i++) {
        const uint32_t row = rows->items[i];
        if (s->rows[row].used)
            continue;
        double size = CANCELLED;
        is_constant(s->g, entry_of(&s->rows[row], unknown)->coefficient, &size);
        const double merit = fabs(size) / (row == unknown ? SMALL_PIVOT : 1);
        if (merit > best_merit) {
            best = row;
            best_merit = merit;
        }
    }
    return best;
}

static void note_entry(system_of_equations *s, uint32_t row, uint32_t unknown)
{
    s->g->exhausted |= !ARRAY_PUSH(s->columns[unknown].rows, row);
    s->columns[unknown].live++;
}

/* Takes the unknown out of a row, by adding a multiple of the pivot's. */
static void update(system_of_equations *s, uint32_t index, const equation *pivot, uint32_t unknown)
{
    graph *g = s->g;
    equation *row = &s->rows[index];
    entry *gone = entry_of(row, unknown);
    const wire factor =
        negated(g, shared_by(g, gone->coefficient, entry_of(pivot, unknown)->coefficient));
    *gone = row->entries.items[--row->entries.count];
    if (factor == ZERO)
        return;
    for (uint32_t i = 0; i < row->entries.count; i++)
        s->place[row->entries.items[i].unknown] = i + 1;
    for (size_t i = 0; i < pivot->entries.count; i++) {
        const entry from = pivot->entries.items[i];
        if (from.unknown == unknown)
            continue;
        const wire added = weighted(g, from.coefficient, factor);
        if (s->place[from.unknown]) {
            entry *to = &row->entries.items[s->place[from.unknown] - 1];
            to->coefficient = sum_of(g, to->coefficient, added);
        } else {
            g->exhausted |= !ARRAY_PUSH(row->entries, ((entry){from.unknown, added}));
            note_entry(s, index, from.unknown);
        }
    }
    for (size_t i = 0; i < row->entries.count; i++)
        s->place[row->entries.items[i].unknown] = 0;
    row->right = plus(g, row->right, weighted(g, pivot->right, factor));
    s->updates += pivot->entries.count;
}

static solution eliminate_one(system_of_equations *s)
{
    const uint32_t unknown = take_cheapest(s);
    column *chosen = &s->columns[unknown];
    chosen->pivot_row = choose_pivot(s, unknown);
    if (chosen->pivot_row == NO_ROW)
        return SINGULAR;
    equation *pivot = &s->rows[chosen->pivot_row];
    pivot->used = true;
    for (size_t i = 0; i < chosen->rows.count && !s->g->exhausted; i++)
        if (!s->rows[chosen->rows.items[i]].used)
            update(s, chosen->rows.items[i], pivot, unknown);
    for (size_t i = 0; i < pivot->entries.count; i++) {
        s->columns[pivot->entries.items[i].unknown].live--;
        file(s, pivot->entries.items[i].unknown);
    }
    s->g->exhausted |= !ARRAY_PUSH(s->sequence, unknown);
    return s->updates > MOST_UPDATES ? ENTANGLED : SOLVED;
}

static void substitute_back(system_of_equations *s, wire *unknowns, wires *pivots)
{
    graph *g = s->g;
    for (size_t left = s->sequence.count; left > 0; left--) {
        const uint32_t unknown = s->sequence.items[left - 1];
        const equation *row = &s->rows[s->columns[unknown].pivot_row];
        wire rest = row->right;
        for (size_t i = 0; i < row->entries.count; i++) {
            const entry known = row->entries.items[i];
            if (known.unknown != unknown)
                rest = minus(g, rest, weighted(g, unknowns[known.unknown], known.coefficient));
        }
        const wire pivot = entry_of(row, unknown)->coefficient;
        unknowns[unknown] = over(g, rest, pivot);
        if (!is_constant(g, pivot, &(double){0}))
            g->exhausted |= !ARRAY_PUSH(*pivots, pivot);
    }
}

static solution solve(system_of_equations *s, size_t count, wire *unknowns, wires *pivots)
{
    for (uint32_t row = 0; row < count; row++) {
        s->columns[row].pivot_row = NO_ROW;
        for (size_t i = 0; i < s->rows[row].entries.count; i++)
            note_entry(s, row, s->rows[row].entries.items[i].unknown);
    }
    for (uint32_t unknown = 0; unknown < count; unknown++)
        file(s, unknown);
    solution found = SOLVED;
    while (found == SOLVED && s->sequence.count < count && !s->g->exhausted)
        found = eliminate_one(s);
    if (found == SOLVED && !s->g->exhausted)
        substitute_back(s, unknowns, pivots);
    return found;
}

solution equations_solve(graph *g, equation *rows, size_t count, wire *unknowns, wires *pivots)
{
    system_of_equations s = {g, rows, calloc(count, sizeof *s.columns),
                             calloc(count, sizeof *s.place),
                             .by_cost = calloc(COSTS, sizeof *s.by_cost)};
    g->exhausted |= !s.columns || !s.place || !s.by_cost;
    const solution found = g->exhausted ? SOLVED : solve(&s, count, unknowns, pivots);
    for (size_t i = 0; s.columns && i < count; i++)
        free(s.columns[i].rows.items);
    for (size_t cost = 0; s.by_cost && cost < COSTS; cost++)
        free(s.by_cost[cost].items);
    free(s.by_cost);
    free(s.columns);
    free(s.place);
    free(s.sequence.items);
    return found;
}
