/* Holds the place of what is not written yet, so that the window links. */
#include "editor/panes.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN
terrarium *terrarium_create(void)
{
    static char vacant;
    return (void *)&vacant;
}

void terrarium_destroy(terrarium *habitat)
{
}

void terrarium_pane(ui *face, box area, workbench *bench, terrarium *habitat)
{
}

// NOLINTEND
