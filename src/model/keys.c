/* Turns the text of keys into the fields of a section's object, as its schema says. */
#include "model/keys.h"

#include "model/cell.h"
#include "model/expression.h"
#include "model/family.h"
#include "model/formula.h"
#include "model/lists.h"
#include "model/parts.h"
#include "model/points.h"
#include "model/raster_file.h"
#include "model/schedule.h"
#include "model/table.h"
#include "model/targets.h"
#include "model/times.h"
#include "throng/series.h"

#include <math.h>
#include <string.h>

/* Nobody gives a count three decimals, so 1.000 is more likely a thousand. */
static bool has_no_thousands_point(compilation *job, const throng_key_def *key, span text)
{
    if (key->type != THRONG_KEY_INTEGER && key->type != THRONG_KEY_LIMIT)
        return true;
    scope where = job->scope;
    scope_follow(&where, &text);
    const cell_shape shape = cell_shape_of(text);
    return shape.kind != CELL_NUMBER || shape.doubtful != '.' ||
           compilation_refuse(job,
                              "the point in \"%.*s\" could mark decimals or thousands\n"
                              "  write a whole number without a point, as in 1 or 1000",
                              SHOWN(text));
}

bool setting_read_number(const throng_section *section, const setting *given, span text,
                         number *value)
{
    const throng_key_def *key = given->key;
    compilation job;
    return (compilation_start_for(&job, section, given, USE_CONSTANT, key->unit) &&
            has_no_thousands_point(&job, key, text) && expression_constant(&job, text, value) &&
            range_admits(key, value->value, &job.cause)) ||
           compilation_blame(&job, section, key);
}

bool key_read_number(const throng_section *section, const throng_key_def *key, span text,
                     number *value)
{
    return setting_read_number(section, &(setting){.key = key}, text, value);
}

static bool read_real(const throng_section *section, const setting *given, double *field)
{
    number value = {0};
    if (!setting_read_number(section, given, given->value, &value))
        return false;
    *field = value.value;
    return true;
}

