/* What every piece of the network view draws from: the layout, the camera and the state. */
#ifndef DRAW_NETWORK_DRAWING_H
#define DRAW_NETWORK_DRAWING_H

#include "draw/diagram.h"
#include "draw/folding.h"
#include "draw/item_slots.h"
#include "draw/item_styles.h"
#include "draw/network_view.h"

/* How much there is room for at a zoom. */
typedef enum { DETAIL_DOTS, DETAIL_SYMBOLS, DETAIL_BRIEF, DETAIL_FULL } detail;

enum {
    COLOUR_FEEDBACK = 0xb493d6,
    COLOUR_SHARED = 0x4fb39a,
    COLOUR_DEADLOCK = 0xff7ae6,
    COLOUR_SIGNAL = 0x9ad17b,
    COLOUR_FLUID = 0x3f9fe8,
    COLOUR_MARK = 0xffffff
};

typedef struct {
    folding folds;
    diagram plan; /* of the folded network, so its nodes are parts */
    network_options options;
    item_styles styles;
    const char *time_unit;
    cairo_surface_t **pictures; /* for each ornament; NULL for one that has none */
    const shown_state *state;   /* only while painting */

    box window;   /* where the diagram is seen, in the drawing's coordinates */
    point origin; /* where the diagram's own lies */
    double zoom;
} network_drawing;

static inline detail drawing_detail(const network_drawing *drawing)
{
    return drawing->zoom >= 0.8    ? DETAIL_FULL
           : drawing->zoom >= 0.42 ? DETAIL_BRIEF
           : drawing->zoom >= 0.26 ? DETAIL_SYMBOLS
                                   : DETAIL_DOTS;
}

static inline point drawing_point(const network_drawing *drawing, point at)
{
    return (point){drawing->origin.x + drawing->zoom * at.x,
                   drawing->origin.y + drawing->zoom * at.y};
}

static inline box drawing_box(const network_drawing *drawing, box area)
{
    const point corner = drawing_point(drawing, (point){area.x, area.y});
    return (box){corner.x, corner.y, drawing->zoom * area.width, drawing->zoom * area.height};
}

/* From a symbol's coordinates, in which items flow to the right, to the diagram's. */
static inline point drawing_within(const network_drawing *drawing, size_t part, point local)
{
    return spot_point(&drawing->plan.spots[part],
                      (point){local.x + station_shift(&drawing->folds.nodes[part]), local.y});
}

static inline bool drawing_is_group(const network_drawing *drawing, size_t part)
{
    return drawing->folds.parts[part].group != NO_GROUP;
}

/* That of a node of the model, which must be a block. */
static inline const throng_block_state *drawing_block(const network_drawing *drawing, uint32_t node)
{
    return &drawing->state->keyframe->blocks[node - throng_station_count(drawing->folds.whole)];
}

/* Whether it is a block in a loop that cannot be solved, or a group that has one. */
static inline bool drawing_is_faulty(const network_drawing *drawing, size_t part)
{
    for (uint32_t node = drawing->folds.parts[part].node; node != THRONG_NO_NODE;
         node = drawing->folds.next_member[node])
        if (drawing->folds.whole->nodes[node].block && drawing_block(drawing, node)->faulty)
            return true;
    return false;
}

/* The places of those of a part's servers that can be told apart. */
static inline item_slots drawing_server_slots(const network_drawing *drawing, size_t part)
{
    const throng_node_def *def = &drawing->folds.nodes[part];
    const bool apart = !def->block && def->servers != INT64_MAX &&
                       !drawing_is_group(drawing, part) && !drawing->options.average &&
                       drawing_detail(drawing) != DETAIL_DOTS;
    return apart ? server_slots(def, 0) : (item_slots){0};
}

/* All that a part's symbol and words may cover, in the drawing's coordinates. */
static inline box drawing_patch(const network_drawing *drawing, size_t part)
{
    const node_spot *at = &drawing->plan.spots[part];
    return drawing_box(drawing, box_inset(at->cell, at->type == SPOT_CELL ? -7 : 0, 0));
}

#endif
