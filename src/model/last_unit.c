/* Finds a list such as `6, 12, 18 h`, whose unit a reader takes to be that of all its values. */
#include "model/last_unit.h"

#include "model/units.h"

void last_unit_note(unit_habits *habits, const throng_model *model, span text, number value)
{
    text = span_trim(text);
    habits->unit.length = 0;
    span rest = text;
    number literal;
    if (!number_take(&rest, &literal))
        return;
    const span suffix = rest = span_skip_spaces(rest);
    if (!suffix.length && literal.value != 0 && !habits->bare.length)
        habits->bare = text;
    if (span_at(rest, 0) == '/' || span_is(span_letters(rest), "per"))
        rest = span_skip_spaces(span_after(rest, rest.start[0] == '/' ? 1 : sizeof "per" - 1));
    unit measure;
    if (!unit_take(&rest, model->time_unit, &measure) || rest.length)
        return;
    habits->units++;
    if (value.value != literal.value)
        habits->unit = suffix;
}

bool last_unit_is_clear(const unit_habits *habits, throng_error *cause)
{
    return !habits->bare.length || !habits->unit.length || habits->units > 1 ||
           throng_error_set(cause, THRONG_BAD_MODEL,
                            "\"%.*s\" is the unit of the last value only, and not of %.*s\n"
                            "  give each value its unit, as in %.*s %.*s",
                            SHOWN(habits->unit), SHOWN(habits->bare), SHOWN(habits->bare),
                            SHOWN(habits->unit));
}
