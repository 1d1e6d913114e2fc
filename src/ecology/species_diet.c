/* How a member of a species eats. */
#include "ecology/species_turn.h"
#include "throng/neighbours.h"

#include <math.h>

static int64_t others_here(const animal_view *it, const species_stage *stage)
{
    return throng_herd_count_near(it->self, stage->herd, it->place, 0) - (stage == it->stage);
}

/* Of a species with stages: that of a random member here, or NULL. */
static const species_stage *pick_stage(const animal_view *it, const species_stage *prey)
{
    const species_stage *picked = NULL;
    int64_t seen = 0;
    for (size_t i = 0; i < prey->part_count; i++) {
        const int64_t here = others_here(it, prey->parts[i]);
        if (here <= 0)
            continue;
        seen += here;
        if (throng_draw_below(throng_random(it->self), (uint64_t)seen) < (uint64_t)here)
            picked = prey->parts[i];
    }
    return picked;
}

static HOT bool hunt(const animal_view *it, const species_stage *prey, life_style style)
{
    if (style == LIFE_RICH && !prey->herd) {
        prey = pick_stage(it, prey);
        if (!prey)
            return false;
    }
    const bool caught = throng_herd_take(it->self, prey->herd);
    census_note_deaths(it->self, prey, CENSUS_EATEN, caught, style == LIFE_RICH);
    return caught;
}

/* Returns how much it got: 1 or 0, except from a field of numbers. */
static HOT double eat(const animal_view *it, const species_food *food, life_style style)
{
    if (style == LIFE_RICH && !rule_allows(&food->catch, it))
        return 0;
    if (food->pasture)
        return field_graze(it->self, food->pasture, it->place);
    if (style == LIFE_RICH && food->stock)
        return numeric_field_take(it->self, food->stock, it->place,
                                  food->bite.key ? rule_value(&food->bite, it, style) : INFINITY);
    return food->prey && hunt(it, food->prey, style);
}

double animal_eat(const animal_view *it, const species_food *food)
{
    return eat(it, food, LIFE_RICH);
}

HOT double animal_feed(const animal_view *it, life_style style)
{
    const species_stage *stage = it->stage;
    const bool rich = style == LIFE_RICH;
    const species_food *food = stage->foods, *end = food + (rich ? stage->food_count : 1);
    double energy = -0.0; /* adding to this takes no work */
    for (int64_t meals = rich && food < end ? rule_number(&stage->meals, it) : 1;
         meals > 0 && food < end;) {
        const double amount = eat(it, food, style);
        /* Nobody can predict a meal, so a constant gain is added without a branch. */
        if (style == LIFE_FIXED || amount > 0)
            energy += amount * rule_value(&food->gain, it, style);
        meals -= rich && amount > 0;
        food += !(rich && food->prey && amount > 0);
    }
    return energy;
}
