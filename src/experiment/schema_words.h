/* The schema in words, for `throng help`, the reference page and the builder. */
#ifndef EXPERIMENT_SCHEMA_WORDS_H
#define EXPERIMENT_SCHEMA_WORDS_H

#include "throng/vocabulary.h"

typedef struct {
    char text[512];
} phrase;

/* [run], the built-in kinds, [template] and [subnet]; NULL follows the last. */
const throng_section_kind *schema_kind(size_t index);

/* "[queue NAME]" or "[grid]". */
phrase schema_header(const throng_section_kind *kind);
/* "service", or "set.NAME" for a family. */
phrase schema_key_name(const throng_key_def *key);
/* What a key takes, with its unit and range: "number in ug, at least 0". */
phrase schema_value(const throng_key_def *key);
/* "carbon.food", or just "food" if `entity` is NULL. */
phrase schema_metric_name(const char *entity, const throng_metric_def *metric);
/* What a metric is, with its unit: "tally in time units". */
phrase schema_measure(const throng_metric_def *metric);
/* "uniform(low, high)". */
phrase schema_call(const throng_function_info *function);

/* The names that the kind's local formulas can read, each once; NULL follows the last. */
const throng_name_info *schema_local_name(const throng_section_kind *kind, size_t index);

/* A paragraph each. */
extern const char schema_about_values[], schema_about_metrics[], schema_about_expressions[],
    schema_about_units[], schema_about_attributes[];
/* A heading each. */
extern const char schema_about_more_metrics[], schema_about_local_names[];
/* Lines that are indented by four spaces. */
extern const char schema_template_example[];

#endif
