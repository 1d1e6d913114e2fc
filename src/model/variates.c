/* Random variates that take more than a line. None keeps state outside the stream. */
#include "model/variates.h"

#include <math.h>

/* Box and Muller's transform: the squared radius of a normal pair is exponential. */
double variate_normal(throng_stream *stream)
{
    const double radius = sqrt(2 * throng_draw_exponential(stream));
    return radius * cos(2 * M_PI * throng_draw_unit(stream));
}

/* Marsaglia and Tsang's method, for a shape of at least 1. */
static double gamma_by_rejection(throng_stream *stream, double shape)
{
    const double centre = shape - 1.0 / 3;
    const double spread = 1 / (3 * sqrt(centre));
    for (;;) {
        const double normal = variate_normal(stream);
        const double root = 1 + spread * normal;
        const double cube = root * root * root;
        if (root > 0 && throng_draw_exponential(stream) >=
                            centre * (cube - 1 - log(cube)) - normal * normal / 2)
            return centre * cube;
    }
}

/* A logarithm, because small shapes give values too small for a double. */
static double log_of_gamma(throng_stream *stream, double shape)
{
    const double boosted = log(gamma_by_rejection(stream, shape + 1));
    return boosted - throng_draw_exponential(stream) / shape;
}

double variate_gamma(throng_stream *stream, double shape)
{
    return shape >= 1 ? gamma_by_rejection(stream, shape) : exp(log_of_gamma(stream, shape));
}

double variate_beta(throng_stream *stream, double alpha, double beta)
{
    const double one = log_of_gamma(stream, alpha);
    const double other = log_of_gamma(stream, beta);
    return 1 / (1 + exp(other - one));
}

/* Counts the arrivals of a unit-rate process by time `mean`. While many remain, it leaps over so
 * many at once that the chance of passing `mean` is below 1e-20, which no run can observe. */
double variate_poisson(throng_stream *stream, double mean)
{
    double count = 0;
    while (mean > 200) {
        const double leap = floor(mean - 10 * sqrt(mean));
        mean -= gamma_by_rejection(stream, leap);
        count += leap;
    }
    for (;;) {
        mean -= throng_draw_exponential(stream);
        if (mean <= 0)
            return count;
        count++;
    }
}
