/* The attributes of items: their names, and the dimensions that their `set.NAME` keys give them. */
#ifndef MODEL_ATTRIBUTES_H
#define MODEL_ATTRIBUTES_H

#include "base/array.h"
#include "model/names.h"
#include "model/term.h"

enum { MOST_ATTRIBUTES = 1000 };

typedef struct {
    const char *name;
    bool is_set; /* by some key, or by throng */
    /* What a term that reads it is. It is bare until a formula gives it more. */
    dimension dimension;
    dimension_source source;
    const throng_formula *shaped_by;
    const throng_formula *bare_setter; /* one that gives it a bare number other than 0 */
    throng_formula *unfinished; /* the first of its setters that waits for metrics or attributes */
    bool visited;               /* in this pass over those */
    size_t member_mark;         /* to catch a repeat among the keys of a family */
} attribute;

/* Empty until a key sets an attribute or reads one. */
typedef struct {
    ARRAY_OF(attribute) all;
    name_index names;
} attribute_table;

/* Finds or adds the attribute of `set.NAME`. */
bool attribute_to_set(throng_model *model, span name, size_t *index, throng_error *cause);

/* Whether a dotted name is item.NAME, rather than a metric of a section called item. */
bool attribute_is_named(const compilation *job, span name);
/* Makes the term that reads item.NAME. */
bool attribute_compile(compilation *job, span name, term *result);
/* What a node that reads item.age gives at some time. */
double age_at(const node *at, throng_agent *self, throng_time time);

/* Whether a bare number beside a quantity has an evident unit: time_unit or the metre. */
bool dimension_has_plain_unit(dimension measured);

#endif