static bool read_integer(const throng_section *section, const setting *given, int64_t *field)
{
    const throng_key_def *key = given->key;
    number value = {0};
    if (!setting_read_number(section, given, given->value, &value))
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

static bool read_limit(const throng_section *section, const setting *given, int64_t *field)
{
    const span text = given->value;
    if (span_position(text, "unlimited infinite infinity inf ∞") >= 0) {
        *field = THRONG_UNLIMITED;
        return true;
    }
    if (span_letters(text).length == text.length)
        return throng_section_error(section, given->key->name,
                                    "\"%.*s\" is not a limit\n  give a whole number, or unlimited",
                                    SHOWN(text));
    return read_integer(section, given, field);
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

static bool read_name(const throng_section *section, const throng_key_def *key, span text,
                      const char **field)
{
    if (span_name(text).length != text.length)
        return throng_section_error(section, key->name,
                                    "\"%.*s\" is not a name\n  use only letters, digits and _",
                                    SHOWN(text));
    arena *memory = &section->model->memory;
    *field = span_fold(memory, text, &text) ? span_copy(memory, text) : NULL;
    return *field || model_out_of_memory(section->model);
}

static bool read_text(const throng_section *section, span text, const char **field)
{
    *field = span_copy(&section->model->memory, span_unquote(text));
    return *field || model_out_of_memory(section->model);
}

static bool read_unit(const throng_section *section, const setting *given, const char **field)
{
    compilation job;
    if (!read_text(section, given->value, field))
        return false;
    if (!compilation_start(&job, section->model, USE_CONSTANT, *field))
        return compilation_blame(&job, section, given->key);
    return (job.place.size.value > 0 && isfinite(job.place.size.value)) ||
           throng_section_error(section, given->key->name,
                                "\"%s\" is not a unit\n  give one such as degC or mg/m^3", *field);
}

static bool read_formula(const throng_section *section, const setting *given,
                         const throng_formula **field)
{
    *field = formula_compile(section, given);
    return *field != NULL;
}

static void *field_of(const throng_section *section, const throng_key_def *key)
{
    return (char *)section->object + key->offset;
}

static bool read_value(throng_section *section, const setting *given)
{
    const throng_key_def *key = given->key;
    void *field = field_of(section, key);
    switch (key->type) {
    case THRONG_KEY_NUMBER:
        return read_real(section, given, field);
    case THRONG_KEY_INTEGER:
        return read_integer(section, given, field);
    case THRONG_KEY_LIMIT:
        return read_limit(section, given, field);
    case THRONG_KEY_TIME:
        return time_read(section, given, field);
    case THRONG_KEY_TIMES:
        return times_read(section, given, field);
    case THRONG_KEY_TIMES_FILE:
        return table_read_times(section, key, given->value, field);
    case THRONG_KEY_RASTER:
        return raster_read(section, given, field);
    case THRONG_KEY_SCHEDULE:
        return schedule_read(section, given, field);
    case THRONG_KEY_POINTS:
        return points_read(section, given, field);
    case THRONG_KEY_FLAG:
        return read_flag(section, key, given->value, field);
    case THRONG_KEY_CHOICE:
        return read_choice(section, key, given->value, field);
    case THRONG_KEY_UNIT:
        return read_unit(section, given, field);
    case THRONG_KEY_TEXT:
        return read_text(section, given->value, field);
    case THRONG_KEY_NAME:
        return read_name(section, key, given->value, field);
    case THRONG_KEY_FORMULA:
        return read_formula(section, given, field);
    case THRONG_KEY_REFERENCE:
        return target_of_value(section, given, given->value, field);
    case THRONG_KEY_LIST:
        return list_read(section, given, field);
    case THRONG_KEY_SHARES:
        break;
    }
    return list_read_shares(section, given, field);
}

bool key_fill(throng_section *section, const throng_key_def *key)
{
    if (key->family)
        return family_fill(section, key);
    const setting *given = section_setting(section, key);
    if (given)
        return read_value(section, given);
    if (key->required)
        return model_error_at(
            section->model, section->line, "%s needs the key \"%s\"\n  add a line `%s = ...`. %s",
            section_title_of(section).text, key->name, key->name, key->help ? key->help : "");
    return !key->fallback ||
           read_value(section, &(setting){.key = key, .value = span_of(key->fallback)});
}

static bool is_constant(const throng_key_def *key)
{
    return key->type != THRONG_KEY_FORMULA && key->type != THRONG_KEY_REFERENCE &&
           key->type != THRONG_KEY_SHARES && key->type != THRONG_KEY_LIST;
}

static bool fill_some(throng_section *section, bool constants, bool others)
{
    /* Constants that are filled alone, and those of these two kinds, are put to use at once. */
    const bool may_go_on =
        others && section->kind != &throng_run_kind && section->kind != &throng_series_kind;
    /* What was typed goes first, so that the earliest mistake in the file is the one reported. */
    for (const setting *given = section->settings; given; given = given->next)
        if ((is_constant(given->key) ? constants : others) && !read_value(section, given) &&
            !(may_go_on && model_goes_on(section->model)))
            return false;
    for (const throng_key_def *key = section->kind->keys; key && key->name; key++)
        if ((is_constant(key) ? constants : others) && !section_setting(section, key) &&
            !key_fill(section, key) && !(may_go_on && model_goes_on(section->model)))
            return false;
    return true;
}

bool keys_fill_constants(throng_section *section)
{
    return fill_some(section, true, false);
}

bool keys_fill(throng_section *section)
{
    if (!fill_some(section, !section->assembly, true))
        return false;
    /* Not before: an `expand` hook writes its parts' points as a template would. */
    for (const throng_key_def *key = section->kind->keys; section->parent && key && key->name;
         key++)
        if (key->type == THRONG_KEY_POINTS && key->unit &&
            !points_shift(section->model, section->parent->assembly->offset,
                          field_of(section, key)))
            return false;
    return true;
}

void keys_review(const throng_section *section)
{
    for (const setting *given = section->settings; given; given = given->next) {
        if (given->key->type != THRONG_KEY_FORMULA)
            continue;
        const throng_formula *formula = *(const throng_formula **)field_of(section, given->key);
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
