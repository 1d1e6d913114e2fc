/* A network in layers from left to right, with a height for everything in each layer. A link that
 * passes a layer has a thin slot there, its lane, and so never runs through a node. */
#ifndef DRAW_LAYERING_H
#define DRAW_LAYERING_H

#include "base/array.h"
#include "throng/watch.h"

/* In the diagram's units, which are pixels at a zoom of 1. */
enum { NODE_WIDTH = 128, NODE_HEIGHT = 100, LANE_HEIGHT = 22 };

typedef struct {
    uint32_t layer;
    double y; /* of its centre */
    bool low; /* a lane or a signal's block, that would rather be below the flow */
} layer_slot;

typedef enum {
    PASSAGE_FORWARD,  /* a lane in each layer between its ends */
    PASSAGE_FROM_BUS, /* the same, shared with the other links from its origin */
    PASSAGE_TO_BUS,   /* or with the others to its target */
    PASSAGE_FEEDBACK, /* a lane in each layer from its target's to its origin's */
    PASSAGE_DIRECT    /* there was no room for its lanes */
} passage_type;

typedef struct {
    passage_type type;
    uint32_t first_lane, lane_count; /* slots, in rising layers */
} link_passage;

typedef struct {
    ARRAY_OF(layer_slot) slots; /* the nodes, in the scenery's order, and then the lanes */
    size_t node_count, layer_count;
    link_passage *passages; /* one for each link */
} layering;

/* False if memory runs out. Release it either way. */
bool layering_make(layering *layers, const throng_scenery *scenery);
void layering_release(layering *layers);
double layering_slot_height(const layering *layers, size_t slot);

#endif
