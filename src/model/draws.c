/* The random draws of expressions: for each, how to draw, which parameters it takes, and its mean.
 */
#include "model/draws.h"

#include "base/append.h"
#include "base/array.h"
#include "base/compiler.h"
#include "model/empirical.h"
#include "model/formula.h"
#include "model/variates.h"
#include "throng/draws.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Up to here, adding exponentials is faster than one gamma variate. */
enum { FEW_PHASES = 8 };

/* In standard deviations. One draw in a billion falls further below the mean. */
enum { NORMAL_REACH = 6 };

static const double LARGEST_WHOLE = 0x1p53;

static bool is_whole(double x)
{
    return x == floor(x) && fabs(x) <= LARGEST_WHOLE;
}

static double first_parameter(const double *parameter)
{
    return parameter[0];
}

static double midpoint(const double *parameter)
{
    return (parameter[0] + parameter[1]) / 2;
}

static double draw_exponential(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)self;
    return at->parameter[0] * throng_draw_exponential(stream);
}

static const char *check_exponential(const double *parameter)
{
    return parameter[0] < 0 ? "the mean cannot be negative" : NULL;
}

static double draw_uniform(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)self;
    return at->parameter[0] + (at->parameter[1] - at->parameter[0]) * throng_draw_unit(stream);
}

static const char *check_uniform(const double *parameter)
{
    return parameter[0] > parameter[1] ? "low cannot be above high" : NULL;
}

static double draw_integer(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)self;
    const int64_t low = (int64_t)at->parameter[0];
    const int64_t count = (int64_t)at->parameter[1] - low + 1;
    return (double)(low + (int64_t)throng_draw_below(stream, (uint64_t)count));
}

static const char *check_integer(const double *parameter)
{
    if (!is_whole(parameter[0]) || !is_whole(parameter[1]))
        return "both ends must be whole numbers, within 2^53 of 0";
    return check_uniform(parameter);
}

static double draw_bernoulli(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)self;
    return throng_draw_chance(stream, at->parameter[0]);
}

static const char *check_bernoulli(const double *parameter)
{
    return parameter[0] < 0 || parameter[0] > 1 ? "the chance must be from 0 to 1" : NULL;
}

static double draw_gamma(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)self;
    return at->parameter[0] * (variate_gamma(stream, at->parameter[1]) / at->parameter[1]);
}

static const char *check_gamma(const double *parameter)
{
    return parameter[1] <= 0 ? "the shape must be above 0" : check_exponential(parameter);
}

static double draw_erlang(const node *at, throng_agent *self, throng_stream *stream)
{
    if (at->parameter[1] > FEW_PHASES)
        return draw_gamma(at, self, stream);
    double sum = 0;
    for (int phases = (int)at->parameter[1]; phases > 0; phases--)
        sum += throng_draw_exponential(stream);
    return at->parameter[0] / at->parameter[1] * sum;
}

static const char *check_erlang(const double *parameter)
{
    if (parameter[1] < 1 || !is_whole(parameter[1]))
        return "the phases must be a whole number, and at least 1";
    return check_exponential(parameter);
}

static double draw_normal(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)self;
    return at->parameter[0] + at->parameter[1] * variate_normal(stream);
}

static const char *check_normal(const double *parameter)
{
    return parameter[1] < 0 ? "the standard deviation cannot be negative" : NULL;
}

static double draw_lognormal(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)self;
    const double variation = at->parameter[1] / at->parameter[0];
    const double variance = log1p(variation * variation);
    return at->parameter[0] * exp(sqrt(variance) * variate_normal(stream) - variance / 2);
}

static const char *check_lognormal(const double *parameter)
{
    return parameter[0] <= 0 ? "the mean must be above 0" : check_normal(parameter);
}

static double draw_weibull(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)self;
    return at->parameter[0] * pow(throng_draw_exponential(stream), 1 / at->parameter[1]);
}

static const char *check_weibull(const double *parameter)
{
    return parameter[0] <= 0 || parameter[1] <= 0 ? "the scale and shape must be above 0" : NULL;
}

static double mean_of_weibull(const double *parameter)
{
    return parameter[0] * tgamma(1 + 1 / parameter[1]);
}

static double draw_triangular(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)self;
    const double low = at->parameter[0];
    const double mode = at->parameter[1];
    const double high = at->parameter[2];
    const double along = throng_draw_unit(stream) * (high - low);
    return along < mode - low ? low + sqrt(along * (mode - low))
                              : high - sqrt((high - low - along) * (high - mode));
}

static const char *check_triangular(const double *parameter)
{
    const bool ordered = parameter[0] <= parameter[1] && parameter[1] <= parameter[2];
    return ordered ? NULL : "the mode must lie from low to high";
}

static double mean_of_triangular(const double *parameter)
{
    return (parameter[0] + parameter[1] + parameter[2]) / 3;
}

static double draw_beta(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)self;
    return variate_beta(stream, at->parameter[0], at->parameter[1]);
}

static const char *check_beta(const double *parameter)
{
    return parameter[0] <= 0 || parameter[1] <= 0 ? "both shapes must be above 0" : NULL;
}

