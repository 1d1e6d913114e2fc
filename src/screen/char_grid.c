/* Fits a grid to the page. A character is about twice as tall as it is wide, so a location takes
 * two where there is room, and a character stands for a block twice as tall as wide where there is
 * not. */
#include "screen/char_grid.h"

#include <stdio.h>
#include <string.h>

enum { BORDER = 2, LEGEND_GAP = 3, LEGEND_WIDTH = 26, FERTILE = 128 };
enum { GROUND_INK = 0x3f7f5f };

typedef struct {
    int across, down; /* cells in a character */
    int spacing;      /* characters for a cell */
    int columns, rows;
    int block, quorum; /* the cells of a whole block, and the occupants that it needs to show one */
} fit;

static int divide_up(int whole, int part)
{
    return (whole + part - 1) / part;
}

/* If any occupant sufficed, a thin and even crowd would fill the picture. So a block must be as
 * full as the grid is, or else half full. */
static int quorum_for(const throng_keyframe *frame, int block)
{
    const int64_t cells = (int64_t)frame->columns * frame->rows;
    int64_t occupied = 0;
    for (int64_t i = 0; i < cells; i++)
        occupied += frame->looks[i] != THRONG_EMPTY;
    const int64_t mean = (occupied * block + cells - 1) / cells;
    return (int)(mean < block / 2 ? mean : block / 2);
}

static fit fit_to(const throng_keyframe *frame, int columns, int rows)
{
    if (2 * frame->columns <= columns && frame->rows <= rows)
        return (fit){1, 1, 2, frame->columns, frame->rows, 1, 1};
    const int least_across = divide_up(frame->columns, columns);
    const int least_down = divide_up(frame->rows, rows);
    /* A side is far wider than deep, so there the axes shrink apart. */
    const int down = frame->viewpoint.side != THRONG_FROM_ABOVE || least_down > 2 * least_across - 1
                         ? least_down
                         : 2 * least_across - 1;
    const int across = frame->viewpoint.side != THRONG_FROM_ABOVE || least_across > down / 2
                           ? least_across
                           : down / 2;
    const int block = (across < frame->columns ? across : frame->columns) *
                      (down < frame->rows ? down : frame->rows);
    return (fit){across,
                 down,
                 1,
                 divide_up(frame->columns, across),
                 divide_up(frame->rows, down),
                 block,
                 quorum_for(frame, block)};
}

typedef enum { BACKDROP_BARE, BACKDROP_FERTILE, BACKDROP_LAND } backdrop;

/* The commonest look that is not empty, and what most of the block is behind it. */
static throng_look survey_block(const throng_keyframe *frame, size_t look_count, fit by, int column,
                                int row, backdrop *behind)
{
    int counts[THRONG_MAX_LOOKS + 1];
    memset(counts, 0, look_count * sizeof *counts);
    int balance = 0, cells = 0, land = 0;
    for (int y = row * by.down; y < (row + 1) * by.down && y < frame->rows; y++) {
        const size_t start = (size_t)y * (size_t)frame->columns;
        for (int x = column * by.across; x < (column + 1) * by.across && x < frame->columns; x++) {
            counts[frame->looks[start + (size_t)x]]++;
            cells++;
            land += frame->land && frame->land[start + (size_t)x] == UINT8_MAX;
            balance += frame->ground[start + (size_t)x] >= FERTILE ? 1 : -1;
        }
    }
    *behind = 2 * land > cells ? BACKDROP_LAND : balance > 0 ? BACKDROP_FERTILE : BACKDROP_BARE;
    counts[THRONG_EMPTY] = 0;
    int occupants = 0;
    throng_look commonest = THRONG_EMPTY;
    for (size_t look = 1; look < look_count; look++) {
        occupants += counts[look];
        if (counts[look] > counts[commonest])
            commonest = (throng_look)look;
    }
    /* A block at the edge is smaller. */
    return occupants >= (int64_t)by.quorum * cells / by.block ? commonest : THRONG_EMPTY;
}

static void draw_rule(page *sheet, int row, fit by)
{
    page_repeat(sheet, row, COLOUR_LINE, '+', 1);
    page_repeat(sheet, row, COLOUR_LINE, '-', by.columns * by.spacing);
    page_repeat(sheet, row, COLOUR_LINE, '+', 1);
}

