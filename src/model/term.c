/* Builds terms: folds constants, and checks and adapts dimensions. */
#include "model/term.h"

#include "model/loaded.h"

#include <math.h>
#include <stdio.h>

/* Three operators for each level of nesting. Evaluation then needs under 64 KiB of stack. */
enum { TALLEST_TREE = 640 };

void compilation_set_cause(compilation *job, const char *format, va_list arguments)
{
    if (job->model->memory.exhausted) {
        compilation_out_of_memory(job);
        return;
    }
    vsnprintf(job->cause.message, sizeof job->cause.message, format, arguments);
    job->cause.status = THRONG_BAD_MODEL;
}

bool compilation_refuse(compilation *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    compilation_set_cause(job, format, arguments);
    va_end(arguments);
    return false;
}

bool compilation_out_of_memory(compilation *job)
{
    job->model->memory.exhausted = true; /* the cause of a trial is not heard */
    return throng_error_set(&job->cause, THRONG_SYSTEM_FAILURE,
                            "out of memory\n  free some, or shrink the model");
}

bool compilation_too_deep(compilation *job)
{
    return compilation_refuse(job, "the nesting is too deep; the limit is 200 levels\n"
                                   "  write it with fewer brackets inside brackets");
}

term term_of_number(number value)
{
    return (term){.constant = value};
}

term term_of_unit(unit measure)
{
    return (term){.constant = measure.size, .dimension = measure.dimension, .source = FROM_UNIT};
}

bool term_is_bare(const term *part)
{
    return part->source == FROM_BARE_NUMBER && dimension_is_pure(part->dimension);
}

static double mean_of(const term *part)
{
    return part->tree ? part->mean : part->constant.value;
}

bool term_sprout(compilation *job, term *part, evaluator *evaluate)
{
    part->tree = ARENA_NEW(&job->model->memory, node, 1);
    if (!part->tree)
        return compilation_out_of_memory(job);
    part->tree->evaluate = evaluate;
    part->mean = NAN;
    return true;
}

bool term_of_now(compilation *job, term *part)
{
    /* Equations are often written without any units, as in sin(now). */
    *part = (term){.dimension = dimension_of_time(1),
                   .source = job->is_equation ? FROM_BARE_NUMBER : FROM_MODEL};
    if (!term_sprout(job, part, job->vocabulary ? node_now_at_site : node_now))
        return false;
    part->tree->parameter[0] = (double)job->model->ticks_per_unit;
    part->tree->reads_clock = true;
    return true;
}

bool term_postpone(compilation *job, term *part)
{
    job->postponed = true;
    job->varies_with |= THRONG_WITH_STATE;
    *part = (term){0};
    return term_sprout(job, part, node_constant);
}

bool term_plant(compilation *job, term *part)
{
    if (part->tree)
        return true;
    if (!term_sprout(job, part, node_constant))
        return false;
    part->tree->parameter[0] = part->mean = part->constant.value;
    return true;
}

bool term_add_operand(compilation *job, term *parent, term *operand)
{
    if (!term_plant(job, operand))
        return false;
    node *above = parent->tree;
    *(above->last ? &above->last->next : &above->first) = operand->tree;
    above->last = operand->tree;
    above->reads_clock |= operand->tree->reads_clock;
    if (above->height <= operand->tree->height)
        above->height = operand->tree->height + 1;
    return above->height <= TALLEST_TREE || compilation_too_deep(job);
}

bool term_branch(compilation *job, term *result, evaluator *evaluate, term *operands, size_t count)
{
    term parent = *result;
    if (!term_sprout(job, &parent, evaluate))
        return false;
    for (size_t i = 0; i < count; i++)
        if (!term_add_operand(job, &parent, &operands[i]))
            return false;
    *result = parent;
    return true;
}

static number fold(arithmetic operation, number x, number y)
{
    if (operation == ARITHMETIC_MULTIPLY)
        return number_multiply(x, y);
    if (operation == ARITHMETIC_DIVIDE)
        return number_divide(x, y);
    return number_add(x, operation == ARITHMETIC_ADD ? y : number_negate(y));
}

/* The values alone, whatever their dimensions. */
static bool combine(compilation *job, arithmetic operation, term *left, term *right)
{
    if (!left->tree && !right->tree) {
        left->constant = fold(operation, left->constant, right->constant);
        return true;
    }
    /* Draws are independent, so means multiply; they do not divide. */
    const number means =
        fold(operation, (number){.value = mean_of(left)}, (number){.value = mean_of(right)});
    const double mean = operation == ARITHMETIC_DIVIDE && right->tree ? NAN : means.value;

    evaluator *run = operation <= ARITHMETIC_SUBTRACT ? node_sum : node_product;
    if (!(left->tree && left->tree->evaluate == run) && !term_branch(job, left, run, left, 1))
        return false;
    if (!term_add_operand(job, left, right))
        return false;
    right->tree->inverse = operation == ARITHMETIC_SUBTRACT || operation == ARITHMETIC_DIVIDE;
    left->mean = mean;
    return true;
}

static bool scale(compilation *job, term *part, number factor)
{
    term by = term_of_number(factor);
    return (factor.top == 1 && factor.bottom == 1) || combine(job, ARITHMETIC_MULTIPLY, part, &by);
}

