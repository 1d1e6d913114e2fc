/* Edits by whole graphemes, so that a letter and its accent stay together. */
#include "screen/line_editor.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

static size_t decode(const char *text, int32_t *character)
{
    const utf8proc_ssize_t taken = utf8proc_iterate((const uint8_t *)text, -1, character);
    return taken > 0 ? (size_t)taken : 1;
}

size_t editor_next(const line_editor *line, size_t at)
{
    int32_t state = 0;
    for (int32_t before = -1, character = 0; line->text[at]; before = character) {
        const size_t length = decode(line->text + at, &character);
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
    while (at > 0 && is_in_word(line->text[at - 1]))
        at--;
    return at;
}

static size_t word_end(const line_editor *line, size_t at)
{
    while (is_in_word(line->text[at]))
        at++;
    return at;
}

static size_t step_from_caret(const line_editor *line, bool forward, bool by_word)
{
    size_t at = line->caret;
    if (!by_word)
        return forward ? editor_next(line, at) : previous(line, at);
    while (forward && line->text[at] && !is_in_word(line->text[at]))
        at++;
    while (!forward && at > 0 && !is_in_word(line->text[at - 1]))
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
    *line = (line_editor){0};
    editor_insert(line, text);
}

void editor_select_all(line_editor *line)
{
    line->anchor = 0;
    line->caret = strlen(line->text);
}

void editor_select_word(line_editor *line, size_t at)
{
    line->anchor = word_start(line, at);
    line->caret = word_end(line, at);
}

bool editor_copy(const line_editor *line, char into[INPUT_TEXT_SIZE])
{
    const size_t length = selection_end(line) - selection_start(line);
    if (length == 0)
        return false;
    memcpy(into, line->text + selection_start(line), length);
    into[length] = '\0';
    return true;
}

void editor_insert(line_editor *line, const char *text)
{
    const line_editor old = *line;
    const char *rest = old.text + selection_end(&old);
    const size_t room = sizeof line->text - 1 - strlen(rest);
    size_t at = selection_start(&old);
    /* A cell that is copied from a spreadsheet ends with a line end. */
    for (size_t length = 0; text[strspn(text, "\r\n")]; text += length) {
        int32_t character = 0;
        length = decode(text, &character);
        if (at + length > room)
            break;
        if (character < 0 || character == '\r')
            continue;
        memcpy(line->text + at, character < ' ' ? " " : text, length);
        at += length;
    }
    memcpy(line->text + at, rest, strlen(rest) + 1);
    line->caret = line->anchor = at;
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
        line->caret = key->key == KEY_HOME ? 0 : strlen(line->text);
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
