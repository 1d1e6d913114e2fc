/* Builds lines with their colours, and measures text in a terminal's cells. */
#include "screen/page.h"

#include "base/memory_file.h"

#include <fribidi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { CUBE_START = 16, GREYS_START = 232, GREY_SPREAD = 24 };

/* Looks are made to stand on a dark ground, whatever the terminal's own is. */
#define GROUND "\033[48;5;233m"
#define RESET "\033[0m"

static void append(page *sheet, page_line *line, const char *bytes, size_t length)
{
    if (!ARRAY_RESERVE(line->bytes, line->bytes.count + length)) {
        sheet->incomplete = true;
        return;
    }
    memcpy(line->bytes.items + line->bytes.count, bytes, length);
    line->bytes.count += length;
}

/* The cube's steps are 0, 95, 135, 175, 215 and 255. */
static int cube_step(int level)
{
    return level < 48 ? 0 : level < 115 ? 1 : (level - 35) / 40;
}

/* The nearest of xterm's 256 colours, which more terminals show than 24 bits. */
static int palette_index(rgb colour)
{
    const int red = (uint8_t)(colour >> 16), green = (uint8_t)(colour >> 8), blue = (uint8_t)colour;
    const int mean = (red + green + blue) / 3;
    if (abs(red - mean) + abs(green - mean) + abs(blue - mean) < 2 * GREY_SPREAD)
        return GREYS_START + (mean < 8 ? 0 : mean > 238 ? 23 : (mean - 3) / 10);
    return CUBE_START + 36 * cube_step(red) + 6 * cube_step(green) + cube_step(blue);
}

static void choose_ink(page *sheet, page_line *line, rgb ink)
{
    if (!sheet->coloured || line->ink == ink)
        return;
    char code[16];
    append(sheet, line, code,
           (size_t)snprintf(code, sizeof code, "\033[38;5;%dm", palette_index(ink)));
    line->ink = ink;
}

void page_clear(page *sheet, int columns, int rows)
{
    sheet->columns = columns < PAGE_MOST_COLUMNS ? columns : PAGE_MOST_COLUMNS;
    sheet->rows = rows < PAGE_MOST_ROWS ? rows : PAGE_MOST_ROWS;
    for (page_line *line = sheet->lines; line < sheet->lines + sheet->rows; line++) {
        line->bytes.count = 0;
        line->width = 0;
        line->ink = 0;
    }
}

void page_release(page *sheet)
{
    for (int row = 0; row < PAGE_MOST_ROWS; row++)
        free(sheet->lines[row].bytes.items);
}

void page_repeat(page *sheet, int row, rgb ink, char glyph, int count)
{
    if (row < 0 || row >= sheet->rows)
        return;
    page_line *line = &sheet->lines[row];
    if (glyph < ' ' || glyph > '~')
        glyph = '?';
    for (; count > 0 && line->width < sheet->columns; count--, line->width++) {
        if (glyph != ' ')
            choose_ink(sheet, line, ink);
        append(sheet, line, &glyph, 1);
    }
}

void page_move(page *sheet, int row, int column)
{
    if (row >= 0 && row < sheet->rows)
        page_repeat(sheet, row, 0, ' ', column - sheet->lines[row].width);
}

/* What is not UTF-8, and whatever controls a terminal or the direction of text, becomes a ?. */
static int32_t take_character(const char **text)
{
    int32_t character = 0;
    const utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)*text, -1, &character);
    *text += length > 0 ? length : 1;
    const utf8proc_category_t category = utf8proc_category(character);
    const bool is_safe = length > 0 && category != UTF8PROC_CATEGORY_CC &&
                         category != UTF8PROC_CATEGORY_CF && category != UTF8PROC_CATEGORY_ZL &&
                         category != UTF8PROC_CATEGORY_ZP;
    return is_safe ? character : character == '\t' ? ' ' : '?';
}

int page_width_of(const char *text)
{
    int width = 0;
    while (*text)
        width += utf8proc_charwidth(take_character(&text));
    return width;
}

