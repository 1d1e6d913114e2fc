/* Schedules: splits each entry into its time and its value. Both may be expressions, so an entry
 * that is typed in another style must be caught before it is read as arithmetic. */
#include "model/schedule.h"

#include "model/formula.h"
#include "model/items.h"
#include "model/keys.h"
#include "model/times.h"

#include <stdlib.h>
#include <string.h>

static const char DASHES[] = "- \u2013 \u2014 \u2212";

/* The = of `8:00 = 3`, or else the last colon, or else NULL. */
static const char *find_joint(span item)
{
    const char *equals = memchr(item.start, '=', item.length);
    if (equals && ascii_is_digit(item.start[0]) && !strchr("<>!", equals[-1]) &&
        span_at(span_between(equals, span_end(item)), 1) != '=' &&
        !memchr(item.start, '(', (size_t)(equals - item.start)))
        return equals;
    return memrchr(item.start, ':', item.length);
}

/* In 8:30 - 3, the last colon is the clock's. In 8:30/h and 8:30.5, it is the entry's. */
static bool splits_a_clock(span item, const char *joint)
{
    number seconds;
    if (!clock_take(&item, &seconds) || item.start <= joint)
        return false;
    item = span_skip_spaces(item);
    if (span_at(item, 0) == '/')
        return !span_letters(span_skip_spaces(span_after(item, 1))).length;
    return span_at(item, 0) != '.' && span_at(item, 0) != '%' && !span_letters(item).length;
}

static bool take_instant(span *text)
{
    number value;
    const bool taken = clock_take(text, &value) || number_take(text, &value);
    *text = span_skip_spaces(*text);
    return taken;
}

/* Such as 8:00-17:00, or 22-6, which is not 16. */
static bool is_range(span from)
{
    if (!take_instant(&from))
        return false;
    const span joint = span_letters(from).length ? span_letters(from) : span_character(from);
    if (span_position(joint, DASHES) < 0 && !span_is(joint, "to"))
        return false;
    from = span_skip_spaces(span_after(from, joint.length));
    return take_instant(&from) && (!from.length || span_is(from, "h"));
}

/* Such as 0830, or 8.30 where that would be 8:18. */
static bool is_clock_without_colon(span from, const throng_model *model)
{
    const size_t digits = span_digits(from).length;
    if (digits == from.length)
        return digits == strlen("0830") && from.start[0] == '0' && !span_is(from, "0000");
    return model->time_unit.value == SECONDS_IN_AN_HOUR && digits &&
           !span_is(span_digits(from), "0") &&
           span_position(span_after(from, digits), ".15 .30 .45") >= 0;
}

static bool is_plain_entry(const timeline *line, span item, const char *joint)
{
    const char *key = line->given->key->name;
    const span from = span_trim(span_between(item.start, joint));
    const span amount = span_between(joint + 1, span_end(item));
    span clock = item;
    number seconds;
    if (is_range(from) || (is_range(item) && !splits_a_clock(item, joint)))
        return throng_section_error(line->section, key,
                                    "\"%.*s\" has a range of times\n"
                                    "  give each time at which the value changes, as in "
                                    "`8:00: 3, 17:00: 0`",
                                    SHOWN(item));
    if (splits_a_clock(item, joint) && clock_take(&clock, &seconds))
        return throng_section_error(line->section, key,
                                    "\"%.*s\" may %s a clock time, or be a time and its value\n"
                                    "  write `%.*s: VALUE` for the first, or `%.*s: %.*s` for the "
                                    "second",
                                    SHOWN(item), clock.length ? "start with" : "be",
                                    SHOWN(span_between(item.start, clock.start)), SHOWN(from),
                                    SHOWN(amount));
    return !is_clock_without_colon(from, line->section->model) ||
           throng_section_error(line->section, key,
                                "\"%.*s\" may be a clock time or a number\n"
                                "  write a clock time as 8:30, and a number with its unit",
                                SHOWN(from));
}

static bool read_period(timeline *line, unit_habits *values, span item, throng_period *period)
{
    const char *joint = find_joint(item);
    const span amount = joint ? span_between(joint + 1, span_end(item)) : item;
    if (joint && (!is_plain_entry(line, item, joint) ||
                  !timeline_read(line, span_trim(span_between(item.start, joint)), &period->from)))
        return false;
    number value = {0};
    if (!setting_read_number(line->section, line->given, amount, &value))
        return false;
    last_unit_note(values, line->section->model, amount, value);
    period->value = value.value;
    return true;
}

/* Every period has a joint, so a decimal comma always leaves an item without one. */
static bool has_all_joints(const throng_section *section, const setting *given,
                           const comma_habits *commas)
{
    for (span rest = given->value; rest.length;) {
        const span item = items_take(&rest);
        if (find_joint(item))
            continue;
        if (commas->suspect.length)
            return items_refuse_commas(section, given, commas);
        return throng_section_error(section, given->key->name,
                                    "\"%.*s\" is not a time with its value\n"
                                    "  write one value, or a list such as `0: 3, 8 h: 1`",
                                    SHOWN(item));
    }
    return true;
}

static int by_time(const void *left, const void *right)
{
    const throng_time a = ((const throng_period *)left)->from;
    const throng_time b = ((const throng_period *)right)->from;
    return (a > b) - (a < b);
}

bool schedule_read(const throng_section *section, const setting *given, throng_schedule *field)
{
    comma_habits commas = {0};
    span rest = given->value;
    const size_t count = items_count(rest, &commas);
    if (!items_are_whole(section, given) || (count > 1 && !has_all_joints(section, given, &commas)))
        return false;
    if (given->key->is_awaited && count == 1 && !find_joint(rest)) {
        *field = (throng_schedule){.formula = formula_compile(section, given)};
        if (!field->formula || !throng_formula_constant(field->formula, &(double){0}))
            return field->formula != NULL;
    }
    timeline line = {.section = section,
                     .given = given,
                     .strictly_rising = true,
                     .may_wrap = kind_find_key(section->kind, span_of("cycle")) != NULL};
    throng_period *periods = ARENA_NEW(&section->model->memory, throng_period, count);
    if (!periods)
        return model_out_of_memory(section->model);
    unit_habits values = {0};
    for (size_t i = 0; i < count; i++)
        if (!read_period(&line, &values, items_take(&rest), &periods[i]))
            return false;
    if (line.wrapped)
        qsort(periods, count, sizeof *periods, by_time);
    *field = (throng_schedule){.items = periods, .count = count, .wraps = line.wrapped};
    throng_error cause = {0};
    return (last_unit_is_clear(&line.units, &cause) && last_unit_is_clear(&values, &cause)) ||
           section_blame(section, given->key->name, &cause);
}
