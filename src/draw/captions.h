/* The words at each part: its name, and its state beneath. */
#ifndef DRAW_CAPTIONS_H
#define DRAW_CAPTIONS_H

#include "draw/symbol_state.h"

/* Items now, or on average. */
typedef struct {
    double waiting, present;
} headcount;

void captions_write(const network_drawing *drawing, size_t part, headcount heads,
                    symbol_state *look);
void captions_draw(pen with, const network_drawing *drawing, size_t part, const symbol_state *look);
void captions_draw_name(pen with, const network_drawing *drawing, size_t part);

/* The factor by which words grow at a large zoom: more slowly than symbols, so that more fit. */
double captions_scale(const network_drawing *drawing);

#endif
