/* Reads a file's layout from the lines that are nearest to an edit. */
#include "editor/file_style.h"

#include "model/document.h"
#include "model/loaded.h"

#include <string.h>

static const char BYTE_ORDER_MARK[] = "\uFEFF";

/* ---- Lines ---- */

span line_end_before(span text)
{
    size_t length = text.length;
    length -= length && text.start[length - 1] == '\n';
    length -= length && text.start[length - 1] == '\r';
    return span_after(text, length);
}

span line_end_near(span text, const char *place)
{
    const span line = line_around(text, place);
    span end = line_end_before(span_between(text.start, line.start));
    if (!end.length)
        end = line_end_before(line_in_full(text, place));
    return end.length ? end : span_of("\n");
}

span line_in_full(span text, const char *place)
{
    span rest = span_between(line_around(text, place).start, span_end(text));
    const size_t mark = strlen(BYTE_ORDER_MARK);
    if (rest.start == text.start && rest.length >= mark &&
        !memcmp(rest.start, BYTE_ORDER_MARK, mark))
        rest = span_after(rest, mark);
    const char *start = rest.start;
    document_take_line(&rest);
    return span_between(start, rest.start);
}

/* Empty at the top of the text. */
static span line_above(span text, const char *start)
{
    const size_t end = line_end_before(span_between(text.start, start)).length;
    return end ? line_in_full(text, start - end) : (span){start, 0};
}

static bool is_blank(span line)
{
    return line.length && !span_skip_spaces(line).length;
}

static bool is_comment(span line)
{
    const char first = span_at(span_skip_spaces(line), 0);
    return first == ';' || first == '#';
}

static size_t index_of(const model_text *ini, const text_section *section)
{
    return (size_t)(section - model_text_at(ini, 0));
}

/* A comment at the very top is about the file. */
static const char *top_of(span text, const text_section *section)
{
    const char *header = line_in_full(text, section->header.start).start;
    const char *top = header;
    while (is_comment(line_above(text, top)))
        top = line_above(text, top).start;
    return line_above(text, top).length ? top : header;
}

span text_section_extent(const model_text *ini, const text_section *section)
{
    const span text = model_text_bytes(ini);
    const bool is_last = index_of(ini, section) + 1 == model_text_count(ini);
    const char *limit = is_last ? span_end(text) : top_of(text, section + 1);
    const char *end = span_end(line_in_full(text, section->header.start));
    bool touches = true;
    for (const char *at = end; at < limit;) {
        const span line = line_in_full(text, at);
        at = span_end(line);
        touches = !is_blank(line) && (touches || !is_comment(line));
        if (touches)
            end = at;
    }
    return span_between(top_of(text, section), end);
}

span text_section_footprint(const model_text *ini, const text_section *section, bool goes_first)
{
    const span text = model_text_bytes(ini);
    const span extent = text_section_extent(ini, section);
    const char *start = extent.start;
    const char *end = span_end(extent);
    while (is_blank(line_above(text, start)))
        start = line_above(text, start).start;
    goes_first = goes_first && !line_above(text, top_of(text, model_text_at(ini, 0))).length;
    while (goes_first && end < span_end(text) && is_blank(line_in_full(text, end)))
        end = span_end(line_in_full(text, end));
    return span_between(start, end);
}

/* ---- File style ---- */

/* In characters. */
static size_t width_of(span text)
{
    size_t width = 0;
    for (; text.length; width++)
        text = span_after(text, span_character(text).length);
    return width;
}

static lettering lettering_of(span word)
{
    if (!ascii_is_upper(span_at(word, 0)))
        return LETTERS_AS_GIVEN;
    return ascii_is_upper(span_at(word, 1)) ? LETTERS_UPPER : LETTERS_CAPITALISED;
}

static const char *sign_of(const text_entry *entry)
{
    return span_skip_spaces(span_between(span_end(entry->key), entry->value.start)).start;
}

static size_t common_sign_column(const text_section *section)
{
    size_t column = 0;
    bool is_padded = false;
    for (size_t i = 0; i < section->entry_count; i++) {
        const text_entry *entry = &section->entries[i];
        const size_t own = width_of(span_between(entry->key.start, sign_of(entry)));
        if (sign_of(entry) - span_end(entry->key) < 2)
            continue;
        if (is_padded && own != column)
            return 0;
        is_padded = true;
        column = own;
    }
    return column;
}

static void learn_keys(file_style *style, span text, const text_section *section)
{
    const text_entry *entry = &section->entries[section->entry_count - 1];
    const char *sign = sign_of(entry);
    style->indent = span_between(line_in_full(text, entry->key.start).start, entry->key.start);
    style->of_keys = section->kind && kind_find_key(section->kind, entry->key)
                         ? lettering_of(entry->key)
                         : LETTERS_AS_GIVEN;
    style->sign_column = common_sign_column(section);
    if (!style->sign_column)
        style->before_sign = span_between(span_end(entry->key), sign);
    if (entry->value.length)
        style->from_sign = span_between(sign, entry->value.start);
}

