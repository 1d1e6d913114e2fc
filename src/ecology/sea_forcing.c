/* A sea whose temperature, light or chlorophyll follows a formula of time and place. */
#include "base/compiler.h"
#include "ecology/sea.h"

#include <math.h>

/* The factors are tabulated for each thousandth of a degree, which spares each turn two powers. */
enum { STEPS_PER_DEGREE = 1000 };

static thousandths temperature_factor(double q10, double temperature)
{
    return (thousandths)round(THOUSAND * pow(q10, (temperature - 15) / 10));
}

static warmth warmth_of(double temperature, double q10_rate, double q10_respiration)
{
    return (warmth){temperature_factor(q10_rate, temperature),
                    temperature_factor(q10_respiration, temperature)};
}

bool sea_set_temperature(throng_sim *sim, salp_sea *sea, const throng_formula *temperature,
                         double q10_rate, double q10_respiration)
{
    enum { STEPS = (WARMEST_SEA - COLDEST_SEA) * STEPS_PER_DEGREE + 1 };
    double constant = 0;

    if (throng_formula_constant(temperature, &constant)) {
        sea->warmth = warmth_of(constant, q10_rate, q10_respiration);
        return true;
    }
    sea->temperature = temperature;
    sea->warmths = throng_alloc(sim, STEPS, sizeof *sea->warmths);
    for (int i = 0; sea->warmths && i < STEPS; i++)
        sea->warmths[i] = warmth_of((double)(i + COLDEST_SEA * STEPS_PER_DEGREE) / STEPS_PER_DEGREE,
                                    q10_rate, q10_respiration);
    return sea->warmths != NULL;
}

OUT_OF_LINE const warmth *sea_forced_warmth(throng_agent *self, const salp_sea *sea)
{
    const double temperature = throng_formula_at(sea->temperature, self, throng_random(self),
                                                 &(throng_site){.place = *throng_my_place(self)});

    return &sea->warmths[lrint((temperature - COLDEST_SEA) * STEPS_PER_DEGREE)];
}

nanograms food_forced_full(throng_agent *self, const salp_sea *sea, throng_stream *stream,
                           throng_place place)
{
    const food_rules *pasture = &sea->pasture;
    const double chlorophyll =
        throng_formula_at(pasture->chlorophyll, self, stream, &(throng_site){.place = place});
    const double richness =
        pasture->richness ? (double)pasture->richness[throng_grid_index(sea->grid, place)] / MILLION
                          : 1;
    const double full =
        round(chlorophyll * pasture->carbon_per_chlorophyll * pasture->litres * richness);

    if (full <= (double)pasture->full)
        return (nanograms)full;
    throng_section_error(sea->section, "chlorophyll",
                         "%g ug/m3 makes more food than the model's arithmetic can hold\n"
                         "  lower chlorophyll, carbon_per_chlorophyll, volume or the food area",
                         chlorophyll);
    return 0;
}

nanograms food_forced_refill(throng_agent *self, const salp_sea *sea, throng_place place)
{
    throng_stream *stream = throng_random(self);
    const nanograms full = food_forced_full(self, sea, stream, place);
    const millionths light = lrint(MILLION * throng_formula_at(sea->pasture.light, self, stream,
                                                               &(throng_site){.place = place}));
    const size_t index = throng_grid_index(sea->grid, place);

    const nanograms food = throng_grid_begin_update(self, sea->grid, place, &sea->food[index]);
    if (throng_stock_get(&sea->full_at[index]) == NEVER_FULL) {
        throng_grid_skip_update(self, sea->grid, place);
        return 0;
    }
    const nanograms added = food < full ? portion(full - food, light) : full - food;
    throng_stock_set(&sea->full_at[index], full);
    throng_grid_end_update(self, sea->grid, place, &sea->food[index], food, food + added);
    return added;
}
