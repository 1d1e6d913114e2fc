/* A plain number is reckoned anew, and any other coordinate gets a term. */
#include "editor/point_shift.h"

#include "model/items.h"
#include "model/points.h"

#include <math.h>

static void shift_coordinate(correction *fix, span text, double by)
{
    const bool is_negative = span_at(text, 0) == '-';
    span rest = span_after(text, is_negative);
    number literal;
    if (by == 0 || !text.length)
        return;
    if (number_take(&rest, &literal) && (!rest.length || span_is(span_trim(rest), "m")))
        correction_replace(
            fix, span_between(text.start, rest.start),
            correction_print(fix, "%.12g", (is_negative ? -literal.value : literal.value) + by));
    else
        correction_replace(fix, (span){span_end(text), 0},
                           correction_print(fix, " %c %.12g m", by < 0 ? '-' : '+', fabs(by)));
}

static void shift_pair(correction *fix, span pair, throng_point by)
{
    shift_coordinate(fix, items_take(&pair), by.x);
    shift_coordinate(fix, items_take(&pair), by.y);
}

static void shift_points(correction *fix, span points, throng_point by)
{
    for (span rest = points; rest.length;) {
        const span pair = point_inside_brackets(items_take(&rest));
        shift_pair(fix, pair.length ? pair : points, by);
        if (!pair.length)
            return;
    }
}

void shift_section(correction *fix, const text_section *section, throng_point by)
{
    for (size_t i = 0; section->kind && i < section->entry_count; i++) {
        const throng_key_def *key = kind_find_key(section->kind, section->entries[i].key);
        if (key && key->type == THRONG_KEY_POINTS && key->unit)
            shift_points(fix, span_unquote(section->entries[i].value), by);
    }
}
