/* A sheet of scenarios: a column for each key, and a row for each point of a sweep. */
#ifndef EXPERIMENT_SCENARIOS_H
#define EXPERIMENT_SCENARIOS_H

#include "experiment/factor.h"

typedef struct {
    const char *label; /* or "" */
    uint32_t line;
} scenario;

/* Starts zeroed. Each factor has a level for each row. */
typedef struct {
    span source; /* the file, byte for byte */
    ARRAY_OF(scenario) rows;
    ARRAY_OF(factor) factors;
} scenario_sheet;

/* Texts go into the arena. The arrays, and the factors' levels, are the caller's either way. */
bool scenarios_read(scenario_sheet *read, const char *path, arena *memory, throng_error *error);

#endif
