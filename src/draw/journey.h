/* The line that an item follows from one station to the next, by way of any that it only passes. */
#ifndef DRAW_JOURNEY_H
#define DRAW_JOURNEY_H

#include "draw/network_drawing.h"

enum { MAX_LEGS = MAX_VIAS + 1 };

/* Straight lines join its start, its legs and its end. In the diagram's units. */
typedef struct {
    point start, end;
    route legs[MAX_LEGS];
    size_t leg_count;
} journey;

/* Between two parts' ports. `vias` are the model's nodes; if they are not linked up, or none, it
 * takes the shortest way, and if there is none it goes straight. */
journey journey_between(const network_drawing *drawing, uint32_t from, uint32_t to,
                        const via_list *vias);
double journey_length(const diagram *plan, const journey *way);
point journey_along(const diagram *plan, const journey *way, double distance);

#endif
