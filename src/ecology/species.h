/* A [species]: creatures whose whole life follows from a few rules in the model file. */
#ifndef ECOLOGY_SPECIES_H
#define ECOLOGY_SPECIES_H

#include "ecology/field.h"

/* A formula that a turn need not evaluate when it is constant. */
typedef struct {
    const throng_formula *formula; /* NULL once found constant */
    double constant;
    throng_odds odds; /* the constant, as a chance */
} species_rule;

typedef struct species {
    throng_grid *grid;
    throng_herd *herd; /* NULL with one occupant to a location */
    throng_kind *kind;
    throng_time turn_length;
    throng_look look;
    field *pasture;
    struct species *prey;
    species_rule cost, gain, mortality, birth;
    throng_counter births, deaths, steps;

    throng_level count;
    int64_t founded;

    throng_section *section, *eats;
    int64_t founders;
    const throng_formula *energy;
} species;

typedef struct {
    throng_herd_member member;
    uint32_t offspring;
    double energy;
} animal;

extern const throng_section_kind species_kind;

throng_wait animal_turn(throng_agent *self);
/* The same, compiled for a species whose rules are all constant. */
throng_wait animal_turn_by_fixed_rules(throng_agent *self);
/* Scatters the founders over the grid. */
void species_found(throng_agent *self, species *kind);

#endif
