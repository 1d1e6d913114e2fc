/* Ordering and limiting numbers. For whole ones, <sys/param.h> has MIN and MAX. */
#ifndef BASE_COMPARE_H
#define BASE_COMPARE_H

#include <math.h>

/* Where the limits cross, `low` wins. NAN counts as `high`. */
static inline double clamp(double value, double low, double high)
{
    return fmax(low, fmin(value, high));
}

/* For qsort: rising order of doubles, or of structures that begin with one. */
static inline int compare_doubles(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

#endif
