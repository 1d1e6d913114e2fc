/* A part of an expression while it is compiled: a constant or a tree, and its dimension. */
#ifndef MODEL_TERM_H
#define MODEL_TERM_H

#include "model/functions.h"
#include "model/scope.h"
#include "model/units.h"

#include <stdarg.h>

/* Where a term's dimension comes from, which decides whether its place may give it another. */
typedef enum {
    FROM_BARE_NUMBER, /* 10, or now / 24: a bare number in it can take up the difference */
    FROM_MODEL,       /* now, or a metric */
    FROM_UNIT,        /* 10 min */
    FROM_UNSETTLED    /* a signal whose dimension has yet to be worked out, and so fits any */
} dimension_source;

typedef struct {
    number constant; /* if there is no tree */
    node *tree;
    double mean; /* of a tree, or NAN if that is not known */
    dimension dimension;
    dimension_source source;
} term;

typedef enum {
    USE_CONSTANT,
    USE_FORMULA,  /* evaluated in steps */
    USE_CONDITION /* evaluated at a safepoint, without a random stream */
} expression_use;

typedef struct metric_mention {
    struct metric_mention *next;
    const char *name;
    throng_metric metric;
    const throng_probe *probe; /* in a formula */
} metric_mention;

typedef struct attribute_mention {
    const struct attribute_mention *next;
    size_t attribute;
} attribute_mention;

enum { PARAMETERS_NOTED = 4 };

/* The compiling of one expression. */
typedef struct {
    throng_model *model;
    expression_use use;
    unit place;                          /* what the result is measured in */
    const throng_formula *formula;       /* answers for failures as the model runs */
    bool of_item;                        /* it may read item.NAME */
    const throng_vocabulary *vocabulary; /* of its local names, or NULL */
    unsigned varies_with;                /* what those, and its metrics, do */
    bool is_equation;                    /* it names metrics, and makes no probes */
    bool is_score;                       /* the result may have any dimension */
    bool is_trial;                       /* only the dimension of the result is wanted */
    bool is_unit;                        /* of a key: no series hides a unit in it */
    scope scope; /* of the text being read; after a failure, of that at fault */

    const struct setting *noted[PARAMETERS_NOTED]; /* the first parameters that it has read */
    size_t parameters_read;
    metric_mention *mentions; /* the last first */
    /* It met a metric or an attribute before their dimensions were known. From there on it only
     * reads the syntax, and lists the attributes. */
    bool postponed;
    const attribute_mention *attributes;
    dimension unclear;  /* of an attribute that it reads, if no bare number may take that */
    throng_error cause; /* says nothing of file, section or key */
} compilation;

typedef enum {
    ARITHMETIC_ADD,
    ARITHMETIC_SUBTRACT,
    ARITHMETIC_MULTIPLY,
    ARITHMETIC_DIVIDE
} arithmetic;

/* Replaces any earlier cause. */
void compilation_set_cause(compilation *job, const char *format, va_list arguments)
    THRONG_PRINTF(2, 0);

/* All that return a bool leave a cause when it is false. Results replace the first term. */
bool compilation_refuse(compilation *job, const char *format, ...) THRONG_PRINTF(2, 3);
bool compilation_out_of_memory(compilation *job);
bool compilation_too_deep(compilation *job);

term term_of_number(number value);
term term_of_unit(unit measure);
bool term_is_bare(const term *part);

/* Makes the term a new tree without operands, of unknown mean. */
bool term_sprout(compilation *job, term *part, evaluator *evaluate);
bool term_of_now(compilation *job, term *part);
/* Stands in for a metric or an attribute, in a job that must be done again later. */
bool term_postpone(compilation *job, term *part);
/* Gives a constant a tree of its own. */
bool term_plant(compilation *job, term *part);
bool term_add_operand(compilation *job, term *parent, term *operand);
/* Replaces `result` by a tree over all the operands, which may include it. */
bool term_branch(compilation *job, term *result, evaluator *evaluate, term *operands, size_t count);

/* Gives the term a dimension, if it has it or may take it; `role` names the term in the message. */
bool term_conform(compilation *job, term *part, dimension wanted, const char *role);
/* Gives two terms one dimension and one source; `verb` is what is being done with them. */
bool term_unify(compilation *job, term *one, term *other, const char *verb);
/* Converts a whole expression to the unit of its place. */
bool term_settle(compilation *job, term *whole);

bool term_compute(compilation *job, arithmetic operation, term *left, term *right);
bool term_negate(compilation *job, term *part);

#endif
