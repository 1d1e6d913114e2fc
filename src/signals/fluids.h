/* Tanks, and the lines between them. A line is pipes, valves and pumps in series, with one flow.
 * Pressures are heads: metres of the fluid itself, so its density never matters. */
#ifndef SIGNALS_FLUIDS_H
#define SIGNALS_FLUIDS_H

#include "signals/wiring.h"

#define FLOW_UNIT "m^3/time"

typedef struct conduit conduit;

typedef struct {
    block common;
    double area, diameter, elevation;
    const throng_formula *initial, *inflow, *outflow;

    conduit *leaving, *arriving; /* lists of lines, each by its first conduit */
    /* While the diagram is wired. */
    wire level, is_empty, surface;
    wire offered, demanded; /* by its own formulas */
    wire share;             /* of what is asked of it, that it can give */
} tank;

typedef enum { CONDUIT_PIPE, CONDUIT_VALVE, CONDUIT_PUMP } conduit_type;

struct conduit {
    block common;
    conduit_type type;
    throng_section *from, *to;
    const throng_formula *supply, *outlet;
    bool one_way;

    double area, diameter;
    double length, friction, roughness, viscosity, loss; /* of a pipe */
    const throng_formula *initial;
    bool inertia;
    double discharge;              /* of a valve */
    const throng_formula *setting; /* a valve's opening, or a pump's speed */
    throng_points curve;           /* of a pump: flows in its own unit, and heads */
    double max_head;
    const throng_formula *max_flow;
    throng_point two_points[2];

    conduit *previous, *next;
    wire control; /* its setting, within its range */

    /* The first of a line stands for it. */
    conduit *last;
    tank *upstream, *downstream; /* either may be NULL */
    conduit *next_leaving, *next_arriving;
    wire forward, backward; /* what would flow if no tank were empty; neither is negative */
};

enum { CONDUIT_FLOW, CONDUIT_VOLUME, CONDUIT_EXTRA }; /* gauges */
enum { CELL_FLOW, CELL_PASSED, CELL_CONDUIT_WARM };

/* NULL if the section is none, or is NULL. */
tank *tank_of(const throng_section *section);
conduit *conduit_of(const throng_section *section);
/* Fills in an area from a diameter, where the section gives just one of them. */
bool cross_section_read(const throng_section *section, double *area, double diameter);

/* The `wire_up` of them all: the first call wires every tank and line. */
void fluids_wire_up(block *b);
void tank_wire_state(tank *vessel);
/* `given` and `taken` are all that really flows in and out. */
void tank_wire_balance(tank *vessel, wire given, wire taken, wire warm);
/* Finds the ends of the line that a conduit begins. */
bool line_trace(conduit *first);
void line_wire_law(conduit *first);
/* A state that sums a rate from the end of warm-up. */
wire wire_total(block *b, size_t which, wire rate, wire restarts);

#endif
