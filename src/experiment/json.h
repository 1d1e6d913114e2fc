/* Results as one JSON object. Each is false if memory ran out or a write failed. */
#ifndef EXPERIMENT_JSON_H
#define EXPERIMENT_JSON_H

#include "experiment/batch_means.h"
#include "experiment/variance.h"
#include "extension/json_run.h"
#include "throng/model.h"

#include <jansson.h>
#include <stdio.h>

bool json_print_results(FILE *file, throng_sim *sim, const throng_result *result);
/* The same as a text, to be freed, or NULL. */
char *json_results_text(throng_sim *sim, const throng_result *result);
/* The same, with the intervals of `batches` unless that is NULL. */
bool json_print_run(FILE *file, throng_sim *sim, const throng_result *result,
                    const batch_means *batches);
bool json_print_variance(FILE *file, const variance_study *study);
bool json_print_review(FILE *file, const throng_model *model);

/* The text of a value, to be freed, or NULL. Use it for json_dumps, which leaves out part of a key
 * and succeeds if its buffer cannot grow there. */
char *json_as_text(const json_t *value, size_t flags);

/* As json_loadb, which drops a character or overruns its buffer if that cannot grow. If memory runs
 * out, what was read so far is never freed, and NULL comes with ENOMEM in errno. */
json_t *json_from_text(const void *text, size_t size, size_t flags);

/* An array of what `convert` makes of each. NULL if any of them is. */
json_t *json_of_texts(const char *const *texts, size_t count, json_t *convert(const char *));

#endif
