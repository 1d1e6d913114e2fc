/* One-way analysis of variance with random effects. Its textbook intervals need normal data, which
 * queues and populations seldom give. So these come from a studentised bootstrap of whole rows. */
#include "experiment/variance_components.h"

#include "base/compare.h"
#include "experiment/student.h"
#include "throng/random.h"

#include <math.h>
#include <stdlib.h>

enum { RESAMPLES = 1999, TAIL = (RESAMPLES + 1) / 40 };

typedef struct {
    double mean, variance;
} row;

/* Each on the scale where its error depends least on its size. The first may be negative. */
typedef enum { BETWEEN, LOG_WITHIN, LOG_TOTAL, LOG_RATIO, STATISTICS } statistic;

typedef struct {
    double mean, within;
    double values[STATISTICS], errors[STATISTICS];
} analysis;

static row summarise(const double *values, size_t count)
{
    moments sample = {0};
    for (size_t i = 0; i < count; i++)
        moments_add(&sample, values[i]);
    return (row){moments_mean(&sample), moments_variance(&sample)};
}

/* Standard errors come from each row's influence on each statistic. `means` is scratch room. */
static analysis analyse(const row *rows, size_t count, double columns, double *means)
{
    const double n = (double)count;
    double within = 0;
    for (size_t i = 0; i < count; i++) {
        means[i] = rows[i].mean;
        within += rows[i].variance / n;
    }
    const row across = summarise(means, count);
    const double total = across.variance + within * (1 - 1 / columns);
    analysis made = {.mean = across.mean,
                     .within = within,
                     .values = {[BETWEEN] = across.variance - within / columns,
                                [LOG_WITHIN] = log(within),
                                [LOG_TOTAL] = log(total),
                                [LOG_RATIO] = log(across.variance / within)}};
    for (size_t i = 0; i < count; i++) {
        const double distance = rows[i].mean - across.mean;
        const double outer = distance * distance * n / (n - 1) - across.variance;
        const double inner = rows[i].variance - within;
        const double influences[] = {[BETWEEN] = outer - inner / columns,
                                     [LOG_WITHIN] = inner / within,
                                     [LOG_TOTAL] = (outer + inner * (1 - 1 / columns)) / total,
                                     [LOG_RATIO] = outer / across.variance - inner / within};
        for (statistic each = BETWEEN; each < STATISTICS; each++)
            made.errors[each] += influences[each] * influences[each];
    }
    for (statistic each = BETWEEN; each < STATISTICS; each++)
        made.errors[each] = sqrt(made.errors[each] / (n * (n - 1)));
    return made;
}

/* A resample in which a variance vanishes lies infinitely far off. */
static double pivot(const analysis *resample, const analysis *sample, statistic which)
{
    const double shift = resample->values[which] - sample->values[which];
    if (isnan(shift) || shift == 0)
        return 0;
    return isinf(shift) ? shift : shift / resample->errors[which];
}

static estimate interval(const analysis *sample, statistic which, double pivots[RESAMPLES])
{
    const double value = sample->values[which], error = sample->errors[which];
    if (!isfinite(value) || !(error > 0))
        return (estimate){value, value, value};
    qsort(pivots, RESAMPLES, sizeof *pivots, compare_doubles);
    return (estimate){value, fmin(value, value - pivots[RESAMPLES - TAIL] * error),
                      fmax(value, value - pivots[TAIL - 1] * error)};
}

static estimate from_logs(estimate logs, double value)
{
    return (estimate){value, fmin(value, exp(logs.low)), fmax(value, exp(logs.high))};
}

static double share_at(double log_ratio, double columns)
{
    return fmin(1, 1 / (exp(log_ratio) + 1 - 1 / columns));
}

static void conclude(const analysis *sample, double columns, double pivots[][RESAMPLES],
                     components *found)
{
    estimate raw[STATISTICS];
    for (statistic each = BETWEEN; each < STATISTICS; each++)
        raw[each] = interval(sample, each, pivots[each]);
    found->mean = sample->mean;
    found->between = (estimate){fmax(0, raw[BETWEEN].value), fmax(0, raw[BETWEEN].low),
                                fmax(0, raw[BETWEEN].high)};
    found->total = from_logs(raw[LOG_TOTAL], found->between.value + sample->within);
    found->within = from_logs(raw[LOG_WITHIN], sample->within);
    if (sample->within == 0)
        found->between = found->total;
    /* A part is no larger than the whole. */
    if (isinf(found->within.high))
        found->within.high = found->total.high;
    const estimate ratio = raw[LOG_RATIO];
    found->share = found->total.value > 0
                       ? (estimate){share_at(ratio.value, columns), share_at(ratio.high, columns),
                                    share_at(ratio.low, columns)}
                       : (estimate){NAN, NAN, NAN};
}

bool components_estimate(const double *values, size_t rows, size_t columns, components *found)
{
    row *sample = calloc(2 * rows, sizeof *sample);
    double *means = calloc(rows, sizeof *means);
    double(*pivots)[RESAMPLES] = calloc(STATISTICS, sizeof *pivots);
    const bool room = sample && means && pivots;
    *found = (components){0};
    for (size_t i = 0; room && i < rows; i++) {
        sample[i] = summarise(values + i * columns, columns);
        found->uneven_rows += sample[i].variance > 0;
    }
    if (room) {
        const analysis whole = analyse(sample, rows, (double)columns, means);
        throng_stream lots = throng_stream_from(throng_key_of_name(0, "bootstrap"));
        row *drawn = sample + rows;
        for (size_t round = 0; round < RESAMPLES; round++) {
            for (size_t i = 0; i < rows; i++)
                drawn[i] = sample[throng_draw_below(&lots, rows)];
            const analysis again = analyse(drawn, rows, (double)columns, means);
            for (statistic each = BETWEEN; each < STATISTICS; each++)
                pivots[each][round] = pivot(&again, &whole, each);
        }
        conclude(&whole, (double)columns, pivots, found);
    }
    free(sample);
    free(means);
    free(pivots);
    return room;
}
