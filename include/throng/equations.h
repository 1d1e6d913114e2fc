/* Equations: formulas that a kind takes apart, to order, solve and integrate them together. Loading
 * leaves the formula of a key with `is_equation` uncompiled; these calls, from a `finish` hook on,
 * are all that may be done with it. Those that return false have failed the model. */
#ifndef THRONG_EQUATIONS_H
#define THRONG_EQUATIONS_H

#include "throng/model.h"

THRONG_BEGIN_API

/* ---- Dimensions ---- */

typedef enum {
    THRONG_BARE,     /* made of bare numbers, which take whatever dimension their place has */
    THRONG_OF_MODEL, /* as `now` and the metrics of queues are */
    THRONG_HAS_UNIT,
    THRONG_UNSETTLED /* not yet known: it fits any dimension, and so does what is made of it */
} throng_footing;

enum { THRONG_AXES = 4, THRONG_UNIT_SIZE = 48 };

struct throng_measure {
    int16_t power[THRONG_AXES]; /* of mass, length, time and temperature */
    throng_footing footing;
    double size; /* of its unit, in grams, metres and the model's time unit */
    /* It comes of a value that is shown in another unit, so no bare number but 0 may take it. */
    bool is_unclear;
};

extern const throng_measure throng_plain_number;

/* Of a unit as a key's is written, such as "L/s" or "m^3/time". It must be a sound one. */
throng_measure throng_measure_of_unit(const throng_section *any, const char *name);
/* one * other^power */
throng_measure throng_measure_times(throng_measure one, throng_measure other, int power);
throng_measure throng_measure_in_time(throng_measure measure, int power);
/* Its dimension in kilograms, metres and the time unit, such as "m/s^2"; empty for a pure number.
 */
void throng_measure_spell(const throng_section *any, throng_measure measure,
                          char text[THRONG_UNIT_SIZE]);

/* That of its result, in kilograms, metres and the time unit, as far as the `measure` hooks of what
 * it reads now tell. */
bool throng_equation_measure(const throng_formula *equation, throng_measure *measure);

/* ---- Terms ---- */

typedef enum {
    THRONG_TERM_CONSTANT,
    THRONG_TERM_NOW,
    THRONG_TERM_METRIC,
    THRONG_TERM_SERIES,
    THRONG_TERM_DRAW,     /* with all that its parameters are made of */
    THRONG_TERM_OPERATION /* on the results of the latest `arity` terms that nothing has used */
} throng_term_type;

typedef struct {
    throng_term_type type;
    double constant;
    throng_metric metric;
    const throng_section *owner; /* of the metric or the series; NULL if it has no section */
    const struct node *draw;     /* for throng_term_draw */
    const char *operation;       /* a function's name, or + - * / ^ < <= > >= == != and or not */
    size_t arity;
} throng_term;

typedef bool throng_term_visitor(void *context, const throng_term *visited);

/* Visits the terms in postfix order, until the visitor returns false. The result must have the
 * dimension of `wanted`, and comes in its unit; if that is NULL, in grams, metres and time units.
 */
bool throng_equation_walk(const throng_formula *equation, const throng_measure *wanted,
                          throng_term_visitor *visit, void *context);
/* Visits only the metrics and series that it reads, outside draws and within them. */
bool throng_equation_survey(const throng_formula *equation, throng_term_visitor *visit,
                            void *context);
/* Outside any lock. */
double throng_term_draw(const struct node *draw, throng_agent *self, throng_stream *stream);

/* From a `finish` hook: the next formula that reads metrics, but no attributes, and is no equation;
 * or NULL. Start with a cursor of 0. These may be surveyed and walked too. */
const throng_formula *throng_next_reader(const throng_section *any, size_t *cursor);
const throng_section *throng_formula_section(const throng_formula *formula);
const throng_key_def *throng_formula_key(const throng_formula *formula);

/* From a `build` hook: an awaited formula for the rate at which a time ends; NULL after failing the
 * model. Once that has loaded, it is 1 over the mean if the time is exponential and reads signals,
 * series or the clock, but nothing that drifts. Otherwise it is 0, and reads nothing. */
const throng_formula *throng_formula_hazard(const throng_formula *time);
bool throng_formula_reads_signal(const throng_formula *formula);
/* Of one that draws nothing and is now at most `level`: a time before which the clock alone does
 * not take it higher. It is after `due` if that holds until then. `last` is as for
 * throng_forecast_change. */
throng_time throng_forecast_excess(throng_forecast *last, const throng_formula *formula,
                                   throng_agent *self, double level, throng_time due);

/* From `build` hooks on: whether any section of the model has one. */
bool throng_section_has_equations(const throng_section *any);

typedef struct {
    throng_time longest;
    double tolerance;
} throng_stepping;
/* [run] step and tolerance. */
throng_stepping throng_section_stepping(const throng_section *any);

THRONG_END_API

#endif
