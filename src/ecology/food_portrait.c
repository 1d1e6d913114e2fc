/* The sea's food as a heat map. */
#include "ecology/pasture.h"

typedef struct {
    const salp_sea *sea;
    int64_t shades_per_nanogram; /* in 16.48 fixed point */
} food_scale;

static uint8_t shade_of(const food_scale *scale, const throng_stock *food)
{
    return (uint8_t)(1 + (throng_stock_get(food) * scale->shades_per_nanogram >> 48));
}

static uint8_t shade_at(throng_agent *self, const void *object, size_t index)
{
    const food_scale *scale = object;
    const food_rules *pasture = &scale->sea->pasture;
    const throng_place place = throng_grid_place(scale->sea->grid, index);
    const int32_t i = place.x - pasture->left, j = place.y - pasture->top;

    (void)self;
    return i >= 0 && i < pasture->width && j >= 0 && j < pasture->height &&
                   bears_food(scale->sea, i, j, place.z)
               ? shade_of(scale, &scale->sea->food[index])
               : 0;
}

/* The same as throng_grid_paint_ground for one layer of open water, and fast enough for an ocean.
 */
static void paint_open_water(const food_scale *scale, throng_keyframe *frame)
{
    const food_rules *pasture = &scale->sea->pasture;

    for (int32_t j = 0; j < pasture->height; j++) {
        const throng_stock *row = food_at(scale->sea, pasture_place(pasture, 0, j, 0));
        for (int32_t i = 0; i < pasture->width; i++)
            if (bears_food(scale->sea, i, j, 0))
                throng_paint_ground(frame, pasture_place(pasture, i, j, 0),
                                    shade_of(scale, &row[i]));
    }
}

void food_portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const salp_sea *sea = object;
    if (frame->ground_shown != sea->ground)
        return;
    nanograms fullest = sea->full_at ? 0 : sea->pasture.full;
    for (size_t i = 0; sea->full_at && i < sea->extent->locations; i++)
        fullest = greater(
            fullest, greater(throng_stock_get(&sea->full_at[i]), throng_stock_get(&sea->food[i])));
    /* Rounded up, so that a full location has the last shade. */
    const food_scale scale = {sea, (INT64_C(254) << 48) / greater(fullest, 1) + 1};

    if (sea->extent->depth == 1 && sea->extent->water == sea->extent->locations)
        paint_open_water(&scale, frame);
    else
        throng_grid_paint_ground(self, sea->grid, frame, shade_at, &scale);
    if (sea->full_at)
        throng_paint_ground_range(frame, 0, (double)fullest / MILLION, false, "mg C");
}
