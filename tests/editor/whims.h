/* Edits chosen by lot, and what must hold after each, for the property test and the fuzzer. */
#ifndef EDITOR_WHIMS_H
#define EDITOR_WHIMS_H

#include "editor/correction.h"
#include "editor/fault_search.h"
#include "editor/references.h"
#include "throng/random.h"

#include <stdlib.h>
#include <string.h>

static inline void insist(bool holds, const model_text *ini, const char *law)
{
    if (holds)
        return;
    fprintf(stderr, "broken: %s\n%s\n", law, model_text_bytes(ini).start);
    abort();
}

static inline size_t lot(throng_stream *luck, size_t count)
{
    return throng_draw_below(luck, count);
}

#define ANY_OF(luck, choices) ((choices)[lot((luck), COUNT_OF(choices))])

static inline section_id any_id(const model_text *ini, throng_stream *luck)
{
    const size_t count = model_text_count(ini);
    return count ? model_text_at(ini, lot(luck, count))->id : NO_SECTION;
}

static inline section_id any_container(const model_text *ini, throng_stream *luck)
{
    const text_section *section = model_text_section(ini, any_id(ini, luck));
    return section ? section->container : NO_SECTION;
}

static inline bool add_any(model_text *ini, throng_stream *luck)
{
    const throng_section_kind *const *kinds = model_text_kinds(ini);
    size_t count = 0;
    while (kinds[count])
        count++;
    const throng_section_kind *kind = kinds[lot(luck, count)];
    return model_text_add(ini, kind, NULL, any_container(ini, luck));
}

static inline bool set_any(model_text *ini, throng_stream *luck)
{
    static const char *const values[] = {
        "2", "3, 4", "exponential(2 min)", "a; b", "#f00", "", "\"it's\"", "[x]", "очередь",
        "(", "= 1"};
    const text_section *section = model_text_section(ini, any_id(ini, luck));
    size_t count = 0;
    while (section && section->kind && section->kind->keys && section->kind->keys[count].name)
        count++;
    if (!count)
        return true;
    const char *key = section->kind->keys[lot(luck, count)].name;
    const char *value = ANY_OF(luck, values);
    const section_id id = section->id;
    if (!model_text_set(ini, id, key, value))
        return false;
    const text_entry *entry = text_entry_named(model_text_section(ini, id), key);
    insist(value[0] ? entry && (span_is(entry->value, value) ||
                                span_is(span_unquote(entry->value), value))
                    : !entry,
           ini, "a key has the value that it was given");
    return true;
}

static inline bool rename_any(model_text *ini, throng_stream *luck)
{
    static const char *const names[] = {"desk", "Desk", "2nd", "кассир", "min", "x",
                                        "run",  "a b",  "q_7", "now",    "e"};
    const section_id id = any_id(ini, luck);
    return text_section_rename(ini, id, ANY_OF(luck, names));
}

static inline bool tie_any(model_text *ini, throng_stream *luck)
{
    tie_offer offers[MAX_TIE_OFFERS];
    const section_id from = any_id(ini, luck);
    const size_t count = ties_offer(ini, from, any_id(ini, luck), offers);
    return !count || tie_make(ini, &offers[lot(luck, count)]);
}

static inline bool cut_any(model_text *ini, throng_stream *luck)
{
    tie_list ties = {0};
    ties_collect(ini, &ties);
    const bool done = !ties.count || tie_cut(ini, &ties.items[lot(luck, ties.count)]);
    free(ties.items);
    return done;
}

static inline bool delete_some(model_text *ini, throng_stream *luck)
{
    section_id ids[2];
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        ids[i] = any_id(ini, luck);
    const bool done = sections_delete(ini, ids, 1 + lot(luck, COUNT_OF(ids)));
    insist(!done || !model_text_section(ini, ids[0]), ini, "what is deleted is gone");
    return done;
}

static inline bool paste_some(model_text *ini, throng_stream *luck)
{
    section_id ids[3];
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        ids[i] = any_id(ini, luck);
    char *text = sections_copy(ini, ids, COUNT_OF(ids));
    section_ids pasted = {0};
    const bool done = sections_paste(ini, span_of(text), any_container(ini, luck),
                                     (throng_point){5, -5}, &pasted);
    for (size_t i = 0; i < pasted.count; i++)
        insist(model_text_section(ini, pasted.items[i]), ini, "what is pasted is there");
    free(pasted.items);
    free(text);
    return done;
}