static bool may_take(const term *part, dimension wanted)
{
    return dimension_same(part->dimension, wanted) || term_is_bare(part) ||
           part->source == FROM_UNSETTLED ||
           (part->source == FROM_BARE_NUMBER && dimension_is_pure(wanted));
}

static const char *cure_for_dimension(const compilation *job, dimension given, dimension wanted)
{
    const bool is_rate = dimension_same(given, dimension_of_time(-1));
    if (is_rate && dimension_same(wanted, dimension_of_time(1)))
        return "give the mean gap or duration, not the rate: for 24/h, write 1 h / 24";
    if (!dimension_is_pure(wanted))
        return "check its units: m is metres, and min is minutes";
    if (job->vocabulary && dimension_same(given, (dimension){{[AXIS_LENGTH] = 1}}))
        return "leave out the unit, or divide by one, as in depth / 20 m";
    if (job->use != USE_CONSTANT && dimension_same(given, dimension_of_time(1)))
        return "leave out the unit, or divide by one, as in now / 1 h";
    return is_rate ? "leave out the unit: a chance or a share is already that of one turn"
                   : "leave out the unit";
}

bool term_conform(compilation *job, term *part, dimension wanted, const char *role)
{
    if (!may_take(part, wanted))
        return job->postponed ||
               compilation_refuse(job, "%s must be %s, but is %s\n  %s", role,
                                  dimension_describe(wanted).text,
                                  dimension_describe(part->dimension).text,
                                  cure_for_dimension(job, part->dimension, wanted));
    const bool takes_unit_of_place = term_is_bare(part) && !dimension_is_pure(wanted) &&
                                     dimension_same(wanted, job->place.dimension);
    if (term_is_bare(part) && !takes_unit_of_place && !dimension_is_pure(wanted) &&
        dimension_same(wanted, job->unclear) && (part->tree || part->constant.value != 0))
        return compilation_refuse(job,
                                  "a bare number stands beside %s, and its unit is not clear\n"
                                  "  give the number a unit",
                                  dimension_describe(wanted).text);
    part->dimension = wanted;
    return !takes_unit_of_place || scale(job, part, job->place.size);
}

static dimension_source joint_source(const term *one, const term *other)
{
    if (one->source == FROM_UNSETTLED || other->source == FROM_UNSETTLED)
        return FROM_UNSETTLED;
    if (one->source == FROM_UNIT || other->source == FROM_UNIT)
        return FROM_UNIT;
    return one->source == FROM_MODEL ? other->source : FROM_BARE_NUMBER;
}

/* Only a unit settles what stands beside it. */
static void unify_unsettled(term *one, term *other)
{
    const term *firm = one->source == FROM_UNIT ? one : other;
    const dimension_source source = firm->source == FROM_UNIT ? FROM_UNIT : FROM_UNSETTLED;
    one->dimension = other->dimension = firm->dimension;
    one->source = other->source = source;
}

bool term_unify(compilation *job, term *one, term *other, const char *verb)
{
    if (one->source == FROM_UNSETTLED || other->source == FROM_UNSETTLED) {
        unify_unsettled(one, other);
        return true;
    }
    const bool first_yields =
        term_is_bare(one) || (!term_is_bare(other) && may_take(one, other->dimension));
    term *yielding = first_yields ? one : other;
    const dimension shared = first_yields ? other->dimension : one->dimension;
    if (!may_take(yielding, shared))
        return job->postponed ||
               compilation_refuse(
                   job, "cannot %s %s and %s\n  check their units: m is metres, and min is minutes",
                   verb, dimension_describe(one->dimension).text,
                   dimension_describe(other->dimension).text);
    if (!term_conform(job, yielding, shared, "it"))
        return false;
    one->source = other->source = joint_source(one, other);
    return true;
}

bool term_settle(compilation *job, term *whole)
{
    if (job->is_score || (whole->source != FROM_UNIT && dimension_is_pure(whole->dimension)))
        return true;
    /* In `temperature = 20 - 0.1 * depth` the bare numbers take up the difference. */
    if (job->vocabulary && whole->source == FROM_BARE_NUMBER && job->place.size.value == 1)
        return true;
    if (job->use == USE_CONDITION && !may_take(whole, job->place.dimension))
        return compilation_refuse(job,
                                  "it is %s, which is neither true nor false\n"
                                  "  add a comparison, as in desk.wait.mean < 3 min",
                                  dimension_describe(whole->dimension).text);
    return term_conform(job, whole, job->place.dimension, "the value") &&
           scale(job, whole, number_divide(number_whole(1), job->place.size));
}

bool term_compute(compilation *job, arithmetic operation, term *left, term *right)
{
    if (operation <= ARITHMETIC_SUBTRACT)
        return term_unify(job, left, right, operation == ARITHMETIC_ADD ? "add" : "subtract") &&
               combine(job, operation, left, right);
    /* In 2 * 50%, the 2 can still be a time. */
    const bool stays_bare = (term_is_bare(left) && dimension_is_pure(right->dimension)) ||
                            (term_is_bare(right) && dimension_is_pure(left->dimension));
    left->source = stays_bare ? FROM_BARE_NUMBER : joint_source(left, right);
    left->dimension =
        dimension_times(left->dimension, right->dimension, operation == ARITHMETIC_DIVIDE ? -1 : 1);
    return combine(job, operation, left, right);
}

bool term_negate(compilation *job, term *part)
{
    return scale(job, part, number_whole(-1));
}
