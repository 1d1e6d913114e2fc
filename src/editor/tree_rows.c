/* Sorts the sections into chains, by kind or template, in one pass over the model text. */
#include "editor/tree_rows.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 16 };

/* Links are positions in the model text, counted from 1. */
typedef struct {
    uint32_t first, count;
    tree_mark mark;
} chain;

typedef struct {
    tree_rows *tree;
    const model_text *ini;
    arena memory;
    span words[MOST_WORDS];
    size_t word_count;
    size_t kind_count;
    chain *of_kind; /* the last is for those without one */
    chain *of_id;   /* a section's parts, and its mark */
    uint32_t *next, *matched_entry;
} sorting;

void tree_rows_release(tree_rows *tree)
{
    free(tree->rows.items);
    free(tree->folded.items);
}

/* ---- Folds ---- */

static uint64_t fold_of(const tree_row *row)
{
    return row->id ? 2 * (uint64_t)row->id + 1 : (uintptr_t)row->kind;
}

static size_t rank_among_folded(const tree_rows *tree, const tree_row *row)
{
    size_t rank = 0;
    while (rank < tree->folded.count && tree->folded.items[rank] != fold_of(row))
        rank++;
    return rank;
}

void tree_rows_fold(tree_rows *tree, const tree_row *row, bool folded)
{
    const size_t rank = rank_among_folded(tree, row);
    if (folded == (rank < tree->folded.count))
        return;
    if (!folded)
        tree->folded.items[rank] = tree->folded.items[--tree->folded.count];
    if (!folded || ARRAY_PUSH(tree->folded, fold_of(row)))
        tree->made_from = 0;
}

void tree_rows_uncover(tree_rows *tree, const text_section *section)
{
    if (section->container)
        tree_rows_fold(tree, &(tree_row){.id = section->container}, false);
    tree_rows_fold(tree,
                   &(tree_row){.kind = section->container ? &throng_template_kind : section->kind},
                   false);
}

/* ---- Searching ---- */

static bool holds(sorting *work, span text, span word)
{
    return span_fold(&work->memory, text, &text) && text.length >= word.length &&
           memmem(text.start, text.length, word.start, word.length);
}

static bool matches(sorting *work, const text_section *section, uint32_t *matched_entry)
{
    for (size_t i = 0; i < work->word_count; i++) {
        const span word = work->words[i];
        bool found = holds(work, section->name, word) || holds(work, section->kind_name, word);
        for (uint32_t k = 0; !found && k < section->entry_count; k++) {
            const text_entry *entry = &section->entries[k];
            found = holds(work, entry->value, word) || holds(work, entry->key, word);
            *matched_entry = found ? k + 1 : *matched_entry;
        }
        if (!found)
            return false;
    }
    return true;
}

static bool read_query(sorting *work, const char *query)
{
    span rest;
    if (!span_fold(&work->memory, span_of(query), &rest))
        return false;
    for (span word; work->word_count < MOST_WORDS && span_take_word(&rest, &word);)
        if (word.length && !span_is(word, "="))
            work->words[work->word_count++] = word;
    return true;
}

/* ---- Sorting ---- */

static tree_mark graver(tree_mark one, tree_mark other)
{
    return one > other ? one : other;
}

static void prepend(sorting *work, chain *onto, size_t index)
{
    work->next[index] = onto->first;
    onto->first = (uint32_t)index + 1;
    onto->count++;
    onto->mark = graver(onto->mark, work->of_id[model_text_at(work->ini, index)->id].mark);
}

static bool prepare(sorting *work, const verdict *found)
{
    const size_t count = model_text_count(work->ini);
    section_id last = 0;
    for (size_t i = 0; i < count; i++)
        if (model_text_at(work->ini, i)->id > last)
            last = model_text_at(work->ini, i)->id;
    while (model_text_kinds(work->ini)[work->kind_count])
        work->kind_count++;
    work->of_kind = ARENA_NEW(&work->memory, chain, work->kind_count + 1);
    work->of_id = ARENA_NEW(&work->memory, chain, (size_t)last + 1);
    work->next = ARENA_NEW(&work->memory, uint32_t, count + 1);
    work->matched_entry = ARENA_NEW(&work->memory, uint32_t, count + 1);
    if (!work->of_kind || !work->of_id || !work->next || !work->matched_entry)
        return false;
    for (size_t i = 0; found && i < found->count; i++) {
        const finding *each = &found->findings[i];
        if (each->id <= last)
            work->of_id[each->id].mark =
                graver(work->of_id[each->id].mark,
                       each->severity == FINDING_ERROR ? MARK_ERROR : MARK_WARNING);
    }
    return ARRAY_RESERVE(work->tree->rows, count + work->kind_count + 1);
}

/* Parts come first, since a template is shown for the sake of one that matches. */
static void make_chains(sorting *work, bool of_parts)
{
    const throng_section_kind *const *kinds = model_text_kinds(work->ini);
    size_t rank = 0;
    for (size_t i = model_text_count(work->ini); i-- > 0;) {
        const text_section *section = model_text_at(work->ini, i);
        if (of_parts != (section->container != NO_SECTION))
            continue;
        const bool is_match = matches(work, section, &work->matched_entry[i]);
        work->tree->matches += is_match;
        if (!is_match && !work->of_id[section->id].count)
            continue;
        if (kinds[rank] != section->kind)
            for (rank = 0; kinds[rank] && kinds[rank] != section->kind;)
                rank++;
        prepend(work, of_parts ? &work->of_id[section->container] : &work->of_kind[rank], i);
    }
}

static bool add_row(sorting *work, tree_row row)
{
    tree_rows *tree = work->tree;
    row.is_open =
        row.children && (work->word_count || rank_among_folded(tree, &row) == tree->folded.count);
    tree->rows.items[tree->rows.count++] = row;
    return row.is_open;
}

static void add_chain(sorting *work, const chain *sections, uint8_t depth)
{
    for (uint32_t link = sections->first; link; link = work->next[link - 1]) {
        const text_section *section = model_text_at(work->ini, link - 1);
        const chain *parts = &work->of_id[section->id];
        if (add_row(work, (tree_row){section->id, section->kind, parts->count,
                                     work->matched_entry[link - 1], depth, .mark = parts->mark}))
            add_chain(work, parts, depth + 1);
    }
}

/* A kind of which a model has only one needs no heading, and comes first. */
static void add_kinds(sorting *work, bool singles)
{
    for (size_t rank = 0; rank <= work->kind_count; rank++) {
        const throng_section_kind *kind = model_text_kinds(work->ini)[rank];
        const chain *sections = &work->of_kind[rank];
        if (!sections->count || singles != (kind && kind->single))
            continue;
        const tree_row heading = {.kind = kind, sections->count, .mark = sections->mark};
        if (singles || add_row(work, heading))
            add_chain(work, sections, !singles);
    }
}

void tree_rows_update(tree_rows *tree, const workbench *bench, const char *query)
{
    const verdict *found = bench->found;
    uint64_t hash = throng_key_of_name(model_text_revision(bench->ini), query);
    if (found && found->count)
        hash = throng_key_of_child(throng_key_of_child(hash, found->revision), found->count);
    if (hash == tree->made_from)
        return;
    sorting work = {tree, bench->ini, .memory = {0}};
    tree->made_from = hash;
    tree->rows.count = tree->matches = 0;
    if (read_query(&work, query) && prepare(&work, found)) {
        make_chains(&work, true);
        make_chains(&work, false);
        add_kinds(&work, true);
        add_kinds(&work, false);
    }
    arena_free(&work.memory);
}
