/* Sums whole layers, so that the order in which agents are visited cannot show. */
#include "ecology/depths.h"

#include "ecology/vibilia.h"

#include <math.h>

static double mean_depth(const salp_sea *sea, int64_t layers, int64_t count)
{
    return count ? ((double)layers / (double)count + 0.5) * sea->extent->layer_thickness : NAN;
}

double salps_mean_depth(throng_agent *self, const void *salps)
{
    const salp_sea *sea = ((const salp_census *)salps)->all.sea;
    int64_t layers = 0, count = 0;

    for (int i = 0; i < sea->category_count; i++) {
        const salp_category *category = sea->categories[i];
        if (salps != &sea->salps && salps != &category->census)
            continue;
        throng_cursor cursor = {0};
        for (throng_handle each; (each = throng_next_agent(self, category->kind, &cursor));) {
            const zooid *it = throng_state_of(self, each);
            layers += it->stage == ZOOID_DEAD ? 0 : throng_place_of(self, each)->z;
            count += it->stage != ZOOID_DEAD;
        }
    }
    return mean_depth(sea, layers, count);
}

double vibilia_mean_depth(throng_agent *self, const void *amphipods)
{
    const salp_sea *sea = ((const vibilia_census *)amphipods)->all.sea;
    int64_t layers = 0, count = 0;
    throng_cursor cursor = {0};

    for (throng_handle each; (each = throng_next_agent(self, sea->vibilia->kind, &cursor));) {
        const vibilia *her = throng_state_of(self, each);
        if (her->stage == VIBILIA_DEAD)
            continue;
        layers += throng_place_of(self, her->host ? her->host : each)->z;
        count++;
    }
    return mean_depth(sea, layers, count);
}
