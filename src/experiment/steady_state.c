/* Batch means, and the marginal standard error rule. */
#include "experiment/steady_state.h"

#include "base/compare.h"
#include "experiment/student.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { PARTS = 8 * STEADY_BATCHES, MSER_GROUP = 5 };

/* Twenty batches could hardly show their own correlation, so shorter pieces are tested. The side of
 * the median on which each slice lies tells most sharply whether a batch is many times the
 * process's memory, because it hardly depends on whether the run met a rare large excursion. The
 * slices' own values show long excursions from a quick baseline, and eighths of batches a slow
 * drift. */
static const double most_in_sides = 0.3, most_in_slices = 0.8, most_in_parts = 0.4;
/* A smaller gain is what chance gives a process that began in its steady state. */
static const double least_gain = 0.2;

static double mean_of(const double *slices, size_t first, size_t end)
{
    double sum = 0;
    for (size_t i = first; i < end; i++)
        sum += slices[i];
    return sum / (double)(end - first);
}

static moments split(const double *slices, size_t count, double *means, size_t pieces)
{
    moments sample = {0};
    for (size_t i = 0; i < pieces; i++) {
        means[i] = mean_of(slices, i * count / pieces, (i + 1) * count / pieces);
        moments_add(&sample, means[i]);
    }
    return sample;
}

/* Differences of large totals leave rounding errors. */
static bool varies(const moments *sample)
{
    return sqrt(moments_variance(sample)) > 1e-9 * fabs(moments_mean(sample));
}

static double lag_one(const double *values, const moments *sample)
{
    const double mean = moments_mean(sample);
    double products = 0;
    for (size_t i = 1; i < sample->count; i++)
        products += (values[i] - mean) * (values[i - 1] - mean);
    return products / (moments_variance(sample) * (double)(sample->count - 1));
}

/* NAN if no slice is above the median. */
static double lag_one_of_sides(const double *slices, size_t count)
{
    double sides[STEADY_MOST_SLICES];
    memcpy(sides, slices, count * sizeof *sides);
    qsort(sides, count, sizeof *sides, compare_doubles);
    const double median = sides[count / 2];
    moments sample = {0};
    for (size_t i = 0; i < count; i++) {
        sides[i] = slices[i] > median + 1e-9 * fabs(median);
        moments_add(&sample, sides[i]);
    }
    return lag_one(sides, &sample);
}

/* Batches in which a rare event never happened are far from normal. */
static bool mostly_empty(const double *batches, double mean)
{
    size_t empty = 0;
    for (size_t i = 0; i < STEADY_BATCHES; i++)
        empty += fabs(batches[i]) <= 1e-9 * fabs(mean);
    return empty > STEADY_BATCHES / 4;
}

batch_interval steady_interval(const double *slices, size_t count)
{
    if (count < STEADY_FEWEST_SLICES)
        return (batch_interval){BATCHES_TOO_SHORT, NAN, NAN};
    double parts[PARTS], batches[STEADY_BATCHES];
    const moments of_parts = split(slices, count, parts, PARTS);
    const moments of_batches = split(slices, count, batches, STEADY_BATCHES);
    if (!varies(&of_parts))
        return (batch_interval){BATCHES_ALL_EQUAL, NAN, NAN};
    moments of_slices = {0};
    for (size_t i = 0; i < count; i++)
        moments_add(&of_slices, slices[i]);
    const double correlation = lag_one(slices, &of_slices);
    const double strain =
        fmax(fmax(0, lag_one_of_sides(slices, count) / most_in_sides),
             fmax(correlation / most_in_slices, lag_one(parts, &of_parts) / most_in_parts));
    if (strain > 1 || mostly_empty(batches, moments_mean(&of_batches)))
        return (batch_interval){BATCHES_TOO_SHORT, NAN, correlation};
    /* Wherever the limits lie, the runs that only just meet them are the quiet ones, whose
     * intervals are too narrow. This factor was fitted to M/M/1 queues. */
    const double widening = 1 + 2 * pow(strain, 4);
    return (batch_interval){BATCHES_LONG_ENOUGH, widening * moments_interval(&of_batches).ci95,
                            correlation};
}

size_t steady_warmup(const double *slices, size_t count)
{
    const size_t groups = count / MSER_GROUP;
    moments rest = {0};
    double least = INFINITY, marginal = 0;
    size_t best = 0;
    for (size_t cut = groups; cut-- > 0;) {
        moments_add(&rest, mean_of(slices, cut * MSER_GROUP, (cut + 1) * MSER_GROUP));
        const double kept = (double)rest.count;
        marginal = varies(&rest) ? moments_variance(&rest) * (kept - 1) / (kept * kept) : 0;
        if (cut <= groups / 2 && marginal <= least) {
            least = marginal;
            best = cut;
        }
    }
    if (least >= (1 - least_gain) * marginal)
        return 0;
    return best == groups / 2 ? count : best * MSER_GROUP;
}
