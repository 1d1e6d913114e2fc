/* Puts the types, units and ranges of keys and metrics into words. */
#include "experiment/schema_words.h"

#include "base/append.h"
#include "experiment/kind_registry.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char schema_about_values[] =
    "A model is an INI file of sections. Letter case and spacing are free. A number may carry a "
    "unit, and a bare one has the unit of its key; a bare time is in `[run] time_unit`. A formula "
    "is evaluated each time that it is needed, so it may draw random numbers and read metrics. "
    "Any other number is a constant expression. A fixed key cannot be changed in a run that is "
    "restored or debugged.";

const char schema_about_metrics[] =
    "Results name a metric as `NAME.METRIC`. A level is its value now, and has `.mean` and `.sd`, "
    "weighted by time, and `.max` and `.max_at`. A tally has `.mean`, `.sd`, `.min`, `.max`, "
    "`.p50`, `.p95` and `.p99`.";

const char schema_about_expressions[] =
    "An expression may use arithmetic, comparisons, `and`, `or`, `not`, `now`, any metric, and "
    "these functions. Its dimensions are checked.";

const char schema_about_units[] =
    "A unit follows its number, with or without a space. Units combine with `/`, as in `km/h`.";

const char schema_about_attributes[] =
    "`set.NAME = FORMULA` gives an item an attribute, and any key that takes an item's formula "
    "reads it as `item.NAME`. Its dimension follows from the formulas that set it. Reading one "
    "that "
    "an item was never given stops the run. Every item also has these.";

const char schema_about_more_metrics[] = "Metrics that come with certain keys";

const char schema_template_example[] = "    [template lane]\n"
                                       "    pace = 2 min\n"
                                       "    out = required\n"
                                       "    entry = booth\n"
                                       "\n"
                                       "    [queue lane.booth]\n"
                                       "    service = exponential(pace)\n"
                                       "    to = out\n"
                                       "\n"
                                       "    [subnet north]\n"
                                       "    of = lane\n"
                                       "    out = exit\n";

/* "a b c" becomes "a, b or c". */
static void append_alternatives(phrase *words, const char *list)
{
    while (list && *list) {
        const size_t length = strcspn(list, " ");
        APPEND_TEXT(words->text, "%.*s", (int)length, list);
        list += length + strspn(list + length, " ");
        if (*list)
            APPEND_TEXT(words->text, strchr(list, ' ') ? ", " : " or ");
    }
}

const throng_section_kind *schema_kind(size_t index)
{
    static const throng_section_kind *const last[] = {&throng_template_kind, &throng_subnet_kind,
                                                      NULL};
    size_t count = 0;
    while (registry_kinds()[count])
        count++;
    if (index > count)
        return last[index - count - 1];
    return index ? registry_kinds()[index - 1] : &throng_run_kind;
}

phrase schema_header(const throng_section_kind *kind)
{
    phrase words = {0};
    APPEND_TEXT(words.text, "[%s%s]", kind->name, kind->single ? "" : " NAME");
    return words;
}

phrase schema_key_name(const throng_key_def *key)
{
    phrase words = {0};
    APPEND_TEXT(words.text, "%s%s", key->name,
                key->family == THRONG_BY_ROW ? ".yROW"
                : key->family                ? ".NAME"
                                             : "");
    return words;
}

static const char *manner_of(const throng_key_def *formula)
{
    return formula->of_item ? "item's " : formula->vocabulary ? "local " : "";
}

