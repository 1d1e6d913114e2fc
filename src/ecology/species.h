/* A [species]: creatures whose whole life follows from rules in the model file. Each member is in
 * one [stage], whose rules it follows; a species without any is its own only stage. */
#ifndef ECOLOGY_SPECIES_H
#define ECOLOGY_SPECIES_H

#include "ecology/current.h"
#include "ecology/field.h"
#include "ecology/numeric_field.h"
#include "ecology/species_census.h"
#include "throng/vocabulary.h"

typedef struct species species;

/* A formula that a turn need not evaluate when it is constant. */
typedef struct {
    const throng_formula *formula; /* NULL once found constant */
    double constant;
    throng_odds odds; /* the constant, as a chance */
    const char *key;  /* NULL if it has neither a value nor a default */
} species_rule;

/* One of the first three is set. */
typedef struct {
    field *pasture;
    const species_stage *prey;
    numeric_field *stock;
    species_rule gain, catch, bite;
    const throng_section *section;
} species_food;

/* The one food of a life that is not rich. It is copied here, as a turn would otherwise wait for
 * one pointer after another. */
typedef struct {
    field *pasture;
    const species_stage *prey;
    throng_herd *herd; /* the prey's */
    double gains[2];   /* without a meal and with one, if that is a constant */
} species_staple;

/* One of several things that may befall a member in a turn. */
typedef struct {
    species_rule chance;
    union {
        census_event death;
        const species_stage *stage;
    };
} species_prospect;

typedef struct {
    numeric_field *stock;
    species_rule amount;
} species_trace;

/* The object of a [stage], and the start of that of a [species]. Nothing but the census changes in
 * a run. */
struct species_stage {
    throng_herd *herd; /* NULL with one occupant to a location, and for a species with stages */
    throng_look look;
    uint8_t rank;
    species *kind;
    const species_stage *newborn, *next;
    species_food *foods;        /* there is a zeroed one if there are none */
    species_prospect *perils;   /* plain `mortality` comes first */
    species_prospect *passages; /* to other stages */
    species_trace *traces;
    size_t food_count, peril_count, passage_count, trace_count;
    species_rule cost, birth;
    species_staple staple;
    species_census census;

    species_rule drift, jump, speed, toward, away, bias, depth, climb;
    species_rule meals, gain, catch, bite, mortality;
    species_rule litter, newborn_energy, birth_cost, lasts;
    species_rule where, age, energy; /* of founders */
    int64_t founders, sight, dispersal;
    throng_painting at;
    int64_t painted; /* the founders that it gives */

    /* What it stands for where it is counted or eaten: itself, or all stages of a species. */
    species_stage **parts;
    size_t part_count;
    bool counted;         /* some formula counts its members near a place */
    int32_t widest_count; /* the largest radius in its own rules */

    throng_section *section;
    struct {
        throng_section *of, *newborn, *next;
        throng_shares eats;
        throng_family gain, catch, bite, leaves, mortality, becomes, mean;
        const char *colour;
        throng_shape shape;
    } keys;
};

struct species {
    species_stage all;
    throng_grid *grid;
    const throng_extent *extent;
    throng_kind *kind;
    throng_time turn_length;
    const current *flow;
    const char *causes[CENSUS_EVENTS]; /* of death, from CENSUS_STARVED up to `event_count` */
    size_t event_count;
    size_t own_size; /* of a user's species: what follows the animal in a member's state */
};

enum { LONGEST_STAGE_AGE = (1 << 24) - 1 };

/* With its record, it fills one cache line. Ages are in turns, as of its next. */
typedef struct {
    throng_herd_member member;
    uint32_t offspring;
    double energy;
    uint32_t age;
    uint8_t stage;
    uint32_t stage_age : 24;
} animal;

/* A member as its rules see it, which is the `creature` of their site. */
typedef struct {
    throng_agent *self;
    animal *me;
    const species *kind;
    const species_stage *stage;
    throng_place place;
    /* Where the grid counts it, or NULL if it does not. In a herd that lags until it has moved. */
    const throng_place *counted_at;
} animal_view;

/* How much of the one life a species uses. It is a constant wherever that life is inlined, so what
 * is not used is folded away. */
