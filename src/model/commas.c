/* Tells commas that separate values from those that may be decimal marks, as in 1,5. */
#include "model/commas.h"

void commas_note(comma_habits *habits, span text, const char *comma)
{
    const span after = span_between(comma + 1, span_end(text));
    habits->spaced |= span_skip_spaces(after).length < after.length;

    const char *start = comma;
    while (start > text.start && ascii_is_digit(start[-1]))
        start--;
    const span fraction = span_digits(after);
    const bool has_point =
        (start > text.start && start[-1] == '.') || span_at(after, fraction.length) == '.';
    if (start < comma && fraction.length && !has_point && !habits->suspect.length)
        habits->suspect = span_between(start, span_end(fraction));
}

bool commas_are_mixed(const comma_habits *habits)
{
    return habits->suspect.length && habits->spaced;
}

bool commas_refuse(const comma_habits *habits, bool in_list, throng_error *cause)
{
    return throng_error_set(
        cause, THRONG_BAD_MODEL,
        "\"%.*s\" has a comma inside a number\n"
        "  write decimals with a point (1.5) and thousands without a separator (1500)%s",
        SHOWN(habits->suspect), in_list ? "; between two values, put a space after the comma" : "");
}
