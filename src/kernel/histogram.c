/* Shares out a tally's samples, or a level's time, among bars. */
#include "kernel/histogram.h"

#include "base/statistics.h"
#include "kernel/sim.h"

#include <math.h>

/* Bars are 1, 2 or 5 times a power of ten wide, so that they seldom change as a run goes on. */
static void span_bars(throng_bars *bars, double low, double high, double least_width)
{
    if (low < high / 2)
        low = 0;
    const double wanted = fmax(least_width, fmax(high - low, high / 20) / (THRONG_MAX_BARS - 2));
    const double power = pow(10, floor(log10(wanted)));
    const double lead = wanted / power;
    bars->width = power * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
    bars->low = floor(low / bars->width) * bars->width;
    bars->count = (size_t)fmin(THRONG_MAX_BARS, floor((high - bars->low) / bars->width) + 1);
}

static void fill_from_tally(throng_bars *bars, const throng_tally *tally, double unit, bool is_time)
{
    bars->observations = tally->count;
    if (tally->count == 0)
        return;
    const double high = tally->max / unit;
    bars->whole = !is_time;
    span_bars(bars, tally->min / unit, high, is_time && high > 0 ? 1 / unit : 1);
    double before = 0;
    for (size_t i = 0; i < bars->count; i++) {
        const double edge = (bars->low + (double)(i + 1) * bars->width) * unit;
        const double below = i + 1 < bars->count ? tally_share_below(tally, round(edge)) : 1;
        bars->shares[i] = below - before;
        before = below;
    }
    bars->mean = throng_tally_mean(tally) / unit;
}

/* Each sample holds until the next. */
static void fill_from_samples(throng_bars *bars, const throng_plot *plot, throng_time from)
{
    const throng_sample *first = plot->samples, *last = first + plot->sample_count - 1;
    while (first < last && first->time < from)
        first++;
    bars->observations = last - first;
    if (first == last)
        return;
    double low = INFINITY, high = 0;
    for (const throng_sample *each = first; each < last; each++) {
        low = fmin(low, each->value);
        high = fmax(high, each->value);
    }
    bars->whole = true;
    span_bars(bars, low, high, 1);
    for (const throng_sample *each = first; each < last; each++) {
        const double share =
            (double)(each[1].time - each->time) / (double)(last->time - first->time);
        bars->shares[(size_t)((each->value - bars->low) / bars->width)] += share;
    }
}

void histogram_fill(throng_sim *sim, throng_plot *plot)
{
    const entity *owner = &sim->entities.all.items[plot->of.metric.entity];
    const throng_metric_def *def = &owner->def->metrics[plot->of.metric.metric];
    const void *field = (const char *)owner->object + def->offset;
    if (def->type == THRONG_METRIC_TALLY)
        fill_from_tally(&plot->bars, field, def->time_power ? (double)sim->def.ticks_per_unit : 1,
                        def->time_power != 0);
    if (def->type == THRONG_METRIC_LEVEL) {
        fill_from_samples(&plot->bars, plot, sim->observed_from);
        plot->bars.mean = level_summarise(field, throng_observer(sim)->now).mean;
    }
}