static void append_type(phrase *words, const throng_key_def *key)
{
    const bool is_time = key->unit && strcmp(key->unit, "time") == 0;
    const bool is_rate = key->unit && strcmp(key->unit, "1/time") == 0;
    switch (key->type) {
    case THRONG_KEY_NUMBER:
        APPEND_TEXT(words->text, is_time ? "time" : "number");
        break;
    case THRONG_KEY_FORMULA:
        APPEND_TEXT(words->text, "%sformula%s", manner_of(key), is_time ? " for a time" : "");
        break;
    case THRONG_KEY_INTEGER:
    case THRONG_KEY_LIMIT:
        APPEND_TEXT(words->text, "whole number");
        break;
    case THRONG_KEY_TIME:
        APPEND_TEXT(words->text, "time");
        return;
    case THRONG_KEY_TIMES:
        APPEND_TEXT(words->text, "list of times");
        return;
    case THRONG_KEY_RASTER:
        APPEND_TEXT(words->text, "PNG or ESRI ASCII file");
        return;
    case THRONG_KEY_TIMES_FILE:
        APPEND_TEXT(words->text, "CSV file of times");
        return;
    case THRONG_KEY_SCHEDULE:
        APPEND_TEXT(words->text, "schedule of %s",
                    is_time   ? "times"
                    : is_rate ? "rates"
                              : "numbers");
        break;
    case THRONG_KEY_POINTS:
        APPEND_TEXT(words->text, "points (x, y)");
        break;
    case THRONG_KEY_UNIT:
        APPEND_TEXT(words->text, "unit");
        return;
    case THRONG_KEY_TEXT:
        APPEND_TEXT(words->text, key->family == THRONG_BY_ROW ? "columns, with amounts" : "text");
        return;
    case THRONG_KEY_NAME:
        APPEND_TEXT(words->text, "name");
        return;
    case THRONG_KEY_LIST:
        APPEND_TEXT(words->text, "list of names, each of a ");
        append_alternatives(words, key->words ? key->words : "section");
        if (key->max > key->min)
            APPEND_TEXT(words->text, ", with numbers");
        return;
    case THRONG_KEY_FLAG:
        APPEND_TEXT(words->text, "yes or no");
        return;
    case THRONG_KEY_CHOICE:
        append_alternatives(words, key->words);
        return;
    case THRONG_KEY_REFERENCE:
    case THRONG_KEY_SHARES:
        APPEND_TEXT(words->text, "name of a ");
        append_alternatives(words, key->words ? key->words : "section");
        if (key->type == THRONG_KEY_SHARES)
            APPEND_TEXT(words->text, ", or several");
        return;
    }
    if (key->unit && !is_time && !is_rate)
        APPEND_TEXT(words->text, " in %s", key->unit);
}

phrase schema_value(const throng_key_def *key)
{
    phrase words = {0};
    append_type(&words, key);
    if (key->max > key->min && isinf(key->max))
        APPEND_TEXT(words.text, ", at least %.10g", key->min);
    else if (key->max > key->min)
        APPEND_TEXT(words.text, ", %.10g to %.10g", key->min, key->max);
    if (key->type == THRONG_KEY_LIMIT)
        APPEND_TEXT(words.text, ", or unlimited");
    if (key->family == THRONG_BY_SECTION && key->member_kinds) {
        APPEND_TEXT(words.text, "; NAME is a ");
        append_alternatives(&words, key->member_kinds);
    }
    return words;
}

phrase schema_metric_name(const char *entity, const throng_metric_def *metric)
{
    phrase words = {0};
    if (entity)
        APPEND_TEXT(words.text, "%s.", entity);
    APPEND_TEXT(words.text, "%s", metric->name);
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
        APPEND_TEXT(words.text, "rate per time unit");
    else if (metric->time_power > 0)
        APPEND_TEXT(words.text, metric->type == THRONG_METRIC_TALLY ? "tally of times" : "time");
    else
        APPEND_TEXT(words.text, "%s", types[metric->type]);
    return words;
}

phrase schema_call(const throng_function_info *function)
{
    phrase words = {0};
    APPEND_TEXT(words.text, "%s(%s)", function->name, function->parameters);
    return words;
}

const char schema_about_local_names[] = "Its local formulas can also read";

static bool comes_earlier(const throng_section_kind *kind, const throng_key_def *key,
                          const throng_vocabulary *words)
{
    for (const throng_key_def *earlier = kind->keys; earlier < key; earlier++)
        for (const throng_vocabulary *known = earlier->vocabulary; known; known = known->next)
            if (known == words)
                return true;
    return false;
}

const throng_name_info *schema_local_name(const throng_section_kind *kind, size_t index)
{
    for (const throng_key_def *key = kind->keys; key && key->name; key++)
        for (const throng_vocabulary *words = key->vocabulary;
             words && !comes_earlier(kind, key, words); words = words->next)
            for (const throng_name_info *info = words->names; info && info->name; info++)
                if (index-- == 0)
                    return info;
    return NULL;
}
