/* Where on the diagram an item stands, and how large it is there. */
#ifndef DRAW_ITEM_PLACES_H
#define DRAW_ITEM_PLACES_H

#include "draw/network_drawing.h"

typedef struct {
    point at;
    double radius;
} item_place;

item_place item_place_in_slot(const network_drawing *drawing, uint32_t part,
                              const item_slots *places, int64_t index);
item_place item_place_at_machine(const network_drawing *drawing, uint32_t part);
/* Its place in any station; with no `member`, that of an item that came now. */
item_place item_place_within(const network_drawing *drawing, uint32_t part,
                             const shown_item *member);

/* The scale of a path's track. */
double units_in_a_metre(const network_drawing *drawing, uint32_t part);
/* Its front is where the model has it. */
item_place item_place_on_track(const network_drawing *drawing, uint32_t part,
                               const shown_item *member, double scale);

/* Returns its opacity, which is 0 if it is not to be seen. */
double item_place_in_flight(const network_drawing *drawing, const glide *flight, item_place *where);

#endif
