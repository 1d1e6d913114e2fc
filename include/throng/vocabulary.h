/* Local names. A formula key with a `vocabulary` is evaluated at a site: a location, and perhaps a
 * creature. Its formula may then read the names and functions that the vocabulary supplies. */
#ifndef THRONG_VOCABULARY_H
#define THRONG_VOCABULARY_H

#include "throng/model.h"

THRONG_BEGIN_API

typedef struct {
    throng_place place;
    const void *creature; /* whatever the key's kind passes to its own readers, or NULL */
    throng_time ahead; /* `now` and time series are read this much later than the agent's clock */
} throng_site;

/* What a value may differ with. */
typedef enum {
    THRONG_WITH_TIME = 1,
    THRONG_WITH_POSITION = 2, /* x or y */
    THRONG_WITH_DEPTH = 4,
    THRONG_WITH_PLACE = THRONG_WITH_POSITION | THRONG_WITH_DEPTH,
    THRONG_WITH_STATE = 8, /* a creature, a field's content or a metric */
    THRONG_WITH_CHANCE = 16
} throng_dependence;

/* What a name means in one formula. */
typedef struct throng_meaning throng_meaning;
struct throng_meaning {
    double (*read)(const throng_meaning *meaning, throng_agent *self, const throng_site *site);
    /* May be NULL: the same for `count` locations, from the site eastward. */
    void (*read_row)(const throng_meaning *meaning, throng_agent *self, const throng_site *site,
                     size_t count, double *values);
    void *object; /* these two are the reader's own */
    int64_t detail[2];
    const char *unit;     /* of what is read, as in throng_key_def */
    unsigned varies_with; /* a set of throng_dependence */
};

/* A name that a formula has used. Its words are case-folded. */
typedef struct {
    const throng_section *section; /* whose key it is */
    const throng_key_def *key;
    const char *name; /* "age", "here.algae", or the "count" of count(sheep, 2) */
    bool is_call;
    size_t argument_count;
    struct name_lookup *lookup; /* private */
} throng_query;

typedef struct {
    const char *name; /* as a user writes it, such as "here.FIELD" or "count(SPECIES, radius)" */
    const char *help;
} throng_name_info;

/* A key with a vocabulary is compiled when all other keys of the model have been filled, and before
 * any `build` hook. So `explain` may read those keys, and may note in a section's object what its
 * hooks must then provide, such as a reach. It may be asked about one name more than once. */
struct throng_vocabulary {
    /* Leaves `read` NULL if the name is not its own. False after throng_query_refuse. */
    bool (*explain)(const throng_query *query, throng_meaning *meaning);
    const throng_name_info *names; /* for help and suggestions; ends with a NULL name */
    const throng_vocabulary *next; /* asked next; may be NULL */
};

/* ---- For `explain` ---- */

/* Says what is wrong with the name: the cause, then "\n  " and the cure. Returns false. */
bool throng_query_refuse(const throng_query *query, const char *format, ...) THRONG_PRINTF(2, 3);
/* The section that a name means where the formula is written, or NULL. */
throng_section *throng_query_section(const throng_query *query, const char *name);
/* An argument's text, such as "sheep" or "fish.adult". */
const char *throng_query_word(const throng_query *query, size_t argument);
/* An argument that must be a constant, in a unit as in throng_key_def. False after a refusal. */
bool throng_query_number(const throng_query *query, size_t argument, const char *unit,
                         double *value);

/* ---- Evaluating ---- */

/* As throng_formula_value, which must not be used for a key with a vocabulary. */
double throng_formula_at(const throng_formula *formula, throng_agent *self, throng_stream *stream,
                         const throng_site *site);
/* For an observer, of a formula that does not draw: any value, NAN too, and it fails nothing. */
double throng_formula_peek(const throng_formula *formula, throng_agent *self,
                           const throng_site *site);
/* As throng_formula_at, for `count` locations from the site eastward; several times as fast. */
void throng_formula_along(const throng_formula *formula, throng_agent *self, throng_stream *stream,
                          const throng_site *site, size_t count, double *values);
/* From `build` hooks on, for any formula: a set of throng_dependence. */
unsigned throng_formula_varies_with(const throng_formula *formula);

THRONG_END_API

#endif
