/* Finds the unit in a heading such as `Time (min)`, and tells a stated one from a mere hint. */
#include "model/heading.h"

#include <string.h>

static const char OPENING[] = "( [ \uFF08", CLOSING[] = ") ] \uFF09";

static bool is_lower(char letter)
{
    return letter >= 'a' && letter <= 'z';
}

/* Takes the next run of letters; timeSec is two. */
static bool take_word(span *text, span *word)
{
    while (text->length && !(*word = span_letters(*text)).length)
        *text = span_after(*text, span_character(*text).length);
    if (!text->length)
        return false;
    for (size_t i = 2; i < word->length; i++)
        if (ascii_is_upper(word->start[i]) && is_lower(word->start[i - 1]))
            word->length = i;
    *text = span_after(*text, word->length);
    return true;
}

bool heading_has_word(span heading, const char *words)
{
    for (span word; take_word(&heading, &word);)
        if (span_position(word, words) >= 0)
            return true;
    return false;
}

static bool is_unit(span text, number time_unit, unit *measure)
{
    return unit_take(&text, time_unit, measure) && !text.length &&
           !dimension_is_mechanical(measure->dimension);
}

static bool is_time(unit measure)
{
    return dimension_same(measure.dimension, dimension_of_time(1));
}

/* From the first of some characters on, or nothing. */
static span from_any(span text, const char *characters)
{
    while (text.length && span_position(span_character(text), characters) < 0)
        text = span_after(text, span_character(text).length);
    return text;
}

static bool take_brackets(span *text, span *inside)
{
    const span open = from_any(*text, OPENING);
    const span close = from_any(open, CLOSING);
    if (!close.length)
        return false;
    *inside = span_trim(span_between(span_end(span_character(open)), close.start));
    *text = close;
    return true;
}

span heading_unit_words(span heading, bool is_a_unit)
{
    span words = {heading.start, is_a_unit ? heading.length : 0};
    for (span inside; take_brackets(&heading, &inside);)
        words = inside;
    return words;
}

/* Reads the -3 of m-3, or its ⁻³; without one, 1. */
static int take_inverse_power(span *text)
{
    if (span_position(span_character(*text), "- \u2212 \u207B") < 0)
        return 1;
    const span rest = span_after(*text, span_character(*text).length);
    const int place = span_position(span_character(rest), "1 2 3 ¹ ² ³");
    if (place >= 0)
        *text = span_after(rest, span_character(rest).length);
    return place < 0 ? 1 : -1 - place % 3;
}

bool heading_spells_unit(span words, number time_unit, unit *measure)
{
    if (span_position(words, "degree_c degrees_c deg_c degree_celsius degrees_celsius \u00BAc") >=
            0 ||
        span_is(words, "deg c") || span_is(words, "degrees c") || span_is(words, "° c"))
        words = span_of("degC");
    unit product = {.size = number_whole(1)};
    for (span rest = words; rest.length;) {
        unit next;
        /* An N is a count, or nitrogen. */
        if (span_is(span_letters(rest), "n") || !unit_take(&rest, time_unit, &next))
            return false;
        const int power = take_inverse_power(&rest);
        /* The C of `mg C m-3` is carbon, and the N of `mg N/L` nitrogen. */
        if (product.dimension.power[AXIS_MASS] > 0 && power * next.dimension.power[AXIS_MASS] > 0)
            return false;
        if (next.dimension.power[AXIS_TEMPERATURE] &&
            (rest.length || !dimension_is_pure(product.dimension)))
            return false;
        product = (unit){number_multiply(product.size, number_raise(next.size, power)),
                         dimension_times(product.dimension, next.dimension, power)};
        const bool is_joined = span_position(span_character(rest), "· . *") >= 0;
        rest = span_skip_spaces(span_after(rest, is_joined ? span_character(rest).length : 0));
    }
    if (words.length)
        *measure = product;
    return words.length > 0;
}

span heading_name(span heading)
{
    return span_trim(span_between(heading.start, from_any(heading, OPENING).start));
}

heading_clock heading_clock_of(span heading)
{
    for (size_t i = 0; i + 3 <= heading.length; i++) {
        const span three = {heading.start + i, 3};
        if (span_is(three, "h:m"))
            return CLOCK_HOURS;
        if (span_position(three, "m:s n:s") >= 0)
            return CLOCK_MINUTES;
    }
    return CLOCK_UNSTATED;
}

