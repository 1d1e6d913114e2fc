/* With whole degrees of freedom the distribution is a finite series, which Newton's method
 * inverts. For many degrees, Fisher's expansion about the normal is as exact. */
#include "experiment/student.h"

#include <math.h>

enum { MANY_DEGREES = 500, MOST_STEPS = 200 };

/* The chance of lying within t of 0, and its slope. */
typedef struct {
    double chance, slope;
} central_mass;

static central_mass normal_mass(double z)
{
    return (central_mass){erf(z * M_SQRT1_2), M_2_SQRTPI * M_SQRT1_2 * exp(-z * z / 2)};
}

static central_mass student_mass(double t, size_t degrees)
{
    const double n = (double)degrees, cosine_squared = n / (n + t * t);
    const double cosine = sqrt(cosine_squared), sine = t / sqrt(n + t * t);
    double sum = 0, term = degrees % 2 ? cosine : 1;
    for (size_t power = degrees % 2; power < degrees - 1; power += 2) {
        sum += term;
        term *= cosine_squared * (double)(power + 1) / (double)(power + 2);
    }
    const double slope = term * cosine * sqrt(n);
    if (degrees % 2)
        return (central_mass){M_2_PI * (atan(t / sqrt(n)) + sine * sum), M_2_PI * slope};
    return (central_mass){sine * sum, slope};
}

/* The mass is concave, so steps from 0 only rise. No degrees stands for the normal distribution. */
static double invert(double chance, size_t degrees)
{
    double t = 0;
    for (int step = 0; step < MOST_STEPS; step++) {
        const central_mass at = degrees ? student_mass(t, degrees) : normal_mass(t);
        const double next = t + (chance - at.chance) / at.slope;
        if (!(next > t))
            break;
        t = next;
    }
    return t;
}

static double expand(double z, double n)
{
    const double s = z * z;
    const double g1 = (s + 1) / 4, g2 = ((5 * s + 16) * s + 3) / 96;
    const double g3 = (((3 * s + 19) * s + 17) * s - 15) / 384;
    const double g4 = ((((79 * s + 776) * s + 1482) * s - 1920) * s - 945) / 92160;
    return z * (1 + (g1 + (g2 + (g3 + g4 / n) / n) / n) / n);
}

double student_quantile(double probability, size_t degrees)
{
    if (degrees == 0)
        return NAN;
    const double chance = fabs(2 * probability - 1);
    const double t = degrees < MANY_DEGREES ? invert(chance, degrees)
                                            : expand(invert(chance, 0), (double)degrees);
    return probability < 0.5 ? -t : t;
}

void moments_add(moments *sample, double value)
{
    if (!isfinite(value))
        return;
    if (sample->count++ == 0)
        sample->origin = value;
    const double n = (double)sample->count, distance = value - sample->origin;
    const double step = distance * (n - 1) - sample->sum;
    sample->sum += distance;
    if (n > 1)
        sample->squares += step * step / (n * (n - 1));
}

/* That of whole numbers is rounded only once, and that of equal ones not at all. */
double moments_mean(const moments *sample)
{
    const double n = (double)sample->count;
    if (sample->sum == 0)
        return sample->count ? sample->origin : NAN;
    return (sample->origin * n + sample->sum) / n;
}

double moments_variance(const moments *sample)
{
    return sample->count > 1 ? sample->squares / (double)(sample->count - 1) : NAN;
}

/* Samples come in rows of one size, so each thread remembers the last quantile. */
static double two_sided_95(size_t degrees)
{
    static _Thread_local struct {
        size_t degrees;
        double t;
    } last;
    if (last.degrees != degrees) {
        last.degrees = degrees;
        last.t = student_quantile(0.975, degrees);
    }
    return last.t;
}

mean_interval moments_interval(const moments *sample)
{
    const size_t n = sample->count;
    const double sd = sqrt(moments_variance(sample));
    return (mean_interval){moments_mean(sample), sd,
                           n > 1 ? two_sided_95(n - 1) * sd / sqrt((double)n) : NAN, n};
}
