/* The operators of expressions: how they are written, how tightly they bind, and what they do. */
#include "model/operators.h"

#include "base/array.h"
#include "model/call.h"

#include <math.h>
#include <string.h>

enum { LARGEST_EXACT_POWER = 128 };

static double is_less(double x, double y)
{
    return x < y;
}

static double is_at_most(double x, double y)
{
    return x <= y;
}

static double is_more(double x, double y)
{
    return x > y;
}

static double is_at_least(double x, double y)
{
    return x >= y;
}

static double is_equal(double x, double y)
{
    return x == y;
}

static double is_unequal(double x, double y)
{
    return x != y;
}

static double is_false(double x)
{
    return x == 0;
}

static const function_def LESS = {"<", .arguments = "xx", .result = RESULT_PLAIN,
                                  .trend = TREND_MONOTONE, .of_two = is_less};
static const function_def AT_MOST = {"<=", .arguments = "xx", .result = RESULT_PLAIN,
                                     .trend = TREND_MONOTONE, .of_two = is_at_most};
static const function_def MORE = {">", .arguments = "xx", .result = RESULT_PLAIN,
                                  .trend = TREND_MONOTONE, .of_two = is_more};
static const function_def AT_LEAST = {">=", .arguments = "xx", .result = RESULT_PLAIN,
                                      .trend = TREND_MONOTONE, .of_two = is_at_least};
static const function_def EQUAL = {"==", .arguments = "xx", .result = RESULT_PLAIN,
                                   .trend = TREND_EQUALITY, .of_two = is_equal};
static const function_def UNEQUAL = {"!=", .arguments = "xx", .result = RESULT_PLAIN,
                                     .trend = TREND_EQUALITY, .of_two = is_unequal};
static const function_def NOT = {"not", .arguments = "n", .trend = TREND_TURNS_AT_ZERO,
                                 .of_one = is_false};
static const function_def POWER = {"^", .arguments = "nn", .trend = TREND_POWER, .of_two = pow};

/* A spelling comes before any that is its prefix. */
static const infix INFIXES[] = {
    {"+", BINDS_AS_SUM, .operation = ARITHMETIC_ADD},
    {"-", BINDS_AS_SUM, .operation = ARITHMETIC_SUBTRACT},
    {"−", BINDS_AS_SUM, .operation = ARITHMETIC_SUBTRACT},
    {"^", .binds = BINDS_AS_POWER},
    {"**", .binds = BINDS_AS_POWER},
    {"*", BINDS_AS_PRODUCT, .operation = ARITHMETIC_MULTIPLY},
    {"×", BINDS_AS_PRODUCT, .operation = ARITHMETIC_MULTIPLY},
    {"/", BINDS_AS_PRODUCT, .operation = ARITHMETIC_DIVIDE},
    {"per", BINDS_AS_PRODUCT, .operation = ARITHMETIC_DIVIDE},
    {"<=", BINDS_AS_COMPARISON, .comparison = &AT_MOST},
    {"≤", BINDS_AS_COMPARISON, .comparison = &AT_MOST},
    {"<", BINDS_AS_COMPARISON, .comparison = &LESS},
    {">=", BINDS_AS_COMPARISON, .comparison = &AT_LEAST},
    {"≥", BINDS_AS_COMPARISON, .comparison = &AT_LEAST},
    {">", BINDS_AS_COMPARISON, .comparison = &MORE},
    {"==", BINDS_AS_COMPARISON, .comparison = &EQUAL},
    {"=", BINDS_AS_COMPARISON, .comparison = &EQUAL},
    {"!=", BINDS_AS_COMPARISON, .comparison = &UNEQUAL},
    {"≠", BINDS_AS_COMPARISON, .comparison = &UNEQUAL},
    {"and", .binds = BINDS_AS_AND},
    {"&&", .binds = BINDS_AS_AND},
    {"or", .binds = BINDS_AS_OR},
    {"||", .binds = BINDS_AS_OR},
};

const infix *infix_at(span text)
{
    if (!text.length || text.start[0] == ')' || text.start[0] == ',')
        return NULL;
    const span word = span_name(text);
    for (size_t i = 0; i < COUNT_OF(INFIXES); i++) {
        const size_t length = word.length ? word.length : strlen(INFIXES[i].spelling);
        if (length <= text.length && span_is((span){text.start, length}, INFIXES[i].spelling))
            return &INFIXES[i];
    }
    return NULL;
}

bool is_comparison(const function_def *function)
{
    for (size_t i = 0; i < COUNT_OF(INFIXES); i++)
        if (INFIXES[i].comparison == function)
            return true;
    return false;
}

static bool apply_logic(compilation *job, const infix *sign, term *pair)
{
    const dimension pure = {{0}};
    if (!term_conform(job, &pair[0], pure, "each side of `and` or `or`") ||
        !term_conform(job, &pair[1], pure, "each side of `and` or `or`"))
        return false;
    const bool constant = !pair[0].tree && !pair[1].tree;
    evaluator *run = sign->binds == BINDS_AS_AND ? node_all : node_any;
    pair[0].source = FROM_BARE_NUMBER;
    if (pair[0].tree && pair[0].tree->evaluate == run)
        return term_add_operand(job, &pair[0], &pair[1]);
    if (!term_branch(job, &pair[0], run, pair, 2))
        return false;
    if (constant)
        pair[0] = term_of_number(number_from(node_value(pair[0].tree, NULL, NULL)));
    return true;
}

static bool apply_power(compilation *job, term *pair)
{
    if (!term_conform(job, &pair[1], (dimension){{0}}, "a power"))
        return false;
    const term base = pair[0];
    const double power = pair[1].constant.value;
    dimension raised = base.dimension;
    if (pair[1].tree || !dimension_raise(&raised, power))
        return call_compile(job, &POWER, pair, 2);

    pair[0].dimension = (dimension){{0}};
    if (!base.tree && power == floor(power) && fabs(power) <= LARGEST_EXACT_POWER)
        pair[0].constant = number_raise(base.constant, (int)power);
    else if (!call_compile(job, &POWER, pair, 2))
        return false;
    pair[0].dimension = raised;
    pair[0].source = base.source;
    return true;
}

bool infix_apply(compilation *job, const infix *sign, term *pair)
{
    switch (sign->binds) {
    case BINDS_AS_OR:
    case BINDS_AS_AND:
        return apply_logic(job, sign, pair);
    case BINDS_AS_COMPARISON:
        return term_unify(job, &pair[0], &pair[1], "compare") &&
               call_compile(job, sign->comparison, pair, 2);
    case BINDS_AS_SUM:
    case BINDS_AS_PRODUCT:
        return term_compute(job, sign->operation, &pair[0], &pair[1]);
    case BINDS_AS_POWER:
        break;
    }
    return apply_power(job, pair);
}

bool operator_not(compilation *job, term *part)
{
    return call_compile(job, &NOT, part, 1);
}
