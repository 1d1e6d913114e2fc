/* Gives keys their values, and takes them away. */
#include "editor/file_style.h"
#include "model/document.h"
#include "model/loaded.h"

#include <string.h>

enum { LONGEST_KEY = 96 };

static bool is_one_line(model_text *ini, const char *text)
{
    if (!span_is_utf8(span_of(text)))
        return model_text_refuse(ini, "this is not UTF-8 text\n  type it anew");
    return !strpbrk(text, "\r\n") ||
           model_text_refuse(ini, "a value takes one line\n  leave out the line breaks");
}

static bool survives_reading(correction *fix, span value)
{
    const span line = correction_print(fix, "k=%.*s", WHOLE(value));
    return document_uncommented(line).length == line.length;
}

/* Quoted, if it would otherwise be cut at a comment. Empty, with a refusal, if nothing helps. */
static span spell(correction *fix, span value)
{
    if (survives_reading(fix, value))
        return value;
    for (const char *quote = "\"'"; *quote; quote++) {
        const span quoted = correction_print(fix, "%c%.*s%c", *quote, WHOLE(value), *quote);
        if (survives_reading(fix, quoted))
            return quoted;
    }
    model_text_refuse(fix->ini, "no quotes can keep a part of this from being a comment\n"
                                "  leave out the ; and #, or the quotes before them");
    return span_of("");
}

static bool is_key(span key)
{
    span rest = key;
    while (span_path(rest).length && span_at(rest, span_path(rest).length) == '-')
        rest = span_after(rest, span_path(rest).length + 1);
    return rest.length && span_path(rest).length == rest.length && key.length <= LONGEST_KEY;
}

static bool sorts_after(span one, span other)
{
    char names[2][LONGEST_KEY + 1];
    snprintf(names[0], sizeof names[0], "%.*s", WHOLE(span_tail(one)));
    snprintf(names[1], sizeof names[1], "%.*s", WHOLE(span_tail(other)));
    return strverscmp(names[0], names[1]) > 0;
}

/* One call's changes. What a new key learns of its section is kept for the next. */
typedef struct {
    correction fix;
    const key_change *changes;
    name_index latest;          /* by section and key: the rank of the last change to it, from 1 */
    const text_entry **entries; /* by index: the first that has the change's key, or NULL */

    const text_section *styled;
    file_style style;
    span last_row;      /* the painted row that was last added to that section */
    size_t rows_passed; /* so many entries come before it */
} batch;

/* After the section's last key. A painted row goes among its like, in the order of their numbers.
 */
static const char *place_for(batch *job, const text_section *section, span key)
{
    const span text = model_text_bytes(job->fix.ini);
    const throng_key_def *known = section->kind ? kind_find_key(section->kind, key) : NULL;
    span above =
        section->entry_count ? section->entries[section->entry_count - 1].key : section->header;
    if (!known || known->family != THRONG_BY_ROW)
        return span_end(line_in_full(text, above.start));

    const bool goes_on = job->last_row.length &&
                         span_same(span_head(job->last_row), span_head(key)) &&
                         !sorts_after(job->last_row, key);
    job->last_row = key;
    job->rows_passed = goes_on ? job->rows_passed : 0;
    for (size_t i = job->rows_passed; i < section->entry_count; i++) {
        const span sibling = section->entries[i].key;
        if (!span_is(span_head(sibling), known->name))
            continue;
        if (sorts_after(sibling, key))
            return line_in_full(text, sibling.start).start;
        above = sibling;
        job->rows_passed = i;
    }
    return span_end(line_in_full(text, above.start));
}

static bool add_entry(batch *job, const text_section *section, span key, span value)
{
    correction *fix = &job->fix;
    if (!is_key(key))
        return model_text_refuse(fix->ini,
                                 "\"%.*s\" cannot be a key\n"
                                 "  use up to 96 letters, digits, _ and dots",
                                 SHOWN(key));
    if (job->styled != section) {
        job->styled = section;
        job->style = file_style_near(fix->ini, section, section->header.start);
        job->last_row.length = 0;
    }
    const char *place = place_for(job, section, key);
    job->style.line_end = line_end_near(model_text_bytes(fix->ini), place);
    correction_replace_lines(fix, (span){place, 0},
                             file_style_entry(fix, &job->style, section->kind, key, value));
    return true;
}

static span value_of(const key_change *wanted)
{
    return span_trim(span_of(wanted->value ? wanted->value : ""));
}

