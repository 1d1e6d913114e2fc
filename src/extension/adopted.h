/* A user's kind of section, completed: with defaults for what it leaves out, a `position`, what its
 * role brings, and hooks that give each section an entity and a place in the picture. */
#ifndef EXTENSION_ADOPTED_H
#define EXTENSION_ADOPTED_H

#include "throng/model.h"

typedef struct {
    throng_section_kind kind;
    const throng_section_kind *own;
    const throng_section_kind *base; /* of its role, or NULL */
    throng_entity_def entity;
    size_t tail_offset; /* in a section's object, after the user's part */
    throng_key_def *keys;
    throng_metric_def *all_metrics;   /* those of its role come first */
    const throng_metric_def *metrics; /* the rest */
} adopted;

/* NULL unless its role is a built-in one. */
const throng_section_kind *base_of(const throng_section_kind *own);

/* For a kind whose schema is sound. NULL if memory runs out. */
adopted *adopt(const throng_section_kind *own);
/* NULL for a kind that `adopt` did not make. */
const adopted *adopted_as(const throng_section_kind *kind);
void adopted_free(const adopted *made);

#endif
