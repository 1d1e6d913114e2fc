/* What hooks can ask of a section, and the messages that point into the file. */
#include "model/loaded.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void *throng_section_object(const throng_section *section)
{
    return section->object;
}

const throng_section_kind *throng_section_kind_of(const throng_section *section)
{
    return section->kind;
}

const char *throng_section_name(const throng_section *section)
{
    return section->name;
}

throng_key throng_section_key(const throng_section *section)
{
    return throng_key_of_name(throng_sim_settings(section->model->sim)->seed, section->folded_name);
}

throng_sim *throng_section_sim(const throng_section *section)
{
    return section->model->sim;
}

const throng_key_def *kind_find_key(const throng_section_kind *kind, span name)
{
    for (const throng_key_def *key = kind->keys; key && key->name; key++)
        if (span_is(key->family ? span_head(name) : name, key->name))
            return key;
    return NULL;
}

setting *section_setting(const throng_section *section, const throng_key_def *key)
{
    setting *given = section->settings;
    while (given && given->key != key)
        given = given->next;
    return given;
}

/* The name of a family stands for its first member. */
static const setting *setting_named(const throng_section *section, const char *key)
{
    if (!key)
        return NULL;
    for (const setting *given = section->settings; given; given = given->next)
        if (strcmp(given->key->name, key) == 0)
            return given;
    const setting *found = NULL;
    for (const setting *given = section->members; given; given = given->next) {
        if (given->key->name == key || span_is(span_head(span_of(given->key->name)), key))
            return given;
        if (span_is(span_of(given->key->name), key))
            found = given;
    }
    return found;
}

bool throng_section_has(const throng_section *section, const char *key)
{
    return setting_named(section, key) != NULL;
}

throng_section *throng_section_first(const throng_section *any, const char *kind)
{
    const throng_model *model = any->model;
    for (size_t i = 0; i < model->roll_count; i++)
        if (strcmp(model->rolls[i].kind->name, kind) == 0)
            return model->rolls[i].first;
    return NULL;
}

throng_section *throng_section_next(const throng_section *section)
{
    return section->next_of_kind;
}

throng_section *model_find_section(throng_model *model, span name)
{
    span folded;
    if (!span_fold(&model->memory, name, &folded)) {
        model_out_of_memory(model);
        return NULL;
    }
    const uint32_t position = name_index_find(&model->section_names, folded);
    return position == NAME_ABSENT ? NULL : &model->sections[position - 1];
}

section_title section_title_of(const throng_section *section)
{
    section_title title;
    if (section->named)
        snprintf(title.text, sizeof title.text, "[%s %.*s]", section->kind->name,
                 SHOWN(span_of(section->name)));
    else
        snprintf(title.text, sizeof title.text, "[%s]", section->kind->name);
    return title;
}

bool model_fail(throng_model *model, throng_status status, const char *format, ...)
{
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

bool model_error_at(throng_model *model, uint32_t line, const char *format, ...)
{
    char cause[THRONG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return model_fail(model, THRONG_BAD_MODEL, "%s:%u: %s", model->path, line, cause);
}

THRONG_PRINTF(4, 0)
static void compose(char *message, const throng_section *section, const char *key,
                    const char *format, va_list arguments)
{
    const setting *given = setting_named(section, key);
    const uint32_t line = given ? given->line : section->line;
    if (given && given->override)
        snprintf(message, THRONG_MESSAGE_SIZE, "%s", given->override);
    else
        snprintf(message, THRONG_MESSAGE_SIZE, "%s:%u", section->model->path, line ? line : 1);
    size_t used = strlen(message);
    snprintf(message + used, THRONG_MESSAGE_SIZE - used,
             ": %s%s%s: ", section_title_of(section).text, key ? " " : "", key ? key : "");
    used = strlen(message);
    vsnprintf(message + used, THRONG_MESSAGE_SIZE - used, format, arguments);
}

bool throng_section_error(const throng_section *section, const char *key, const char *format, ...)
{
    char message[THRONG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    compose(message, section, key, format, arguments);
    va_end(arguments);
    return model_fail(section->model, THRONG_BAD_MODEL, "%s", message);
}

bool section_blame(const throng_section *section, const char *key, const throng_error *cause)
{
    if (cause->status == THRONG_SYSTEM_FAILURE)
        return model_out_of_memory(section->model);
    return throng_section_error(section, key, "%s", cause->message);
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
    char message[THRONG_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    compose(message, section, key, format, arguments);
    va_end(arguments);
    throng_model *model = section->model;
    const char *kept = span_copy(&model->memory, span_of(message));
    if (!kept || !ARRAY_PUSH(model->warnings, kept))
        model_out_of_memory(model);
}
