/* Lines of text for a terminal. Whatever is put on a page stays text, and stays in its columns. */
#ifndef SCREEN_PAGE_H
#define SCREEN_PAGE_H

#include "base/array.h"
#include "draw/canvas.h"

enum { PAGE_MOST_COLUMNS = 1000, PAGE_MOST_ROWS = 500 };

typedef struct {
    ARRAY_OF(char) bytes;
    int width;
    rgb ink; /* of what was put last, or 0 */
} page_line;

/* Set the first two, and zero the rest. */
typedef struct {
    bool coloured;
    bool live; /* it may move the cursor */
    int columns, rows;
    page_line lines[PAGE_MOST_ROWS];
    bool incomplete; /* memory ran out */
} page;

void page_clear(page *sheet, int columns, int rows);
void page_release(page *sheet);

/* Each line is filled from the left; what lies outside the page is dropped. */
void page_move(page *sheet, int row, int column);
void page_repeat(page *sheet, int row, rgb ink, char glyph, int count);
/* Any bytes. A text wider than `room` ends in a tilde. */
void page_put(page *sheet, int row, rgb ink, int room, const char *text);
/* The columns that page_put would take. */
int page_width_of(const char *text);
/* Replaces, in place, what page_put would. With `lines`, line feeds stay. */
void page_make_safe(char *text, bool lines);
/* Whether a terminal might reorder the text with what stands beside it. */
bool page_is_right_to_left(const char *text);
#define LEFT_TO_RIGHT_MARK "\u200E"

/* Writes the lines that differ from `shown`, which may be NULL, each at its place on the screen.
 * The caller frees the text. NULL if memory runs out. */
char *page_changes(const page *sheet, const page *shown, size_t *length);
/* The same for the lines in use, as ordinary output. */
char *page_transcript(const page *sheet, size_t *length);

#endif
