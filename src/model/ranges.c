/* Interval arithmetic over `now`. Rounding is monotone, so ends that are computed by the same steps
 * as a value enclose it without any margin. */
#include "model/ranges.h"

#include "model/attributes.h"
#include "model/functions.h"
#include "model/series.h"

#include <math.h>

typedef enum {
    RANGE_KNOWN,
    RANGE_VOID,   /* it has no value at any time */
    RANGE_UNKNOWN /* it may have any value, or none */
} range_state;

/* Never too narrow, and exact for a single instant. */
typedef struct {
    range_state state;
    double low, high;
} range;

static const range UNKNOWN = {.state = RANGE_UNKNOWN};
static const range VOID = {.state = RANGE_VOID};

static range range_of(const node *at, stretch *times);

static range between(double one, double other)
{
    if (isunordered(one, other))
        return UNKNOWN;
    return one < other ? (range){RANGE_KNOWN, one, other} : (range){RANGE_KNOWN, other, one};
}

static range exactly(double value)
{
    return isnan(value) ? VOID : (range){RANGE_KNOWN, value, value};
}

static range hull(range x, range y)
{
    if (x.state != y.state)
        return UNKNOWN;
    return (range){x.state, x.low < y.low ? x.low : y.low, x.high > y.high ? x.high : y.high};
}

static bool is_point(range x)
{
    return x.low == x.high;
}

static bool holds(range x, double value)
{
    return x.low <= value && value <= x.high;
}

/* ---- Functions ---- */

/* sin or cos, which turn at multiples of pi / 2. */
static range wave(double (*of)(double), range x, range ends)
{
    if (!(x.high - x.low < 2 * M_PI))
        return between(-1, 1);
    const double first = ceil(x.low / M_PI_2);
    for (int i = 0; i < 4 && (first + i) * M_PI_2 <= x.high; i++)
        ends = hull(ends, exactly(of((first + i) * M_PI_2)));
    return ends;
}

static range apply_to_one(const function_def *function, range x)
{
    if (x.state != RANGE_KNOWN)
        return x;
    const double first = function->of_one(x.low);
    if (is_point(x))
        return exactly(first);
    const double last = function->of_one(x.high);
    const range ends = between(first, last);
    switch (function->trend) {
    case TREND_MONOTONE:
        return ends;
    case TREND_TURNS_AT_ZERO:
        return holds(x, 0) ? hull(ends, exactly(function->of_one(0))) : ends;
    case TREND_WAVE:
        return wave(function->of_one, x, ends);
    case TREND_TANGENT:
        return x.high - x.low < 3 && first <= last ? ends : between(-INFINITY, INFINITY);
    default:
        return UNKNOWN;
    }
}

static range corners(double (*of)(double, double), range x, range y)
{
    const range near = between(of(x.low, y.low), of(x.high, y.low));
    return is_point(y) ? near : hull(near, between(of(x.low, y.high), of(x.high, y.high)));
}

/* Its ends for one divisor, if they lie in the same turn, which is counted from the remainder
 * because that forgives a shade at either end. */
static range within_turn(double (*of)(double, double), range x, double divisor, double *turn)
{
    const double first = of(x.low, divisor);
    const double last = of(x.high, divisor);
    *turn = round((x.low - first) / divisor);
    return *turn == round((x.high - last) / divisor) ? between(first, last) : UNKNOWN;
}

static range remainder_of(double (*of)(double, double), range x, range divisor)
{
    if (holds(divisor, 0) || isinf(x.low) || isinf(x.high))
        return UNKNOWN;
    const range any = hull(exactly(0), divisor);
    if (x.high - x.low > 2 * (any.high - any.low))
        return any;
    double turn = 0;
    range ends = within_turn(of, x, divisor.low, &turn);
    double other_turn = turn;
    if (!is_point(divisor))
        ends = hull(ends, within_turn(of, x, divisor.high, &other_turn));
    return ends.state == RANGE_KNOWN && turn == other_turn ? ends : any;
}

static range power_of(double (*of)(double, double), range base, range power)
{
    if (base.low >= 0 || (is_point(power) && base.high < 0))
        return corners(of, base, power);
    if (is_point(power) && power.low >= 0)
        return hull(corners(of, base, power), corners(of, exactly(0), power));
    return UNKNOWN;
}