static inline bool group_some(model_text *ini, throng_stream *luck)
{
    section_id ids[2];
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        ids[i] = any_id(ini, luck);
    return sections_group(ini, ids, COUNT_OF(ids), (throng_point){5, -5});
}

static inline bool retype_any(model_text *ini, throng_stream *luck)
{
    static const char *const lines[] = {NULL,     "",         "[queue", "[sink end]",
                                        "; note", "to = end", "?"};
    const text_section *section = model_text_section(ini, any_id(ini, luck));
    const uint32_t line = (section ? section->line : 1) + (uint32_t)lot(luck, 3);
    return model_text_set_line(ini, line, ANY_OF(luck, lines));
}

static inline bool at_same_place(const model_text *one, span here, const model_text *other,
                                 span there)
{
    return here.length == there.length &&
           here.start - model_text_bytes(one).start == there.start - model_text_bytes(other).start;
}

/* An edit reads only a part of the text again, and that must not show. */
static inline void insist_on_same_sections(const model_text *ini, const model_text *fresh)
{
    bool same = model_text_count(ini) == model_text_count(fresh);
    for (size_t i = 0; same && i < model_text_count(ini); i++) {
        const text_section *one = model_text_at(ini, i);
        const text_section *other = model_text_at(fresh, i);
        same = model_text_section(ini, one->id) == one && one->kind == other->kind &&
               one->line == other->line && one->entry_count == other->entry_count &&
               !one->container == !other->container &&
               at_same_place(ini, one->name, fresh, other->name);
        for (size_t k = 0; same && k < one->entry_count; k++)
            same = one->entries[k].line == other->entries[k].line &&
                   at_same_place(ini, one->entries[k].key, fresh, other->entries[k].key) &&
                   at_same_place(ini, one->entries[k].value, fresh, other->entries[k].value);
    }
    insist(same, ini, "its sections are those of its text read anew");
}

static inline void edit_on_a_whim(model_text *ini, throng_stream *luck)
{
    static bool (*const whims[])(model_text *, throng_stream *) = {
        add_any, set_any,     set_any,    rename_any, tie_any,   tie_any,
        cut_any, delete_some, paste_some, retype_any, group_some};
    char *before = strdup(model_text_bytes(ini).start);
    const bool done = ANY_OF(luck, whims)(ini, luck);
    insist(done || (!strcmp(before, model_text_bytes(ini).start) &&
                    strstr(model_text_refusal(ini), "\n  ")),
           ini, "a refusal changes nothing, and has a cure");
    free(before);
    model_text *fresh =
        model_text_create(model_text_bytes(ini), model_text_kinds(ini), &(throng_error){0});
    insist_on_same_sections(ini, fresh);
    model_text_destroy(fresh);
}

static inline void insist_on_undo_and_redo(model_text *ini, const char *original)
{
    char *last = strdup(model_text_bytes(ini).start);
    size_t steps = 0;
    while (model_text_undo(ini))
        steps++;
    insist(!strcmp(model_text_bytes(ini).start, original), ini, "undoing all restores it");
    for (size_t i = 0; i < model_text_count(ini); i++)
        insist(model_text_at(ini, i)->id == i + 1, ini, "undoing all restores the ids");
    while (steps--)
        model_text_redo(ini);
    insist(!strcmp(model_text_bytes(ini).start, last), ini, "redoing all restores the edits");
    free(last);
}

/* The verdict has what a plain loading says, and an error only if that fails. */
static inline void insist_on_true_verdict(const model_text *ini, const char *path)
{
    const throng_load_options options = {.kinds = throng_builtin_kinds(), .engine = THRONG_THREADS};
    const span text = model_text_bytes(ini);
    throng_error error = {0};
    throng_model *plain = throng_model_parse(path, text.start, text.length, &options, &error);
    if (plain && !throng_model_review(plain))
        error = *throng_failure(throng_model_sim(plain));
    findings found = {0};
    const atomic_bool hurry = false;
    throng_model *model = fault_search_run(ini, path, &hurry, &found);
    bool is_told = false;
    for (size_t i = 0; i < found.all.count; i++)
        is_told |= found.all.items[i].severity == FINDING_ERROR &&
                   strstr(error.message, found.all.items[i].cause);
    insist(is_told == !model && !model == (error.status != THRONG_OK), ini,
           error.status ? error.message : "it is valid");
    throng_model_destroy(model);
    throng_model_destroy(plain);
    findings_free(&found);
}

#endif