static void learn_header(file_style *style, const model_text *ini, const text_section *section)
{
    const span text = model_text_bytes(ini);
    const span header = section->header;
    const span tail = span_between(span_end(section->name), span_end(header));
    style->header_indent = span_between(line_in_full(text, header.start).start, header.start);
    style->after_bracket = span_between(header.start + 1, section->kind_name.start);
    style->before_bracket = span_between(tail.start, span_skip_spaces(tail).start);
    style->of_kinds = lettering_of(section->kind_name);
    style->sets_off = !index_of(ini, section) || is_blank(line_above(text, top_of(text, section)));
}

file_style file_style_near(const model_text *ini, const text_section *near, const char *place)
{
    const span text = model_text_bytes(ini);
    const span none = span_of("");
    file_style style = {.line_end = line_end_near(text, place),
                        .header_indent = none,
                        .after_bracket = none,
                        .before_bracket = none,
                        .sets_off = true,
                        .indent = none,
                        .before_sign = span_of(" "),
                        .from_sign = span_of("= ")};
    if (!near)
        return style;
    learn_header(&style, ini, near);
    const size_t index = index_of(ini, near);
    const size_t count = model_text_count(ini);
    enum { FURTHEST_EXAMPLE = 32 };
    for (size_t distance = 0; distance < FURTHEST_EXAMPLE; distance++) {
        const text_section *example = distance <= index ? near - distance : NULL;
        if (!example || !example->entry_count)
            example = index + distance < count ? near + distance : NULL;
        if (example && example->entry_count) {
            learn_keys(&style, text, example);
            break;
        }
    }
    return style;
}

/* ---- Writing ---- */

/* What follows a dot is a user's name, and stays as it is. */
static span letter(correction *fix, span word, lettering style)
{
    char *copy = style ? ARENA_NEW(&fix->memory, char, word.length + 1) : NULL;
    if (!copy)
        return word;
    memcpy(copy, word.start, word.length);
    for (size_t i = 0; i < (style == LETTERS_UPPER ? span_head(word).length : 1); i++)
        if (copy[i] >= 'a' && copy[i] <= 'z')
            copy[i] = (char)(copy[i] - 'a' + 'A');
    return (span){copy, word.length};
}

span file_style_header(correction *fix, const file_style *style, const throng_section_kind *kind,
                       span name)
{
    const span word = letter(fix, span_of(kind->name), style->of_kinds);
    return correction_print(fix, "%.*s[%.*s%.*s%s%.*s%.*s]%.*s", WHOLE(style->header_indent),
                            WHOLE(style->after_bracket), WHOLE(word), name.length ? " " : "",
                            WHOLE(name), WHOLE(style->before_bracket), WHOLE(style->line_end));
}

span file_style_entry(correction *fix, const file_style *style, const throng_section_kind *kind,
                      span key, span value)
{
    if (kind && kind_find_key(kind, key))
        key = letter(fix, key, style->of_keys);
    const size_t width = width_of(key) + style->before_sign.length;
    const int padding = style->sign_column > width ? (int)(style->sign_column - width) : 0;
    return correction_print(fix, "%.*s%.*s%*s%.*s%.*s%.*s%.*s", WHOLE(style->indent), WHOLE(key),
                            padding, "", WHOLE(style->before_sign), WHOLE(style->from_sign),
                            WHOLE(value), WHOLE(style->line_end));
}

/* The spaces between a value and its comment; nothing if it has none, or if tabs lead to it. */
static span gap_after(span text, const text_entry *entry)
{
    const span rest = span_between(span_end(entry->value), span_end(text));
    size_t length = 0;
    while (span_at(rest, length) == ' ')
        length++;
    const char next = span_at(rest, length);
    return (span){rest.start, next == ';' || next == '#' ? length : 0};
}

static size_t comment_column(span text, const text_entry *entry)
{
    const span gap = gap_after(text, entry);
    return gap.length ? width_of(span_between(line_around(text, gap.start).start, span_end(gap)))
                      : 0;
}

/* Its own, unless a long value has pushed it out of that of a neighbour. 0 if it is in none. */
static size_t column_kept(span text, const text_section *section, const text_entry *entry)
{
    const size_t gap = gap_after(text, entry).length;
    const size_t own = comment_column(text, entry);
    for (int side = -1; gap == 1 && side <= 1; side += 2) {
        const ptrdiff_t index = entry - section->entries + side;
        if (index < 0 || (size_t)index == section->entry_count)
            continue;
        const size_t column = comment_column(text, entry + side);
        if (column <= own && gap_after(text, entry + side).length > 1)
            return column;
    }
    return gap > 1 ? own : 0;
}

void entry_rewrite(correction *fix, const text_section *section, const text_entry *entry,
                   span value)
{
    const span text = model_text_bytes(fix->ini);
    const span old = entry->value;
    if (spans_equal(old, value))
        return;
    if (!old.length && sign_of(entry) != span_end(entry->key))
        value = correction_print(fix, " %.*s", WHOLE(value));
    const size_t column = column_kept(text, section, entry);
    if (!column) {
        correction_replace(fix, old, value);
        return;
    }
    const size_t end =
        width_of(span_between(line_around(text, old.start).start, old.start)) + width_of(value);
    correction_replace(
        fix, span_between(old.start, span_end(gap_after(text, entry))),
        correction_print(fix, "%.*s%*s", WHOLE(value), column > end ? (int)(column - end) : 1, ""));
}

void entry_remove(correction *fix, const text_entry *entry)
{
    correction_replace_lines(fix, line_in_full(model_text_bytes(fix->ini), entry->key.start),
                             span_of(""));
}
