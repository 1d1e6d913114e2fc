/* Edits by whole graphemes, so that a letter and its accent stay together. */
#include "screen/line_editor.h"

#include <ctype.h>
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

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80;
}

static size_t word_start(const line_editor *line, size_t at)
{
    while (at > 0 && is_in_word(editor_text(line)[at - 1]))
        at--;
    return at;
}

static size_t word_end(const line_editor *line, size_t at)
{
    while (is_in_word(editor_text(line)[at]))
        at++;
    return at;
}

static size_t step_from_caret(const line_editor *line, bool forward, bool by_word)
{
    size_t at = line->caret;
    if (!by_word)
        return forward ? editor_next(line, at) : previous(line, at);
    while (forward && editor_text(line)[at] && !is_in_word(editor_text(line)[at]))
        at++;
    while (!forward && at > 0 && !is_in_word(editor_text(line)[at - 1]))
        at--;
    return forward ? word_end(line, at) : word_start(line, at);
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
    line->anchor = word_start(line, at);
    line->caret = word_end(line, at);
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
        if (character < 0 || character == '\r')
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
    const bool forward = key->key == KEY_RIGHT || key->key == KEY_DELETE;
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
