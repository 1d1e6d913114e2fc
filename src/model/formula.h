/* Formulas: the expressions of keys that are evaluated as the model runs. */
#ifndef MODEL_FORMULA_H
#define MODEL_FORMULA_H

#include "model/loaded.h"
#include "model/term.h"

enum { TICKS_VARY = -1 };
#define SETS_NOTHING SIZE_MAX

/* What a duration needs comes first, within one cache line. */
struct throng_formula {
    throng_time ticks; /* of a constant time, or TICKS_VARY */
    double ticks_per_unit;
    double fewest_ticks, most_ticks;
    node root;
    bool plain_draw;
    double least, most;
    double mean;
    const throng_section *section;
    setting given;
    const throng_probe **probes; /* of the metrics that it reads */
    size_t probe_count;
    bool drifts, draws, reads_signal;
    unsigned varies_with; /* through its local names and metrics */
    const attribute_mention *reads;
    size_t sets;                     /* an attribute, or SETS_NOTHING */
    throng_formula *next_setter;     /* among the attribute's that are unfinished */
    const throng_formula *hazard_of; /* if it is the rate of that time */
};

/* NULL after failing the model. One that reads a metric or an attribute has no value until
 * formulas_finish. */
const throng_formula *formula_compile(const throng_section *section, const setting *given);
/* The same for `set.NAME`, whose unit is that of its attribute. */
const throng_formula *formula_compile_setter(const throng_section *section, const setting *given,
                                             size_t sets);
/* Once all keys are filled: compiles those with a vocabulary, which have waited for that. */
bool formulas_compile_local(throng_model *model);
/* Once every metric exists. */
bool formulas_finish(throng_model *model);

/* Itself, or through an operand. */
bool node_draws(const node *at);
/* Refuses a chance such as 10%, which would count as true, alone or as a branch of `if`. */
bool is_yes_or_no(compilation *job, const node *at);

/* Warns of a duration that can be negative. */
void formula_review(const throng_formula *formula);

/* Fails the run at the formula's key, and returns NAN. */
double formula_fail(const throng_formula *formula, const char *cause);
/* Fails it with the time of the failure too. */
void formula_fail_now(const throng_formula *formula, const throng_agent *self,
                      const throng_error *cause);

/* Whether a value is within the key's range; if not, `cause` says so. */
bool range_admits(const throng_key_def *key, double value, throng_error *cause);
/* Explains why a time, in time units, cannot be counted in ticks. Returns false. */
bool time_refuse(const throng_model *model, double time, throng_error *cause);

#endif
