/* What a diagram shows between the ends of its steps: values, statistics and pieces of history.
 * None of it changes the plan, so a run is the same whoever looks, and whenever. */
#include "base/compiler.h"
#include "signals/diagram.h"

#include <math.h>
#include <string.h>

throng_time plan_clamp(const diagram *d, throng_time time)
{
    return time < d->plan.from ? d->plan.from : time > d->plan.to ? d->plan.to : time;
}

/* A metric may have changed in this very step of the reader's, before the agent could know. */
const double *view_now(throng_agent *self, diagram *d)
{
    if (!d->begun)
        solver_begin(self, d);
    const throng_time time = plan_clamp(d, throng_now(self));
    bool stale = d->viewed_at != time;
    if (stale) {
        plan_states(d, (double)(time - d->plan.from), d->view);
        memcpy(d->view + d->state_count, d->memory + d->state_count,
               (d->memory_size - d->state_count) * sizeof *d->view);
    }
    for (size_t i = 0; i < d->inputs.count; i++) {
        const input *in = &d->inputs.items[i];
        double *seen = &d->view[d->slot_of[in->value]];
        const double value = in->type == INPUT_FOLLOWED ? input_follow(self, in) : *seen;
        stale |= !is_same(value, *seen);
        *seen = value;
    }
    if (stale)
        frame_evaluate(d, d->view, time);
    d->viewed_at = time;
    return d->view;
}

/* Where a switch changes, the last tick before that stands for the end, so that a limited value is
 * never seen beyond its limit. */
trace survey_until(diagram *d, throng_time time)
{
    const step_plan *plan = &d->plan;
    const throng_time length = time - plan->from;
    const bool flips = plan->flips && time == plan->to;
    if (!d->flows)
        return (trace){plan->seen.start, plan->seen.start, plan->seen.start};
    if (length == plan->length && !flips)
        return plan->seen;
    if (d->surveyed_at != time) {
        plan_probe(d, (double)(length - flips) / 2);
        frame_trace(d, d->part.middle);
        if (!flips) {
            plan_probe(d, (double)length);
            frame_trace(d, d->part.end);
        }
        d->surveyed_at = time;
    }
    return (trace){plan->seen.start, d->part.middle, flips ? plan->seen.end : d->part.end};
}

void survey_pieces(diagram *d, throng_time time)
{
    const size_t first = d->blocks.count + d->code.switches.count;
    for (size_t point = 0; point < PIECE_POINTS && d->histories.count; point++) {
        const bool probes = point > 0 && time > d->plan.from;
        if (probes)
            plan_probe(d, (double)(time - d->plan.from) * (double)point / (PIECE_POINTS - 1));
        for (size_t i = 0; i < d->histories.count; i++) {
            piece *latest = &d->histories.items[i]->latest;
            latest->from = d->plan.from;
            latest->to = time;
            latest->values[point] =
                probes ? d->frame[d->traced[first + i]] : d->plan.seen.start[first + i];
        }
    }
}

/* The tip of a parabola, which is not let past 0 unless a value that was seen is. */
static COLD void note_tip(statistics *record, double start, double middle, double end)
{
    const double rise = end - start, tip = middle - rise * rise / (8 * (start + end - 2 * middle));
    const double seen = tip * start < 0 || tip * middle < 0
                            ? (start * middle < 0 || start * end < 0 ? tip : 0)
                            : tip;
    record->low = fmin(record->low, seen);
    record->high = fmax(record->high, seen);
}

/* Simpson's rule. */
void statistics_add(statistics *records, size_t count, trace seen, size_t first, double length)
{
    const double sixth = length / 6;
    for (size_t i = 0; i < count; i++) {
        statistics *record = &records[i];
        const double start = seen.start[first + i], middle = seen.middle[first + i],
                     end = seen.end[first + i];
        const double ends = start + end, sum = ends + 4 * middle;
        if (UNLIKELY(!isfinite(sum))) {
            record->missing += length;
            continue;
        }
        record->area += sum * sixth;
        const double low = start < end ? start : end, high = start > end ? start : end;
        record->low = record->low < low ? record->low : low;
        record->high = record->high > high ? record->high : high;
        if (UNLIKELY(high - low < 2 * fabs(ends - 2 * middle)))
            note_tip(record, start, middle, end);
    }
}

void statistics_clear(diagram *d, throng_time time)
{
    d->counted_from = time;
    for (size_t i = 0; i < d->blocks.count; i++)
        d->records[i] = (statistics){.low = INFINITY, .high = -INFINITY};
}

statistics statistics_until(diagram *d, const block *b, throng_time time)
{
    statistics record = d->records[b->index];
    if (time > d->plan.from)
        statistics_add(&record, 1, survey_until(d, time), b->index, (double)(time - d->plan.from));
    return record;
}

/* ---- Metrics ---- */

double block_gauge(throng_agent *self, const block *b, size_t gauge)
{
    if (b->of->fault)
        return NAN;
    const double value = view_now(self, b->of)[b->of->slot_of[b->gauges[gauge]]];
    return isfinite(value) ? value + 0.0 : NAN; /* and -0 becomes 0 */
}

#define GAUGE_READER(gauge)                                                                        \
    double read_gauge_##gauge(throng_agent *self, const void *object)                              \
    {                                                                                              \
        const block *b = object;                                                                   \
        const double value = block_gauge(self, b, gauge);                                          \
        return block_gauge_def(b, gauge)->time_power ? round(value * b->of->ticks_per_unit)        \
                                                     : value;                                      \
    }

GAUGE_READER(0)
GAUGE_READER(1)
GAUGE_READER(2)
GAUGE_READER(3)
GAUGE_READER(4)
GAUGE_READER(5)
GAUGE_READER(6)
GAUGE_READER(7)

typedef struct {
    double mean, low, high;
} summary;

static summary summarise(throng_agent *self, const block *b)
{
    diagram *d = b->of;
    const throng_time time = plan_clamp(d, throng_now(self));
    if (d->fault || throng_observed_time(self) <= 0 || time <= d->counted_from)
        return (summary){NAN, NAN, NAN};
    const statistics record = statistics_until(d, b, time);
    if (record.low > record.high)
        return (summary){NAN, NAN, NAN};
    const double mean = record.area / ((double)(time - d->counted_from) - record.missing);
    return (summary){fmin(fmax(mean, record.low), record.high) + 0.0, record.low + 0.0,
                     record.high + 0.0};
}

double read_mean(throng_agent *self, const void *object)
{
    return summarise(self, object).mean;
}

double read_min(throng_agent *self, const void *object)
{
    return summarise(self, object).low;
}

double read_max(throng_agent *self, const void *object)
{
    return summarise(self, object).high;
}
