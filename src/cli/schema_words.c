/* Puts the types, units and ranges of keys and metrics into words. */
#include "cli/schema_words.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char schema_about_values[] =
    "A model is an INI file of sections. Letter case and spacing are free. A number may carry a "
    "unit, and a bare one has the unit of its key; a bare time is in `[run] time_unit`. A formula "
    "is evaluated each time that it is needed, so it may draw random numbers and read metrics. "
    "Any other number is a constant expression.";

const char schema_about_metrics[] =
    "Results name a metric as `NAME.METRIC`. A level is its value now, and has `.mean` and `.sd`, "
    "weighted by time, and `.max` and `.max_at`. A tally has `.mean`, `.sd`, `.min`, `.max`, "
    "`.p50`, `.p95` and `.p99`.";

const char schema_about_expressions[] =
    "An expression may use arithmetic, comparisons, `and`, `or`, `not`, `now`, any metric, and "
    "these functions. Its dimensions are checked.";

const char schema_about_units[] =
    "A unit follows its number, with or without a space. Units combine with `/`, as in `km/h`.";

THRONG_PRINTF(2, 3) static void append(phrase *words, const char *format, ...)
{
    const size_t used = strlen(words->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words->text + used, sizeof words->text - used, format, arguments);
    va_end(arguments);
}

/* "a b c" becomes "a, b or c". */
static void append_alternatives(phrase *words, const char *list)
{
    while (list && *list) {
        const size_t length = strcspn(list, " ");
        append(words, "%.*s", (int)length, list);
        list += length + strspn(list + length, " ");
        if (*list)
            append(words, strchr(list, ' ') ? ", " : " or ");
    }
}

const throng_section_kind *schema_kind(size_t index)
{
    return index ? throng_builtin_kinds()[index - 1] : &throng_run_kind;
}

phrase schema_header(const throng_section_kind *kind)
{
    phrase words = {0};
    append(&words, "[%s%s]", kind->name, kind->single ? "" : " NAME");
    return words;
}

static void append_type(phrase *words, const throng_key_def *key)
{
    const bool is_time = key->unit && strcmp(key->unit, "time") == 0;
    const bool is_rate = key->unit && strcmp(key->unit, "1/time") == 0;
    switch (key->type) {
    case THRONG_KEY_NUMBER:
        append(words, is_time ? "time" : "number");
        break;
    case THRONG_KEY_FORMULA:
        append(words, is_time ? "formula for a time" : "formula");
        break;
    case THRONG_KEY_INTEGER:
    case THRONG_KEY_LIMIT:
        append(words, "whole number");
        break;
    case THRONG_KEY_TIME:
        append(words, "time");
        return;
    case THRONG_KEY_TIMES:
        append(words, "list of times");
        return;
    case THRONG_KEY_TIMES_FILE:
        append(words, "CSV file of times");
        return;
    case THRONG_KEY_SCHEDULE:
        append(words, "schedule of %s", is_time ? "times" : is_rate ? "rates" : "numbers");
        break;
    case THRONG_KEY_POINTS:
        append(words, "x, y or a list of (x, y)");
        break;
    case THRONG_KEY_NAME:
        append(words, "name");
        return;
    case THRONG_KEY_LIST:
        append(words, "list of names, each of a ");
        append_alternatives(words, key->words);
        return;
    case THRONG_KEY_FLAG:
        append(words, "yes or no");
        return;
    case THRONG_KEY_CHOICE:
        append_alternatives(words, key->words);
        return;
    case THRONG_KEY_REFERENCE:
    case THRONG_KEY_SHARES:
        append(words, "name of a ");
        append_alternatives(words, key->words);
        if (key->type == THRONG_KEY_SHARES)
            append(words, ", or shares");
        return;
    }
    if (key->unit && !is_time && !is_rate)
        append(words, " in %s", key->unit);
}

phrase schema_value(const throng_key_def *key)
{
    phrase words = {0};
    append_type(&words, key);
    if (key->max > key->min && isinf(key->max))
        append(&words, ", at least %.10g", key->min);
    else if (key->max > key->min)
        append(&words, ", %.10g to %.10g", key->min, key->max);
    if (key->type == THRONG_KEY_LIMIT)
        append(&words, ", or unlimited");
    return words;
}

phrase schema_metric_name(const char *entity, const throng_metric_def *metric)
{
    phrase words = {0};
    if (entity)
        append(&words, "%s.", entity);
    append(&words, "%s", metric->name);
    return words;
}

phrase schema_measure(const throng_metric_def *metric)
{
    static const char *const types[] = {
        [THRONG_METRIC_COUNT] = "count",     [THRONG_METRIC_COUNTER] = "count",
        [THRONG_METRIC_LEVEL] = "level",     [THRONG_METRIC_TALLY] = "tally",
        [THRONG_METRIC_COMPUTED] = "number", [THRONG_METRIC_DERIVED] = "number"};
    phrase words = {0};
    if (metric->time_power < 0)
        append(&words, "rate per time unit");
    else if (metric->time_power > 0)
        append(&words, metric->type == THRONG_METRIC_TALLY ? "tally of times" : "time");
    else
        append(&words, "%s", types[metric->type]);
    return words;
}

phrase schema_call(const throng_function_info *function)
{
    phrase words = {0};
    append(&words, "%s(%s)", function->name, function->parameters);
    return words;
}
