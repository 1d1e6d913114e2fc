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

static HOT bool take_prey(const animal_view *it, const species_stage *prey, throng_herd *herd,
                          life_style style)
{
    const bool caught = throng_herd_take(it->self, herd);
    census_note_deaths(it->self, prey, CENSUS_EATEN, caught, style == LIFE_RICH);
    return caught;
}

static HOT bool hunt(const animal_view *it, const species_stage *prey)
{
    if (!prey->herd)
        prey = pick_stage(it, prey);
    return prey && take_prey(it, prey, prey->herd, LIFE_RICH);
}

/* Returns how much it got: 1 or 0, except from a field of numbers. */
static HOT double eat(const animal_view *it, const species_food *food)
{
    if (!rule_allows(&food->catch, it))
        return 0;
    if (food->pasture)
        return field_graze(it->self, food->pasture, it->place);
    if (food->stock)
        return numeric_field_take(it->self, food->stock, it->place,
                                  food->bite.key ? rule_value(&food->bite, it, LIFE_RICH)
                                                 : INFINITY);
    return food->prey && hunt(it, food->prey);
}

double animal_eat(const animal_view *it, const species_food *food)
{
    return eat(it, food);
}

static HOT bool eat_staple(const animal_view *it, const species_staple *staple, life_style style)
{
    if (staple->pasture)
        return field_graze(it->self, staple->pasture, it->place);
    return staple->herd && take_prey(it, staple->prey, staple->herd, style);
}

static HOT double feed_on_staple(const animal_view *it, life_style style)
{
    const species_staple *staple = &it->stage->staple;
    const bool fed = eat_staple(it, staple, style);
    /* Nobody can predict a meal, so a constant gain takes no branch. */
    if (style == LIFE_FIXED)
        return staple->gains[fed];
    return fed ? rule_value(&it->stage->foods->gain, it, style) : 0;
}

HOT double animal_feed(const animal_view *it, life_style style)
{
    if (style != LIFE_RICH)
        return feed_on_staple(it, style);
    const species_stage *stage = it->stage;
    const species_food *food = stage->foods, *end = food + stage->food_count;
    double energy = -0.0; /* adding to this takes no work */
    for (int64_t meals = food < end ? rule_number(&stage->meals, it) : 0;
         meals > 0 && food < end;) {
        const double amount = eat(it, food);
        if (amount > 0)
            energy += amount * rule_value(&food->gain, it, style);
        meals -= amount > 0;
        food += !(food->prey && amount > 0);
    }
    return energy;
}
