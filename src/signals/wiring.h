/* What a block's `wire_up` builds with. A fault fails the model, and gives ZERO. */
#ifndef SIGNALS_WIRING_H
#define SIGNALS_WIRING_H

#include "signals/diagram.h"

/* Fits any dimension, and leaves the value in grams, metres and time units. */
extern const throng_measure ANY_MEASURE;

/* A key's formula, in the unit of `wanted`; ZERO if it is not given. Its draws, and the metrics in
 * it that drift, are renewed at multiples of `period`. */
wire wire_renewed(diagram *d, const throng_formula *equation, throng_measure wanted,
                  throng_time period);
/* The same, renewed every [run] step. */
wire wire_formula(const block *b, const throng_formula *equation, throng_measure wanted);
/* The same, never renewed. */
wire wire_initial(const block *b, const throng_formula *equation, throng_measure wanted);
/* What must be given to a block whose own measure is that of its integral or derivative. */
throng_measure measure_in_time(const block *b, int power);

wire wire_input(diagram *d, input added);
wire wire_source(diagram *d, source added);
/* The next `count` places of the diagram's tables, or NULL; `start` is where they begin. */
double *wire_table(diagram *d, size_t count, wire *start);

void show(block *b, size_t gauge, wire value);
/* `which` is the cell's place among the names in the block's type. */
wire add_state(block *b, size_t which, wire initial);
wire add_held(block *b, size_t which, wire initial);
void set_rate(block *b, size_t which, wire rate);
void add_jump(block *b, wire when, wire target, wire value);
/* Holds for a moment whenever the truth begins to, and at time 0 if it does then. */
wire rising_edge(block *b, size_t which, wire truth);

/* The slope of what follows `given` with a time constant of `lag`; 0 while that is 0. */
wire smoothed_slope(block *b, size_t which, wire given, wire lag);

typedef struct {
    wire low, high;
    bool has_low, has_high;
} limits;

limits wire_limits(const block *b, const throng_formula *low, const throng_formula *high);
wire within(graph *g, wire x, limits bounds);
/* Gives a state its rate, but for when that would take it past a limit. Returns its value. */
wire integrate_within(block *b, size_t which, wire rate, limits bounds);

#endif
