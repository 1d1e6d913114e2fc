/* The functions that draw nothing, and the search among all that can be called. */
#include "model/functions.h"

#include "base/array.h"
#include "model/draws.h"

#include <math.h>

static double sign(double x)
{
    return (x > 0) - (x < 0);
}

/* Takes the sign of the divisor, so that it wraps a clock properly. */
static double modulo(double x, double divisor)
{
    const double rest = fmod(x, divisor);
    /* mod(0.3, 0.1) is 0, though in binary 0.3 is a shade under three times 0.1. */
    const double noise = fmin(0x1p-51 * fabs(x), 0x1p-20 * fabs(divisor));
    if (fabs(rest) <= noise || fabs(divisor) - fabs(rest) <= noise)
        return 0;
    return (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

static const function_def FUNCTIONS[] = {
    {"if", "test, a, b", "a if the test holds, else b; only that one is evaluated.", "nxx",
     .lazy = node_if},
    {"min", "a, b, ...", "The smallest.", "xx", .repeats = 1, .of_two = fmin},
    {"max", "a, b, ...", "The largest.", "xx", .repeats = 1, .of_two = fmax},
    {"abs", "x", "The size of x, without its sign.", "x", .of_one = fabs},
    {"sign", "x", "-1, 0 or 1.", "x", .result = RESULT_PLAIN, .of_one = sign},
    {"floor", "x", "Rounds down.", "x", .result = RESULT_WHOLE, .of_one = floor},
    {"ceil", "x", "Rounds up.", "x", .result = RESULT_WHOLE, .of_one = ceil},
    {"round", "x", "Rounds to the nearest, and halves away from 0.", "x", .result = RESULT_WHOLE,
     .of_one = round},
    {"mod", "x, divisor", "The remainder, as in mod(now, 24 h).", "xx", .of_two = modulo},
    {"sqrt", "x", "The square root.", "x", .result = RESULT_ROOT, .of_one = sqrt},
    {"pow", "x, power", "The same as x ^ power, for pure numbers.", "nn", .of_two = pow},
    {"exp", "x", "e to the power x. The random draw is `exponential`.", "n", .of_one = exp},
    {"ln", "x", "The natural logarithm.", "n", .of_one = log},
    {"log", "x", "The natural logarithm too.", "n", .of_one = log},
    {"log10", "x", "The logarithm to base 10.", "n", .of_one = log10},
    {"log2", "x", "The logarithm to base 2.", "n", .of_one = log2},
    {"sin", "radians", "The sine.", "n", .of_one = sin},
    {"cos", "radians", "The cosine.", "n", .of_one = cos},
    {"tan", "radians", "The tangent.", "n", .of_one = tan},
    {"asin", "x", "The inverse of sin.", "n", .of_one = asin},
    {"acos", "x", "The inverse of cos.", "n", .of_one = acos},
    {"atan", "x", "The inverse of tan.", "n", .of_one = atan},
    {"atan2", "y, x", "The angle of the point (x, y).", "xx", .result = RESULT_PLAIN,
     .of_two = atan2},
    {"tanh", "x", "The hyperbolic tangent.", "n", .of_one = tanh},
};

static const function_def *function_at(size_t index)
{
    if (index < DRAW_COUNT)
        return &DRAWS[index];
    return index - DRAW_COUNT < COUNT_OF(FUNCTIONS) ? &FUNCTIONS[index - DRAW_COUNT] : NULL;
}

const function_def *function_find(span name)
{
    size_t index = 0;
    while (function_at(index) && !span_is(name, function_at(index)->name))
        index++;
    return function_at(index);
}

void function_offer_all(guess *nearest)
{
    for (size_t index = 0; function_at(index); index++)
        guess_offer(nearest, span_of(function_at(index)->name));
}

bool function_draws(const function_def *function)
{
    return function->draw || function->lazy == draw_discrete;
}

bool throng_function_describe(size_t index, throng_function_info *info)
{
    const function_def *function = function_at(index);
    if (!function)
        return false;
    *info = (throng_function_info){.name = function->name,
                                   .parameters = function->parameters,
                                   .help = function->help,
                                   .draws = function_draws(function)};
    return true;
}
