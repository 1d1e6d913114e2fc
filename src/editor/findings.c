/* A message has the form "FILE:LINE: [kind name] key: cause\n  cure", or less of it. */
#include "editor/findings.h"

#include "editor/correction.h"
#include "editor/mentions.h"
#include "model/loaded.h"

#include <stdlib.h>
#include <string.h>

#define NEEDS_KEY "needs the key \""

static const char *keep(findings *found, span text)
{
    const char *kept = span_copy(&found->memory, text);
    found->lacks_memory |= !kept;
    return kept ? kept : "";
}

static bool take(span *text, span start)
{
    const bool has =
        text->length >= start.length && !memcmp(text->start, start.start, start.length);
    if (has)
        *text = span_after(*text, start.length);
    return has;
}

/* 0 if it names none. */
static uint32_t take_line(span *message, const char *path)
{
    span rest = *message;
    if (!take(&rest, span_of(path)) || !take(&rest, span_of(":")))
        return 0;
    const span digits = span_digits(rest);
    *message = span_skip_spaces(span_after(rest, digits.length + (digits.length > 0)));
    return digits.length ? (uint32_t)strtoul(digits.start, NULL, 10) : 0;
}

/* Drops a title and a key that the finding has anyway. A part's title tells its subnet, and stays.
 */
static span take_title(span *cause, const text_section *section)
{
    const char *close = memchr(cause->start, ']', cause->length);
    if (span_at(*cause, 0) != '[' || !close)
        return span_of("");
    span rest = span_skip_spaces(span_between(close + 1, span_end(*cause)));
    const char *lack = strstr(rest.start, NEEDS_KEY);
    span key = span_of("");
    if (lack != rest.start) {
        key = span_path(rest);
        rest = span_after(rest, key.length);
        if (!take(&rest, span_of(": ")))
            return span_of("");
    }
    const span inside = span_between(cause->start + 1, close);
    const span name = span_trim(span_after(inside, span_name(inside).length));
    if (section && names_alike(name.length ? name : inside, section->name))
        *cause = rest;
    else if (!section || !section->container)
        return span_of("");
    return key.length || !lack ? key : span_path(span_of(lack + strlen(NEEDS_KEY)));
}

finding finding_read(findings *found, const model_text *ini, const char *path, const char *message,
                     finding_severity severity)
{
    const char *line_break = strchrnul(message, '\n');
    span cause = span_between(message, line_break);
    uint32_t line = take_line(&cause, path);
    const text_section *section = model_text_holding(ini, line);
    /* What is about no line, such as a [run] that is left out, is given the first. */
    if (line == 1 && (take(&(span){cause.start, cause.length}, span_of("the model has nothing")) ||
                      (section && section->kind != &throng_run_kind &&
                       take(&(span){cause.start, cause.length}, span_of("[run]"))))) {
        section = NULL;
        line = 0;
    }
    const text_entry *entry = text_entry_on(section, line);
    span key = take_title(&cause, section);
    if (entry && (!key.length || !names_alike(key, entry->key)))
        key = entry->key;
    return (finding){.severity = severity,
                     .id = section ? section->id : NO_SECTION,
                     .line = line,
                     .key = keep(found, key),
                     .cause = keep(found, cause),
                     .cure = keep(found, span_trim(span_of(line_break)))};
}

bool finding_is_lack(const finding *error)
{
    return error->key[0] && strstr(error->cause, NEEDS_KEY);
}

/* ---- What follows from other errors ---- */

static void note_unknown(void *context, const mention *named)
{
    *(bool *)context |= named->target && !named->target->kind;
}

static bool names_unknown_kind(const model_text *ini, const text_section *section, uint32_t line)
{
    const text_entry *entry = text_entry_on(section, line);
    mention_reader index = {.ini = ini};
    bool does = false;
    if (entry)
        mentions_in_entry(&index, section, entry, note_unknown, &does);
    mention_reader_free(&index);
    return does;
}

/* Whether the loader could not tell which key the line gives, or has not read the keys at all. */
static bool garbles(const text_section *section, finding error)
{
    const text_entry *entry = text_entry_on(section, error.line);
    return entry ? !section->kind || !kind_find_key(section->kind, entry->key) : !error.key[0];
}

/* Whether the label was new. */
static bool stamp(findings *found, bool marks, char sort, uint32_t number, const char *words)
{
    char label[THRONG_MESSAGE_SIZE];
    snprintf(label, sizeof label, "%c%u %s", sort, number, words);
    if (name_index_find(&found->seen, span_of(label)) != NAME_ABSENT)
        return false;
    if (marks)
        *name_index_claim(&found->seen, span_of(keep(found, span_of(label)))) = 1;
    return true;
}

static bool is_news(findings *found, const model_text *ini, finding next)
{
    const text_section *section = model_text_section(ini, next.id);
    if (next.severity == FINDING_WARNING)
        return stamp(found, true, 'w', next.line, next.cause);
    if (section && found->all.count &&
        (finding_is_lack(&next) ? !stamp(found, false, 'g', next.id, "")
                                : names_unknown_kind(ini, section, next.line)))
        return false;
    if (section && garbles(section, next))
        stamp(found, true, 'g', next.id, "");
    return stamp(found, true, 'e', next.line, next.key);
}

void findings_add(findings *found, const model_text *ini, finding next)
{
    enum { LABELS_EACH = 2 };
    found->lacks_memory |=
        !name_index_reserve(&found->seen, &found->memory, LABELS_EACH * (found->all.count + 2));
    if (!found->lacks_memory && found->all.count < MOST_FINDINGS && is_news(found, ini, next))
        found->lacks_memory |= !ARRAY_PUSH(found->all, next);
}

static int by_gravity(const void *left, const void *right)
{
    const finding *one = left;
    const finding *other = right;
    if (one->severity != other->severity)
        return one->severity == FINDING_ERROR ? -1 : 1;
    if (one->line != other->line)
        return one->line < other->line ? -1 : 1;
    const int by_key = strcmp(one->key, other->key);
    return by_key ? by_key : strcmp(one->cause, other->cause);
}

void findings_sort(findings *found)
{
    if (found->all.count)
        qsort(found->all.items, found->all.count, sizeof(finding), by_gravity);
}

void findings_free(findings *found)
{
    free(found->all.items);
    arena_free(&found->memory);
    *found = (findings){0};
}
