/* Moves the points that a section has on the plan, in its text. */
#ifndef EDITOR_POINT_SHIFT_H
#define EDITOR_POINT_SHIFT_H

#include "editor/correction.h"

void shift_section(correction *fix, const text_section *section, throng_point by);

#endif
