/* An algebraic loop that cannot be solved: its links, and a notice of the cause beside it. */
#ifndef DRAW_FAULTY_LOOP_H
#define DRAW_FAULTY_LOOP_H

#include "draw/network_drawing.h"

enum { FAULT_NOTICE_ROOM = 96 };

/* In the diagram's units. */
box faulty_loop_bounds(const network_drawing *drawing);
/* These two do nothing unless the keyframe has a fault. */
void faulty_loop_trace(cairo_t *cr, const network_drawing *drawing);
void faulty_loop_explain(pen with, const network_drawing *drawing);

#endif
