/* A template's parameters within expressions: their limits, and their part in messages. */
#include "model/parameters.h"

#include "base/append.h"
#include "model/parts.h"

#include <string.h>

enum { MOST_READINGS = 100000, LONGEST_NOTED_VALUE = 40 };

static void note(compilation *job, const setting *parameter)
{
    for (size_t i = 0; i < PARAMETERS_NOTED; i++) {
        if (!job->noted[i])
            job->noted[i] = parameter;
        if (job->noted[i] == parameter)
            return;
    }
}

bool parameter_enter(compilation *job, const setting *parameter)
{
    if (++job->parameters_read > MOST_READINGS)
        return compilation_refuse(job,
                                  "it reads parameters over 100,000 times, which is the limit\n"
                                  "  use fewer parameters inside parameters");
    /* What is read once there are metrics has been counted before. */
    if (!job->model->has_metrics && !parts_write_out(job->model, parameter->value.length))
        return compilation_refuse(job, TOO_LONG);
    note(job, parameter);
    job->scope = parameter->scope;
    return true;
}

bool parameters_spare_unit(compilation *job, span text)
{
    while (job->scope.instance && text.length) {
        const span word = span_name(text);
        if (word.length && scope_parameter(job->scope, word))
            return compilation_refuse(job,
                                      "\"%.*s\" is a parameter, and here it reads as a unit too\n"
                                      "  rename the parameter, or put it in brackets after an "
                                      "operator",
                                      SHOWN(word));
        text = span_after(text, word.length ? word.length : span_character(text).length);
    }
    return true;
}

throng_error parameters_annotate(const compilation *job)
{
    const char *cure = strchrnul(job->cause.message, '\n');
    char notes[THRONG_MESSAGE_SIZE / 2] = "";
    for (size_t i = 0; i < PARAMETERS_NOTED && job->noted[i]; i++) {
        const setting *parameter = job->noted[i];
        if (parameter == job->scope.parameter || parameter->value.length > LONGEST_NOTED_VALUE)
            continue;
        char line[32];
        snprintf(line, sizeof line, "line %u", parameter->line);
        APPEND_TEXT(notes, "%s %s = %.*s (%s)", *notes ? "," : ", with", parameter->key->name,
                    SHOWN(parameter->value), parameter->override ? parameter->override : line);
    }
    throng_error annotated = {0};
    throng_error_set(&annotated, job->cause.status, "%.*s%s%s", (int)(cure - job->cause.message),
                     job->cause.message, notes, cure);
    return annotated;
}
