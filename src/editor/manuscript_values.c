/* Gives keys their values, and takes them away. */
#include "editor/file_style.h"
#include "model/document.h"
#include "model/loaded.h"

#include <string.h>

enum { LONGEST_KEY = 96 };

static bool is_one_line(manuscript *script, const char *text)
{
    if (!span_is_utf8(span_of(text)))
        return manuscript_refuse(script, "this is not UTF-8 text\n  type it anew");
    return !strpbrk(text, "\r\n") ||
           manuscript_refuse(script, "a value takes one line\n  leave out the line breaks");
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
    manuscript_refuse(fix->script, "no quotes can keep a part of this from being a comment\n"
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

/* After the section's last key. A painted row goes among its like, in the order of their numbers.
 */
static const char *place_for(span text, const passage *section, span key)
{
    const throng_key_def *known = section->kind ? kind_find_key(section->kind, key) : NULL;
    span above =
        section->entry_count ? section->entries[section->entry_count - 1].key : section->header;
    for (size_t i = 0; known && known->family == THRONG_BY_ROW && i < section->entry_count; i++) {
        const span sibling = section->entries[i].key;
        if (!span_is(span_head(sibling), known->name))
            continue;
        if (sorts_after(sibling, key))
            return line_in_full(text, sibling.start).start;
        above = sibling;
    }
    return span_end(line_in_full(text, above.start));
}

static bool add_entry(correction *fix, const passage *section, span key, span value)
{
    if (!is_key(key))
        return manuscript_refuse(fix->script,
                                 "\"%.*s\" cannot be a key\n"
                                 "  use up to 96 letters, digits, _ and dots",
                                 SHOWN(key));
    const char *place = place_for(manuscript_text(fix->script), section, key);
    const file_style style = file_style_near(fix->script, section, place);
    correction_replace_lines(fix, (span){place, 0},
                             file_style_entry(fix, &style, section->kind, key, value));
    return true;
}

static bool change(correction *fix, const manuscript_change *wanted)
{
    const passage *section = manuscript_require(fix->script, wanted->id);
    if (!section || (wanted->value && !is_one_line(fix->script, wanted->value)))
        return false;
    const span key = span_of(wanted->key);
    span value = span_trim(span_of(wanted->value ? wanted->value : ""));
    if (!value.length) {
        for (size_t i = 0; i < section->entry_count; i++)
            if (names_alike(section->entries[i].key, key))
                entry_remove(fix, &section->entries[i]);
        return true;
    }
    const passage_entry *entry = passage_entry_named(section, wanted->key);
    if (entry &&
        (spans_equal(entry->value, value) || spans_equal(span_unquote(entry->value), value)))
        return true;
    value = spell(fix, value);
    if (value.length && entry)
        entry_rewrite(fix, section, entry, value);
    return value.length && (entry || add_entry(fix, section, key, value));
}

/* Where the rank of the last change to that key of that section is kept. */
static uint32_t *latest_of(correction *fix, name_index *latest, const manuscript_change *wanted)
{
    span name = correction_print(fix, "%u %s", wanted->id, wanted->key);
    fix->starved |= !span_fold(&fix->memory, name, &name);
    return name_index_claim(latest, fix->starved ? span_of("") : name);
}

bool manuscript_set_many(manuscript *script, const manuscript_change *changes, size_t count)
{
    correction fix = {.script = script};
    name_index latest;
    bool fits = name_index_create(&latest, &fix.memory, count) || manuscript_starve(script);
    for (uint32_t i = 0; fits && i < count; i++)
        *latest_of(&fix, &latest, &changes[i]) = i + 1;
    for (uint32_t i = 0; fits && i < count; i++)
        fits = *latest_of(&fix, &latest, &changes[i]) != i + 1 || change(&fix, &changes[i]);
    if (fits && count)
        return correction_apply(&fix, correction_print(&fix, "change %s", changes[0].key).start);
    correction_discard(&fix);
    return fits;
}

bool manuscript_set(manuscript *script, passage_id id, const char *key, const char *value)
{
    return manuscript_set_many(script, &(manuscript_change){id, key, value}, 1);
}

bool manuscript_set_line(manuscript *script, uint32_t line, const char *text)
{
    if (text && !is_one_line(script, text))
        return false;
    correction fix = {.script = script};
    const span present = manuscript_line(script, line);
    span old = line_in_full(manuscript_text(script), present.start);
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

bool manuscript_set_text(manuscript *script, span next, const char *deed)
{
    const span last = manuscript_text(script);
    const size_t shorter = last.length < next.length ? last.length : next.length;
    size_t head = 0;
    size_t tail = 0;
    for (size_t i = 0; i < shorter && last.start[i] == next.start[i]; i++)
        head = last.start[i] == '\n' ? i + 1 : head;
    for (size_t i = 1; i <= shorter - head && *(span_end(last) - i) == *(span_end(next) - i); i++)
        tail = *(span_end(last) - i) == '\n' ? i - 1 : tail;
    correction fix = {.script = script};
    correction_replace(&fix, span_between(last.start + head, span_end(last) - tail),
                       span_between(next.start + head, span_end(next) - tail));
    return correction_apply(&fix, deed);
}
