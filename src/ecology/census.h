/* Who is alive, who was born and who died of what: the metrics of salps and Vibilia. */
#ifndef ECOLOGY_CENSUS_H
#define ECOLOGY_CENSUS_H

#include "throng/entity.h"
#include "throng/lineage.h"

/* A cause of death, or none. */
typedef enum {
    FATE_WASTED,
    FATE_OLD,
    FATE_RANDOM,
    FATE_ORPHANED,
    FATE_CROWDED,
    FATE_LIVES,
    CAUSES_OF_DEATH = FATE_LIVES
} fate;
extern const char *const fate_names[CAUSES_OF_DEATH];

/* Turns add to the counter, and the level follows it whenever counters are settled. */
typedef struct {
    throng_counter changes;
    throng_level level;
} headcount;

typedef struct {
    const struct salp_sea *sea; /* set it before opening the census */
    headcount alive;
    throng_counter births, deaths, steps;
    throng_counter deaths_by[CAUSES_OF_DEATH];
} census;

typedef struct {
    census all;
    headcount oozooids, chains;
} salp_census;

typedef struct {
    census all;
    headcount larvae, riders;
    throng_counter attacks;
} vibilia_census;

extern const throng_metric_def salp_metrics[], vibilia_metrics[];

/* Before the run. A NULL name leaves the census out of the results. */
bool salp_census_open(throng_sim *sim, const char *name, salp_census *salps);
bool vibilia_census_open(throng_sim *sim, const char *name, vibilia_census *amphipods);

void headcount_add(throng_agent *self, const headcount *heads, int64_t change);
/* As of the latest lockstep phase. */
int64_t headcount_total(throng_agent *self, const headcount *heads);
void census_death(throng_agent *self, const census *population, fate cause);

#endif
