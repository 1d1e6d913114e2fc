/* Reads numbers as spreadsheets display them: grouped, with either decimal mark, with units, or as
 * clock times. */
#include "model/cell.h"

#include "base/array.h"

#include <string.h>

enum { LONGEST_NUMERAL = 96, SIXTY = 60, NOON = 12, SECONDS_IN_HOUR = 3600 };

typedef struct {
    span rest;
    cell_shape shape;
    const cell_reading *reading; /* NULL if only the shape is wanted */
} scanner;

/* The runs of digits in a numeral, and the mark before each. */
typedef struct {
    span digits[LONGEST_NUMERAL / 4];
    char marks[LONGEST_NUMERAL / 4];
    size_t count;
} digit_runs;

/* A mark that a digit follows, or 0. Marks that can only group digits are all given as '. */
static char take_mark(span *text)
{
    static const char *const GROUPING[] = {"'", "\u2019", "\u00A0", "\u202F", "\u2009"};
    span rest = *text;
    char mark = span_at(rest, 0);
    if (mark == '.' || mark == ',' || mark == ' ') {
        rest = span_after(rest, 1);
    } else if (mark) {
        for (size_t i = 0; i < COUNT_OF(GROUPING) && rest.start == text->start; i++)
            span_take(&rest, GROUPING[i]);
        mark = '\'';
    }
    if (rest.start == text->start || !ascii_is_digit(span_at(rest, 0)))
        return 0;
    *text = rest;
    return mark;
}

static void take_runs(span *text, digit_runs *runs)
{
    char mark = 0;
    runs->count = 0;
    do {
        runs->marks[runs->count] = mark;
        runs->digits[runs->count] = span_digits(*text);
        *text = span_after(*text, runs->digits[runs->count++].length);
    } while (runs->count < COUNT_OF(runs->marks) && (mark = take_mark(text)));
}

static span take_exponent(span *text)
{
    size_t length = span_at(*text, 1) == '+' || span_at(*text, 1) == '-' ? 2 : 1;
    if (ascii_lower(span_at(*text, 0)) != 'e' || !ascii_is_digit(span_at(*text, length)))
        return (span){text->start, 0};
    length += span_digits(span_after(*text, length)).length;
    *text = span_after(*text, length);
    return (span){text->start - length, length};
}

static char point_or_comma(char mark)
{
    return (char)(mark == '.' || mark == ',' ? mark : 0);
}

/* As in 12,345,678, or 1,23,45,678 in India. */
static bool are_groups(const digit_runs *runs, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (runs->marks[i] != runs->marks[1] ||
            (runs->digits[i].length != 3 && (runs->digits[i].length != 2 || i == count - 1)))
            return false;
    return count == 1 || (runs->digits[0].length >= 1 && runs->digits[0].length <= 3 &&
                          runs->digits[0].start[0] != '0');
}

static number value_of(const digit_runs *runs, bool has_fraction, span exponent)
{
    char plain[LONGEST_NUMERAL + 1];
    char *end = plain;
    for (size_t i = 0; i < runs->count; i++) {
        if (has_fraction && i == runs->count - 1)
            *end++ = '.';
        end = mempcpy(end, runs->digits[i].start, runs->digits[i].length);
    }
    span text = span_between(plain, mempcpy(end, exponent.start, exponent.length));
    number value = {0};
    number_take(&text, &value);
    return value;
}

static bool take_numeral(scanner *in, number *value)
{
    const char *start = in->rest.start;
    digit_runs runs;
    take_runs(&in->rest, &runs);
    if (in->rest.start == start)
        return false;
    const span exponent = take_exponent(&in->rest);
    if (in->rest.start - start > LONGEST_NUMERAL)
        return false;

    const char last = point_or_comma(runs.marks[runs.count - 1]);
    bool has_fraction = last && (runs.count == 2 || last != runs.marks[1]);
    if (last && runs.count == 2 && !exponent.length && are_groups(&runs, 2)) {
        in->shape.doubtful = last;
        has_fraction = in->reading && in->reading->doubtful_is_decimal;
    } else if (!are_groups(&runs, runs.count - has_fraction)) {
        return false;
    } else {
        if (has_fraction)
            in->shape.decimal = last;
        if (runs.count - has_fraction > 1) {
            in->shape.grouping = point_or_comma(runs.marks[1]);
            in->shape.spaced = runs.marks[1] == ' ';
        }
    }
    if (in->reading)
        *value = value_of(&runs, has_fraction, exponent);
    return true;
}

static number time_unit_of(const scanner *in)
{
    return in->reading ? in->reading->time_unit : number_whole(1);
}

/* A number, perhaps with a unit, or a time in parts. */
static cell_kind scan_quantity(scanner *in, unit *value)
{
    for (bool first = true; first || in->rest.length; first = false) {
        number amount = number_whole(0);
        if (!take_numeral(in, &amount))
            return CELL_FAULTY;
        if (first && span_is(in->rest, "."))
            in->rest.length = 0;
        if (first && !in->rest.length) {
            value->size = amount;
            return CELL_NUMBER;
        }
        in->rest = span_skip_spaces(in->rest);
        unit measure;
        if (!unit_take(&in->rest, time_unit_of(in), &measure) ||
            !(first || (dimension_same(measure.dimension, dimension_of_time(1)) &&
                        dimension_same(measure.dimension, value->dimension))))
            return CELL_FAULTY;
        value->dimension = measure.dimension;
        if (in->reading)
            value->size = number_add(value->size, number_multiply(amount, measure.size));
        in->rest = span_skip_spaces(in->rest);
    }
    return CELL_QUANTITY;
}

