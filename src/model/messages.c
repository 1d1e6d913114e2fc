/* Errors and warnings, and the place in the file that they point to. */
#include "base/append.h"
#include "kernel/sim.h"
#include "model/loaded.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool model_fail(throng_model *model, throng_status status, const char *format, ...)
{
    /* What seems to be missing from the model may only have been looked for without memory. */
    if (status == THRONG_BAD_MODEL && model->memory.exhausted)
        return model_out_of_memory(model);
    char message[THRONG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (!model->sim)
        return throng_error_set(&model->early_failure, status, "%s", message);
    throng_fail(model->sim, status, "%s", message);
    return false;
}

bool model_out_of_memory(throng_model *model)
{
    return model_fail(model, THRONG_SYSTEM_FAILURE,
                      "%s: out of memory while loading it\n  free some, or shrink the model",
                      model->path);
}

const throng_error *model_failure(const throng_model *model)
{
    if (model->sim)
        return throng_failure(model->sim);
    return model->early_failure.status == THRONG_OK ? NULL : &model->early_failure;
}

bool model_goes_on(throng_model *model)
{
    const throng_error *failure = model_failure(model);
    if (!model->auditor || !failure || failure->status != THRONG_BAD_MODEL ||
        !model->auditor->hear(model->auditor->context, failure->message))
        return false;
    model->has_faults = true;
    model->early_failure.status = THRONG_OK;
    if (model->sim)
        atomic_store(&model->sim->failed, false);
    return true;
}

bool model_error_at(throng_model *model, uint32_t line, const char *format, ...)
{
    char cause[THRONG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return model_fail(model, THRONG_BAD_MODEL, "%s:%u: %s", model->path, line, cause);
}

typedef struct {
    char text[THRONG_MESSAGE_SIZE];
} wording;

/* The override that gave the setting, or else its file and line. */
static wording place_of(const throng_section *section, const setting *given)
{
    wording place;
    const uint32_t line = given ? given->line : section->line;
    if (given && given->override)
        snprintf(place.text, sizeof place.text, "%s", given->override);
    else
        snprintf(place.text, sizeof place.text, "%s:%u", section->model->path, line ? line : 1);
    return place;
}

/* A value that is wholly a parameter's is mended where that is given. */
static const setting *source_of(const throng_section *section, const char *key)
{
    const setting *given = setting_named(section, key);
    return given && given->scope.parameter != given ? given->scope.parameter : NULL;
}

static wording compose(const throng_section *section, const char *key, const setting *parameter,
                       const char *cause)
{
    const setting *given = setting_named(section, key);
    wording words = place_of(section, parameter ? parameter : given);
    APPEND_TEXT(words.text, ": ");
    if (parameter)
        APPEND_TEXT(words.text, "%s, as used by ", parameter->key->name);
    APPEND_TEXT(words.text, "%s%s%s", section_title_of(section).text, key ? " " : "",
                key ? key : "");
    if (parameter && given && !given->override)
        APPEND_TEXT(words.text, " on line %u", given->line);
    APPEND_TEXT(words.text, ": %s", cause);
    return words;
}

bool throng_section_error(const throng_section *section, const char *key, const char *format, ...)
{
    wording cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    return model_fail(section->model, THRONG_BAD_MODEL, "%s",
                      compose(section, key, source_of(section, key), cause.text).text);
}

bool section_blame_parameter(const throng_section *section, const char *key,
                             const setting *parameter, const throng_error *cause)
{
    if (cause->status == THRONG_SYSTEM_FAILURE)
        return model_out_of_memory(section->model);
    return model_fail(section->model, THRONG_BAD_MODEL, "%s",
                      compose(section, key, parameter, cause->message).text);
}

bool section_blame(const throng_section *section, const char *key, const throng_error *cause)
{
    return section_blame_parameter(section, key, source_of(section, key), cause);
}

bool section_refuse_repeat(const throng_section *section, const setting *earlier, uint32_t line)
{
    return model_error_at(section->model, line,
                          "%s %s: the key is given twice, first on line %u\n"
                          "  keep one of the two lines",
                          section_title_of(section).text, earlier->key->name, earlier->line);
}

void throng_section_warn(const throng_section *section, const char *key, const char *format, ...)
{
    wording cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.text, sizeof cause.text, format, arguments);
    va_end(arguments);
    throng_model *model = section->model;
    const wording warning = compose(section, key, source_of(section, key), cause.text);
    const char *kept = span_copy(&model->memory, span_of(warning.text));
    if (!kept || !ARRAY_PUSH(model->warnings, kept))
        model_out_of_memory(model);
}
