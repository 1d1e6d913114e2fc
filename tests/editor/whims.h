/* Edits chosen by lot, and what must hold after each, for the property test and the fuzzer. */
#ifndef EDITOR_WHIMS_H
#define EDITOR_WHIMS_H

#include "editor/correction.h"
#include "editor/fault_search.h"
#include "editor/references.h"
#include "throng/random.h"

#include <stdlib.h>
#include <string.h>

static inline void insist(bool holds, const manuscript *script, const char *law)
{
    if (holds)
        return;
    fprintf(stderr, "broken: %s\n%s\n", law, manuscript_text(script).start);
    abort();
}

static inline size_t lot(throng_stream *luck, size_t count)
{
    return throng_draw_below(luck, count);
}

#define ANY_OF(luck, choices) ((choices)[lot((luck), COUNT_OF(choices))])

static inline passage_id any_id(const manuscript *script, throng_stream *luck)
{
    const size_t count = manuscript_count(script);
    return count ? manuscript_at(script, lot(luck, count))->id : NO_PASSAGE;
}

static inline passage_id any_container(const manuscript *script, throng_stream *luck)
{
    const passage *section = manuscript_passage(script, any_id(script, luck));
    return section ? section->container : NO_PASSAGE;
}

static inline bool add_any(manuscript *script, throng_stream *luck)
{
    const throng_section_kind *const *kinds = manuscript_kinds(script);
    size_t count = 0;
    while (kinds[count])
        count++;
    const throng_section_kind *kind = kinds[lot(luck, count)];
    return manuscript_add(script, kind, NULL, any_container(script, luck));
}

static inline bool set_any(manuscript *script, throng_stream *luck)
{
    static const char *const values[] = {
        "2", "3, 4", "exponential(2 min)", "a; b", "#f00", "", "\"it's\"", "[x]", "очередь",
        "(", "= 1"};
    const passage *section = manuscript_passage(script, any_id(script, luck));
    size_t count = 0;
    while (section && section->kind && section->kind->keys && section->kind->keys[count].name)
        count++;
    if (!count)
        return true;
    const char *key = section->kind->keys[lot(luck, count)].name;
    const char *value = ANY_OF(luck, values);
    const passage_id id = section->id;
    if (!manuscript_set(script, id, key, value))
        return false;
    const passage_entry *entry = passage_entry_named(manuscript_passage(script, id), key);
    insist(value[0] ? entry && (span_is(entry->value, value) ||
                                span_is(span_unquote(entry->value), value))
                    : !entry,
           script, "a key has the value that it was given");
    return true;
}

static inline bool rename_any(manuscript *script, throng_stream *luck)
{
    static const char *const names[] = {"desk", "Desk", "2nd", "кассир", "min", "x",
                                        "run",  "a b",  "q_7", "now",    "e"};
    const passage_id id = any_id(script, luck);
    return passage_rename(script, id, ANY_OF(luck, names));
}

static inline bool tie_any(manuscript *script, throng_stream *luck)
{
    tie_offer offers[MAX_TIE_OFFERS];
    const passage_id from = any_id(script, luck);
    const size_t count = ties_offer(script, from, any_id(script, luck), offers);
    return !count || tie_make(script, &offers[lot(luck, count)]);
}

static inline bool cut_any(manuscript *script, throng_stream *luck)
{
    tie_list ties = {0};
    ties_collect(script, &ties);
    const bool done = !ties.count || tie_cut(script, &ties.items[lot(luck, ties.count)]);
    free(ties.items);
    return done;
}

static inline bool delete_some(manuscript *script, throng_stream *luck)
{
    passage_id ids[2];
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        ids[i] = any_id(script, luck);
    const bool done = passages_delete(script, ids, 1 + lot(luck, COUNT_OF(ids)));
    insist(!done || !manuscript_passage(script, ids[0]), script, "what is deleted is gone");
    return done;
}

static inline bool paste_some(manuscript *script, throng_stream *luck)
{
    passage_id ids[3];
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        ids[i] = any_id(script, luck);
    char *text = passages_copy(script, ids, COUNT_OF(ids));
    passage_list pasted = {0};
    const bool done = passages_paste(script, span_of(text), any_container(script, luck),
                                     (throng_point){5, -5}, &pasted);
    for (size_t i = 0; i < pasted.count; i++)
        insist(manuscript_passage(script, pasted.items[i]), script, "what is pasted is there");
    free(pasted.items);
    free(text);
    return done;
}

