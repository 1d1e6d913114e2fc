/* Random variates that take more than a line. Parameters must be valid. */
#ifndef MODEL_VARIATES_H
#define MODEL_VARIATES_H

#include "throng/random.h"

/* Mean 0 and standard deviation 1. */
double variate_normal(throng_stream *stream);
/* Scale 1. */
double variate_gamma(throng_stream *stream, double shape);
double variate_beta(throng_stream *stream, double alpha, double beta);
double variate_poisson(throng_stream *stream, double mean);

#endif
