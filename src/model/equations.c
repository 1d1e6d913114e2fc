/* Compiles an equation whenever its kind asks, and hands its tree over as a list of terms. */
#include "model/draws.h"
#include "model/expression.h"
#include "model/formula.h"
#include "model/hazard.h"
#include "model/measures.h"
#include "model/series.h"

typedef struct {
    const throng_formula *equation;
    throng_term_visitor *visit;
    void *context;
} tour;

static void start(compilation *job, const throng_formula *equation)
{
    compilation_start_for(job, equation->section, &equation->given, USE_FORMULA, NULL);
    job->formula = equation;
    job->is_equation = true;
}

static bool blame(const compilation *job)
{
    return compilation_blame(job, job->formula->section, job->formula->given.key);
}

bool throng_equation_measure(const throng_formula *equation, throng_measure *measure)
{
    compilation job;
    term result = {0};
    start(&job, equation);
    if (!expression_read(&job, equation->given.value, &result))
        return blame(&job);
    *measure = measure_of_term(&result);
    measure->is_unclear =
        !dimension_is_pure(job.unclear) && dimension_same(job.unclear, result.dimension);
    return true;
}

static bool has_a_clear_unit(const throng_formula *equation, throng_measure wanted)
{
    if (!wanted.is_unclear ||
        (wanted.size == 1 && dimension_is_pure(unit_of_measure(wanted).dimension)))
        return true;
    compilation job;
    term result = {0};
    start(&job, equation);
    if (!expression_read(&job, equation->given.value, &result))
        return blame(&job);
    if (!term_is_bare(&result) || (!result.tree && result.constant.value == 0))
        return true;
    compilation_refuse(&job,
                       "it is a bare number, and goes with a value that has a unit of its own, so "
                       "what it means is not clear\n  give it a unit; it must be %s",
                       dimension_describe(unit_of_measure(wanted).dimension).text);
    return blame(&job);
}

static bool visit_metric(const tour *along, throng_metric metric)
{
    const throng_model *model = along->equation->section->model;
    const char *name = throng_metric_describe(model->sim, metric).entity;
    return along->visit(along->context, &(throng_term){THRONG_TERM_METRIC, .metric = metric,
                                                       .owner = throng_model_find(model, name)});
}

static bool visit_series(const tour *along, const node *at)
{
    return along->visit(along->context,
                        &(throng_term){THRONG_TERM_SERIES, .owner = at->series->section});
}

static bool survey(const tour *along, const node *at)
{
    if (at->evaluate == node_metric)
        return visit_metric(along, at->metric);
    if (at->evaluate == node_series)
        return visit_series(along, at);
    for (const node *operand = at->first; operand; operand = operand->next)
        if (!survey(along, operand))
            return false;
    return true;
}

bool throng_equation_survey(const throng_formula *equation, throng_term_visitor *visit,
                            void *context)
{
    compilation job;
    term result = {0};
    start(&job, equation);
    /* The faults of a formula that is no equation are found as it is compiled, in its own unit. */
    if (!expression_read(&job, equation->given.value, &result))
        return !equation->given.key->is_equation || blame(&job);
    return !result.tree || survey(&(tour){equation, visit, context}, result.tree);
}

/* A draw is evaluated as a tree, in a step. */
static bool give_probes(throng_sim *sim, node *at)
{
    if (at->evaluate == node_metric) {
        at->evaluate = node_probe;
        at->probe = throng_probe_add(sim, at->metric);
        return at->probe != NULL;
    }
    for (node *operand = at->first; operand; operand = operand->next)
        if (!give_probes(sim, operand))
            return false;
    return true;
}

static bool visit_operation(const tour *along, const char *name, size_t arity)
{
    return along->visit(along->context,
                        &(throng_term){THRONG_TERM_OPERATION, .operation = name, .arity = arity});
}

/* What joins an operand to the result so far. */
static const char *joint_of(const node *at, const node *operand)
{
    if (at->evaluate == node_sum)
        return operand->inverse ? "-" : "+";
    if (at->evaluate == node_product)
        return operand->inverse ? "/" : "*";
    if (at->evaluate == node_all || at->evaluate == node_any)
        return at->evaluate == node_all ? "and" : "or";
    return at->function->name;
}

static bool walk(const tour *along, node *at)
{
    evaluator *const kind = at->evaluate;
    if (node_is_draw(at))
        return give_probes(along->equation->section->model->sim, at) &&
               along->visit(along->context, &(throng_term){THRONG_TERM_DRAW, .draw = at});
    if (kind == node_metric)
        return visit_metric(along, at->metric);
    if (kind == node_series)
        return visit_series(along, at);
    if (kind == node_now)
        return along->visit(along->context, &(throng_term){.type = THRONG_TERM_NOW});
    if (!at->first)
        return along->visit(along->context,
                            &(throng_term){THRONG_TERM_CONSTANT, .constant = at->parameter[0]});
    for (node *operand = at->first; operand; operand = operand->next)
        if (!walk(along, operand) || (operand != at->first && kind != node_if &&
                                      !visit_operation(along, joint_of(at, operand), 2)))
            return false;
    if (kind == node_if)
        return visit_operation(along, "if", 3);
    return kind != node_apply_to_one || visit_operation(along, at->function->name, 1);
}

bool throng_equation_walk(const throng_formula *equation, const throng_measure *wanted,
                          throng_term_visitor *visit, void *context)
{
    if (wanted && !has_a_clear_unit(equation, *wanted))
        return false;
    compilation job;
    term result = {0};
    start(&job, equation);
    if (wanted)
        job.place = unit_of_measure(*wanted);
    const span text = equation->given.value;
    if (!(wanted ? expression_compile(&job, text, &result)
                 : expression_read(&job, text, &result)) ||
        (!result.tree && !range_admits(equation->given.key, result.constant.value, &job.cause)) ||
        !term_plant(&job, &result) ||
        (equation->given.key->is_condition && !is_yes_or_no(&job, result.tree)))
        return blame(&job);
    return (!equation->hazard_of ||
            hazard_of(equation->section->model, result.tree, result.tree)) &&
           walk(&(tour){equation, visit, context}, result.tree);
}

double throng_term_draw(const node *draw, throng_agent *self, throng_stream *stream)
{
    return node_value(draw, self, stream);
}

const throng_formula *throng_next_reader(const throng_section *any, size_t *cursor)
{
    while (*cursor < any->model->unfinished.count) {
        const throng_formula *formula = any->model->unfinished.items[(*cursor)++];
        /* The dimensions of attributes have yet to be settled. */
        if (!formula->reads)
            return formula;
    }
    return NULL;
}

const throng_section *throng_formula_section(const throng_formula *formula)
{
    return formula->section;
}

const throng_key_def *throng_formula_key(const throng_formula *formula)
{
    return formula->given.key;
}

bool throng_section_has_equations(const throng_section *any)
{
    return any->model->has_equations;
}
