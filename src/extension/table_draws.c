/* Draws from arrays of a user's. */
#include "throng/draws.h"

#include <math.h>

double throng_discrete(throng_stream *stream, const double *values, const double *weights,
                       size_t count)
{
    double total = 0;
    size_t last = 0;
    for (size_t i = 0; i < count; i++) {
        total += weights[i] >= 0 ? weights[i] : NAN;
        last = weights[i] > 0 ? i : last;
    }
    if (!isfinite(total) || total == 0)
        return NAN;
    double lot = throng_draw_unit(stream) * total;
    size_t chosen = 0;
    for (; chosen < last && lot >= weights[chosen]; chosen++)
        lot -= weights[chosen];
    return values ? values[chosen] : (double)chosen;
}

double throng_empirical(throng_stream *stream, const double *values, size_t count)
{
    return count ? values[throng_draw_below(stream, count)] : NAN;
}

double throng_empirical_continuous(throng_stream *stream, const double *values, size_t count)
{
    if (count < 2)
        return throng_empirical(stream, values, count);
    const double *low = &values[throng_draw_below(stream, count - 1)];
    return throng_uniform(stream, low[0], low[1]);
}
