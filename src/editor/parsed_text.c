/* Splices a text, and carries its sections over to the result. */
#include "editor/parsed_text.h"

#include "base/shortage.h"
#include "model/document.h"

#include <stdlib.h>
#include <string.h>

enum { QUICK_NAME_SIZE = 128, FIRST_NON_ASCII = 0x80 };

span parsed_text_text(const parsed_text *sheet)
{
    return (span){sheet->text.items ? sheet->text.items : "", sheet->text.count};
}

static bool ends_line(char byte)
{
    return byte == '\n' || byte == '\r';
}

span line_around(span text, const char *place)
{
    const char *start = place;
    while (start > text.start && !ends_line(start[-1]))
        start--;
    while (place < span_end(text) && !ends_line(*place))
        place++;
    return span_between(start, place);
}

/* ---- Names ---- */

static bool is_ascii(span name)
{
    for (size_t i = 0; i < name.length; i++)
        if ((unsigned char)name.start[i] >= FIRST_NON_ASCII)
            return false;
    return true;
}

const throng_section_kind *kind_named(const throng_section_kind *const *kinds, span name)
{
    while (*kinds && !span_is(name, (*kinds)->name))
        kinds++;
    return *kinds;
}

bool spans_equal(span one, span other)
{
    return one.length == other.length &&
           (!one.length || !memcmp(one.start, other.start, one.length));
}

bool names_alike(span one, span other)
{
    if (is_ascii(one) && is_ascii(other))
        return span_same(one, other);
    char room[2 * FOLDING_ROOM] = "";
    arena scratch = ARENA_IN(room);
    const bool alike = span_fold(&scratch, one, &one) && span_fold(&scratch, other, &other) &&
                       span_same(one, other);
    arena_free(&scratch);
    return alike;
}

const text_section *parsed_text_find(const parsed_text *sheet, span name)
{
    char lowered[QUICK_NAME_SIZE];
    if (!name.length)
        return NULL;
    if (name.length <= sizeof lowered && is_ascii(name)) {
        for (size_t i = 0; i < name.length; i++)
            lowered[i] = ascii_lower(name.start[i]);
        name.start = lowered;
    }
    char room[FOLDING_ROOM] = "";
    arena scratch = ARENA_IN(room);
    const uint32_t position =
        span_fold(&scratch, name, &name) ? name_index_find(&sheet->names, name) : NAME_ABSENT;
    arena_free(&scratch);
    return position == NAME_ABSENT ? NULL : &sheet->sections.items[position - 1];
}

static bool index_names(parsed_text *sheet)
{
    arena_free(&sheet->memory);
    if (!name_index_create(&sheet->names, &sheet->memory, sheet->sections.count))
        return false;
    for (uint32_t i = 0; i < sheet->sections.count; i++) {
        span folded;
        if (text_section_is_overrides(&sheet->sections.items[i]))
            continue;
        if (!span_fold(&sheet->memory, sheet->sections.items[i].name, &folded))
            return false;
        uint32_t *position = name_index_claim(&sheet->names, folded);
        if (*position == NAME_ABSENT)
            *position = i + 1;
    }
    for (size_t i = 0; i < sheet->sections.count; i++) {
        text_section *section = &sheet->sections.items[i];
        const text_section *plan = span_tail(section->name).length
                                       ? parsed_text_find(sheet, span_head(section->name))
                                       : NULL;
        section->container = plan && plan->kind == &throng_template_kind ? plan->id : NO_SECTION;
    }
    return true;
}

/* ---- Deriving ---- */

typedef struct {
    parsed_text *next;
    const parsed_text *last;
    const text_splice *splices;
    size_t count;
    id_changes *ids;
    size_t first, end; /* the sections of `last` that are read again */
} derivation;

static bool splice_text(const derivation *job)
{
    const span old = parsed_text_text(job->last);
    size_t size = old.length;
    for (size_t i = 0; i < job->count; i++)
        size += job->splices[i].inserted.length - job->splices[i].removed;
    if (!ARRAY_RESERVE(job->next->text, size + 1))
        return false;
    char *to = job->next->text.items;
    size_t from = 0;
    for (const text_splice *cut = job->splices; cut < job->splices + job->count; cut++) {
        to = mempcpy(to, old.start + from, cut->at - from);
        if (cut->inserted.length)
            to = mempcpy(to, cut->inserted.start, cut->inserted.length);
        from = cut->at + cut->removed;
    }
    *(char *)mempcpy(to, old.start + from, old.length - from) = '\0';
    job->next->text.count = size;
    return true;
}

static size_t header_offset(const parsed_text *sheet, size_t index)
{
    return (size_t)(sheet->sections.items[index].header.start - sheet->text.items);
}

static size_t line_offset(const parsed_text *sheet, size_t index)
{
    const span text = parsed_text_text(sheet);
    if (index == sheet->sections.count)
        return text.length;
    return (size_t)(line_around(text, sheet->sections.items[index].header.start).start -
                    text.start);
}

static size_t headers_before(const parsed_text *sheet, size_t offset)
{
    size_t count = 0;
    while (count < sheet->sections.count && header_offset(sheet, count) < offset)
        count++;
    return count;
}

