/* The metrics that any of several runs has, in the order in which they were first met. */
#ifndef EXPERIMENT_METRIC_CATALOGUE_H
#define EXPERIMENT_METRIC_CATALOGUE_H

#include "base/array.h"
#include "experiment/sweep_summary.h"
#include "model/names.h"

#define NOT_CATALOGUED SIZE_MAX

/* Starts zeroed. */
typedef struct {
    arena memory;
    ARRAY_OF(sweep_metric) entries;
    name_index index;
    bool irregular; /* some run has a metric elsewhere than the catalogue has */
} catalogue;

typedef ARRAY_OF(size_t) place_list;

/* `ordinal` is where the run has it. These are false if memory runs out. */
bool catalogue_add(catalogue *all, const throng_sim *sim, throng_metric metric, size_t ordinal);
bool catalogue_add_all(catalogue *all, const throng_sim *sim);
/* Of a metric that was added, on any thread. NOT_CATALOGUED if memory runs out. */
size_t catalogue_place(const catalogue *all, const throng_sim *sim, throng_metric metric,
                       size_t ordinal);

/* The first from `from` on that a name fits, in any letter case and with * for anything; or else
 * NOT_CATALOGUED. */
size_t catalogue_match(const catalogue *all, const char *pattern, size_t from);
/* Says that none does, and what was probably meant. Returns false. */
bool catalogue_refuse(const catalogue *all, const char *pattern, throng_error *error);
/* Adds the places that a list of such names fits, each once. */
bool catalogue_choose(const catalogue *all, const char *list, place_list *chosen,
                      throng_error *error);
bool places_include(const place_list *places, size_t place);
void catalogue_free(catalogue *all);

#endif
