/* What every piece of the network view draws from: the layout, the camera and the state. */
#ifndef DRAW_NETWORK_STAGE_H
#define DRAW_NETWORK_STAGE_H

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
    const tableau *state;       /* only while painting */

    box window;   /* where the diagram is seen, in the drawing's coordinates */
    point origin; /* where the diagram's own lies */
    double zoom;
} network_stage;

static inline detail stage_detail(const network_stage *stage)
{
    return stage->zoom >= 0.8    ? DETAIL_FULL
           : stage->zoom >= 0.42 ? DETAIL_BRIEF
           : stage->zoom >= 0.26 ? DETAIL_SYMBOLS
                                 : DETAIL_DOTS;
}

static inline point stage_point(const network_stage *stage, point at)
{
    return (point){stage->origin.x + stage->zoom * at.x, stage->origin.y + stage->zoom * at.y};
}

static inline box stage_box(const network_stage *stage, box area)
{
    const point corner = stage_point(stage, (point){area.x, area.y});
    return (box){corner.x, corner.y, stage->zoom * area.width, stage->zoom * area.height};
}

/* From a symbol's coordinates, in which items flow to the right, to the diagram's. */
static inline point stage_within(const network_stage *stage, size_t part, point local)
{
    return spot_point(&stage->plan.spots[part],
                      (point){local.x + station_shift(&stage->folds.nodes[part]), local.y});
}

static inline bool stage_is_group(const network_stage *stage, size_t part)
{
    return stage->folds.parts[part].group != NO_GROUP;
}

/* That of a node of the model, which must be a block. */
static inline const throng_block_state *stage_block(const network_stage *stage, uint32_t node)
{
    return &stage->state->keyframe->blocks[node - throng_station_count(stage->folds.whole)];
}

/* Whether it is a block in a loop that cannot be solved, or a group that has one. */
static inline bool stage_is_faulty(const network_stage *stage, size_t part)
{
    for (uint32_t node = stage->folds.parts[part].node; node != THRONG_NO_NODE;
         node = stage->folds.next_member[node])
        if (stage->folds.whole->nodes[node].block && stage_block(stage, node)->faulty)
            return true;
    return false;
}

/* The places of those of a part's servers that can be told apart. */
static inline item_slots stage_server_slots(const network_stage *stage, size_t part)
{
    const throng_node_def *def = &stage->folds.nodes[part];
    const bool apart = !def->block && def->servers != INT64_MAX && !stage_is_group(stage, part) &&
                       !stage->options.average && stage_detail(stage) != DETAIL_DOTS;
    return apart ? server_slots(def, 0) : (item_slots){0};
}

/* All that a part's symbol and words may cover, in the drawing's coordinates. */
static inline box stage_patch(const network_stage *stage, size_t part)
{
    const node_spot *at = &stage->plan.spots[part];
    return stage_box(stage, box_inset(at->cell, at->type == SPOT_CELL ? -7 : 0, 0));
}

#endif