static double mean_of_beta(const double *parameter)
{
    return parameter[0] / (parameter[0] + parameter[1]);
}

static double draw_poisson(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)self;
    return variate_poisson(stream, at->parameter[0]);
}

static const char *check_poisson(const double *parameter)
{
    return parameter[0] > 1e12 ? "the mean cannot be above 1e12" : check_exponential(parameter);
}

const function_def DRAWS[] = {
    {"exponential", "mean", "The gap between events that happen at random.", "x",
     .draw = draw_exponential, .objection = check_exponential, .mean = first_parameter},
    {"uniform", "low, high", "Any value from low to high, each as likely.", "xx",
     .draw = draw_uniform, .objection = check_uniform, .mean = midpoint},
    {"integer", "low, high", "A whole number from low to high, both included.", "xx",
     .result = RESULT_WHOLE, .draw = draw_integer, .objection = check_integer, .mean = midpoint},
    {"bernoulli", "chance", "1 with this chance, else 0.", "n", .draw = draw_bernoulli,
     .objection = check_bernoulli, .mean = first_parameter},
    {"erlang", "mean, phases", "The sum of some exponential phases.", "xn", .draw = draw_erlang,
     .objection = check_erlang, .mean = first_parameter},
    {"discrete", "value, weight, ...", "One of the values, in proportion to its weight.", "xn",
     .repeats = 2, .lazy = draw_discrete},
    {"normal", "mean, sd", "The bell curve. For a duration, write max(0, normal(...)).", "xx",
     .draw = draw_normal, .objection = check_normal, .mean = first_parameter},
    {"lognormal", "mean, sd", "Skewed and positive; mean and sd are those of the value itself.",
     "xx", .draw = draw_lognormal, .objection = check_lognormal, .mean = first_parameter},
    {"gamma", "mean, shape", "As erlang, for any shape above 0.", "xn", .draw = draw_gamma,
     .objection = check_gamma, .mean = first_parameter},
    {"weibull", "scale, shape", "A lifetime; with a shape above 1, things wear out.", "xn",
     .draw = draw_weibull, .objection = check_weibull, .mean = mean_of_weibull},
    {"triangular", "low, mode, high", "From low to high, and most often near the mode.", "xxx",
     .draw = draw_triangular, .objection = check_triangular, .mean = mean_of_triangular},
    {"beta", "alpha, beta", "A share from 0 to 1, with mean alpha / (alpha + beta).", "nn",
     .draw = draw_beta, .objection = check_beta, .mean = mean_of_beta},
    {"poisson", "mean", "A count of events that happen at random.", "n", .draw = draw_poisson,
     .objection = check_poisson, .mean = first_parameter},
    {"empirical", "value, ...",
     "One of the observed values. For a CSV file, write (\"FILE\"), (\"FILE\", COLUMN) or "
     "(\"FILE\", COLUMN, WEIGHTS).",
     "x", .repeats = 1, .draw = draw_empirical},
    {"empirical_continuous", "value, ...",
     "As empirical, but any value from one observation to the next higher.", "x", .repeats = 1,
     .draw = draw_interpolated},
};

const size_t DRAW_COUNT = COUNT_OF(DRAWS);

const char DISCRETE_OBJECTION[] = "a weight of discrete(value, weight, ...) is negative or not a "
                                  "number, or all are 0\n"
                                  "  give weights of 0 or more, and at least one above 0";

static const char *objection_to(const function_def *function, const double *parameter)
{
    for (size_t i = 0; i < NODE_PARAMETERS; i++)
        if (!isfinite(parameter[i]))
            return "each parameter must be a finite number";
    return function->objection(parameter);
}

bool draw_accepts(const function_def *function, const double *parameter, throng_error *cause)
{
    const char *objection = objection_to(function, parameter);
    if (!objection)
        return true;
    char values[32 * NODE_PARAMETERS] = "";
    for (size_t i = 0; function->arguments[i]; i++)
        APPEND_TEXT(values, "%s%.9g", i ? ", " : "", parameter[i]);
    return throng_error_set(cause, THRONG_BAD_MODEL, "cannot draw from %s(%s)\n  in %s(%s), %s",
                            function->name, values, function->name, function->parameters,
                            objection);
}

COLD static double refuse_parameters(const node *at, const double *parameter)
{
    throng_error cause = {0};
    draw_accepts(at->function, parameter, &cause);
    return formula_fail(at->formula, cause.message);
}

/* Apart from its caller, whose frame is on the stack once for each level of nesting. */
OUT_OF_LINE static double draw_with(const node *at, const double *parameter, throng_stream *stream)
{
    if (UNLIKELY(objection_to(at->function, parameter)))
        return refuse_parameters(at, parameter);
    const node fixed = {.parameter = {parameter[0], parameter[1], parameter[2]}};
    return at->function->draw(&fixed, NULL, stream);
}

double draw_varying(const node *at, throng_agent *self, throng_stream *stream)
{
    double parameter[NODE_PARAMETERS] = {0};
    size_t count = 0;
    for (const node *operand = at->first; operand; operand = operand->next)
        parameter[count++] = node_value(operand, self, stream);
    return draw_with(at, parameter, stream);
}