static heading_unit unit_in_brackets(span heading, number time_unit)
{
    heading_unit found = {0};
    for (span inside; take_brackets(&heading, &inside);) {
        unit measure;
        if (is_unit(inside, time_unit, &measure))
            return (heading_unit){HEADING_STATES, inside, measure};
        if (inside.length)
            found = (heading_unit){.claim = HEADING_UNKNOWN, .words = inside};
    }
    return found;
}

/* Other languages' words for units of time. */
static bool is_foreign_unit(span word)
{
    return span_position(word, "minuten minuti minutos minuter minutter minut minuty sek sekunde "
                               "sekunden sekunder seconde secondes seconden secondi segundos std "
                               "stunde stunden heure heures hora horas uur timmar tage jours dias "
                               "días dagen мин минуты сек секунды часы 分 分钟 秒") >= 0;
}

/* "minutes" is a unit wherever it stands, but "day" or "second" could be a plain word. */
static bool is_plural(span word, number time_unit)
{
    unit singular;
    return word.length > 2 && ascii_lower(word.start[word.length - 1]) == 's' &&
           is_unit((span){word.start, word.length - 1}, time_unit, &singular);
}

/* Whether the word ends the heading and is set off as a unit is: time_s, t/min, "Time, h". */
static bool is_suffix(span heading, span before, span word)
{
    if (span_trim(span_between(span_end(word), span_end(heading))).length > 1)
        return false;
    const span gap = span_trim(span_between(span_end(before), word.start));
    if (!gap.length)
        return span_end(before) == word.start;
    return gap.length == 1 && strchr("_/,.-:", gap.start[0]);
}

/* A word that spells a unit, in its surroundings. */
typedef struct {
    span heading, before, word;
    unit measure;
} mention;

static bool is_spelt_out(const mention *at)
{
    return at->word.length > 2 || (at->word.length == 2 && is_time(at->measure));
}

static bool is_stated_by_place(const mention *at, number time_unit)
{
    if (is_time(at->measure) && is_plural(at->word, time_unit))
        return true;
    return is_suffix(at->heading, at->before, at->word) &&
           (is_spelt_out(at) || (is_time(at->measure) && is_lower(*at->word.start)));
}

/* The s of "Monday's" is no hint, but those of "Time s" and "TIME_S" are, and the m of "time_m". */
static bool is_hint(const mention *at)
{
    if (is_suffix(at->heading, at->before, at->word) &&
        (is_time(at->measure) || span_is(at->word, "m")))
        return true;
    const bool stands_last = span_end(at->word) == span_end(at->heading) && at->before.length &&
                             is_lower(*at->word.start) && at->word.start[-1] == ' ';
    return is_time(at->measure) && (is_spelt_out(at) || stands_last);
}

static heading_unit unit_in_words(span heading, number time_unit, bool is_title)
{
    heading_unit found = {0};
    mention at = {.heading = heading, .before = {heading.start, 0}};
    bool after_digits = false;
    for (span rest = heading; take_word(&rest, &at.word); at.before = at.word) {
        for (const char *gap = span_end(at.before); gap < at.word.start; gap++)
            after_digits |= ascii_is_digit(*gap);
        if (!is_unit(at.word, time_unit, &at.measure)) {
            if (!is_title && is_foreign_unit(at.word))
                found = (heading_unit){.claim = HEADING_HINTS, .words = at.word};
            continue;
        }
        const bool follows_in =
            span_is(at.before, "in") &&
            span_skip_spaces(span_between(span_end(at.before), at.word.start)).length == 0;
        const bool qualified =
            after_digits || span_position(at.before, "per of by each every") >= 0;
        if ((follows_in && !span_digits(span_skip_spaces(rest)).length) ||
            (!is_title && !qualified && is_stated_by_place(&at, time_unit)))
            return (heading_unit){HEADING_STATES, at.word, at.measure};
        if (is_hint(&at))
            found = (heading_unit){HEADING_HINTS, at.word, at.measure};
    }
    return found;
}

heading_unit heading_unit_of(span heading, number time_unit)
{
    const heading_unit bracketed = unit_in_brackets(heading, time_unit);
    if (bracketed.claim == HEADING_STATES)
        return bracketed;
    const heading_unit worded = unit_in_words(heading, time_unit, false);
    return worded.claim == HEADING_STATES || !bracketed.claim ? worded : bracketed;
}

heading_unit title_unit_of(span title, number time_unit)
{
    heading_unit found = unit_in_brackets(title, time_unit);
    if (found.claim != HEADING_STATES)
        found = unit_in_words(title, time_unit, true);
    return found.claim == HEADING_STATES && is_time(found.measure) ? found : (heading_unit){0};
}
