/* What the passes need of the open menu. */
#ifndef SCREEN_WIDGET_MENU_H
#define SCREEN_WIDGET_MENU_H

#include "screen/widgets.h"

/* Before any panel sees the input. */
void menu_obey(ui *face);

#endif
