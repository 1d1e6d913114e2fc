/* Puts amendments in order, and turns them into the splices of one edit. */
#include "editor/correction.h"

#include "editor/file_style.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void amend(correction *fix, span old, span with, bool of_lines)
{
    if (spans_equal(old, with))
        return;
    const size_t at = (size_t)(old.start - model_text_bytes(fix->ini).start);
    const amendment next = {{at, old.length, with}, fix->amendments.count, of_lines};
    fix->lacks_memory |= !ARRAY_PUSH(fix->amendments, next);
}

void correction_replace(correction *fix, span old, span with)
{
    amend(fix, old, with, false);
}

void correction_replace_lines(correction *fix, span old, span with)
{
    amend(fix, old, with, true);
}

span correction_print(correction *fix, const char *format, ...)
{
    char *text = NULL;
    va_list values;
    va_start(values, format);
    const int length = vasprintf(&text, format, values);
    va_end(values);
    const char *kept = length < 0 ? NULL : span_copy(&fix->memory, (span){text, (size_t)length});
    if (length >= 0)
        free(text);
    fix->lacks_memory |= !kept;
    return kept ? (span){kept, (size_t)length} : span_of("");
}

/* At one place: what lengthens a line, then new lines, then what replaces something. */
static int precedence(const amendment *one)
{
    return one->cut.removed ? 2 : one->of_lines;
}

static int by_place(const void *left, const void *right)
{
    const amendment *one = left;
    const amendment *other = right;
    if (one->cut.at != other->cut.at)
        return one->cut.at < other->cut.at ? -1 : 1;
    if (precedence(one) != precedence(other))
        return precedence(one) - precedence(other);
    return one->rank < other->rank ? -1 : 1;
}

/* Joins the last amendments, if they are of lines and reach the end of a text whose last line has
 * no end, so that the new last line has none either. */
static void keep_open_end(correction *fix, span text)
{
    amendment *all = fix->amendments.items;
    size_t first = fix->amendments.count;
    size_t at = text.length;
    size_t size = 0;
    while (first && all[first - 1].of_lines &&
           all[first - 1].cut.at + all[first - 1].cut.removed >= at) {
        at = all[--first].cut.at;
        size += all[first].cut.inserted.length;
    }
    if (first == fix->amendments.count || line_end_before(text).length || !span_trim(text).length)
        return;
    const span opening = at == text.length ? line_end_near(text, span_end(text)) : span_of("");
    char *joined = ARENA_NEW(&fix->memory, char, opening.length + size + 1);
    fix->lacks_memory |= !joined;
    if (!joined)
        return;
    char *end = mempcpy(joined, opening.start, opening.length);
    for (size_t i = first; i < fix->amendments.count; i++)
        if (all[i].cut.inserted.length)
            end = mempcpy(end, all[i].cut.inserted.start, all[i].cut.inserted.length);
    span inserted = span_between(joined, end);
    inserted.length -= line_end_before(inserted).length;
    if (!size)
        at -= line_end_before((span){text.start, at}).length;
    all[first].cut = (text_splice){at, text.length - at, inserted};
    fix->amendments.count = first + 1;
}

static bool commit(correction *fix, const char *deed)
{
    qsort(fix->amendments.items, fix->amendments.count, sizeof(amendment), by_place);
    keep_open_end(fix, model_text_bytes(fix->ini));
    text_splice *splices = ARENA_NEW(&fix->memory, text_splice, fix->amendments.count);
    if (!splices || fix->lacks_memory)
        return model_text_lack_memory(fix->ini);
    size_t reached = 0;
    for (size_t i = 0; i < fix->amendments.count; i++) {
        const text_splice cut = fix->amendments.items[i].cut;
        const size_t at = cut.at > reached ? cut.at : reached;
        reached = cut.at + cut.removed > at ? cut.at + cut.removed : at;
        splices[i] = (text_splice){at, reached - at, cut.inserted};
    }
    return model_text_splice(fix->ini, splices, fix->amendments.count, deed);
}

bool correction_apply(correction *fix, const char *deed)
{
    const bool applied = fix->amendments.count
                             ? commit(fix, deed)
                             : !fix->lacks_memory || model_text_lack_memory(fix->ini);
    correction_discard(fix);
    return applied;
}

void correction_discard(correction *fix)
{
    free(fix->amendments.items);
    arena_free(&fix->memory);
    *fix = (correction){.ini = fix->ini};
}
