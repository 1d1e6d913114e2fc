/* Reads the lists and ranges of --vary. Ranges are stepped in exact fractions, so 0.1..0.3:0.1 ends
 * at 0.3. */
#include "experiment/factor.h"

#include "model/commas.h"
#include "model/units.h"

#include <fnmatch.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_BOUND = 64 };

typedef struct {
    factor *varied;
    span option;
    arena *memory;
    throng_error *error;
} reading;

typedef struct {
    number value;
    span unit_text; /* empty for a bare number */
    unit measure;
} bound;

bool sweep_out_of_memory(throng_error *error)
{
    return throng_error_set(error, THRONG_SYSTEM_FAILURE,
                            "throng: out of memory\n  free some, or use fewer --workers");
}

THRONG_PRINTF(2, 3) static bool refuse(const reading *in, const char *format, ...)
{
    char cause[THRONG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return throng_error_set(in->error, THRONG_BAD_MODEL, "throng: --vary %.*s: %s",
                            SHOWN(in->option), cause);
}

bool factor_add_level(factor *varied, const char *text)
{
    return text && ARRAY_PUSH(varied->levels, ((sweep_value){text, NAN}));
}

/* ---- Ranges ---- */

const char *range_text(const value_range *range, double value, arena *memory)
{
    char *text = NULL;
    if (asprintf(&text, "%.*s%.*g%.*s%.*s", (int)range->before.length, range->before.start,
                 value == floor(value) ? 17 : 15, value, (int)range->unit.length, range->unit.start,
                 (int)range->after.length, range->after.start) < 0)
        return NULL;
    const char *kept = span_copy(memory, span_of(text));
    free(text);
    return kept;
}

static bool take_bound(span *text, bound *taken)
{
    span rest = span_skip_spaces(*text);
    const bool negative = span_at(rest, 0) == '-';
    rest = span_after(rest, negative);
    *taken = (bound){.unit_text = {"", 0}};
    if (!number_take(&rest, &taken->value))
        return false;
    if (negative)
        taken->value = number_negate(taken->value);
    *text = rest;
    rest = span_skip_spaces(rest);
    if (unit_take(&rest, number_whole(1), &taken->measure)) {
        taken->unit_text = span_between(text->start, rest.start);
        *text = rest;
    }
    return true;
}

/* The bound with which the text ends, which is cut off. */
static bool take_last_bound(span *text, bound *taken)
{
    for (size_t at = text->length > LONGEST_BOUND ? text->length - LONGEST_BOUND : 0;
         at < text->length; at++) {
        span rest = span_after(*text, at);
        if ((at == 0 || strchr("(,*/+:=<> ", text->start[at - 1])) && text->start[at] != ' ' &&
            take_bound(&rest, taken) && !span_skip_spaces(rest).length) {
            text->length = at;
            return true;
        }
    }
    return false;
}

/* A bare number has the unit of the high end, or else of any. All go into the smallest. */
static bool unify(const reading *in, bound *bounds, size_t count, span *unit_text)
{
    const bound *lender = bounds[1].unit_text.length ? &bounds[1] : NULL, *smallest = NULL;
    for (const bound *each = bounds; each < bounds + count; each++) {
        if (!each->unit_text.length)
            continue;
        lender = lender ? lender : each;
        if (!dimension_same(each->measure.dimension, lender->measure.dimension))
            return refuse(in, "a range has units of two kinds\n  give its numbers one unit");
        if (!smallest || each->measure.size.value < smallest->measure.size.value)
            smallest = each;
    }
    *unit_text = smallest ? smallest->unit_text : (span){"", 0};
    for (bound *each = bounds; smallest && each < bounds + count; each++) {
        const number size = (each->unit_text.length ? each : lender)->measure.size;
        each->value = number_multiply(each->value, number_divide(size, smallest->measure.size));
    }
    return true;
}

static bool add_steps(const reading *in, const value_range *range, number step)
{
    const number width = number_add(range->high, number_negate(range->low));
    if (step.value == 0)
        return refuse(in, "a range has a step of 0\n  write it as in 1..9:2");
    if ((width.value < 0) != (step.value < 0))
        step = number_negate(step);
    const double steps = floor(number_divide(width, step).value + 1e-9);
    if (!(steps + (double)in->varied->levels.count < MOST_POINTS))
        return refuse(in, "it has more than 1,000,000 values, which is the limit\n"
                          "  give a longer step, or sample the range with --hypercube N");
    for (int64_t i = 0; i <= (int64_t)steps; i++) {
        const number value = number_add(range->low, number_multiply(number_whole(i), step));
        if (!factor_add_level(in->varied, range_text(range, value.value, in->memory)))
            return sweep_out_of_memory(in->error);
    }
    return true;
}

/* `bounds` has the low end, and `rest` is what follows the two dots. */
static bool add_range(const reading *in, span before, bound bounds[3], span rest,
                      bool may_be_continuous)
{
    bool whole = span_at(rest, 0) != '.' && take_bound(&rest, &bounds[1]);
    const bool stepped = span_at(span_skip_spaces(rest), 0) == ':';
    if (stepped) {
        rest = span_after(span_skip_spaces(rest), 1);
        whole = whole && take_bound(&rest, &bounds[2]);
    }
    if (!whole || memmem(rest.start, rest.length, "..", 2) ||
        (!before.length && rest.length && span_letters(span_trim(rest)).length))
        return refuse(in, "a value has two dots in it, but is not one range\n"
                          "  write it as in 1..5, 0.5..2:0.25 or exponential(2..6:2 min)");
    value_range range = {.before = before, .after = rest};
    if (!unify(in, bounds, stepped ? 3 : 2, &range.unit))
        return false;
    range.low = bounds[0].value;
    range.high = bounds[1].value;
    if (stepped)
        return add_steps(in, &range, bounds[2].value);
    if (may_be_continuous && isfinite(range.high.value - range.low.value)) {
        in->varied->continuous = true;
        in->varied->range = range;
        return factor_add_level(in->varied, range_text(&range, range.low.value, in->memory)) ||
               sweep_out_of_memory(in->error);
    }
    if (!number_is_whole(range.low) || !number_is_whole(range.high))
        return refuse(in, "a range of fractions needs a step\n"
                          "  write it as in 0.5..2:0.25, or sample it with --hypercube N");
    return add_steps(in, &range, number_whole(1));
}

static bool add_value(const reading *in, span value, bool may_be_continuous)
{
    if (!span_unquote(value).length)
        return refuse(in, "a value is missing\n  put one between each two commas, and none at the "
                          "end");
    const char *dots = memmem(value.start, value.length, "..", 2);
    span before = span_between(value.start, dots ? dots : value.start);
    bound bounds[3] = {0};
    if (span_unquote(value).length == value.length && take_last_bound(&before, &bounds[0]))
        return add_range(in, before, bounds, span_between(dots + 2, span_end(value)),
                         may_be_continuous);
    return factor_add_level(in->varied, span_copy(in->memory, span_unquote(value))) ||
           sweep_out_of_memory(in->error);
}

/* ---- Lists ---- */

/* The first comma outside brackets and quotes, or the end. NULL if one of those stays open. */
static const char *end_of_value(span list)
{
    size_t depth = 0;
    char quote = 0;
    const char *at = span_skip_spaces(list).start;
    if (at < span_end(list) && *at == '\'')
        quote = *at++;
    for (; at < span_end(list) && (*at != ',' || depth || quote); at++) {
        if (*at == quote || (*at == '"' && !quote))
            quote = (char)(quote ? 0 : '"');
        depth += !quote && *at == '(';
        depth -= !quote && *at == ')' && depth;
    }
    return depth || quote ? NULL : at;
}

#define DIGITS "+([0-9.])"

/* As other tools write lists and ranges. Left alone, 2-4 would be the one value -2. */
static bool is_foreign(const char *list)
{
    static const char *const FORMS[] = {"[[{]*", DIGITS "-" DIGITS, DIGITS "+(+([; ])" DIGITS ")",
                                        DIGITS ":" DIGITS "?(:" DIGITS ")"};
    bool fits = false;
    for (size_t i = 0; strlen(list) <= LONGEST_BOUND && i < COUNT_OF(FORMS); i++)
        fits |= fnmatch(FORMS[i], list, FNM_EXTMATCH) == 0;
    return fits && !strstr(list, "..") && fnmatch(DIGITS ":[0-5][0-9]", list, FNM_EXTMATCH) != 0;
}

/* In 60,90,120 s the unit was probably meant for all, as that of a range is. */
static bool only_the_last_has_a_unit(const factor *varied, span last)
{
    bound final;
    if (!take_bound(&last, &final) || last.length || !final.unit_text.length)
        return false;
    bool any = false;
    for (size_t i = 0; i + 1 < varied->levels.count; i++) {
        double value = 0;
        if (!text_is_number(varied->levels.items[i].text, &value))
            return false;
        any |= value != 0;
    }
    return any;
}

bool factor_parse(factor *varied, const char *text, bool for_hypercube, arena *memory,
                  throng_error *error)
{
    const reading in = {varied, span_of(text), memory, error};
    const char *sign = strchr(text, '='), *dot = strchr(text, '.');
    *varied = (factor){0};
    if (!sign || !dot || dot > sign)
        return refuse(&in, "it is not NAME.KEY=VALUES\n  write it as in desk.servers=1,2,4");
    varied->name = span_copy(memory, span_trim(span_between(text, sign)));
    if (!varied->name)
        return sweep_out_of_memory(error);

    if (is_foreign(sign + 1))
        return refuse(&in, "that is no list and no range\n"
                           "  write a list as 1,2,4, and a range as 1..5 or, with a step, 1..9:2");
    const span list = span_of(sign + 1);
    comma_habits commas = {0};
    for (const char *start = list.start, *end = NULL; end != span_end(list); start = end + 1) {
        end = end_of_value(span_between(start, span_end(list)));
        if (!end)
            return refuse(&in, "a bracket or a quotation mark is not closed\n  close it");
        if (*end)
            commas_note(&commas, list, end);
        if (!add_value(&in, span_trim(span_between(start, end)),
                       for_hypercube && start == list.start && !*end))
            return false;
    }
    if (only_the_last_has_a_unit(varied,
                                 span_of(varied->levels.items[varied->levels.count - 1].text)))
        return refuse(&in,
                      "only the last value has a unit\n"
                      "  give each its own, as in 30s,60s,90s, and write decimals with a point");
    throng_error cause = {0};
    return !commas_are_mixed(&commas) || commas_refuse(&commas, true, &cause) ||
           refuse(&in, "%s", cause.message);
}

/* ---- Levels as numbers ---- */

/* What follows the decimal number at the start of the text, or NULL. */
static const char *after_number(const char *text, double *value)
{
    span rest = span_of(text + (*text == '-'));
    number read;
    if (!number_take(&rest, &read) || !isfinite(read.value))
        return NULL;
    *value = *text == '-' ? -read.value : read.value;
    return rest.start;
}

bool text_is_number(const char *text, double *value)
{
    const char *rest = after_number(text, value);
    return rest && !*rest;
}

/* How much all levels have in common before a number may begin. */
static size_t common_opening(const factor *varied)
{
    const char *first = varied->levels.items[0].text;
    size_t length = strlen(first);
    for (size_t i = 1; i < varied->levels.count; i++)
        for (size_t at = 0; at < length; at++)
            if (varied->levels.items[i].text[at] != first[at])
                length = at;
    while (length && !strchr("(,*/ ", first[length - 1]))
        length--;
    return varied->levels.count > 1 ? length : 0;
}

const char *factor_measure(factor *varied)
{
    const size_t opening = common_opening(varied);
    const char *closing = NULL;
    for (size_t i = 0; i < varied->levels.count; i++) {
        const char *rest = after_number(varied->levels.items[i].text + opening, &(double){0});
        if (!rest || (closing && strcmp(rest, closing) != 0))
            return NULL;
        closing = rest;
    }
    for (sweep_value *each = varied->levels.items;
         each < varied->levels.items + varied->levels.count; each++)
        after_number(each->text + opening, &each->number);
    span rest = span_skip_spaces(span_of(closing ? closing : ""));
    const char *start = rest.start;
    return unit_take(&rest, number_whole(1), &(unit){0}) && !rest.length ? start : "";
}
