/* Values that are instants: one, or a list. An instant may be a clock time. */
#include "model/times.h"

#include "model/expression.h"
#include "model/formula.h"
#include "model/items.h"
#include "model/keys.h"

#include <string.h>

enum { NOON = 12, SIXTY = 60 };

/* Takes the `:30` of a clock time: two digits, below 60. */
static bool take_sixtieths(span *text, number *part)
{
    if (span_at(*text, 0) != ':')
        return false;
    span digits = span_digits(span_after(*text, 1));
    if (digits.length != 2 || digits.start[0] > '5' || !number_take(&digits, part))
        return false;
    *text = span_after(*text, 3);
    return true;
}

/* Takes am or pm, and counts the hours from midnight. */
static bool take_half_of_day(span *text, number *hours)
{
    const span rest = span_skip_spaces(*text);
    span word = span_name(rest);
    if (word.length == 1 && rest.length >= strlen("a.m."))
        word.length = strlen("a.m.");
    const int half = span_position(word, "am pm a.m. p.m.");
    if (half < 0 || hours->value > NOON)
        return false;
    *hours = number_whole((int64_t)hours->value % NOON + (half % 2 ? NOON : 0));
    *text = span_after(rest, word.length);
    return true;
}

bool clock_take(span *text, number *seconds)
{
    span digits = span_digits(*text);
    span rest = span_after(*text, digits.length);
    number hours;
    number minutes = number_whole(0);
    *seconds = number_whole(0);
    if (!digits.length || !number_take(&digits, &hours))
        return false;
    const bool has_minutes = take_sixtieths(&rest, &minutes);
    if (has_minutes)
        take_sixtieths(&rest, seconds);
    if (!take_half_of_day(&rest, &hours) && !has_minutes)
        return false;
    minutes = number_add(number_multiply(hours, number_whole(SIXTY)), minutes);
    *seconds = number_add(number_multiply(minutes, number_whole(SIXTY)), *seconds);
    *text = rest;
    return true;
}

static bool read_clock(span text, number *seconds)
{
    return clock_take(&text, seconds) && !text.length;
}

bool time_compile(compilation *job, span text, number *time, throng_time *ticks)
{
    text = span_trim(text);
    scope_follow(&job->scope, &text);
    const bool is_clock = read_clock(text, time);
    if (!is_clock && !memchr(text.start, ':', text.length))
        return expression_constant(job, text, time) && expression_ticks(job, *time, ticks);
    if (!is_clock)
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

/* Beside 8:30, a reader takes 9 for nine o'clock, whatever the time unit. */
static bool is_of_one_style(timeline *line, span text)
{
    const throng_model *model = line->section->model;
    scope where = line->given->scope;
    scope_follow(&where, &text);
    span rest = text;
    number literal;
    if (read_clock(text, &literal))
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

static bool is_in_order(timeline *line, span text, throng_time ticks)
{
    const throng_section *section = line->section;
    const bool falls = line->previous.length && ticks - line->strictly_rising < line->latest;
    if (line->wrapped && !falls && ticks >= line->first)
        return throng_section_error(section, line->given->key->name,
                                    "the times go back, and then \"%.*s\" reaches the first again\n"
                                    "  put the times in order, each once",
                                    SHOWN(text));
    if (!falls)
        return true;
    if (line->may_wrap && !line->wrapped && ticks < line->first) {
        line->wrapped = true;
        return true;
    }
    return throng_section_error(section, line->given->key->name,
                                "\"%.*s\" is %s the \"%.*s\" before it\n"
                                "  put the times in order; a bare one is in %s, and 30:00 is 6:00 "
                                "on the second day",
                                SHOWN(text),
                                ticks < line->latest ? "earlier than" : "the same time as",
                                SHOWN(line->previous), section->model->time_unit_name);
}

bool timeline_read(timeline *line, span text, throng_time *ticks)
{
    const throng_section *section = line->section;
    compilation job;
    number time = {0};
    if (!compilation_start_for(&job, section, line->given, USE_CONSTANT, "time") ||
        !time_compile(&job, text, &time, ticks))
        return compilation_blame(&job, section, line->given->key);
    if (!is_of_one_style(line, text) || !is_in_order(line, text, *ticks))
        return false;
    last_unit_note(&line->units, section->model, text, time);
    if (!line->previous.length)
        line->first = *ticks;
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
        if (!timeline_read(&line, items_take(&rest), &times[i]))
            return false;
    *field = (throng_times){.items = times, .count = count};
    throng_error cause = {0};
    if (last_unit_is_clear(&line.units, &cause))
        return true;
    if (given->key->strict_units && !throng_has_first_rules(section->model->sim))
        return section_blame(section, given->key->name, &cause);
    throng_section_warn(section, given->key->name, "%s", cause.message);
    return true;
}