/* Copies sections that no splice has touched, which have moved by so many bytes and lines. */
static void carry_over(const derivation *job, size_t first, size_t end, size_t bytes,
                       uint32_t lines)
{
    parsed_text *next = job->next;
    const char *old = job->last->text.items;
#define MOVE(part) ((part).start = next->text.items + ((size_t)((part).start - old) + bytes))
    for (size_t i = first; i < end; i++) {
        text_section section = job->last->sections.items[i];
        text_entry *entries = next->entries.items + next->entries.count;
        for (size_t k = 0; k < section.entry_count; k++) {
            entries[k] = section.entries[k];
            entries[k].line += lines;
            MOVE(entries[k].key);
            MOVE(entries[k].value);
        }
        MOVE(section.header);
        MOVE(section.kind_name);
        MOVE(section.name);
        section.line += lines;
        section.entries = entries;
        next->entries.count += section.entry_count;
        next->sections.items[next->sections.count++] = section;
    }
#undef MOVE
}

static void take_in(parsed_text *next, const document *parsed, uint32_t lines,
                    const throng_section_kind *const *kinds)
{
    for (size_t i = 0; i < parsed->sections.count; i++) {
        const document_section *header = &parsed->sections.items[i];

        next->sections.items[next->sections.count++] =
            (text_section){.kind = kind_named(kinds, header->kind),
                           .header = header->header,
                           .kind_name = header->kind,
                           .name = header->name.length ? header->name : header->kind,
                           .line = header->line + lines,
                           .entries = next->entries.items + next->entries.count,
                           .entry_count = header->entry_count};
        for (uint32_t k = 0; k < header->entry_count; k++) {
            const document_entry *entry = &parsed->entries.items[header->first_entry + k];
            next->entries.items[next->entries.count++] =
                (text_entry){entry->key, entry->value, entry->line + lines};
        }
    }
}

/* A section is the same one as long as the bracket that opens its header is. */
static bool identify(const derivation *job, size_t end)
{
    parsed_text *next = job->next;
    id_changes *ids = job->ids;
    const text_splice *cut = job->splices;
    const text_splice *const last_cut = cut + job->count;
    size_t shift = 0; /* it wraps around if the text shrinks */
    size_t heir = job->first;
    for (size_t i = job->first; i < job->end; i++) {
        const size_t offset = header_offset(job->last, i);
        for (; cut < last_cut && cut->at + cut->removed <= offset; cut++)
            shift += cut->inserted.length - cut->removed;
        const bool stays = cut == last_cut || cut->at > offset;
        while (stays && heir < end && header_offset(next, heir) < offset + shift)
            heir++;
        const section_id id = job->last->sections.items[i].id;
        if (stays && heir < end && header_offset(next, heir) == offset + shift)
            next->sections.items[heir].id = id;
        else if (!ARRAY_PUSH(ids->gone, id))
            return false;
    }
    for (text_section *section = next->sections.items + job->first;
         section < next->sections.items + end; section++) {
        if (section->id)
            continue;
        section->id = ids->given ? ids->given[ids->born.count] : ids->next++;
        if (!ARRAY_PUSH(ids->born, section->id))
            return false;
    }
    return true;
}

static bool assemble(const derivation *job, const document *parsed, uint32_t lines_before,
                     const throng_section_kind *const *kinds)
{
    parsed_text *next = job->next;
    const parsed_text *last = job->last;
    next->sections.count = next->entries.count = 0;
    if (!ARRAY_RESERVE(next->sections, last->sections.count + parsed->sections.count + 1) ||
        !ARRAY_RESERVE(next->entries, last->entries.count + parsed->entries.count + 1))
        return false;
    carry_over(job, 0, job->first, 0, 0);
    take_in(next, parsed, lines_before, kinds);
    if (!identify(job, next->sections.count))
        return false;
    if (job->end < last->sections.count)
        carry_over(job, job->end, last->sections.count, next->text.count - last->text.count,
                   lines_before + parsed->line_count + 1 - last->sections.items[job->end].line);
    return index_names(next);
}

bool parsed_text_derive(parsed_text *next, const parsed_text *last, const text_splice *splices,
                        size_t count, const throng_section_kind *const *kinds, id_changes *ids,
                        throng_error *error)
{
    /* One more on either side, as a splice may unmake a header, or touch its indentation. */
    const size_t before = headers_before(last, splices[0].at);
    const size_t reached = headers_before(last, splices[count - 1].at + splices[count - 1].removed);
    const derivation job = {next,
                            last,
                            splices,
                            count,
                            ids,
                            .first = before > 2 ? before - 2 : 0,
                            .end = reached + (reached < last->sections.count)};
    if (!splice_text(&job))
        return shortage_give_cause(error);
    if (next->text.count > DOCUMENT_MAX_BYTES)
        return throng_error_set(error, THRONG_BAD_MODEL,
                                "the model would be over 64 MiB, which is the limit\n"
                                "  check that this is the right text, or split the model");
    const size_t start = job.first ? line_offset(last, job.first) : 0;
    const size_t after = last->text.count - line_offset(last, job.end);
    const span changed = {next->text.items + start, next->text.count - start - after};
    const uint32_t lines_before = job.first ? last->sections.items[job.first].line - 1 : 0;
    document parsed;
    const bool derived =
        document_salvage(&parsed, "the model", changed, &(document_critic){0}, error) &&
        (assemble(&job, &parsed, lines_before, kinds) || shortage_give_cause(error));
    document_free(&parsed);
    return derived;
}

void parsed_text_free(parsed_text *sheet)
{
    free(sheet->text.items);
    free(sheet->sections.items);
    free(sheet->entries.items);
    arena_free(&sheet->memory);
}