void page_make_safe(char *text, bool lines)
{
    for (const char *unread = text; *unread;) {
        const bool stays = lines && *unread == '\n';
        const int32_t character = take_character(&unread);
        text += utf8proc_encode_char(stays ? '\n' : character, (uint8_t *)text);
    }
    *text = '\0';
}

bool page_is_right_to_left(const char *text)
{
    while (*text)
        if (FRIBIDI_IS_RTL(fribidi_get_bidi_type((FriBidiChar)take_character(&text))))
            return true;
    return false;
}

void page_put(page *sheet, int row, rgb ink, int room, const char *text)
{
    if (row < 0 || row >= sheet->rows)
        return;
    page_line *line = &sheet->lines[row];
    const int end = room < sheet->columns - line->width ? line->width + room : sheet->columns;
    if (end <= line->width)
        return;
    const bool cut = page_width_of(text) > end - line->width;
    const bool fenced = page_is_right_to_left(text);
    bool foreign = false;
    choose_ink(sheet, line, ink);
    if (fenced)
        append(sheet, line, LEFT_TO_RIGHT_MARK, strlen(LEFT_TO_RIGHT_MARK));
    while (*text) {
        const int32_t character = take_character(&text);
        if (line->width + utf8proc_charwidth(character) > end - cut)
            break;
        uint8_t encoded[4];
        append(sheet, line, (char *)encoded, (size_t)utf8proc_encode_char(character, encoded));
        line->width += utf8proc_charwidth(character);
        foreign |= character > '~';
    }
    if (fenced)
        append(sheet, line, LEFT_TO_RIGHT_MARK, strlen(LEFT_TO_RIGHT_MARK));
    /* Terminals differ on the widths of some characters, so say where the next one goes. */
    if (foreign && sheet->live) {
        char code[16];
        append(sheet, line, code, (size_t)snprintf(code, sizeof code, "\033[%dG", line->width + 1));
    }
    page_repeat(sheet, row, ink, '~', cut);
}

static bool is_same(const page_line *one, const page_line *other)
{
    return one->bytes.count == other->bytes.count &&
           (!one->bytes.count ||
            memcmp(one->bytes.items, other->bytes.items, one->bytes.count) == 0);
}

static void write_line(FILE *stream, const page_line *line)
{
    if (line->bytes.count)
        fwrite(line->bytes.items, 1, line->bytes.count, stream);
}

static char *close_text(memory_file *text, const page *sheet, size_t *length)
{
    const bool whole = memory_file_close(text) && !sheet->incomplete;
    *length = text->size;
    if (whole)
        return text->bytes;
    free(text->bytes);
    return NULL;
}

char *page_changes(const page *sheet, const page *shown, size_t *length)
{
    memory_file text;
    if (!memory_file_open(&text))
        return NULL;
    FILE *stream = text.file;
    const bool afresh = !shown || shown->columns != sheet->columns || shown->rows != sheet->rows;
    if (afresh)
        fputs(sheet->coloured ? GROUND "\033[2J" : "\033[2J", stream);
    for (int row = 0; row < sheet->rows; row++) {
        const page_line *line = &sheet->lines[row];
        if (afresh ? !line->width : is_same(line, &shown->lines[row]))
            continue;
        fprintf(stream, "\033[%dH", row + 1);
        write_line(stream, line);
        if (line->width < sheet->columns) /* else it would erase the last column */
            fputs("\033[K", stream);
    }
    return close_text(&text, sheet, length);
}

char *page_transcript(const page *sheet, size_t *length)
{
    memory_file text;
    if (!memory_file_open(&text))
        return NULL;
    FILE *stream = text.file;
    int used = sheet->rows;
    while (used > 0 && !sheet->lines[used - 1].width)
        used--;
    for (int row = 0; row < used; row++) {
        fputs(sheet->coloured ? GROUND "\033[K" : "", stream);
        write_line(stream, &sheet->lines[row]);
        fputs(sheet->coloured ? RESET "\n" : "\n", stream);
    }
    putc('\n', stream);
    return close_text(&text, sheet, length);
}
