/* A graph of operations, which blocks build. It folds constants as it grows. */
#ifndef SIGNALS_GRAPH_H
#define SIGNALS_GRAPH_H

#include "base/array.h"
#include "signals/operations.h"

/* The result of one operation of a graph. */
typedef uint32_t wire;
enum { ZERO, ONE }; /* the first two of any */

typedef struct {
    operation op;
    wire operands[MOST_OPERANDS];
    uint32_t owner;  /* the block that made it */
    double constant; /* for a source, its number in the diagram */
    /* What is held never jumps, or a slope may pass over jumps. Else a slope that meets one is
     * refused. */
    bool steady;
} vertex;

typedef ARRAY_OF(double) numbers;
typedef ARRAY_OF(wire) wires;

/* Once memory has run out, all that is added to it is ZERO. */
typedef struct {
    ARRAY_OF(vertex) vertices;
    numbers *tables;
    uint32_t owner; /* of what is added next */
    bool exhausted;
} graph;

graph graph_create(numbers *tables);
void graph_free(graph *g);

wire graph_add(graph *g, vertex added);
wire constant(graph *g, double value);
bool is_constant(const graph *g, wire x, double *value);
/* A wire that may be read before graph_define says what it carries. */
wire graph_promise(graph *g);
void graph_define(graph *g, wire promised, wire meaning);
/* Operands that the operation lacks are ignored. */
wire apply(graph *g, operation op, wire a, wire b, wire c);

wire plus(graph *g, wire a, wire b);
wire minus(graph *g, wire a, wire b);
wire times(graph *g, wire a, wire b);
wire over(graph *g, wire a, wire b);
wire scaled(graph *g, wire a, double factor);
wire negated(graph *g, wire a);
wire raised(graph *g, wire a, double power);
wire function_of(graph *g, operation op, wire a);
/* These two give ZERO for ZERO, even beside what has no value. */
wire weighted(graph *g, wire a, wire weight);
wire shared_by(graph *g, wire a, wire divisor);

/* Truths are 1 and 0, and change only at instants. */
wire is_less(graph *g, wire a, wire b);
wire is_at_most(graph *g, wire a, wire b);
wire is_equal(graph *g, wire a, wire b);
wire truth_of(graph *g, wire a);
wire both(graph *g, wire a, wire b);
wire either(graph *g, wire a, wire b);
wire untrue(graph *g, wire truth);
wire choose(graph *g, wire truth, wire then, wire otherwise);

wire least(graph *g, wire a, wire b);
wire most(graph *g, wire a, wire b);
wire magnitude(graph *g, wire a);
wire nearest_whole(graph *g, wire a);

#endif