typedef enum {
    LIFE_FIXED, /* plain, and no rule is a formula */
    LIFE_PLAIN, /* one stage, one layer, one random step, one food, one cause of death and one
                   newborn */
    LIFE_RICH
} life_style;

extern const throng_section_kind species_kind, stage_kind;

static inline bool stage_is_whole(const species_stage *stage)
{
    return stage == &stage->kind->all;
}

/* Of a [species], a [stage] or a user's species; else NULL. */
species_stage *stage_of(const throng_section *section);

/* ---- species_section.c ---- */

/* What the species that were built before one come to. */
typedef struct {
    size_t species, stages;
    int64_t founders;
} forerunners;

void forerunners_add(forerunners *before, const species *kind);
/* Those of a [species]; for a user's, all the [species] of the model. */
forerunners species_before(const throng_section *section);
/* A `build` hook is these two. In between, the caller adds the kind of agent that the first
 * describes. */
bool species_begin(throng_section *section, forerunners before, throng_kind_def *members);
bool species_complete(species *kind, forerunners before, throng_kind *members);
void animal_keep(throng_archive *archive, throng_handle agent, void *state);

/* ---- species.c ---- */

throng_wait animal_fixed_turn(throng_agent *self);
void animal_fixed_turns(throng_agent *self); /* of a tile: see turns.h */
throng_wait animal_plain_turn(throng_agent *self);
throng_wait animal_rich_turn(throng_agent *self);
/* At a safepoint. */
animal_view animal_view_of(throng_agent *self, throng_handle agent);
/* Gives a spawned member its state and its place, which with one occupant has been claimed. */
void animal_settle(throng_agent *self, const species_stage *stage, throng_handle newcomer,
                   throng_place place, double energy, uint32_t age, bool is_newborn);

/* Takes it off the grid, and counts its death unless it has been eaten. */
throng_wait animal_die(const animal_view *it, census_event cause);
/* At a place that has been claimed, if it must be. The newborn is kept; THRONG_NOBODY if the run
 * has failed. */
throng_handle animal_bear(const animal_view *it, throng_place place, double energy);

/* ---- species_rules.c ---- */

/* `formula` may be NULL. */
species_rule rule_of(const throng_formula *formula, const char *key);
/* The stage if it gives the key, and else its species. */
const species_stage *giver_of(const species_stage *stage, const char *key);
/* As throng_alloc, with room for one more. */
void *stage_allocate(const species_stage *stage, size_t count, size_t size);
/* From `build`: takes what a stage leaves out from its species, and folds what is constant. */
bool stage_gather_rules(species_stage *stage);
life_style species_style(const species *kind);
/* Once the model has loaded: how far from its place a turn can touch the grid. */
int32_t stage_reach(const species_stage *stage);

/* ---- species_foods.c ---- */

/* From `build`, after its rules; and from `connect`. */
bool stage_gather_diet(species_stage *stage);
bool stage_connect(species_stage *stage);
/* Without its rules. */
species_food food_named(const throng_section *named);
/* From `connect`. `key` names the food in errors. */
bool stage_open_food(const species_stage *stage, const species_food *food, const char *key);
/* From `connect`: lets its members be counted near a place. */
bool stage_enumerate(const species_stage *stage);

/* ---- species_diet.c ---- */

/* Returns how much it got: 1 or 0, except from a field of numbers. */
double animal_eat(const animal_view *it, const species_food *food);

/* ---- The rest, each in a file of its own ---- */

extern const throng_key_def species_keys[], own_species_keys[], stage_keys[];
/* What a formula can read at a place, and with a member there too. */
extern const throng_vocabulary habitat_names, animal_names;
/* Adds the looks and gauges of a species and its stages. `rank` counts all those before. */
bool species_dress(species *kind, size_t rank);
/* Its own and its stages'. */
int64_t species_founders(const species *kind);
/* Within a radius of a place, and in all of its stages. */
int64_t stage_count_near(throng_agent *self, const species_stage *stage, throng_place place,
                         int32_t radius);
/* Warns of a species that may live for ever in a run without an end. */
void species_review_end(throng_section *section);
/* The `review` hook of both kinds of section. */
void stage_review(throng_section *section);
/* Scatters the founders that a species' or a stage's own `count` and `at` ask for. */
void stage_found(throng_agent *self, species_stage *asker);

#endif