static int64_t take_whole(span *text, size_t most_digits)
{
    const span digits = span_digits(*text);
    if (!digits.length || digits.length > most_digits)
        return -1;
    *text = span_after(*text, digits.length);
    return span_whole(digits);
}

static cell_kind scan_clock(scanner *in, unit *value)
{
    int64_t parts[3] = {take_whole(&in->rest, 9)};
    size_t count = 1;
    for (; count < COUNT_OF(parts) && span_take(&in->rest, ":"); count++)
        if ((parts[count] = take_whole(&in->rest, 2)) < 0 || parts[count] >= SIXTY)
            return CELL_FAULTY;
    digit_runs fraction = {.count = 1, .digits = {{in->rest.start, 0}}};
    if (point_or_comma(span_at(in->rest, 0))) {
        fraction.digits[0] = span_digits(span_after(in->rest, 1));
        in->rest = span_after(in->rest, 1 + fraction.digits[0].length);
    }
    const bool has_fraction = fraction.digits[0].length > 0;
    const span suffix = span_skip_spaces(in->rest);
    const int half = span_position(suffix, "am pm a.m. p.m.");
    if (parts[0] < 0 || fraction.digits[0].length > LONGEST_NUMERAL ||
        (half < 0 ? suffix.length > 0 : parts[0] > NOON || (count == 2 && has_fraction)))
        return CELL_FAULTY;
    if (half >= 0)
        parts[0] = parts[0] % NOON + (half % 2 ? NOON : 0);
    in->shape.short_clock = count == 2 && half < 0 && !has_fraction;
    if (!in->reading)
        return CELL_CLOCK;

    const bool from_minutes =
        in->shape.short_clock ? in->reading->short_clock_is_minutes : count == 2 && has_fraction;
    number seconds =
        number_whole(from_minutes ? parts[0] * SIXTY + parts[1]
                                  : parts[0] * SECONDS_IN_HOUR + parts[1] * SIXTY + parts[2]);
    if (has_fraction)
        seconds = number_add(seconds, value_of(&fraction, true, (span){"", 0}));
    *value = (unit){number_divide(seconds, in->reading->time_unit), dimension_of_time(1)};
    return CELL_CLOCK;
}

static bool is_month(span word)
{
    return word.length >= 3 &&
           span_position((span){word.start, 3}, "jan feb mar apr may jun jul aug sep oct nov dec "
                                                "mai okt dez mrz") >= 0;
}

/* Such as 2024-03-01, 1/3/24, 1.3.2024, 1-Mar or Mar-01. */
static bool looks_like_date(span text)
{
    const span first = span_letters(text).length ? span_letters(text) : span_digits(text);
    span rest = span_after(text, first.length);
    if (!first.length || !rest.length || !strchr("-/. ", rest.start[0]))
        return false;
    const char joint = rest.start[0];
    rest = span_skip_spaces(span_after(rest, 1));
    const span second = span_digits(rest);
    if (!ascii_is_digit(first.start[0]))
        return first.length == 3 && is_month(first) && second.length;
    return second.length ? joint != ' ' && span_at(rest, second.length) == joint
                         : is_month(span_letters(rest));
}

static cell_kind kind_without_value(span text)
{
    if (looks_like_date(text))
        return CELL_DATE;
    const span word = span_letters(text);
    if (word.length)
        return span_position(text, "na n/a n.a. nan null none inf infinity missing true false") >= 0
                   ? CELL_FAULTY
                   : CELL_TEXT;
    /* Spreadsheets' errors: #N/A, #DIV/0!, #NAME?, and #### in a column that is too narrow. */
    const char last = text.start[text.length - 1];
    if (text.start[0] == '#')
        return text.length > 1 && (strchr("!?#", last) || span_position(text, "#n/a #nv") >= 0)
                   ? CELL_FAULTY
                   : CELL_TEXT;
    for (span rest = text; rest.length; rest = span_after(rest, span_character(rest).length)) {
        if (span_letters(rest).length)
            return CELL_TEXT;
        if (span_name(rest).length && rest.start[0] != '_')
            return CELL_FAULTY;
    }
    return span_position(text, "- -- ? . \u2013 \u2014") >= 0 ? CELL_FAULTY : CELL_TEXT;
}

static unit scan(scanner *in)
{
    const span text = in->rest;
    unit value = {.size = number_whole(0)};
    if (!text.length)
        return value;
    const bool negative = !ascii_is_digit(text.start[0]) && !span_take(&in->rest, "+") &&
                          (span_take(&in->rest, "-") || span_take(&in->rest, "\u2212"));
    const size_t digits = span_digits(in->rest).length;
    const cell_kind kind = digits && span_at(in->rest, digits) == ':' ? scan_clock(in, &value)
                                                                      : scan_quantity(in, &value);
    if (cell_has_value(kind))
        in->shape.kind = kind;
    else
        in->shape = (cell_shape){.kind = kind_without_value(text)};
    if (negative)
        value.size = number_negate(value.size);
    return value;
}

cell_shape cell_shape_of(span text)
{
    scanner in = {.rest = text};
    scan(&in);
    return in.shape;
}

unit cell_value(span text, const cell_reading *reading)
{
    scanner in = {.rest = text, .reading = reading};
    return scan(&in);
}
