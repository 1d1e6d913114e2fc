/* Loads models of gadgets for tests. Messages call the file m.ini. */
#ifndef MODEL_LOADING_H
#define MODEL_LOADING_H

#include "base/array.h"
#include "model/gadget.h"
#include "support/testing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SECOND INT64_C(1000000000)

static inline throng_model *try_load(const char *text, const char *override, throng_error *error)
{
    const throng_load_options options = {.kinds = GADGET_KINDS,
                                         .engine = THRONG_FIBERS,
                                         .workers = 1,
                                         .overrides = &override,
                                         .override_count = override != NULL};
    return throng_model_parse("m.ini", text, strlen(text), &options, error);
}

static inline throng_model *load_with(const char *text, const char *override)
{
    throng_error error = {0};
    throng_model *model = try_load(text, override, &error);
    assert_string_equal(error.message, "");
    assert_non_null(model);
    return model;
}

static inline throng_model *load(const char *text)
{
    return load_with(text, NULL);
}

static inline gadget *first_gadget(const throng_model *model)
{
    return throng_section_object(throng_section_first(throng_model_section(model, 0), "gadget"));
}

/* Only its numbers outlive the model. */
static inline gadget read_gadget(const char *text)
{
    throng_model *model = load(text);
    const gadget copy = *first_gadget(model);
    throng_model_destroy(model);
    return copy;
}

/* The model must fail, while loading or running, with a cause and a cure. */
static inline void assert_refused_with(const char *text, const char *override, const char *part)
{
    throng_error error = {0};
    throng_model *model = try_load(text, override, &error);
    if (model)
        error = throng_run(throng_model_sim(model))->error;
    throng_model_destroy(model);
    assert_contains(error.message, part);
    assert_contains(error.message, "\n  ");
    assert_int_equal(error.status, THRONG_BAD_MODEL);
}

static inline void assert_refused(const char *text, const char *part)
{
    assert_refused_with(text, NULL, part);
}

/* A model of one gadget, with these lines from line 2. */
#define GADGET(lines) "[gadget g]\n" lines "\n"

/* `head`, `opening` so many times, `middle`, and `closing` as often. The caller frees it. */
static inline char *repeat(const char *head, const char *opening, const char *middle,
                           const char *closing, int count)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    assert_non_null(stream);
    fputs(head, stream);
    for (int i = 0; i < count; i++)
        fputs(opening, stream);
    fputs(middle, stream);
    for (int i = 0; i < count; i++)
        fputs(closing, stream);
    fclose(stream);
    return text;
}

#endif
