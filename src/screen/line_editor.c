/* Edits by whole graphemes, so that a letter and its accent stay together. */
#include "screen/line_editor.h"

#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static size_t decode(const char *text, int32_t *character)
{
    const utf8proc_ssize_t taken = utf8proc_iterate((const uint8_t *)text, -1, character);
    return taken > 0 ? (size_t)taken : 1;
}

const char *editor_text(const line_editor *line)
{
    return line->long_text ? line->long_text : line->text;
}

void editor_release(line_editor *line)
{
    free(line->long_text);
    *line = (line_editor){.grows = line->grows, .edits = line->edits};
}

size_t editor_next(const line_editor *line, size_t at)
{
    int32_t state = 0;
    for (int32_t before = -1, character = 0; editor_text(line)[at]; before = character) {
        const size_t length = decode(editor_text(line) + at, &character);
        if (before >= 0 && utf8proc_grapheme_break_stateful(before, character, &state))
            break;
        at += length;
    }
    return at;
}

static size_t previous(const line_editor *line, size_t at)
{
    size_t before = 0;
    for (size_t next = 0; (next = editor_next(line, before)) < at;)
        before = next;
    return before;
}

/* Whether the character that starts at `at` is a letter, a digit, an accent or _. */
static bool is_in_word(const line_editor *line, size_t at)
{
    int32_t character = 0;
    decode(editor_text(line) + at, &character);
    const utf8proc_category_t sort = utf8proc_category(character);
    return character == '_' || (sort >= UTF8PROC_CATEGORY_LU && sort <= UTF8PROC_CATEGORY_NO);
}

static size_t skip_back(const line_editor *line, size_t at, bool of_word)
{
    for (size_t before = at; before-- > 0;) {
        if (utf8_continues(editor_text(line)[before]))
            continue;
        if (is_in_word(line, before) != of_word)
            break;
        at = before;
    }
    /* An accent stays with a sign that is no letter. */
    return at > 0 ? editor_next(line, previous(line, at)) : 0;
}

static size_t skip_on(const line_editor *line, size_t at, bool of_word)
{
    while (editor_text(line)[at] && is_in_word(line, at) == of_word)
        at = editor_next(line, at);
    return at;
}

static size_t step_from_caret(const line_editor *line, bool forward, bool by_word)
{
    const size_t at = line->caret;
    if (!by_word)
        return forward ? editor_next(line, at) : previous(line, at);
    if (forward)
        return skip_on(line, skip_on(line, at, false), true);
    const size_t start = skip_back(line, skip_back(line, at, false), true);
    return start < at ? start : previous(line, at);
}

/* As its first letter that has a direction. */
static bool runs_leftward(const line_editor *line)
{
    for (const char *text = editor_text(line); *text;) {
        int32_t character = 0;
        text += decode(text, &character);
        const utf8proc_propval_t sort = utf8proc_get_property(character)->bidi_class;
        if (sort == UTF8PROC_BIDI_CLASS_L || sort == UTF8PROC_BIDI_CLASS_R ||
            sort == UTF8PROC_BIDI_CLASS_AL)
            return sort != UTF8PROC_BIDI_CLASS_L;
    }
    return false;
}

static size_t selection_start(const line_editor *line)
{
    return line->caret < line->anchor ? line->caret : line->anchor;
}

static size_t selection_end(const line_editor *line)
{
    return line->caret < line->anchor ? line->anchor : line->caret;
}

void editor_set(line_editor *line, const char *text)
{
    editor_select_all(line);
    editor_insert(line, text);
}

void editor_select_all(line_editor *line)
{
    line->anchor = 0;
    line->caret = strlen(editor_text(line));
}

void editor_select_word(line_editor *line, size_t at)
{
    line->anchor = skip_back(line, at, true);
    line->caret = skip_on(line, at, true);
}

span editor_selection(const line_editor *line)
{
    const char *text = editor_text(line);
    return span_between(text + selection_start(line), text + selection_end(line));
}

/* Returns the length that it wrote, which is never more than that of `text`. */
static size_t copy_as_one_line(char *into, const char *text)
{
    /* A cell that is copied from a spreadsheet ends with a line end. */
    const char *end = text + strlen(text);
    while (end > text && (end[-1] == '\r' || end[-1] == '\n'))
        end--;
    size_t at = 0;
    for (size_t length = 0; text < end; text += length) {
        int32_t character = 0;
        length = decode(text, &character);
        if (character < 0 || (character == '\r' && text[1] == '\n'))
            continue;
        memcpy(into + at, character < ' ' ? " " : text, length);
        at += length;
    }
    return at;
}

void editor_insert(line_editor *line, const char *text)
{
    const char *old = editor_text(line), *rest = old + selection_end(line);
    char *joined = malloc(strlen(old) + strlen(text) + 1);
    line->overflowed = true;
    if (!joined)
        return;
    size_t at = selection_start(line);
    memcpy(joined, old, at);
    at += copy_as_one_line(joined + at, text);
    memcpy(joined + at, rest, strlen(rest) + 1);
    const size_t size = strlen(joined) + 1;
    const bool fits = size <= sizeof line->text;
    if (fits || line->grows) {
        line->edits += strcmp(joined, old) != 0;
        editor_release(line);
        if (fits)
            memcpy(line->text, joined, size);
        else
            line->long_text = joined;
        line->caret = line->anchor = at;
    }
    if (line->long_text != joined)
        free(joined);
}

bool editor_obey(line_editor *line, const input *key)
{
    const bool selected = line->caret != line->anchor;
    const bool forward =
        key->key == (runs_leftward(line) ? KEY_LEFT : KEY_RIGHT) || key->key == KEY_DELETE;
    switch (key->key) {
    case KEY_LEFT:
    case KEY_RIGHT:
        if (selected && !key->shift && !key->control)
            line->caret = forward ? selection_end(line) : selection_start(line);
        else
            line->caret = step_from_caret(line, forward, key->control);
        break;
    case KEY_HOME:
    case KEY_END:
        line->caret = key->key == KEY_HOME ? 0 : strlen(editor_text(line));
        break;
    case KEY_BACKSPACE:
    case KEY_DELETE:
        if (!selected)
            line->caret = step_from_caret(line, forward, key->control);
        editor_insert(line, "");
        return true;
    case 'a':
        editor_select_all(line);
        return true;
    default:
        return false;
    }
    if (!key->shift)
        line->anchor = line->caret;
    return true;
}