/* Each value displaces the choice so far by its share of the weight so far, so that no weight is
 * evaluated twice or stored. */
double draw_discrete(const node *at, throng_agent *self, throng_stream *stream)
{
    const node *chosen = NULL;
    double total = 0;
    for (const node *value = at->first; value; value = value->next->next) {
        const double weight = node_value(value->next, self, stream);
        total += weight;
        if (weight < 0 || !isfinite(total))
            return formula_fail(at->formula, DISCRETE_OBJECTION);
        if (weight > 0 && throng_draw_unit(stream) < weight / total)
            chosen = value;
    }
    return chosen ? node_value(chosen, self, stream)
                  : formula_fail(at->formula, DISCRETE_OBJECTION);
}

double draw_outcome(const node *at, throng_agent *self, throng_stream *stream)
{
    size_t low = 0;
    size_t high = at->outcome_count - 1;
    const double mark = throng_draw_unit(stream) * at->outcomes[high].weight_so_far;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (mark < at->outcomes[middle].weight_so_far)
            high = middle;
        else
            low = middle + 1;
    }
    return node_value(at->outcomes[low].value, self, stream);
}

bool draw_is_plain(const node *at)
{
    for (size_t i = 0; i < DRAW_COUNT; i++)
        if (at->evaluate == DRAWS[i].draw)
            return true;
    return false;
}

bool draw_is_continuous(const node *at)
{
    static evaluator *const CONTINUOUS[] = {draw_exponential, draw_uniform,    draw_erlang,
                                            draw_normal,      draw_lognormal,  draw_gamma,
                                            draw_weibull,     draw_triangular, draw_beta};
    evaluator *const draw = at->evaluate == draw_varying ? at->function->draw : at->evaluate;
    for (size_t i = 0; i < COUNT_OF(CONTINUOUS); i++)
        if (draw == CONTINUOUS[i])
            return true;
    return false;
}

bounds draw_bounds(const node *at)
{
    const double *parameter = at->parameter;
    if (is_empirical(at->evaluate))
        return empirical_bounds(at);
    if (at->evaluate == draw_normal)
        return (bounds){parameter[0] - NORMAL_REACH * parameter[1],
                        parameter[0] + NORMAL_REACH * parameter[1]};
    if (at->evaluate == draw_uniform || at->evaluate == draw_integer)
        return (bounds){parameter[0], parameter[1]};
    if (at->evaluate == draw_triangular)
        return (bounds){parameter[0], parameter[2]};
    return (bounds){0, at->evaluate == draw_bernoulli || at->evaluate == draw_beta ? 1 : INFINITY};
}

bool draw_is_exponential(const node *at)
{
    return at->evaluate == draw_exponential;
}

/* ---- The same, called from C ---- */

static inline double draw_plainly(double (*draw)(const node *, throng_agent *, throng_stream *),
                                  const char *(*objection)(const double *), throng_stream *stream,
                                  double first, double second, double third)
{
    const node fixed = {.parameter = {first, second, third}};
    if (!isfinite(first) || !isfinite(second) || !isfinite(third) || objection(fixed.parameter))
        return NAN;
    return draw(&fixed, NULL, stream);
}

double throng_uniform(throng_stream *stream, double low, double high)
{
    return draw_plainly(draw_uniform, check_uniform, stream, low, high, 0);
}

double throng_integer(throng_stream *stream, double low, double high)
{
    return draw_plainly(draw_integer, check_integer, stream, low, high, 0);
}

double throng_bernoulli(throng_stream *stream, double chance)
{
    return draw_plainly(draw_bernoulli, check_bernoulli, stream, chance, 0, 0);
}

double throng_erlang(throng_stream *stream, double mean, double phases)
{
    return draw_plainly(draw_erlang, check_erlang, stream, mean, phases, 0);
}

double throng_normal(throng_stream *stream, double mean, double sd)
{
    return draw_plainly(draw_normal, check_normal, stream, mean, sd, 0);
}

double throng_lognormal(throng_stream *stream, double mean, double sd)
{
    return draw_plainly(draw_lognormal, check_lognormal, stream, mean, sd, 0);
}

double throng_gamma(throng_stream *stream, double mean, double shape)
{
    return draw_plainly(draw_gamma, check_gamma, stream, mean, shape, 0);
}

double throng_weibull(throng_stream *stream, double scale, double shape)
{
    return draw_plainly(draw_weibull, check_weibull, stream, scale, shape, 0);
}

double throng_triangular(throng_stream *stream, double low, double mode, double high)
{
    return draw_plainly(draw_triangular, check_triangular, stream, low, mode, high);
}

double throng_beta(throng_stream *stream, double alpha, double beta)
{
    return draw_plainly(draw_beta, check_beta, stream, alpha, beta, 0);
}

double throng_poisson(throng_stream *stream, double mean)
{
    return draw_plainly(draw_poisson, check_poisson, stream, mean, 0, 0);
}
