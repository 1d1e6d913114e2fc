/* The values of sources. Times are whole ticks until the last moment, so periods never drift. */
#include "signals/sources.h"

#include <math.h>

/* A straight part of a wave, in ticks from the start of its period. */
typedef struct {
    throng_time from, to;
    double first, last;
} stroke;

static throng_time into_period(const source *wave, throng_time time)
{
    const throng_time rest = (time - wave->shift) % wave->period;
    return rest < 0 ? rest + wave->period : rest;
}

static stroke stroke_at(const source *wave, throng_time into)
{
    const throng_time period = wave->period, crest = period / 4, trough = period - crest;
    if (wave->type == SOURCE_SQUARE)
        return into < wave->high ? (stroke){0, wave->high, 1, 1}
                                 : (stroke){wave->high, period, -1, -1};
    if (wave->type == SOURCE_SAWTOOTH)
        return (stroke){0, period, -1, 1};
    if (into < crest)
        return (stroke){0, crest, 0, 1};
    return into < trough ? (stroke){crest, trough, 1, -1} : (stroke){trough, period, -1, 0};
}

static double straight_value(const source *wave, moment when)
{
    const throng_time into = into_period(wave, when.since);
    const stroke line = stroke_at(wave, into);
    const double rise = line.last - line.first, length = (double)(line.to - line.from);
    if (wave->order > 0)
        return wave->order == 1 ? rise / length * wave->ticks_per_unit : 0;
    const double along = (double)(into - line.from + (when.tick - when.since)) + when.fraction;
    return line.first + rise * (along / length);
}

static double sine_value(const source *wave, moment when)
{
    const double turn = 2 * M_PI / (double)wave->period;
    const double angle = turn * ((double)into_period(wave, when.tick) + when.fraction);
    if (wave->order == 0)
        return sin(angle);
    return sin(angle + wave->order * M_PI_2) * pow(turn * wave->ticks_per_unit, wave->order);
}

static double series_value(const source *from, moment when)
{
    const throng_piece line = throng_series_piece(from->series, when.since);
    if (from->order > 0)
        return from->order == 1 ? line.slope * from->ticks_per_unit : 0;
    return line.value + line.slope * ((double)(when.tick - line.from) + when.fraction);
}

double source_value(const source *from, moment when)
{
    switch (from->type) {
    case SOURCE_SINE:
        return sine_value(from, when);
    case SOURCE_SQUARE:
    case SOURCE_TRIANGLE:
    case SOURCE_SAWTOOTH:
        return straight_value(from, when);
    case SOURCE_SERIES:
        return series_value(from, when);
    case SOURCE_PAST:
        return history_value(from->past, when, from->order) *
               pow(from->ticks_per_unit, from->order);
    case SOURCE_HAS_PAST:
        break;
    }
    return from->order == 0 && when.since >= from->past->delay;
}

throng_time source_next_break(const source *from, throng_time since)
{
    if (from->type == SOURCE_PAST)
        return history_next_break(from->past, since);
    if (from->type == SOURCE_SERIES)
        return throng_series_next_knot(from->series, since);
    if (from->type == SOURCE_SINE || from->type == SOURCE_HAS_PAST)
        return THRONG_NEVER;
    const throng_time into = into_period(from, since);
    const throng_time left = stroke_at(from, into).to - into;
    return left < THRONG_NEVER - since ? since + left : THRONG_NEVER;
}
