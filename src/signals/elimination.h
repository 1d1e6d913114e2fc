/* Solves sparse linear equations whose coefficients are wires, by adding the steps of Gaussian
 * elimination to their graph. What is constant folds away, so only the rest is done in a run. */
#ifndef SIGNALS_ELIMINATION_H
#define SIGNALS_ELIMINATION_H

#include "signals/graph.h"

typedef struct {
    uint32_t unknown;
    wire coefficient;
} entry;

/* The sum of its entries is `right`. */
typedef struct {
    ARRAY_OF(entry) entries;
    wire right;
    bool used;
} equation;

typedef enum { SOLVED, SINGULAR, ENTANGLED } solution;

void equation_add(graph *g, equation *row, uint32_t unknown, wire coefficient);

/* Uses up the equations. `pivots` gets those that vary, and must never be 0 in a run. Running out
 * of memory exhausts the graph. */
solution equations_solve(graph *g, equation *rows, size_t count, wire *unknowns, wires *pivots);

#endif