static inline bool group_some(manuscript *script, throng_stream *luck)
{
    passage_id ids[2];
    for (size_t i = 0; i < COUNT_OF(ids); i++)
        ids[i] = any_id(script, luck);
    return passages_group(script, ids, COUNT_OF(ids), (throng_point){5, -5});
}

static inline bool retype_any(manuscript *script, throng_stream *luck)
{
    static const char *const lines[] = {NULL,     "",         "[queue", "[sink end]",
                                        "; note", "to = end", "?"};
    const passage *section = manuscript_passage(script, any_id(script, luck));
    const uint32_t line = (section ? section->line : 1) + (uint32_t)lot(luck, 3);
    return manuscript_set_line(script, line, ANY_OF(luck, lines));
}

static inline bool at_same_place(const manuscript *one, span here, const manuscript *other,
                                 span there)
{
    return here.length == there.length &&
           here.start - manuscript_text(one).start == there.start - manuscript_text(other).start;
}

/* An edit reads only a part of the text again, and that must not show. */
static inline void insist_on_same_sections(const manuscript *script, const manuscript *fresh)
{
    bool same = manuscript_count(script) == manuscript_count(fresh);
    for (size_t i = 0; same && i < manuscript_count(script); i++) {
        const passage *one = manuscript_at(script, i);
        const passage *other = manuscript_at(fresh, i);
        same = manuscript_passage(script, one->id) == one && one->kind == other->kind &&
               one->line == other->line && one->entry_count == other->entry_count &&
               !one->container == !other->container &&
               at_same_place(script, one->name, fresh, other->name);
        for (size_t k = 0; same && k < one->entry_count; k++)
            same = one->entries[k].line == other->entries[k].line &&
                   at_same_place(script, one->entries[k].key, fresh, other->entries[k].key) &&
                   at_same_place(script, one->entries[k].value, fresh, other->entries[k].value);
    }
    insist(same, script, "its sections are those of its text read anew");
}

static inline void edit_on_a_whim(manuscript *script, throng_stream *luck)
{
    static bool (*const whims[])(manuscript *, throng_stream *) = {
        add_any, set_any,     set_any,    rename_any, tie_any,   tie_any,
        cut_any, delete_some, paste_some, retype_any, group_some};
    char *before = strdup(manuscript_text(script).start);
    const bool done = ANY_OF(luck, whims)(script, luck);
    insist(done || (!strcmp(before, manuscript_text(script).start) &&
                    strstr(manuscript_refusal(script), "\n  ")),
           script, "a refusal changes nothing, and has a cure");
    free(before);
    manuscript *fresh =
        manuscript_create(manuscript_text(script), manuscript_kinds(script), &(throng_error){0});
    insist_on_same_sections(script, fresh);
    manuscript_destroy(fresh);
}

static inline void insist_on_undo_and_redo(manuscript *script, const char *original)
{
    char *last = strdup(manuscript_text(script).start);
    size_t steps = 0;
    while (manuscript_undo(script))
        steps++;
    insist(!strcmp(manuscript_text(script).start, original), script, "undoing all restores it");
    for (size_t i = 0; i < manuscript_count(script); i++)
        insist(manuscript_at(script, i)->id == i + 1, script, "undoing all restores the ids");
    while (steps--)
        manuscript_redo(script);
    insist(!strcmp(manuscript_text(script).start, last), script, "redoing all restores the edits");
    free(last);
}

/* The verdict has what a plain loading says, and an error only if that fails. */
static inline void insist_on_true_verdict(const manuscript *script, const char *path)
{
    const throng_load_options options = {.kinds = throng_builtin_kinds(), .engine = THRONG_THREADS};
    const span text = manuscript_text(script);
    throng_error error = {0};
    throng_model *plain = throng_model_parse(path, text.start, text.length, &options, &error);
    if (plain && !throng_model_review(plain))
        error = *throng_failure(throng_model_sim(plain));
    findings found = {0};
    const atomic_bool hurry = false;
    throng_model *model = fault_search_run(script, path, &hurry, &found);
    bool is_told = false;
    for (size_t i = 0; i < found.all.count; i++)
        is_told |= found.all.items[i].severity == FINDING_ERROR &&
                   strstr(error.message, found.all.items[i].cause);
    insist(is_told == !model && !model == (error.status != THRONG_OK), script,
           error.status ? error.message : "it is valid");
    throng_model_destroy(model);
    throng_model_destroy(plain);
    findings_free(&found);
}

#endif
