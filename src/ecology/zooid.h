/* Salps. A solitary oozooid buds chains of aggregates, and each aggregate bears a new oozooid.
 * A chain is one creature; "zooid" means either form. */
#ifndef ECOLOGY_ZOOID_H
#define ECOLOGY_ZOOID_H

#include "ecology/creature.h"
#include "ecology/migration.h"

typedef enum __attribute__((packed)) {
    OOZOOID_GROWING,
    OOZOOID_REPRODUCING,
    CHAIN_FEMALE,
    CHAIN_REPRODUCING,
    CHAIN_MALE,
    ZOOID_DEAD,
    LIVING_STAGES = ZOOID_DEAD
} zooid_stage;

typedef struct {
    nanograms birth_mass, max_mass; /* of a whole chain, not of an aggregate */
    life_table life;
} zooid_form;

/* The parameters that a zooid inherits. */
struct salp_category {
    const salp_sea *sea;
    const char *name;
    throng_kind *kind;

    int32_t stride;
    migration migration;
    millionths clearance; /* mL for each ng of body, a day */
    millionths assimilation, respiration, growth;
    zooid_form oozooid, chain;
    millidays first_chain, chain_gap;
    int32_t generations, aggregates;
    nanograms chain_cost; /* at least the chain's birth mass */
    bool fecundation;
    millidays receptive, embryo_age;

    throng_look looks[LIVING_STAGES][2][2]; /* [stage][parasitised][old enough for larvae] */
    salp_census census;
    founding_party founders;
};

/* The guard covers all of this and the zooid's place, which the zooid shares with its riders. It
 * is taken before any guard of the grid, and never with another creature's. Millions of these must
 * fit in memory. */
typedef struct {
    throng_protected guard;
    throng_stock body, reserves; /* ng, never negative */
    nanograms peak;
    millidays age;
    millidays next_chain; /* the age from which an oozooid may bud again */
    uint16_t riders;
    zooid_stage stage;
    compass_point heading;
    throng_look look; /* as the grid shows it */
    uint8_t chains_released;
    bool fertilised;
    bool attack_unanswered;
} zooid;

static inline bool zooid_is_chain(const zooid *it)
{
    return it->stage >= CHAIN_FEMALE && it->stage <= CHAIN_MALE;
}

static inline bool zooid_is_reproducing(const zooid *it)
{
    return it->stage == OOZOOID_REPRODUCING || it->stage == CHAIN_REPRODUCING;
}

/* The look that a living zooid should have. */
static inline throng_look zooid_look(const zooid *it, const salp_category *category)
{
    return category->looks[it->stage][it->riders > 0][it->age >= category->sea->host_age];
}

/* Brings a living zooid's look on the grid up to date, under its guard. */
static inline void zooid_show(throng_agent *self, zooid *it, const salp_category *category,
                              throng_place place)
{
    const throng_look look = zooid_look(it, category);

    if (look != it->look) {
        it->look = look;
        throng_grid_show(self, category->sea->grid, place, look);
    }
}

/* Takes what there is of `wanted` from a body or reserves, under the zooid's guard. */
static inline nanograms zooid_draw_on(throng_agent *self, throng_stock *stock, nanograms wanted)
{
    const nanograms held = throng_stock_load(self, stock);
    const nanograms taken = lesser(wanted, held);

    throng_stock_store(self, stock, held, held - taken);
    return taken;
}

throng_wait zooid_turn(throng_agent *self);
void zooid_keep(throng_archive *archive, throng_handle agent, void *state);
/* See founding_party. */
nanograms zooid_found(throng_agent *self, const founding_party *party, throng_place place,
                      throng_key key);

#endif
