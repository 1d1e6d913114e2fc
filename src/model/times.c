/* Values that are instants: one, a list, or a schedule. An instant may be a clock time. */
#include "model/times.h"

#include "model/expression.h"
#include "model/formula.h"
#include "model/items.h"
#include "model/keys.h"

#include <string.h>

enum { SIXTY = 60, SECONDS_IN_AN_HOUR = 3600 };

/* Takes the `:30` of a clock time: two digits, below 60. */
static bool take_sixtieths(span *text, number *part)
{
    if (span_at(*text, 0) != ':')
        return false;
    span digits = span_digits(span_after(*text, 1));
    if (digits.length != 2 || !number_take(&digits, part) || part->value >= SIXTY)
        return false;
    *text = span_after(*text, 3);
    return true;
}

/* Whether all the text is such as 8:30 or 08:30:15. */
static bool read_clock(span text, number *seconds)
{
    span digits = span_digits(text);
    span rest = span_after(text, digits.length);
    number hours;
    number minutes;
    *seconds = number_whole(0);
    if (!digits.length || !number_take(&digits, &hours) || !take_sixtieths(&rest, &minutes) ||
        (rest.length && !take_sixtieths(&rest, seconds)) || rest.length)
        return false;
    minutes = number_add(number_multiply(hours, number_whole(SIXTY)), minutes);
    *seconds = number_add(number_multiply(minutes, number_whole(SIXTY)), *seconds);
    return true;
}

static bool has_colon(span text)
{
    return memchr(text.start, ':', text.length) != NULL;
}

bool time_compile(compilation *job, span text, number *time, throng_time *ticks)
{
    text = span_trim(text);
    scope_follow(&job->scope, &text);
    if (!has_colon(text))
        return expression_constant(job, text, time) && expression_ticks(job, *time, ticks);
    if (!read_clock(text, time))
        return compilation_refuse(job,
                                  "\"%.*s\" is not a clock time\n"
                                  "  write hours and minutes alone, as in 8:05, 20:30 or 08:30:15, "
                                  "or use units, as in 1 day + 8 h 30 min",
                                  SHOWN(text));
    *time = number_divide(*time, job->model->time_unit);
    return expression_ticks(job, *time, ticks);
}

bool time_read(const throng_section *section, const setting *given, throng_time *field)
{
    compilation job;
    number value = {0};
    return (compilation_start_for(&job, section, given, USE_CONSTANT, "time") &&
            time_compile(&job, given->value, &value, field) &&
            range_admits(given->key, value.value, &job.cause)) ||
           compilation_blame(&job, section, given->key);
}

/* The instants of one value, as they are read. */
typedef struct {
    const throng_section *section;
    const setting *given;
    bool strictly_rising;
    span previous;
    throng_time latest;
    span clock, bare; /* the last clock time, and the last plain number besides 0 */
} timeline;

/* Beside 8:30, a reader takes 9 for nine o'clock, whatever the time unit. */
static bool is_of_one_style(timeline *line, span text)
{
    const throng_model *model = line->section->model;
    scope where = line->given->scope;
    scope_follow(&where, &text);
    span rest = text;
    number literal;
    if (has_colon(text))
        line->clock = text;
    else if (number_take(&rest, &literal) && !rest.length && literal.value != 0)
        line->bare = text;
    return !line->clock.length || !line->bare.length ||
           model->time_unit.value == SECONDS_IN_AN_HOUR ||
           throng_section_error(line->section, line->given->key->name,
                                "beside the clock time %.*s, \"%.*s\" may mean hours or %s\n"
                                "  write it as a clock time too, or give it a unit",
                                SHOWN(line->clock), SHOWN(line->bare), model->time_unit_name);
}

static bool read_next(timeline *line, span text, throng_time *ticks)
{
    const throng_section *section = line->section;
    compilation job;
    number time = {0};
    if (!compilation_start_for(&job, section, line->given, USE_CONSTANT, "time") ||
        !time_compile(&job, text, &time, ticks))
        return compilation_blame(&job, section, line->given->key);
    if (!is_of_one_style(line, text))
        return false;
    if (line->previous.length && *ticks - line->strictly_rising < line->latest)
        return throng_section_error(section, line->given->key->name,
                                    "\"%.*s\" is %s the \"%.*s\" before it\n"
                                    "  put the times in order; a bare one is in %s",
                                    SHOWN(text),
                                    *ticks < line->latest ? "earlier than" : "the same time as",
                                    SHOWN(line->previous), section->model->time_unit_name);
    line->previous = text;
    line->latest = *ticks;
    return true;
}

bool times_read(const throng_section *section, const setting *given, throng_times *field)
{
    comma_habits commas = {0};
    span rest = given->value;
    const size_t count = items_count(rest, &commas);
    if (!items_are_whole(section, given))
        return false;
    if (commas_are_mixed(&commas) || (count == 2 && commas.suspect.length))
        return items_refuse_commas(section, given, &commas);
    throng_time *times = ARENA_NEW(&section->model->memory, throng_time, count);
    if (!times)
        return model_out_of_memory(section->model);
    timeline line = {.section = section, .given = given};
    for (size_t i = 0; i < count; i++)
        if (!read_next(&line, items_take(&rest), &times[i]))
            return false;
    *field = (throng_times){.items = times, .count = count};
    return true;
}

static bool read_period(timeline *line, span item, throng_period *period)
{
    const char *colon = memrchr(item.start, ':', item.length);
    const span from = span_trim(span_between(item.start, colon ? colon : item.start));
    const span amount = colon ? span_between(colon + 1, span_end(item)) : item;
    number value = {0};
    if (read_clock(item, &value))
        return throng_section_error(line->section, line->given->key->name,
                                    "\"%.*s\" may be a clock time, or a time and its value\n"
                                    "  write `%.*s: VALUE` for the first, or `%.*s: %.*s` for the "
                                    "second",
                                    SHOWN(item), SHOWN(item), SHOWN(from), SHOWN(amount));
    if ((colon && !read_next(line, from, &period->from)) ||
        !setting_read_number(line->section, line->given, amount, &value))
        return false;
    period->value = value.value;
    return true;
}

/* Every period has a colon, so a decimal comma always leaves an item without one. */
static bool has_all_colons(const throng_section *section, const setting *given,
                           const comma_habits *commas)
{
    for (span rest = given->value; rest.length;) {
        const span item = items_take(&rest);
        if (has_colon(item))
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

bool schedule_read(const throng_section *section, const setting *given, throng_schedule *field)
{
    comma_habits commas = {0};
    span rest = given->value;
    const size_t count = items_count(rest, &commas);
    if (!items_are_whole(section, given) || (count > 1 && !has_all_colons(section, given, &commas)))
        return false;
    throng_period *periods = ARENA_NEW(&section->model->memory, throng_period, count);
    if (!periods)
        return model_out_of_memory(section->model);
    timeline line = {.section = section, .given = given, .strictly_rising = true};
    for (size_t i = 0; i < count; i++)
        if (!read_period(&line, items_take(&rest), &periods[i]))
            return false;
    *field = (throng_schedule){.items = periods, .count = count};
    return true;
}
