/* Takes names out of values: for one tie, or for all that lead to sections which are deleted. */
#include "editor/references.h"

#include "editor/file_style.h"
#include "editor/mentions.h"
#include "editor/stop_list.h"
#include "model/loaded.h"

#include <stdlib.h>
#include <string.h>

/* The first place where an entry names one section. */
typedef struct {
    section_id wanted;
    bool as_signal;
    mention first;
    size_t count;
} search;

static void look_for(void *context, const mention *found)
{
    search *looking = context;
    if (found->target && found->target->id == looking->wanted && found->is_first &&
        (found->role == MENTION_FORMULA) == looking->as_signal &&
        (found->role != MENTION_MEMBER || found->key->type == THRONG_KEY_FORMULA) &&
        !looking->count++)
        looking->first = *found;
}

static search find_in(const model_text *ini, const text_section *section, const text_entry *entry,
                      section_id wanted, tie_type type)
{
    mention_reader index = {.ini = ini};
    search looking = {.wanted = wanted, .as_signal = type == TIE_SIGNAL};
    if (entry)
        mentions_in_entry(&index, section, entry, look_for, &looking);
    mention_reader_free(&index);
    return looking;
}

bool entry_names(const model_text *ini, const text_section *section, const text_entry *entry,
                 section_id wanted, tie_type type)
{
    return find_in(ini, section, entry, wanted, type).count > 0;
}

/* ---- Cutting ---- */

/* A template keeps a parameter that has lost its default. */
static void drop_items(correction *fix, const mention *any, const span_list *dropped)
{
    span rest = stops_drop(fix, any->key, span_unquote(any->entry->value), dropped);
    if (!rest.length && any->section->kind == &throng_template_kind &&
        !span_is(any->entry->key, "entry"))
        rest = span_of("required");
    if (rest.length)
        entry_rewrite(fix, any->section, any->entry, rest);
    else
        entry_remove(fix, any->entry);
}

static bool is_outside_brackets(span before)
{
    ptrdiff_t depth = 0;
    for (size_t i = 0; i < before.length; i++)
        depth += (before.start[i] == '(') - (before.start[i] == ')');
    return depth == 0;
}

/* Only a whole formula, or a term of its sum, can go without a guess at what should stay. */
static bool drop_term(correction *fix, const search *looking)
{
    const mention *term = &looking->first;
    const span formula = span_unquote(term->entry->value);
    span before = span_trim(span_between(formula.start, term->phrase.start));
    span after = span_trim(span_between(span_end(term->phrase), span_end(formula)));
    const char sign = span_at(before, before.length - 1);
    const char next = span_at(after, 0);
    if (!before.length && (!after.length || span_is(after, "> 0"))) {
        entry_remove(fix, term->entry);
        return true;
    }
    before = span_trim((span){before.start, before.length - (sign != '\0')});
    const char operand = span_at(before, before.length - 1);
    if (looking->count > 1 || !is_outside_brackets(before) || (sign && !strchr("+-", sign)) ||
        (operand && strchr("+-*/^<>=", operand)) || (next && !strchr("+-", next)))
        return model_text_refuse(fix->ini,
                                 "%.*s is a part of the formula for `%.*s`\n"
                                 "  edit that formula to take it out",
                                 SHOWN(term->phrase), SHOWN(term->entry->key));
    if (!before.length && next == '+')
        after = span_skip_spaces(span_after(after, 1));
    const span rest = correction_print(fix, "%.*s%s%.*s", WHOLE(before),
                                       before.length && after.length ? " " : "", WHOLE(after));
    if (rest.length)
        entry_rewrite(fix, term->section, term->entry, rest);
    else
        entry_remove(fix, term->entry);
    return true;
}

bool tie_cut(model_text *ini, const tie *unwanted)
{
    const text_section *section = model_text_require(ini, unwanted->written_in);
    if (!section)
        return false;
    correction fix = {.ini = ini};
    const text_entry *entry =
        text_entry_named(section, correction_print(&fix, "%.*s", WHOLE(unwanted->key)).start);
    const section_id other = section->id == unwanted->from ? unwanted->to : unwanted->from;
    search looking = find_in(ini, section, entry, other, unwanted->type);
    bool is_cut = looking.first.entry != NULL;
    if (!is_cut)
        model_text_refuse(ini, "that link is gone\n  choose another");
    else if (looking.first.role == MENTION_FORMULA)
        is_cut = drop_term(&fix, &looking);
    else if (looking.first.role == MENTION_ITEM)
        drop_items(&fix, &looking.first, &(span_list){&looking.first.phrase, 1, 1});
    else
        entry_remove(&fix, entry);
    if (is_cut)
        return correction_apply(&fix, "unlink");
    correction_discard(&fix);
    return false;
}

/* ---- Deleting ---- */

typedef struct {
    correction fix;
    const bool *doomed; /* by id */
    /* Of the entry that is being read. */
    span_list dropped;
    mention last;
    bool loses_line;
} deletion;

static void note_loss(void *context, const mention *found)
{
    deletion *job = context;
    if (!found->target || !job->doomed[found->target->id] || found->role == MENTION_FORMULA ||
        (found->role == MENTION_ITEM && found->target->kind == &throng_template_kind))
        return;
    job->loses_line |= found->role != MENTION_ITEM;
    if (!job->dropped.count || job->last.phrase.start != found->phrase.start)
        job->fix.lacks_memory |= !ARRAY_PUSH(job->dropped, found->phrase);
    job->last = *found;
}

static void untie(deletion *job, mention_reader *index, const text_section *section)
{
    for (size_t i = 0; i < section->entry_count; i++) {
        job->dropped.count = 0;
        job->loses_line = false;
        mentions_in_entry(index, section, &section->entries[i], note_loss, job);
        if (job->loses_line)
            entry_remove(&job->fix, &section->entries[i]);
        else if (job->dropped.count)
            drop_items(&job->fix, &job->last, &job->dropped);
    }
}

bool *sections_mark(const model_text *ini, const section_id *ids, size_t count)
{
    bool *marks = calloc(model_text_next_id(ini), sizeof *marks);
    for (size_t i = 0; marks && i < count; i++)
        if (model_text_section(ini, ids[i]))
            marks[ids[i]] = true;
    for (size_t i = 0; marks && i < model_text_count(ini); i++)
        marks[model_text_at(ini, i)->id] |= marks[model_text_at(ini, i)->container];
    return marks;
}

bool sections_delete(model_text *ini, const section_id *ids, size_t count)
{
    bool *doomed = sections_mark(ini, ids, count);
    if (!doomed)
        return model_text_lack_memory(ini);
    deletion job = {.fix = {.ini = ini}, .doomed = doomed};
    mention_reader index = {.ini = ini, .thorough = true};
    bool is_at_top = true;
    for (size_t i = 0; i < model_text_count(ini); i++) {
        const text_section *section = model_text_at(ini, i);
        is_at_top &= doomed[section->id];
        if (doomed[section->id])
            correction_replace_lines(&job.fix, text_section_footprint(ini, section, is_at_top),
                                     span_of(""));
        else
            untie(&job, &index, section);
    }
    mention_reader_free(&index);
    free(job.dropped.items);
    free(doomed);
    return correction_apply(&job.fix, "delete");
}
