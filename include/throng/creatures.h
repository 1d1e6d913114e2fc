/* A user's own species, which lives on the grid beside the built-in ones and may eat and be eaten.
 * Its kind has `.role = THRONG_SPECIES`, its object begins with a throng_species, and its `build`
 * hook calls throng_species_add. It gets the metrics of a [species], and the keys `count`, `at`,
 * `where`, `age`, `energy`, `mean.NAME`, `colour` and `shape`. */
#ifndef THRONG_CREATURES_H
#define THRONG_CREATURES_H

#include "throng/grid.h"

THRONG_BEGIN_API

#define THRONG_SPECIES "species"

/* The contents are private. */
typedef struct {
    throng_wide room[256];
} throng_species;

/* A member's state begins with one. In a founder, what follows it starts zeroed. */
typedef struct {
    uint32_t seat;      /* private */
    uint32_t offspring; /* read only */
    double energy;
    uint32_t age;   /* in turns */
    uint32_t stage; /* private */
} throng_creature;

typedef struct {
    /* Once each time unit; throng_shared is the section's object. False means that it dies: it has
     * starved if its energy is below 0. It may change only its own state and counters. */
    bool (*turn)(throng_agent *self);
    size_t state_size; /* 0 is a throng_creature alone */
    /* How many steps from where it began a turn may move, sense or place a newborn; 0 is 2. To go
     * further fails the run. */
    int32_t reach;
    /* For what follows the throng_creature, as in throng_kind_def. */
    void (*keep)(throng_archive *archive, throng_handle agent, void *state);
} throng_species_def;

bool throng_species_add(throng_section *section, const throng_species_def *def);

/* ---- In a turn ----
 *
 * Offsets are from where the creature is, within its layer. `other` is its own section, or a field,
 * species or stage that one of its keys of type REFERENCE or LIST names. */

/* False, and it stays, if that is off the grid, land or taken. */
bool throng_creature_move(throng_agent *self, int32_t dx, int32_t dy);
/* Within `radius` steps of the offset: the members of a species, itself included; the ripe
 * locations of a field; or the sum of a field of numbers. 0 if the offset is off the grid or land.
 */
double throng_creature_sense(throng_agent *self, const throng_section *other, int32_t dx,
                             int32_t dy, int32_t radius);
/* Eats up to `most` where it is, and returns how much: 1 for a ripe location, the number of prey,
 * or an amount of a field of numbers. Prey needs [grid] occupancy = many. */
double throng_creature_eat(throng_agent *self, const throng_section *other, double most);
/* Adds to a field of numbers where it is. */
void throng_creature_deposit(throng_agent *self, const throng_section *other, double amount);
/* Places a newborn with it or, where only one fits, on a free neighbour. The newborn has the energy
 * of `state`, and a copy of what follows the throng_creature; NULL stands for zeros. False if there
 * is no room. */
bool throng_creature_breed(throng_agent *self, const void *state);

THRONG_END_API

#endif
