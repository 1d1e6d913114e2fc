/* Gives each item a colour and a shape by its source, its sink or an attribute. Classes differ in
 * both, so that no reader depends on hue. */
#ifndef DRAW_ITEM_STYLES_H
#define DRAW_ITEM_STYLES_H

#include "draw/network_view.h"
#include "draw/tokens.h"

enum { ITEM_CLASSES = 28 };

typedef struct {
    const throng_scenery *scenery;
    item_colouring colouring;
    size_t attribute;

    uint32_t *class_after;        /* for each node, its class plus 1, or 0 */
    uint32_t nodes[ITEM_CLASSES]; /* the first of each class */
    uint32_t node_count;          /* past ITEM_CLASSES they share */

    /* What has been seen. Small whole numbers are classes; any other value makes it a scale. */
    uint32_t values;
    bool graded, saw_unknown, saw_pack;
    double low, high;
} item_styles;

/* False if memory runs out. Release it either way. */
bool item_styles_make(item_styles *styles, const throng_scenery *scenery);
void item_styles_release(item_styles *styles);
void item_styles_choose(item_styles *styles, item_colouring colouring, size_t attribute);

/* Notes what it sees, for the legend. NULL is an item of which nothing is known. */
token item_token(item_styles *styles, const throng_tag *tag);
token item_class_token(uint32_t index);
token item_unknown_token(void);
/* `share` runs from 0, the lowest value, to 1. */
rgb item_scale_colour(double share);
/* That of a source's or a sink's items, if they are told apart by it; else `otherwise`. */
rgb item_colour_of_node(const item_styles *styles, uint32_t node, rgb otherwise);

#endif
