/* Compiled expressions: trees whose nodes each carry the function that evaluates them. A tree never
 * changes once built, so any number of threads may evaluate it. NAN stands for "no value". */
#ifndef MODEL_NODE_H
#define MODEL_NODE_H

#include "throng/vocabulary.h"

typedef struct node node;
typedef struct function_def function_def;

typedef double evaluator(const node *at, throng_agent *self, throng_stream *stream);

enum { NODE_PARAMETERS = 3 };

/* A run of one operator is one node with a list of operands, so a long sum is not a deep tree. */
struct node {
    evaluator *evaluate;
    union {
        double parameter[NODE_PARAMETERS];
        const throng_probe *probe;
        throng_metric metric;
        const throng_meaning *meaning;
        const struct throng_series *series;
        const struct sample *sample;
        struct {
            const struct outcome *outcomes;
            size_t outcome_count;
        };
        struct {
            size_t attribute;
            const throng_formula *reader; /* answers for one that is not set */
        };
        struct {
            const function_def *function;
            const throng_formula *formula; /* answers for bad parameters */
        };
    };
    node *first, *last; /* operands */
    node *next;         /* the parent's next operand */
    int height;
    bool reads_clock; /* itself, or through an operand */
    bool inverse;     /* the parent subtracts it, or divides by it */
};

static inline double node_value(const node *at, throng_agent *self, throng_stream *stream)
{
    return at->evaluate(at, self, stream);
}

/* Leaves. A constant's parameter is its value, and the clock's is the ticks in a time unit. */
evaluator node_constant, node_now, node_probe, node_metric, node_attribute, node_age, node_local;

/* The clock of a formula with a vocabulary, which its site may put ahead. */
evaluator node_now_at_site;
throng_time time_at_site(const throng_agent *self);

evaluator node_sum, node_product, node_all, node_any, node_if;
/* These apply `function` to the operands: to one, or to each in turn and the result so far. */
evaluator node_apply_to_one, node_apply_in_turn;

#endif
