/* Batch means, and the marginal standard error rule. */
#include "experiment/steady_state.h"

#include "experiment/student.h"

#include <math.h>
#include <stdbool.h>

enum { PARTS = 8 * STEADY_BATCHES, MSER_GROUP = 5 };

/* Twenty batches could hardly show their own correlation, so shorter pieces are tested. The slices
 * tell sharply whether a batch is some fifty times the process's memory; a looser test would pass
 * just those short runs that missed the rare large excursions, whose intervals are too narrow. The
 * eighths of batches show a slow drift that noise would hide in the slices. */
static const double most_in_slices = 0.5, most_in_parts = 0.3;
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
    if (correlation > most_in_slices || lag_one(parts, &of_parts) > most_in_parts ||
        mostly_empty(batches, moments_mean(&of_batches)))
        return (batch_interval){BATCHES_TOO_SHORT, NAN, correlation};
    return (batch_interval){BATCHES_LONG_ENOUGH, moments_interval(&of_batches).ci95, correlation};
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
