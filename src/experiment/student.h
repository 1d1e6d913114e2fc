/* Student's t distribution, and the interval that it gives for the mean of a sample. */
#ifndef EXPERIMENT_STUDENT_H
#define EXPERIMENT_STUDENT_H

#include <stddef.h>

/* The value below which lies `probability`, which is strictly between 0 and 1. NAN for no degrees
 * of freedom. */
double student_quantile(double probability, size_t degrees);

/* A sample in constant memory. It starts zeroed, and the order of adding affects the last bits. */
typedef struct {
    size_t count;
    double origin, sum; /* the first value, and the sum of distances from it */
    double squares;     /* about the mean */
} moments;

/* `mean` is NAN for no values; `sd` and `ci95`, the half-width, are for fewer than two. */
typedef struct {
    double mean, sd, ci95;
    size_t n;
} mean_interval;

/* A value that is not finite is no data, and is left out. */
void moments_add(moments *sample, double value);
double moments_mean(const moments *sample);
double moments_variance(const moments *sample);
mean_interval moments_interval(const moments *sample);

#endif
