/* The metrics of a species, and of each of its stages. */
#ifndef ECOLOGY_SPECIES_CENSUS_H
#define ECOLOGY_SPECIES_CENSUS_H

#include "throng/model.h"

typedef struct species_stage species_stage;

enum { MOST_NAMED_CAUSES = 32, MOST_MEANS = 16 };

typedef enum {
    CENSUS_BIRTHS,
    CENSUS_DEATHS,
    CENSUS_STEPS,
    CENSUS_JUMPS,
    CENSUS_ENTERED,
    CENSUS_LEFT,
    /* The causes of death. */
    CENSUS_STARVED,
    CENSUS_EATEN,
    CENSUS_RANDOM,
    CENSUS_NAMED,
    CENSUS_EXPORTED = CENSUS_NAMED, /* on a grid with open edges, the first of those */
    CENSUS_EVENTS = CENSUS_NAMED + MOST_NAMED_CAUSES
} census_event;

/* A `mean.NAME` key of a species or any of its stages. All of those list them alike. */
typedef struct {
    const species_stage *stage;
    const char *name, *metric;
    const throng_formula *formula; /* for the stage's members, or NULL */
} census_mean;

typedef struct {
    throng_counter events[CENSUS_EVENTS];
    throng_level count;
    int64_t founded;
    census_mean means[MOST_MEANS];
    size_t mean_count;
} species_census;

/* For help: what every species or stage has, and what only some have. */
extern const throng_metric_def species_metrics[];
extern const throng_metric_def *const species_more_metrics[], *const stage_more_metrics[];

/* From `build`, once the species' causes of death are known: adds the entity. */
bool census_open(species_stage *stage);
/* `of_species_too` may be false for a species without stages, which spares a test. */
void census_note(throng_agent *self, const species_stage *stage, census_event event, int64_t count,
                 bool of_species_too);
void census_note_deaths(throng_agent *self, const species_stage *stage, census_event cause,
                        int64_t count, bool of_species_too);

#endif
