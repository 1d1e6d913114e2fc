/* The functions that draw nothing, and the search among all that can be called. */
#include "model/functions.h"

#include "base/array.h"
#include "model/draws.h"

#include <math.h>
#include <sys/param.h>

static double sign(double x)
{
    return (x > 0) - (x < 0);
}

/* The same as fmod, which goes bit by bit. With a whole divisor no step here rounds but the
 * quotient, and that only upwards past a whole number. */
static double remainder_of(double x, double divisor)
{
    if (!(x >= 0 && x < 0x1p52 && divisor >= 1 && divisor < 0x1p52) ||
        divisor != (double)(int64_t)divisor)
        return fmod(x, divisor);
    const double rest = x - (double)(int64_t)(x / divisor) * divisor;
    return rest < 0 ? rest + divisor : rest;
}

/* Takes the sign of the divisor, so that it wraps a clock properly. */
static double modulo(double x, double divisor)
{
    const double rest = remainder_of(x, divisor);
    /* mod(0.3, 0.1) is 0, though in binary 0.3 is a shade under three times 0.1. */
    const double noise = MIN(0x1p-51 * fabs(x), 0x1p-20 * fabs(divisor));
    if (fabs(rest) <= noise || fabs(divisor) - fabs(rest) <= noise)
        return 0;
    return (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

static const function_def FUNCTIONS[] = {
    {"if", "test, a, b", "a if the test holds, else b; only that one is evaluated.", "nxx",
     .lazy = node_if},
    {"min", "a, b, ...", "The smallest.", "xx", .repeats = 1, .trend = TREND_MONOTONE,
     .of_two = fmin},
    {"max", "a, b, ...", "The largest.", "xx", .repeats = 1, .trend = TREND_MONOTONE,
     .of_two = fmax},
    {"abs", "x", "The size of x, without its sign.", "x", .trend = TREND_TURNS_AT_ZERO,
     .of_one = fabs},
    {"sign", "x", "-1, 0 or 1.", "x", .result = RESULT_PLAIN, .trend = TREND_MONOTONE,
     .of_one = sign},
    {"floor", "x", "Rounds down.", "x", .result = RESULT_WHOLE, .trend = TREND_MONOTONE,
     .of_one = floor},
    {"ceil", "x", "Rounds up.", "x", .result = RESULT_WHOLE, .trend = TREND_MONOTONE,
     .of_one = ceil},
    {"round", "x", "Rounds to the nearest, and halves away from 0.", "x", .result = RESULT_WHOLE,
     .trend = TREND_MONOTONE, .of_one = round},
    {"mod", "x, divisor", "The remainder, as in mod(now, 24 h).", "xx", .trend = TREND_REMAINDER,
     .of_two = modulo},
    {"sqrt", "x", "The square root.", "x", .result = RESULT_ROOT, .trend = TREND_MONOTONE,
     .of_one = sqrt},
    {"pow", "x, power", "The same as x ^ power, for pure numbers.", "nn", .trend = TREND_POWER,
     .of_two = pow},
    {"exp", "x", "e to the power x. The random draw is `exponential`.", "n",
     .trend = TREND_MONOTONE, .of_one = exp},
    {"ln", "x", "The natural logarithm.", "n", .trend = TREND_MONOTONE, .of_one = log},
    {"log", "x", "The natural logarithm too.", "n", .trend = TREND_MONOTONE, .of_one = log},
    {"log10", "x", "The logarithm to base 10.", "n", .trend = TREND_MONOTONE, .of_one = log10},
    {"log2", "x", "The logarithm to base 2.", "n", .trend = TREND_MONOTONE, .of_one = log2},
    {"sin", "radians", "The sine.", "n", .trend = TREND_WAVE, .of_one = sin},
    {"cos", "radians", "The cosine.", "n", .trend = TREND_WAVE, .of_one = cos},
    {"tan", "radians", "The tangent.", "n", .trend = TREND_TANGENT, .of_one = tan},
    {"asin", "x", "The inverse of sin.", "n", .trend = TREND_MONOTONE, .of_one = asin},
    {"acos", "x", "The inverse of cos.", "n", .trend = TREND_MONOTONE, .of_one = acos},
    {"atan", "x", "The inverse of tan.", "n", .trend = TREND_MONOTONE, .of_one = atan},
    {"atan2", "y, x", "The angle of the point (x, y).", "xx", .result = RESULT_PLAIN,
     .trend = TREND_ANGLE, .of_two = atan2},
    {"tanh", "x", "The hyperbolic tangent.", "n", .trend = TREND_MONOTONE, .of_one = tanh},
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
