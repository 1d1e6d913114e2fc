/* Vibilia: amphipods, all female, that eat salps and leave their larvae on them. */
#ifndef ECOLOGY_VIBILIA_H
#define ECOLOGY_VIBILIA_H

#include "ecology/host.h"

typedef enum {
    VIBILIA_LARVA,
    VIBILIA_MATURING,
    VIBILIA_SEEKING,
    VIBILIA_NOT_SEEKING,
    VIBILIA_DEAD
} vibilia_stage;

struct vibilia_species {
    const salp_sea *sea;
    throng_kind *kind;

    int32_t jumps, search_radius;
    migration migration;
    millionths ration, assimilation, respiration;
    life_table life;
    nanograms larva_mass, leave_mass, adult_mass, max_mass;
    millidays leave_age, adult_age;
    int32_t brood, larvae_per_chain, meals;

    throng_look looks[VIBILIA_DEAD]; /* by stage; a larva is never free, and has none */
    vibilia_census census;
    founding_party founders;
};

/* Nobody else touches this, except that the handshake's body reads `resume`. */
typedef struct {
    nanograms body, peak;
    millidays age;
    vibilia_stage stage;
    int32_t larvae_laid;
    int32_t meals_eaten; /* on this host */
    throng_handle host;  /* retained; THRONG_NOBODY while she swims free */
    compass_point heading;
    throng_entry handshake; /* of the host that she attacked last */
    throng_wait resume;     /* what follows the handshake */
} vibilia;

typedef struct {
    throng_agent *self;
    vibilia *me;
    const vibilia_species *species;
    const salp_sea *sea;
    throng_wait tomorrow; /* by her own clock, which a host's may be ahead of */
    const warmth *water;  /* where the day begins */
} vibilia_day;

throng_wait vibilia_turn(throng_agent *self);
void vibilia_keep(throng_archive *archive, throng_handle agent, void *state);
/* See founding_party. */
nanograms vibilia_found(throng_agent *self, const founding_party *party, throng_place place,
                        throng_key key);

/* The two ways in which a turn goes on. A rider's includes her death, if that is her fate. */
throng_wait vibilia_hunt(const vibilia_day *day);
throng_wait vibilia_ride(const vibilia_day *day, fate cause);

/* A new Vibilia, counted but kept by the caller; THRONG_NOBODY if no more agents can be made. */
throng_handle vibilia_create(throng_agent *self, const vibilia_species *species, throng_key key,
                             vibilia_stage stage, nanograms body);
/* Her body becomes detritus. Her location or host is the caller's to give up. */
void vibilia_die(const vibilia_day *day, fate cause);

#endif