static void draw_cells(page *sheet, int top, fit by, const throng_scenery *scenery,
                       const throng_keyframe *frame, char ground_glyph)
{
    draw_rule(sheet, top, by);
    for (int row = 0; row < by.rows; row++) {
        const int line = top + 1 + row;
        page_repeat(sheet, line, COLOUR_LINE, '|', 1);
        for (int column = 0; column < by.columns; column++) {
            backdrop behind = BACKDROP_BARE;
            const throng_look look =
                survey_block(frame, scenery->look_count, by, column, row, &behind);
            if (look != THRONG_EMPTY)
                page_repeat(sheet, line, scenery->looks[look].colour, scenery->looks[look].glyph,
                            1);
            else if (behind == BACKDROP_LAND)
                page_repeat(sheet, line, THRONG_LAND_COLOUR, THRONG_LAND_GLYPH, 1);
            else
                page_repeat(sheet, line, GROUND_INK,
                            (char)(behind == BACKDROP_FERTILE ? ground_glyph : ' '), 1);
            page_repeat(sheet, line, 0, ' ', by.spacing - 1);
        }
        page_repeat(sheet, line, COLOUR_LINE, '|', 1);
    }
    draw_rule(sheet, top + 1 + by.rows, by);
}

/* The first of some faint marks that no look has. */
static char free_ground_glyph(const throng_scenery *scenery)
{
    for (const char *glyph = ".`,'_"; *glyph; glyph++) {
        size_t look = 0;
        while (look < scenery->look_count && scenery->looks[look].glyph != *glyph)
            look++;
        if (look == scenery->look_count)
            return *glyph;
    }
    return ' ';
}

static bool bears(const throng_look_def *look, const char *label)
{
    return look->label && strcmp(look->label, label) == 0;
}

/* The looks with this one's label, each glyph once. False if an earlier one has listed them. */
static bool list_look(page *sheet, int row, int left, const throng_scenery *scenery, size_t first)
{
    const char *label = scenery->looks[first].label;
    for (size_t i = 0; i < first; i++)
        if (bears(&scenery->looks[i], label))
            return false;
    char listed[THRONG_MAX_LOOKS + 2] = "";
    page_move(sheet, row, left);
    for (size_t i = first; i < scenery->look_count; i++) {
        const throng_look_def *look = &scenery->looks[i];
        if (bears(look, label) && !strchr(listed, look->glyph)) {
            listed[strlen(listed)] = look->glyph;
            page_repeat(sheet, row, look->colour, look->glyph, 1);
        }
    }
    page_repeat(sheet, row, 0, ' ', 1);
    page_put(sheet, row, COLOUR_TEXT, sheet->columns, label);
    return true;
}

/* Returns the row after its last. */
static int draw_legend(page *sheet, int row, int end, int left, const throng_scenery *scenery,
                       const char *ground, char ground_glyph)
{
    const int looks_end = end - (ground != NULL);
    for (size_t i = 1; i < scenery->look_count && row < looks_end; i++) {
        if (row == looks_end - 1 && i + 1 < scenery->look_count) {
            page_move(sheet, row, left);
            page_put(sheet, row++, COLOUR_MUTED, sheet->columns, "and more");
        } else if (scenery->looks[i].label) {
            row += list_look(sheet, row, left, scenery, i);
        }
    }
    if (ground && row < end) {
        page_move(sheet, row, left);
        page_repeat(sheet, row, GROUND_INK, ground_glyph, 1);
        page_put(sheet, row, COLOUR_TEXT, sheet->columns, " much ");
        page_put(sheet, row++, COLOUR_TEXT, sheet->columns, ground);
    }
    return row;
}

int char_grid_draw(page *sheet, int top, int rows, const throng_scenery *scenery,
                   const throng_keyframe *frame)
{
    const int legend = sheet->columns / 3 < LEGEND_WIDTH ? sheet->columns / 3 : LEGEND_WIDTH;
    const int columns = sheet->columns - legend - LEGEND_GAP - BORDER;
    if (columns < 1 || rows <= BORDER)
        return 0;
    const fit by = fit_to(frame, columns, rows - BORDER);
    const char *ground = frame->ground_shown < scenery->ground_count
                             ? scenery->grounds[frame->ground_shown].label
                             : NULL;
    const char ground_glyph = (char)(ground ? free_ground_glyph(scenery) : ' ');
    draw_cells(sheet, top, by, scenery, frame, ground_glyph);

    const int left = by.columns * by.spacing + BORDER + LEGEND_GAP;
    const int across = by.across * frame->scale, down = by.down * frame->scale;
    const bool shrunk = across > 1 || down > 1;
    int end = draw_legend(sheet, top, top + rows - shrunk, left, scenery, ground, ground_glyph);
    if (shrunk) {
        char scale[64];
        snprintf(scale, sizeof scale, "each is %d x %d locations", across, down);
        page_move(sheet, end, left);
        page_put(sheet, end++, COLOUR_MUTED, sheet->columns, scale);
    }
    return end - top > by.rows + BORDER ? end - top : by.rows + BORDER;
}
