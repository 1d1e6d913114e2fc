/* Reads and writes the lines of paintings. They hold plain numbers, and no expressions. */
#include "model/patches.h"

#include "base/plain_numbers.h"
#include "base/shortage.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool take_mark(span *text, const char *mark)
{
    span rest = span_skip_spaces(*text);
    if (!span_take(&rest, mark))
        return false;
    *text = rest;
    return true;
}

static bool take_coordinate(span *text, int32_t *coordinate)
{
    const span digits = span_digits(span_skip_spaces(*text));
    int64_t value = 0;
    for (size_t i = 0; i < digits.length && value < INT32_MAX; i++)
        value = 10 * value + (digits.start[i] - '0');
    if (!digits.length || value >= INT32_MAX)
        return false;
    *coordinate = (int32_t)value;
    *text = span_between(span_end(digits), span_end(*text));
    return true;
}

static bool take_range(span *text, int32_t *first, int32_t *last)
{
    if (!take_coordinate(text, first))
        return false;
    *last = *first;
    const bool goes_on = take_mark(text, "-") || take_mark(text, "–") || take_mark(text, "..");
    return !goes_on || (take_coordinate(text, last) && *last >= *first);
}

static bool read_key(const throng_key_def *family, span key, throng_patch *patch,
                     throng_error *cause)
{
    span rest = span_tail(key);
    patch->layer = THRONG_NO_LAYER;
    if (!take_mark(&rest, "y") || !take_range(&rest, &patch->area.top, &patch->area.bottom) ||
        (take_mark(&rest, ".z") && !take_coordinate(&rest, &patch->layer)) || rest.length)
        return throng_error_set(cause, THRONG_BAD_MODEL,
                                "the key names no rows\n"
                                "  write %s.y12 for one row, or %s.y10-20 for several%s",
                                family->name, family->name,
                                family->pigment == THRONG_LAND_PIGMENT ? ""
                                                                       : "; add .z3 for one layer");
    return patch->layer == THRONG_NO_LAYER || family->pigment != THRONG_LAND_PIGMENT ||
           throng_error_set(cause, THRONG_BAD_MODEL,
                            "these fill all layers\n"
                            "  leave the layer out, or shape the floor with a `bathymetry`");
}

static bool read_amount(const throng_key_def *family, span text, double *amount,
                        throng_error *cause)
{
    char digits[40], *end = NULL;
    const int length = snprintf(digits, sizeof digits, "%.*s", SHOWN(text));
    *amount = plain_number_read(digits, &end);
    if (!length || (size_t)(end - digits) != text.length || !isfinite(*amount))
        return throng_error_set(cause, THRONG_BAD_MODEL,
                                "\"%.*s\" is not an amount\n"
                                "  write a plain number, without a unit, as in `3-9: 2, 14: 1`",
                                SHOWN(text));
    if (family->pigment != THRONG_GROUND_PIGMENT && *amount != floor(*amount))
        return throng_error_set(cause, THRONG_BAD_MODEL,
                                "the amount %s is not a whole number\n  give one that is", digits);
    return family->max <= family->min || (*amount >= family->min && *amount <= family->max) ||
           throng_error_set(cause, THRONG_BAD_MODEL,
                            "the amount %s is out of range\n  give one from %.10g to %.10g", digits,
                            family->min, family->max);
}

static bool read_item(const throng_key_def *family, span item, throng_patch *patch,
                      throng_error *cause)
{
    span rest = item;
    patch->amount = 1;
    if (take_range(&rest, &patch->area.left, &patch->area.right)) {
        if (take_mark(&rest, ":"))
            return read_amount(family, span_trim(rest), &patch->amount, cause);
        if (!span_trim(rest).length)
            return true;
    }
    return throng_error_set(cause, THRONG_BAD_MODEL,
                            "\"%.*s\" is neither a column nor a rising range of them\n"
                            "  write them as in `3-9, 14, 20-25`, counting from 0",
                            SHOWN(span_trim(item)));
}

/* `3: 0,5` must not be read as none at 3, and one at 5. */
static bool may_be_decimal(span item, span rest)
{
    return memchr(item.start, ':', item.length) && ascii_is_digit(span_end(item)[-1]) &&
           ascii_is_digit(span_at(rest, 0));
}

bool patches_read(const throng_key_def *family, span key, span value, patch_list *into,
                  throng_error *cause)
{
    throng_patch patch = {0};
    if (!read_key(family, key, &patch, cause))
        return false;
    do {
        const char *comma = memchr(value.start, ',', value.length);
        const span item = comma ? span_between(value.start, comma) : value;
        value = span_after(value, item.length + (comma != NULL));
        if (may_be_decimal(item, value))
            return throng_error_set(cause, THRONG_BAD_MODEL,
                                    "the comma after \"%.*s\" could mark decimals\n"
                                    "  write decimals with a point, and a space after each comma",
                                    SHOWN(span_trim(item)));
        if (!read_item(family, item, &patch, cause))
            return false;
        if (into->count == THRONG_MAX_PATCHES)
            return throng_error_set(cause, THRONG_BAD_MODEL,
                                    "a section may paint 1,000,000 runs of columns\n"
                                    "  give so fine a pattern as a map, or as a formula");
        if (!ARRAY_PUSH(*into, patch))
            return shortage_give_cause(cause);
    } while (span_trim(value).length);
    return true;
}

static void write_range(FILE *out, int32_t first, int32_t last)
{
    fprintf(out, "%d", first);
    if (last > first)
        fprintf(out, "-%d", last);
}

void patch_write_key(FILE *out, const throng_key_def *family, const throng_patch *patch)
{
    fprintf(out, "%s.y", family->name);
    write_range(out, patch->area.top, patch->area.bottom);
    if (patch->layer != THRONG_NO_LAYER)
        fprintf(out, ".z%d", patch->layer);
}

void patch_write_item(FILE *out, const throng_patch *patch)
{
    write_range(out, patch->area.left, patch->area.right);
    if (patch->amount != 1)
        fprintf(out, ": %s", plain_number_of(patch->amount, DBL_DIG).text);
}
