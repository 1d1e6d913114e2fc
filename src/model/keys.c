/* Turns the text of keys into the fields of a section's object, as its schema says. */
#include "model/keys.h"

#include "model/expression.h"
#include "model/formula.h"
#include "model/lists.h"

#include <string.h>

bool key_read_number(const throng_section *section, const throng_key_def *key, span text,
                     number *value)
{
    compilation job;
    return (compilation_start(&job, section->model, USE_CONSTANT, key->unit) &&
            expression_constant(&job, text, value) &&
            range_admits(key, value->value, &job.cause)) ||
           section_blame(section, key->name, &job.cause);
}

static bool read_real(const throng_section *section, const throng_key_def *key, span text,
                      double *field)
{
    number value = {0};
    if (!key_read_number(section, key, text, &value))
        return false;
    *field = value.value;
    return true;
}

static bool read_integer(const throng_section *section, const throng_key_def *key, span text,
                         int64_t *field)
{
    number value = {0};
    if (!key_read_number(section, key, text, &value))
        return false;
    if (!number_is_whole(value))
        value = number_from(value.value);
    if (value.value >= 0x1p63 || value.value <= -0x1p63)
        return throng_section_error(section, key->name,
                                    "%.15g is too large\n  give a whole number below 9e18",
                                    value.value);
    if (!number_is_whole(value))
        return throng_section_error(section, key->name,
                                    "%.15g is not a whole number\n  give one that is", value.value);
    *field = (int64_t)value.top;
    return true;
}

static bool read_limit(const throng_section *section, const throng_key_def *key, span text,
                       int64_t *field)
{
    if (span_position(text, "unlimited infinite infinity inf ∞") >= 0) {
        *field = THRONG_UNLIMITED;
        return true;
    }
    if (span_letters(text).length == text.length)
        return throng_section_error(section, key->name,
                                    "\"%.*s\" is not a limit\n  give a whole number, or unlimited",
                                    SHOWN(text));
    return read_integer(section, key, text, field);
}

static bool read_time(const throng_section *section, const throng_key_def *key, span text,
                      throng_time *field)
{
    compilation job;
    number value = {0};
    return (compilation_start(&job, section->model, USE_CONSTANT, "time") &&
            expression_constant(&job, text, &value) && expression_ticks(&job, value, field) &&
            range_admits(key, value.value, &job.cause)) ||
           section_blame(section, key->name, &job.cause);
}

static bool read_flag(const throng_section *section, const throng_key_def *key, span text,
                      bool *field)
{
    const int position = span_position(text, "no yes off on false true 0 1");
    if (position < 0)
        return throng_section_error(
            section, key->name, "\"%.*s\" is neither yes nor no\n  write yes or no", SHOWN(text));
    *field = position % 2;
    return true;
}

static bool read_choice(const throng_section *section, const throng_key_def *key, span text,
                        void *field)
{
    const int position = span_position(text, key->words);
    if (position < 0) {
        guess nearest = {.word = text};
        guess_offer_words(&nearest, key->words);
        return throng_section_error(section, key->name,
                                    "\"%.*s\" is not one of its choices\n  %sthey are: %s",
                                    SHOWN(text), guess_question(&nearest).text, key->words);
    }
    memcpy(field, &position, sizeof position); /* the field may be of any enum type */
    return true;
}

static bool read_formula(const throng_section *section, const throng_key_def *key, span text,
                         const throng_formula **field)
{
    *field = formula_compile(section, key, text);
    return *field != NULL;
}

static bool read_value(throng_section *section, const throng_key_def *key, span text)
{
    void *field = (char *)section->object + key->offset;
    switch (key->type) {
    case THRONG_KEY_NUMBER:
        return read_real(section, key, text, field);
    case THRONG_KEY_INTEGER:
        return read_integer(section, key, text, field);
    case THRONG_KEY_LIMIT:
        return read_limit(section, key, text, field);
    case THRONG_KEY_TIME:
        return read_time(section, key, text, field);
    case THRONG_KEY_TIMES:
        return list_read_times(section, key, text, field);
    case THRONG_KEY_FLAG:
        return read_flag(section, key, text, field);
    case THRONG_KEY_CHOICE:
        return read_choice(section, key, text, field);
    case THRONG_KEY_FORMULA:
        return read_formula(section, key, text, field);
    case THRONG_KEY_REFERENCE:
        return list_read_target(section, key, text, field);
    case THRONG_KEY_SHARES:
    case THRONG_KEY_LIST:
    case THRONG_KEY_SCHEDULE:
    case THRONG_KEY_POINTS:
    case THRONG_KEY_NAME:
    case THRONG_KEY_TIMES_FILE:
        break;
    }
    return list_read_shares(section, key, text, field);
}

bool key_fill(throng_section *section, const throng_key_def *key)
{
    const setting *given = section_setting(section, key);
    if (given)
        return read_value(section, key, given->value);
    if (key->required)
        return model_error_at(
            section->model, section->line, "%s needs the key \"%s\"\n  add a line `%s = ...`. %s",
            section_title_of(section).text, key->name, key->name, key->help ? key->help : "");
    return !key->fallback || read_value(section, key, span_of(key->fallback));
}

bool keys_fill(throng_section *section)
{
    /* What was typed goes first, so that the earliest mistake in the file is the one reported. */
    for (const setting *given = section->settings; given; given = given->next)
        if (!read_value(section, given->key, given->value))
            return false;
    for (const throng_key_def *key = section->kind->keys; key && key->name; key++)
        if (!section_setting(section, key) && !key_fill(section, key))
            return false;
    return true;
}

void keys_review(const throng_section *section)
{
    for (const setting *given = section->settings; given; given = given->next) {
        if (given->key->type != THRONG_KEY_FORMULA)
            continue;
        const void *field = (const char *)section->object + given->key->offset;
        const throng_formula *formula = *(const throng_formula *const *)field;
        if (formula) /* a kind may drop one that is constant */
            formula_review(formula);
    }
}

bool throng_section_defaults(const throng_section *any, const throng_section_kind *kind,
                             void *object)
{
    throng_section absent = {.model = any->model,
                             .kind = kind,
                             .name = kind->name,
                             .folded_name = kind->name,
                             .object = object};
    return keys_fill(&absent);
}
