/* Plain numbers are read here. Anything else is loaded as a model of one line, so that it means
 * just what it will in a run. */
#include "editor/coordinates.h"

#include "model/items.h"
#include "model/number.h"
#include "model/points.h"

#include <math.h>
#include <stdlib.h>

static const throng_key_def probe_keys[] = {
    {"length", THRONG_KEY_NUMBER, 0, .unit = "m"}, {"plain", THRONG_KEY_NUMBER, .offset = 0}, {0}};
static const throng_section_kind probe_kind = {
    .name = "probe", .help = "", .object_size = sizeof(double), .keys = probe_keys};

bool literal_read(span text, const char *unit, double *value)
{
    const bool is_negative = span_at(text, 0) == '-';
    span rest = span_after(text, is_negative);
    number literal;
    if (!number_take(&rest, &literal) || (rest.length && !span_is(span_trim(rest), unit)))
        return false;
    *value = is_negative ? -literal.value : literal.value;
    return isfinite(*value);
}

bool literal_share_read(span text, double *share)
{
    if (!literal_read(text, "%", share))
        return false;
    *share /= span_end(text)[-1] == '%' ? 100 : 1;
    return true;
}

static double constant_read(span text, const throng_key_def *key)
{
    double value = NAN;
    if (!text.length || literal_read(text, key->unit ? key->unit : "", &value))
        return value;
    char source[THRONG_MESSAGE_SIZE];
    const int size = snprintf(source, sizeof source, "[run]\nuntil = 1\n[probe a]\n%s = %.*s\n",
                              key->name, (int)text.length, text.start);
    if (size < 0 || (size_t)size >= sizeof source)
        return NAN;
    const throng_load_options options = {.kinds =
                                             (const throng_section_kind *[]){&probe_kind, NULL},
                                         .engine = THRONG_FIBERS,
                                         .workers = 1,
                                         .sealed = true};
    throng_error error = {0};
    throng_model *model = throng_model_parse("", source, (size_t)size, &options, &error);
    if (!model)
        return NAN;
    value = *(const double *)throng_section_object(throng_model_find(model, "a"));
    throng_model_destroy(model);
    return value;
}

double length_read(span text)
{
    return constant_read(text, &probe_keys[0]);
}

double share_read(span text)
{
    return constant_read(text, &probe_keys[1]);
}

bool coordinates_read(arena *memory, span text, throng_points *found)
{
    *found = (throng_points){0};
    if (!text.length)
        return true;
    span rest = text;
    const bool bracketed = point_inside_brackets(items_take(&rest)).length;
    const size_t count = bracketed ? items_count(text, &(comma_habits){0}) : 1;
    throng_point *points = ARENA_NEW(memory, throng_point, count);
    if (!points)
        return false;
    rest = text;
    for (size_t i = 0; i < count; i++) {
        span pair = bracketed ? point_inside_brackets(items_take(&rest)) : text;
        points[i].x = length_read(items_take(&pair));
        points[i].y = length_read(items_take(&pair));
        if (pair.length || !isfinite(points[i].x + points[i].y))
            return true;
    }
    *found = (throng_points){points, count};
    return true;
}

/* To a micrometre, so that no rounding error is written out. */
static double tidied(double metres)
{
    return round(metres * 1e6) / 1e6 + 0.0;
}

const char *coordinates_write(arena *memory, throng_points points)
{
    enum { ROOM_FOR_ONE = 56 };
    const size_t size = ROOM_FOR_ONE * points.count + 1;
    char *text = ARENA_NEW(memory, char, size);
    const bool several = points.count > 1;
    for (size_t i = 0, used = 0; text && i < points.count; i++)
        used += (size_t)snprintf(text + used, size - used, "%s%s%.13g, %.13g%s", i ? ", " : "",
                                 several ? "(" : "", tidied(points.items[i].x),
                                 tidied(points.items[i].y), several ? ")" : "");
    return text;
}
