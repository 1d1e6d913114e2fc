/* Holds the place of what is not written yet, so that the window links. */
#include "editor/panes.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN
forms *forms_create(void)
{
    static char vacant;
    return (void *)&vacant;
}

void forms_destroy(forms *sheets)
{
}

void tree_pane(ui *face, box area, workbench *bench, forms *sheets)
{
}

void input_pane(ui *face, box area, workbench *bench, forms *sheets)
{
}

void matrix_pane(ui *face, box area, workbench *bench, forms *sheets)
{
}

void findings_pane(ui *face, box area, workbench *bench, forms *sheets)
{
}

void forms_overlay(ui *face, box window, workbench *bench, forms *sheets)
{
}

void forms_commit(workbench *bench, forms *sheets)
{
}

// NOLINTEND
