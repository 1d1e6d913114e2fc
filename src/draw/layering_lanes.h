/* A layering in the making: its lanes, and the ties by which its slots pull on each other. */
#ifndef DRAW_LAYERING_LANES_H
#define DRAW_LAYERING_LANES_H

#include "draw/layering.h"

typedef enum { LEFT, RIGHT } side;

/* Two slots that a link joins. They are in one layer where a feedback link turns round: then
 * `ends[LEFT]` is the lane, which hangs below the node `ends[RIGHT]`. */
typedef struct {
    uint32_t ends[2];
    uint32_t drop;
    uint32_t next[2]; /* in the list of each end's layer; see tie_list */
} tie;

typedef struct {
    uint32_t slot;
    double wish, weight; /* the height that it wants; while it is summed, times the weight */
    uint32_t anchor;     /* the node that it hangs below, or itself */
    uint32_t drop;
} wish;

/* Neighbours in a layer that have met, and now move as one. */
typedef struct {
    size_t first;
    double sum, weight;
} cluster;

typedef struct {
    size_t first, count;  /* its wishes */
    uint32_t tie_list[2]; /* the ties that pull from each side: an index plus 1, or 0 */
    uint32_t lanes;
    double bottom;
    bool shelves;
} layer;

/* The links that leave a node, or that come to it. Many share their lanes, as a bus. */
typedef struct {
    uint32_t links;
    uint32_t span;       /* the most layers that a forward one passes */
    uint32_t first_lane; /* 0 until the bus is laid */
} fan;

typedef struct {
    layering *out;
    const throng_scenery *scenery;
    layer *layers;
    ARRAY_OF(tie) ties;
    wish *wishes;
    size_t *wish_of; /* for each slot */
    cluster *clusters;
    fan (*fans)[2]; /* for each node, on each side */
} sweeper;

/* Once the nodes have their layers: gives each link its passage. False if memory runs out. */
bool lanes_add(sweeper *work);

#endif
