/* What moves salps and Vibilia before they swim: the current, and their own rising and sinking. */
#ifndef ECOLOGY_MIGRATION_H
#define ECOLOGY_MIGRATION_H

#include "ecology/current.h"
#include "ecology/sea.h"
#include "throng/vocabulary.h"

/* The first two are keys. */
typedef struct {
    const throng_formula *preferred_depth; /* in metres; NULL wanders between layers */
    double vertical_speed;                 /* in metres a day; 0 is no limit */
    const current *flow;                   /* or NULL */
    bool applies;                          /* there is depth or a current */
} migration;

/* What a preferred depth can ask about a creature. */
typedef enum {
    TRAIT_OOZOOID,
    TRAIT_CHAIN,
    TRAIT_FEMALE,
    TRAIT_MALE,
    TRAIT_REPRODUCING,
    TRAIT_ADULT,
    TRAIT_SEEKING
} trait;

typedef struct {
    millidays age;
    nanograms body;
    unsigned traits; /* a bit for each */
} migrant;

extern const throng_vocabulary zooid_names, vibilia_names;

/* Rows of a key table whose SETTINGS have a `migration`. */
#define MIGRATION_KEYS(names)                                                                      \
    {"preferred_depth",                                                                            \
     THRONG_KEY_FORMULA,                                                                           \
     offsetof(SETTINGS, migration.preferred_depth),                                                \
     .unit = "m",                                                                                  \
     .topic = "Depth",                                                                             \
     .vocabulary = &(names),                                                                       \
     .help =                                                                                       \
         "The depth that each swims towards, daily; without it, each wanders between layers."},    \
    {                                                                                              \
        "vertical_speed", THRONG_KEY_NUMBER, offsetof(SETTINGS, migration.vertical_speed),         \
            .unit = "m/day", .topic = "Depth", .min = 1e-9, .max = 1e12,                           \
            .help = "The most that it rises or sinks towards that depth; without it, any way."     \
    }

/* From a `build` hook: completes the rules. False after an error on the section. */
bool migration_open(const throng_section *section, const salp_sea *sea, migration *rules);
/* A reach, widened by a day of the current. */
int32_t migration_widen(const migration *rules, const salp_sea *sea, int32_t reach);
/* Moves the running agent. */
void migrate(throng_agent *self, const salp_sea *sea, const migration *rules, migrant who);

#endif