static range apply_to_two(double (*of)(double, double), function_trend trend, range x, range y)
{
    if (x.state != RANGE_KNOWN || y.state != RANGE_KNOWN)
        return x.state == RANGE_VOID || y.state == RANGE_VOID ? VOID : UNKNOWN;
    if (is_point(x) && is_point(y))
        return exactly(of(x.low, y.low));
    switch (trend) {
    case TREND_MONOTONE:
        return corners(of, x, y);
    case TREND_EQUALITY:
        return x.high < y.low || y.high < x.low ? exactly(of(x.low, y.low)) : between(0, 1);
    case TREND_POWER:
        return power_of(of, x, y);
    case TREND_REMAINDER:
        return remainder_of(of, x, y);
    case TREND_ANGLE:
        return !is_point(x) && holds(x, 0) && y.low <= 0 ? between(-M_PI, M_PI) : corners(of, x, y);
    default:
        return UNKNOWN;
    }
}

static double plus(double x, double y)
{
    return x + y;
}

static double minus(double x, double y)
{
    return x - y;
}

static double product(double x, double y)
{
    return x * y;
}

static double quotient(double x, double y)
{
    return x / y;
}

static range join(const node *at, range x, range y, bool inverse)
{
    if (at->evaluate == node_apply_in_turn)
        return apply_to_two(at->function->of_two, at->function->trend, x, y);
    if (at->evaluate == node_sum)
        return apply_to_two(inverse ? minus : plus, TREND_MONOTONE, x, y);
    const bool has_pole = inverse && !is_point(y) && holds(y, 0);
    return apply_to_two(inverse ? quotient : product, has_pole ? TREND_UNKNOWN : TREND_MONOTONE, x,
                        y);
}

/* ---- Trees ---- */

static verdict verdict_on(range x)
{
    if (x.state != RANGE_KNOWN)
        return x.state == RANGE_VOID ? SURELY_VOID : UNSURE;
    if (!holds(x, 0))
        return SURELY_TRUE;
    return is_point(x) ? SURELY_FALSE : UNSURE;
}

/* As `and` and `or` do, it heeds an operand without a value only if no other decides. */
static range seek(bool decisive, const node *at, stretch *times)
{
    range otherwise = exactly(!decisive);
    bool may_decide = false;
    for (const node *operand = at->first; operand; operand = operand->next) {
        const range x = range_of(operand, times);
        const verdict found = verdict_on(x);
        if (found == (decisive ? SURELY_TRUE : SURELY_FALSE))
            return exactly(decisive);
        may_decide |= found == UNSURE;
        if (x.state != RANGE_KNOWN)
            otherwise = x;
    }
    return may_decide ? hull(otherwise, exactly(decisive)) : otherwise;
}

static range choose(const node *at, stretch *times)
{
    const range test = range_of(at->first, times);
    if (test.state != RANGE_KNOWN)
        return test;
    const verdict found = verdict_on(test);
    const range chosen = range_of(found == SURELY_FALSE ? at->last : at->first->next, times);
    return found == UNSURE ? hull(chosen, range_of(at->last, times)) : chosen;
}

static double read_once(const node *at, stretch *times)
{
    throng_forecast *seen = &times->seen;
    for (size_t i = 0; i < seen->count && i < THRONG_FORECAST_READINGS; i++)
        if (seen->readings[i].of == at)
            return seen->readings[i].value;
    const double value = node_value(at, times->self, NULL);
    if (seen->count < THRONG_FORECAST_READINGS) {
        seen->readings[seen->count].of = at;
        seen->readings[seen->count].value = value;
    }
    seen->count++;
    return value;
}

static range range_of(const node *at, stretch *times)
{
    evaluator *const kind = at->evaluate;
    if (!at->reads_clock)
        return exactly(kind == node_constant ? at->parameter[0] : read_once(at, times));
    if (kind == node_now)
        return between((double)times->from / at->parameter[0],
                       (double)times->to / at->parameter[0]);
    if (kind == node_series) {
        const bounds ends = series_bounds(at->series, times->from, times->to);
        return between(ends.low, ends.high);
    }
    if (kind == node_age)
        return between(age_at(at, times->self, times->from), age_at(at, times->self, times->to));
    if (kind == node_all || kind == node_any)
        return seek(kind == node_any, at, times);
    if (kind == node_if)
        return choose(at, times);
    if (kind == node_apply_to_one)
        return apply_to_one(at->function, range_of(at->first, times));
    if (kind != node_sum && kind != node_product && kind != node_apply_in_turn)
        return UNKNOWN;
    range found = range_of(at->first, times);
    for (const node *operand = at->first->next; operand; operand = operand->next)
        found = join(at, found, range_of(operand, times), operand->inverse);
    return found;
}

verdict verdict_over(const node *at, stretch *times)
{
    return verdict_on(range_of(at, times));
}
