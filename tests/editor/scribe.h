/* Edits model texts by the names in them. What goes wrong fails the test. */
#ifndef EDITOR_SCRIBE_H
#define EDITOR_SCRIBE_H

#include "base/memory_file.h"
#include "editor/correction.h"
#include "editor/references.h"
#include "model/data_file.h"
#include "support/testing.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#define assert_done(ini, edit)                                                                     \
    do {                                                                                           \
        if (!(edit))                                                                               \
            fail_msg("%s", model_text_refusal(ini));                                               \
    } while (0)
#define assert_text(ini, expected) assert_string_equal(text_of(ini), (expected))

static inline const char *text_of(const model_text *ini)
{
    return model_text_bytes(ini).start;
}

static inline model_text *ini_of(const char *text)
{
    throng_error error = {0};
    model_text *ini = model_text_create(span_of(text), throng_builtin_kinds(), &error);
    assert_string_equal(error.message, "");
    return ini;
}

/* The caller frees it. */
static inline char *content_of(const char *path)
{
    file_bytes content = {0};
    assert_true(file_read_bounded(path, &content) && ARRAY_PUSH(content, '\0'));
    return content.items;
}

static inline glob_t all_examples(void)
{
    glob_t found;
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread changes the environment */
    assert_int_equal(glob("config/*.ini", 0, NULL, &found), 0);
    return found;
}

static inline section_id id_of(const model_text *ini, const char *name)
{
    const text_section *section = model_text_find(ini, span_of(name));
    if (!section)
        fail_msg("no section is called %s", name);
    return section ? section->id : NO_SECTION;
}

static inline const throng_section_kind *kind_called(const model_text *ini, const char *name)
{
    const throng_section_kind *const *kind = model_text_kinds(ini);
    while (*kind && strcmp((*kind)->name, name) != 0)
        kind++;
    assert_non_null(*kind);
    return *kind;
}

static inline section_id add(model_text *ini, const char *kind, const char *name)
{
    const section_id id = model_text_add(ini, kind_called(ini, kind), name, NO_SECTION);
    assert_done(ini, id);
    return id;
}

/* As a drag from one symbol to the other does. */
static inline void drag(model_text *ini, const char *from, const char *to)
{
    tie_offer offers[MAX_TIE_OFFERS];
    if (!ties_offer(ini, id_of(ini, from), id_of(ini, to), offers))
        fail_msg("nothing leads from %s to %s", from, to);
    assert_done(ini, tie_make(ini, offers));
}

/* `path` tells where its data files are. */
static inline throng_model *model_of(const model_text *ini, const char *path)
{
    throng_error error = {0};
    throng_model *model = throng_model_parse(
        path, text_of(ini), model_text_bytes(ini).length,
        &(throng_load_options){
            .engine = THRONG_FIBERS, .workers = 1, .kinds = throng_builtin_kinds()},
        &error);
    assert_string_equal(error.message, "");
    assert_true(throng_model_review(model));
    return model;
}

/* Stations in a row, between a source and a sink. The caller frees it. */
static inline char *tandem_of(size_t stations, const char *service)
{
    memory_file text;
    assert_true(memory_file_open(&text));
    FILE *to = text.file;
    fputs("[run]\nuntil = 10\n\n[source door]\ninterval = 2\nto = q0\n\n", to);
    for (size_t i = 0; i < stations; i++)
        fprintf(to, "[queue q%zu]\nservice = %s\nposition = %zu, 0\nto = q%zu\n\n", i, service, i,
                i + 1);
    fprintf(to, "[sink q%zu]\n", stations);
    return memory_file_take(&text);
}

#endif
