/* Lays the factors out as points. */
#include "experiment/sweep_points.h"

#include "throng/random.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

size_t points_key_count(const sweep_points *points)
{
    return points->sheet.factors.count;
}

sweep_value points_value(const sweep_points *points, size_t point, size_t key)
{
    const factor *varied = &points->sheet.factors.items[key];
    return varied->levels.items[point / varied->stride % varied->levels.count];
}

const scenario *points_scenario(const sweep_points *points, size_t point)
{
    return points->sheet.rows.count ? &points->sheet.rows.items[point / points->per_scenario]
                                    : NULL;
}

const char *points_label(const sweep_points *points, size_t point)
{
    const scenario *row = points_scenario(points, point);
    return row ? row->label : "";
}

void points_put_overrides(const sweep_points *points, size_t point, FILE *overrides)
{
    for (size_t key = 0; key < points_key_count(points); key++) {
        const char *text = points_value(points, point, key).text;
        if (*text)
            fprintf(overrides, "%s=%s%c", points->sheet.factors.items[key].name, text, '\0');
    }
}

/* ---- Reading ---- */

static bool refuse_size(throng_error *error)
{
    return throng_error_set(error, THRONG_BAD_MODEL,
                            "throng: the sweep has more than 1,000,000 points, which is the limit\n"
                            "  give fewer values, or sample them with --hypercube N");
}

static bool set_strides(sweep_points *points, throng_error *error)
{
    points->per_scenario = points->hypercube ? points->hypercube : 1;
    for (size_t key = points_key_count(points); key-- > 0;) {
        factor *varied = &points->sheet.factors.items[key];
        const bool sampled = points->hypercube && key >= points->first_varied;
        varied->stride = sampled ? 1 : points->per_scenario;
        if (!sampled && key >= points->first_varied &&
            (points->per_scenario *= varied->levels.count) > MOST_POINTS)
            return refuse_size(error);
    }
    points->count =
        points->per_scenario * (points->sheet.rows.count ? points->sheet.rows.count : 1);
    return points->count <= MOST_POINTS || refuse_size(error);
}

static bool keys_differ(const sweep_points *points, throng_error *error)
{
    const factor *factors = points->sheet.factors.items;
    for (size_t key = 1; key < points_key_count(points); key++)
        for (size_t earlier = 0; earlier < key; earlier++)
            if (strcasecmp(factors[key].name, factors[earlier].name) == 0)
                return throng_error_set(error, THRONG_BAD_MODEL,
                                        "throng: %.200s is varied twice\n"
                                        "  give all its values in one --vary, or in one column",
                                        factors[key].name);
    return true;
}

bool points_lay_out(sweep_points *points, const points_request *request, throng_error *error)
{
    *points = (sweep_points){.hypercube = request->hypercube};
    if (request->scenarios &&
        !scenarios_read(&points->sheet, request->scenarios, &points->memory, error))
        return false;
    points->first_varied = points_key_count(points);
    for (size_t i = 0; i < request->variations.count; i++) {
        if (!ARRAY_PUSH(points->sheet.factors, (factor){0}))
            return sweep_out_of_memory(error);
        if (!factor_parse(&points->sheet.factors.items[points->first_varied + i],
                          request->variations.items[i], request->hypercube > 0, &points->memory,
                          error))
            return false;
    }
    return keys_differ(points, error) && set_strides(points, error);
}

/* ---- A Latin hypercube ---- */

/* THRONG_BAD_MODEL if the key takes only whole numbers. */
static throng_status try_fraction(const factor *varied, override_test *loads, void *context,
                                  arena *memory)
{
    const value_range *range = &varied->range;
    if (!varied->continuous || !number_is_whole(range->low) || !number_is_whole(range->high))
        return THRONG_OK;
    const char *half = range_text(range, fmin(range->low.value, range->high.value) + 0.5, memory);
    char *override = NULL;
    if (!half || asprintf(&override, "%s=%s", varied->name, half) < 0)
        return THRONG_SYSTEM_FAILURE;
    const throng_status outcome = loads(context, override);
    free(override);
    return outcome;
}

/* One of about a thousand round numbers inside the stratum, so that it is short to write. */
static double draw_within(double low, double width, throng_stream *stream)
{
    const double value = low + width * (0.002 + 0.996 * throng_draw_unit(stream));
    const double scale = pow(10, 3 - floor(log10(width)));
    return isfinite(scale) && scale > 0 ? round(value * scale) / scale : value;
}

static const char *draw_level(const factor *varied, bool whole, size_t stratum, size_t strata,
                              throng_stream *stream, arena *memory)
{
    const value_range *range = &varied->range;
    const double low = fmin(range->low.value, range->high.value);
    const double width = fabs(range->high.value - range->low.value), n = (double)strata;
    if (varied->continuous && !whole)
        return range_text(range, draw_within(low + width * (double)stratum / n, width / n, stream),
                          memory);
    const double share = ((double)stratum + 0.5) / n;
    if (whole)
        return range_text(range, low + floor(share * (width + 1)), memory);
    return varied->levels.items[(size_t)(share * (double)varied->levels.count)].text;
}

/* Each stratum gives one level, and an inside-out shuffle deals them to the points. */
static bool sample(factor *varied, bool whole, size_t strata, uint64_t seed, arena *memory)
{
    span folded;
    if (!span_fold(memory, span_of(varied->name), &folded))
        return false;
    throng_stream stream =
        throng_stream_from(throng_key_of_child(throng_key_of_name(seed, folded.start), 0));
    factor dealt = {0};
    bool room = true;
    for (size_t stratum = 0; room && stratum < strata; stratum++) {
        room =
            factor_add_level(&dealt, draw_level(varied, whole, stratum, strata, &stream, memory));
        if (room) {
            sweep_value *other = &dealt.levels.items[throng_draw_below(&stream, stratum + 1)];
            const sweep_value last = dealt.levels.items[stratum];
            dealt.levels.items[stratum] = *other;
            *other = last;
        }
    }
    free(varied->levels.items);
    varied->levels = dealt.levels;
    return room;
}

bool points_place(sweep_points *points, uint64_t seed, override_test *loads, void *context,
                  throng_error *error)
{
    factor *factors = points->sheet.factors.items;
    const size_t count = points_key_count(points);
    for (size_t key = points->first_varied; points->hypercube && key < count; key++) {
        const throng_status fraction = try_fraction(&factors[key], loads, context, &points->memory);
        if (fraction == THRONG_SYSTEM_FAILURE ||
            !sample(&factors[key], fraction != THRONG_OK, points->hypercube, seed, &points->memory))
            return sweep_out_of_memory(error);
    }
    points->keys = ARENA_NEW(&points->memory, sweep_key, count + 1);
    for (size_t key = 0; points->keys && key < count; key++)
        points->keys[key] = (sweep_key){factors[key].name, factor_measure(&factors[key])};
    return points->keys || sweep_out_of_memory(error);
}

void points_free(sweep_points *points)
{
    for (size_t key = 0; key < points_key_count(points); key++)
        free(points->sheet.factors.items[key].levels.items);
    free(points->sheet.factors.items);
    free(points->sheet.rows.items);
    arena_free(&points->memory);
    *points = (sweep_points){0};
}
