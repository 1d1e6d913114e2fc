/* The metrics and the heat map of a field of numbers. */
#include "ecology/field_set.h"

#include <math.h>

typedef struct {
    double least, most;
} value_range;

static value_range range_of(const numeric_field *field)
{
    const throng_extent *extent = throng_grid_extent(field->grid);
    value_range found = {INFINITY, -INFINITY};

    for (size_t i = 0; i < extent->locations; i++) {
        const double value = field->values[i];
        if ((value >= found.least && value <= found.most) ||
            (field->set->is_water && !field->set->is_water[i]))
            continue;
        found = (value_range){fmin(found.least, value), fmax(found.most, value)};
    }
    return found;
}

/* In halves, so that rounding does not add up on a large grid. */
static double sum_of(const double *values, size_t count)
{
    if (count > LONGEST_STRETCH)
        return sum_of(values, count / 2) + sum_of(values + count / 2, count - count / 2);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum;
}

double numeric_field_total(const numeric_field *field)
{
    return sum_of(field->values, throng_grid_extent(field->grid)->locations);
}

static double report_total(throng_agent *self, const void *field)
{
    (void)self;
    return numeric_field_total(field);
}

static double report_exported(throng_agent *self, const void *field)
{
    (void)self;
    return ((const numeric_field *)field)->exported;
}

static double report_mean(throng_agent *self, const void *object)
{
    const numeric_field *field = object;

    return report_total(self, field) / (double)throng_grid_extent(field->grid)->water;
}

static double report_min(throng_agent *self, const void *field)
{
    (void)self;
    return range_of(field).least;
}

static double report_max(throng_agent *self, const void *field)
{
    (void)self;
    return range_of(field).most;
}

#define METRIC(name, text)                                                                         \
    {                                                                                              \
#name, THRONG_METRIC_DERIVED, 0, report_##name, 0, (text)                                  \
    }
#define METRICS_OF_VALUES                                                                          \
    METRIC(total, "Of a field of numbers: the sum over all locations now, in its `unit`."),        \
        METRIC(mean, "Its mean over the water now."), METRIC(min, "Its least value now."),         \
        METRIC(max, "Its greatest value now.")

const throng_metric_def numeric_field_metrics[] = {METRICS_OF_VALUES, {0}};
const throng_metric_def open_field_metrics[] = {
    METRICS_OF_VALUES,
    METRIC(
        exported,
        "With open edges: what the current has taken out since time 0, less what it brought in."),
    {0}};

typedef struct {
    const double *values;
    double low, shades_per_unit;
} colour_scale;

static uint8_t shade_at(throng_agent *self, const void *object, size_t index)
{
    const colour_scale *scale = object;
    const double shade = (scale->values[index] - scale->low) * scale->shades_per_unit;

    (void)self;
    return (uint8_t)(1.5 + (shade < 0 ? 0 : shade < 254 ? shade : 254));
}

/* A few peaks would leave all else dark. So if the top hundredth of the locations takes up most of
 * the scale, this ends below them. A spot on an empty ground is no such peak. */
static double top_of_scale(const numeric_field *field, value_range range)
{
    enum { BINS = 256, SHARE_CUT = 100, LEAST_BIN = 4 };
    const throng_extent *extent = throng_grid_extent(field->grid);
    const double bins_per_unit = (BINS - 1) / (range.most - range.least);
    size_t counts[BINS] = {0};
    size_t bin = BINS;

    if (!isfinite(bins_per_unit) || bins_per_unit <= 0)
        return range.most;
    for (size_t i = 0; i < extent->locations; i++)
        if (field->values[i] > range.least && field->values[i] <= range.most)
            counts[(size_t)((field->values[i] - range.least) * bins_per_unit)]++;
    for (size_t above = 0; bin > 0 && (above += counts[bin - 1]) <= extent->water / SHARE_CUT;)
        bin--;
    return bin >= LEAST_BIN && bin < BINS / 2 ? range.least + (double)bin / bins_per_unit
                                              : range.most;
}

/* From `min` to `max`; where it has no such end, to how far the values go now. */
void numeric_field_portray(throng_agent *self, const void *object, throng_keyframe *frame)
{
    const numeric_field *field = object;
    if (frame->ground_shown != field->ground)
        return;
    const value_range now = range_of(field);
    const double low = isfinite(field->least) ? field->least : now.least;
    const double high =
        isfinite(field->most) ? field->most : top_of_scale(field, (value_range){low, now.most});
    const double shades_per_unit = 254 / (high - low);

    throng_grid_paint_ground(
        self, field->grid, frame, shade_at,
        &(colour_scale){field->values, low, isfinite(shades_per_unit) ? shades_per_unit : 0});
    throng_paint_ground_range(frame, low, high, now.most > high, field->keys.unit);
}
