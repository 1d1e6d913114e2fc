/* The boxes that are taken on a plan, filed by where they lie. */
#ifndef DRAW_TAKEN_BOXES_H
#define DRAW_TAKEN_BOXES_H

#include "base/array.h"
#include "draw/canvas.h"

enum { CLAIM_BUCKETS = 1 << 15 };

typedef struct {
    box area;
    bool solid;    /* links go round it */
    uint32_t next; /* in its bucket: an index plus 1, or 0 */
} claim;

typedef struct {
    ARRAY_OF(claim) filed; /* a box is filed once for each square that it touches */
    uint32_t buckets[CLAIM_BUCKETS];
    bool failed; /* memory ran out */
} taken_boxes;

/* NULL if memory runs out. */
taken_boxes *taken_boxes_create(void);
void taken_boxes_destroy(taken_boxes *taken);

void taken_boxes_add(taken_boxes *taken, box area, bool solid);
/* A solid box counts if it is within `margin`. */
bool taken_boxes_overlap(const taken_boxes *taken, box area, double margin);
/* The first solid box that a line cuts into, or NULL. It holds until the next is added. */
const box *taken_box_in_the_way(const taken_boxes *taken, point from, point to);

/* Whether a line passes through the inside of a box. */
bool line_cuts(point from, point to, box area);

#endif