static bool change(batch *job, const key_change *wanted, const text_entry *entry)
{
    correction *fix = &job->fix;
    const text_section *section = model_text_require(fix->ini, wanted->id);
    if (!section || (wanted->value && !is_one_line(fix->ini, wanted->value)))
        return false;
    span value = value_of(wanted);
    if (!value.length || (entry && (spans_equal(entry->value, value) ||
                                    spans_equal(span_unquote(entry->value), value))))
        return true;
    value = spell(fix, value);
    if (value.length && entry)
        entry_rewrite(fix, section, entry, value);
    return value.length && (entry || add_entry(job, section, span_of(wanted->key), value));
}

static span label_of(correction *fix, section_id id, span key)
{
    span label = correction_print(fix, "%u %.*s", id, WHOLE(key));
    fix->lacks_memory |= !span_fold(&fix->memory, label, &label);
    return fix->lacks_memory ? span_of("") : label;
}

/* Finds the entries that the changes are about, and removes those that lose their values. */
static void match_entries(batch *job, const text_section *section)
{
    for (size_t i = 0; i < section->entry_count; i++) {
        const text_entry *entry = &section->entries[i];
        const uint32_t rank =
            name_index_find(&job->latest, label_of(&job->fix, section->id, entry->key));
        if (rank == NAME_ABSENT)
            continue;
        if (!value_of(&job->changes[rank - 1]).length)
            entry_remove(&job->fix, entry);
        else if (!job->entries[rank - 1])
            job->entries[rank - 1] = entry;
    }
}

static bool plan_changes(batch *job, size_t count)
{
    correction *fix = &job->fix;
    uint32_t **latest = ARENA_NEW(&fix->memory, uint32_t *, count);
    bool *is_matched = ARENA_NEW(&fix->memory, bool, model_text_next_id(fix->ini));
    job->entries = ARENA_NEW(&fix->memory, const text_entry *, count);
    if (!latest || !is_matched || !job->entries ||
        !name_index_create(&job->latest, &fix->memory, count))
        return model_text_lack_memory(fix->ini);
    for (uint32_t i = 0; i < count; i++) {
        const key_change *wanted = &job->changes[i];
        latest[i] = name_index_claim(&job->latest, label_of(fix, wanted->id, span_of(wanted->key)));
        *latest[i] = i + 1;
    }
    for (uint32_t i = 0; i < count; i++) {
        const text_section *section = model_text_section(fix->ini, job->changes[i].id);
        if (section && !is_matched[section->id]) {
            is_matched[section->id] = true;
            match_entries(job, section);
        }
        if (*latest[i] == i + 1 && !change(job, &job->changes[i], job->entries[i]))
            return false;
    }
    return true;
}

bool model_text_set_many(model_text *ini, const key_change *changes, size_t count)
{
    batch job = {.fix = {.ini = ini}, .changes = changes};
    if (count && plan_changes(&job, count))
        return correction_apply(&job.fix,
                                correction_print(&job.fix, "change %s", changes[0].key).start);
    correction_discard(&job.fix);
    return count == 0;
}

bool model_text_set(model_text *ini, section_id id, const char *key, const char *value)
{
    return model_text_set_many(ini, &(key_change){id, key, value}, 1);
}

bool model_text_set_line(model_text *ini, uint32_t line, const char *text)
{
    if (text && !is_one_line(ini, text))
        return false;
    correction fix = {.ini = ini};
    const span present = model_text_line(ini, line);
    span old = line_in_full(model_text_bytes(ini), present.start);
    if (!text) {
        correction_replace_lines(&fix, old, span_of(""));
        return correction_apply(&fix, "delete a line");
    }
    /* What it starts with stays in place, so that a header that is mended keeps its section. */
    old = present;
    span with = span_of(text);
    while (old.length && old.start[0] == span_at(with, 0)) {
        old = span_after(old, 1);
        with = span_after(with, 1);
    }
    correction_replace(&fix, old, with);
    return correction_apply(&fix, "change a line");
}

bool model_text_set_text(model_text *ini, span next, const char *deed)
{
    const span last = model_text_bytes(ini);
    const size_t shorter = last.length < next.length ? last.length : next.length;
    size_t head = 0;
    size_t tail = 0;
    for (size_t i = 0; i < shorter && last.start[i] == next.start[i]; i++)
        head = last.start[i] == '\n' ? i + 1 : head;
    for (size_t i = 1; i <= shorter - head && *(span_end(last) - i) == *(span_end(next) - i); i++)
        tail = *(span_end(last) - i) == '\n' ? i - 1 : tail;
    correction fix = {.ini = ini};
    correction_replace(&fix, span_between(last.start + head, span_end(last) - tail),
                       span_between(next.start + head, span_end(next) - tail));
    return correction_apply(&fix, deed);
}
