/* Looks a time up in a series, and makes the terms that do. */
#include "model/series.h"

#include "base/compiler.h"
#include "model/expression.h"
#include "model/formula.h"

#include <math.h>

/* A range of times with more knots than this is taken to have all the series' values. */
enum { MOST_KNOTS_SURVEYED = 32 };

/* The last knot that is not after the time, which is not before the first. */
static size_t knot_before(const throng_series *series, throng_time time)
{
    const throng_period *knots = series->knots;
    const double even = ((double)time - (double)knots[0].from) * series->knots_per_tick;
    size_t low = 0, high = series->count - 1;

    /* Most series are evenly spaced, so the first probes are where that would put it. */
    size_t probe = even < (double)high ? (size_t)even + 1 : high;
    for (int tries = 0; low < high; tries++) {
        const bool is_late = knots[probe].from > time;
        if (is_late)
            high = probe - 1;
        else
            low = probe;
        probe = tries > 0 ? (low + high + 1) / 2 : is_late ? high : low + 1;
    }
    return low;
}

static throng_time later_by(throng_time time, throng_time more)
{
    return time < THRONG_NEVER - more ? time + more : THRONG_NEVER;
}

/* Beyond its ends it holds. */
static throng_piece piece_at(const throng_series *series, throng_time time)
{
    const throng_period *first = series->knots, *last = first + series->count - 1;
    const throng_time cycle = series->keys.cycle;
    throng_time within = time;

    if (cycle) {
        const throng_time phase = (time % cycle - first->from % cycle) % cycle;
        within = first->from + (phase < 0 ? phase + cycle : phase);
    }
    if (within < first->from)
        return (throng_piece){0, first->from, first->value, 0};
    const throng_period *knot = first + knot_before(series, within);
    if (knot == last && !cycle)
        return (throng_piece){last->from, THRONG_NEVER, last->value, 0};
    const throng_period next =
        knot < last ? knot[1] : (throng_period){first->from + cycle, first->value};
    const double rise = series->keys.between == BETWEEN_LINEAR ? next.value - knot->value : 0;
    return (throng_piece){time - (within - knot->from), later_by(time, next.from - within),
                          knot->value, rise / (double)(next.from - knot->from)};
}

static bool covers(const throng_series *series, throng_time time)
{
    return series->holds || series->keys.cycle ||
           (time >= series->knots[0].from && time <= series->knots[series->count - 1].from);
}

static COLD void refuse_time(const throng_series *series, throng_time time)
{
    const throng_model *model = series->section->model;
    const double ticks_per_unit = (double)model->ticks_per_unit;

    throng_section_error(series->section, series->keys.file ? "file" : "points",
                         "it is needed at time %.9g %s, but covers only %.9g to %.9g\n"
                         "  add rows, shorten the run, repeat it with `cycle`, or keep its last "
                         "value with `beyond = hold`",
                         (double)time / ticks_per_unit, model->time_unit_name,
                         (double)series->knots[0].from / ticks_per_unit,
                         (double)series->knots[series->count - 1].from / ticks_per_unit);
}

throng_piece throng_series_piece(const throng_series *series, throng_time time)
{
    if (UNLIKELY(!covers(series, time)))
        refuse_time(series, time);
    return piece_at(series, time);
}

/* Rounding must not take it out of a range that all its knots are in, such as a chance's. */
static double value_on(const throng_series *series, throng_piece piece, throng_time time)
{
    const double value = piece.value + piece.slope * ((double)time - (double)piece.from);
    const bounds all = series->extremes;

    return value < all.low ? all.low : value > all.high ? all.high : value;
}

double throng_series_value(const throng_series *series, throng_time time)
{
    return value_on(series, throng_series_piece(series, time), time);
}

double throng_series_magnitude(const throng_series *series)
{
    return fmax(-series->extremes.low, series->extremes.high);
}

double series_value_or_none(const throng_series *series, throng_time time)
{
    return covers(series, time) ? throng_series_value(series, time) : NAN;
}

throng_time throng_series_next_knot(const throng_series *series, throng_time time)
{
    return piece_at(series, time).until;
}

bounds series_bounds(const throng_series *series, throng_time from, throng_time to)
{
    bounds found = {INFINITY, -INFINITY};

    for (int knots = 0; knots < MOST_KNOTS_SURVEYED; knots++) {
        const throng_piece piece = piece_at(series, from);
        const double one = value_on(series, piece, from);
        const double other = value_on(series, piece, to < piece.until ? to : piece.until - 1);
        found = (bounds){fmin(found.low, fmin(one, other)), fmax(found.high, fmax(one, other))};
        if (to < piece.until)
            return found;
        from = piece.until;
    }
    return series->extremes;
}

double node_series(const node *at, throng_agent *self, throng_stream *stream)
{
    (void)stream;
    return throng_series_value(at->series, time_at_site(self));
}

const throng_series *series_named(const compilation *job, span name)
{
    static const char metric[] = ".value";
    const size_t length = sizeof metric - 1;

    if (!job->model->has_series || !name.length)
        return NULL;
    if (name.length > length && span_is(span_after(name, name.length - length), metric))
        name.length -= length;
    const throng_section *section = scope_find_section(job->model, job->scope, name);
    return section ? throng_series_of(section) : NULL;
}

bool series_compile(compilation *job, const throng_series *series, term *result)
{
    if (job->use == USE_CONSTANT)
        return compilation_refuse(job,
                                  "the series %s is not a constant, and only a constant fits here\n"
                                  "  give a fixed value",
                                  series->section->name);
    *result = (term){0};
    if (!term_sprout(job, result, node_series))
        return false;
    result->tree->series = series;
    result->tree->reads_clock = true;
    return !series->has_unit || expression_give_measure(job, result, series->measure);
}
