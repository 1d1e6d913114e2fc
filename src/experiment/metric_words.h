/* What results call a metric, and its unit. */
#ifndef EXPERIMENT_METRIC_WORDS_H
#define EXPERIMENT_METRIC_WORDS_H

#include "throng/equations.h"

#include <stdio.h>

/* Such as desk.wait.mean. The caller frees it. NULL if memory runs out. */
char *metric_full_name(const throng_sim *sim, throng_metric metric);
/* The same as a cell of CSV. False if memory runs out. */
bool metric_put_cell(FILE *file, const throng_sim *sim, throng_metric metric);

/* Takes the next name or pattern from a list with commas or spaces between them. An empty list is
 * one pattern, which fits nothing. Start with {.rest = list}. */
typedef struct {
    const char *rest;
    bool begun;
    char pattern[THRONG_MESSAGE_SIZE];
} metric_list;

bool metric_list_next(metric_list *list);

typedef struct {
    char text[THRONG_UNIT_SIZE];
} unit_name;

/* A section's `unit` as the model spells it, or NULL. */
const char *unit_stated_by(const throng_section *section);
/* Such as "min" or "1/min"; empty for a pure number. */
unit_name metric_unit(const throng_sim *sim, int time_power);
/* The same, or else the unit of the metric's signal, tank or field. */
unit_name metric_unit_in(const throng_model *model, throng_metric metric);
/* Likewise by its full name, for a metric that this model may lack. */
unit_name metric_unit_by_name(const throng_model *model, const char *name, int time_power);

#endif
