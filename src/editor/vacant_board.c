/* Holds the place of what is not written yet, so that the window links. */
#include "editor/panes.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN
board *board_create(void)
{
    static char vacant;
    return (void *)&vacant;
}

void board_destroy(board *drawing)
{
}

void board_pane(ui *face, box area, workbench *bench, board *drawing)
{
}

void palette_pane(ui *face, box area, workbench *bench, board *drawing)
{
}

void board_overlay(ui *face, box window, workbench *bench, board *drawing)
{
}

// NOLINTEND
