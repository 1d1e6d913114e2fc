/* The distributions of model files, with the same parameters and from one stream the same values.
 * A parameter that is out of range gives NAN, which no wait accepts. */
#ifndef THRONG_DRAWS_H
#define THRONG_DRAWS_H

#include "throng/random.h"

THRONG_BEGIN_API

double throng_exponential(throng_stream *stream, double mean);
double throng_uniform(throng_stream *stream, double low, double high);
/* Both ends are included. */
double throng_integer(throng_stream *stream, double low, double high);
double throng_bernoulli(throng_stream *stream, double chance);
double throng_erlang(throng_stream *stream, double mean, double phases);
double throng_normal(throng_stream *stream, double mean, double sd);
/* The mean and sd of the value itself. */
double throng_lognormal(throng_stream *stream, double mean, double sd);
double throng_gamma(throng_stream *stream, double mean, double shape);
double throng_weibull(throng_stream *stream, double scale, double shape);
double throng_triangular(throng_stream *stream, double low, double mode, double high);
double throng_beta(throng_stream *stream, double alpha, double beta);
double throng_poisson(throng_stream *stream, double mean);

/* These three have the distributions of their namesakes, though not the same values. */

/* One of the values, in proportion to its weight; or its index, if `values` is NULL. */
double throng_discrete(throng_stream *stream, const double *values, const double *weights,
                       size_t count);
double throng_empirical(throng_stream *stream, const double *values, size_t count);
/* The values must be in rising order. */
double throng_empirical_continuous(throng_stream *stream, const double *values, size_t count);

THRONG_END_API

#endif
