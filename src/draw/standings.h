/* Where on the diagram an item stands, and how large it is there. */
#ifndef DRAW_STANDINGS_H
#define DRAW_STANDINGS_H

#include "draw/network_stage.h"

typedef struct {
    point at;
    double radius;
} standing;

standing standing_in_berth(const network_stage *stage, uint32_t part, const berths *places,
                           int64_t index);
standing standing_at_machine(const network_stage *stage, uint32_t part);
/* Its place in any station; with no `member`, that of an item that came now. */
standing standing_within(const network_stage *stage, uint32_t part, const figure *member);

/* The scale of a path's track. */
double units_in_a_metre(const network_stage *stage, uint32_t part);
/* Its front is where the model has it. */
standing standing_on_track(const network_stage *stage, uint32_t part, const figure *member,
                           double scale);

/* Returns its opacity, which is 0 if it is not to be seen. */
double standing_in_flight(const network_stage *stage, const glide *flight, standing *where);

#endif
