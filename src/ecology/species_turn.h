/* What the files that make up a member's turn share: the reading of its rules. */
#ifndef ECOLOGY_SPECIES_TURN_H
#define ECOLOGY_SPECIES_TURN_H

#include "base/compiler.h"
#include "ecology/species.h"

static inline double rule_at(const species_rule *rule, const animal_view *it, throng_place place,
                             throng_stream *stream)
{
    if (!rule->formula)
        return rule->constant;
    return throng_formula_at(rule->formula, it->self, stream,
                             &(throng_site){place, .creature = it});
}

static inline double rule_value(const species_rule *rule, const animal_view *it, life_style style)
{
    return style == LIFE_FIXED ? rule->constant
                               : rule_at(rule, it, it->place, throng_random(it->self));
}

static inline throng_odds rule_odds(const species_rule *chance, const animal_view *it,
                                    life_style style)
{
    return style == LIFE_FIXED || !chance->formula ? chance->odds
                                                   : throng_odds_of(rule_value(chance, it, style));
}

static inline bool rule_happens(const species_rule *chance, const animal_view *it, life_style style)
{
    const throng_odds odds = rule_odds(chance, it, style);
    return odds && throng_draw_odds(throng_random(it->self), odds);
}

/* The same for a chance that is usually 1, and then takes no draw. */
static inline bool rule_allows(const species_rule *chance, const animal_view *it)
{
    return (!chance->formula && chance->constant == 1) || rule_happens(chance, it, LIFE_RICH);
}

/* Rounds up with the chance of the fraction, which keeps the mean. `amount` is from 0 to 2^62. */
static inline int64_t round_by_chance(double amount, throng_stream *stream)
{
    const int64_t whole = (int64_t)amount;
    return whole + (amount > (double)whole && throng_draw_chance(stream, amount - (double)whole));
}

static inline int64_t rule_number(const species_rule *rule, const animal_view *it)
{
    return round_by_chance(rule_value(rule, it, LIFE_RICH), throng_random(it->self));
}

/* All of a turn's movement. False if the member turns out to have been eaten, or has left the grid.
 */
bool animal_travel(animal_view *it, life_style style);
/* Eats, and returns the energy that this brings. */
double animal_feed(const animal_view *it, life_style style);
/* Any location, land too, with equal chances. */
throng_place random_place(const throng_extent *extent, throng_stream *stream);

#endif
