/* Food that is painted over the sea's own area of it. */
#include "ecology/pasture.h"

#include <math.h>

static void pave(const salp_sea *sea, int32_t *richness)
{
    const food_rules *pasture = &sea->pasture;

    for (int32_t layer = 0; layer < sea->extent->depth; layer++)
        for (int32_t j = 0; j < pasture->height; j++)
            for (int32_t i = 0; i < pasture->width; i++)
                if (is_paved_with_food(pasture, i, j))
                    richness[throng_grid_index(sea->grid, pasture_place(pasture, i, j, layer))] =
                        MILLION;
}

static void widen(int32_t *start, int32_t *length, int32_t first, int32_t count)
{
    const int64_t end = greater((int64_t)*start + *length, (int64_t)first + count);

    *start = (int32_t)lesser(*start, first);
    *length = (int32_t)(end - *start);
}

bool pasture_paint(salp_sea *sea, throng_painting *food)
{
    food_rules *pasture = &sea->pasture;

    food->work =
        (throng_brushwork){.full = 1,
                           .most = 3,
                           .has_undercoat = pasture->width > 0 && pasture->height > 0,
                           .undercoat = {pasture->left, pasture->left + pasture->width - 1,
                                         pasture->top, pasture->top + pasture->height - 1}};
    if (!throng_grid_spread(sea->grid, sea->section, THRONG_GROUND_PIGMENT, food))
        return false;
    if (food->streak_count == 0)
        return true;
    int32_t *richness =
        throng_alloc(throng_section_sim(sea->section), sea->extent->locations, sizeof *richness);
    if (!richness)
        return false;
    pave(sea, richness);
    for (size_t k = 0; k < food->streak_count; k++) {
        const throng_streak *streak = &food->streaks[k];
        const int32_t share = (int32_t)lround(streak->amount * MILLION);
        int32_t *row = richness + throng_grid_index(sea->grid, streak->first);

        for (int32_t i = 0; i < streak->length; i++)
            row[i] = share;
        if (share == 0)
            continue;
        pasture->is_forced |= share != MILLION;
        widen(&pasture->left, &pasture->width, streak->first.x, streak->length);
        widen(&pasture->top, &pasture->height, streak->first.y, 1);
    }
    pasture->richness = richness;
    return true;
}
