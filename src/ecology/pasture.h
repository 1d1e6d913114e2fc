/* Where the sea's food lies. */
#ifndef ECOLOGY_PASTURE_H
#define ECOLOGY_PASTURE_H

#include "ecology/sea.h"

static inline throng_stock *food_at(const salp_sea *sea, throng_place place)
{
    return &sea->food[throng_grid_index(sea->grid, place)];
}

/* Counting i and j from the corner of the food area, which goes down through all layers. */
static inline throng_place pasture_place(const food_rules *pasture, int32_t i, int32_t j,
                                         int32_t layer)
{
    return (throng_place){pasture->left + i, pasture->top + j, layer};
}

static inline bool is_paved_with_food(const food_rules *pasture, int32_t i, int32_t j)
{
    return pasture->pavement == 0 || (i / pasture->pavement + j / pasture->pavement) % 2 == 0;
}

static inline bool bears_food(const salp_sea *sea, int32_t i, int32_t j, int32_t layer)
{
    const food_rules *pasture = &sea->pasture;

    if (pasture->richness)
        return pasture->richness[throng_grid_index(sea->grid, pasture_place(pasture, i, j, layer))];
    return is_paved_with_food(pasture, i, j);
}

/* Once the rectangle is known: paints over it, and widens it. False after an error. */
bool pasture_paint(salp_sea *sea, throng_painting *food);

void food_portray(throng_agent *self, const void *object, throng_keyframe *frame);

#endif
