/* A model text's sections as the pieces of a plan, laid out as a run would draw them. */
#ifndef EDITOR_PLAN_LAYOUT_H
#define EDITOR_PLAN_LAYOUT_H

#include "editor/picture_cache.h"
#include "editor/references.h"
#include "editor/section_look.h"

typedef struct {
    section_id id;
    section_look shown; /* without a position, its place is where it was first laid out */
    const char *kind;
    bool spans; /* it is a path without points, between two stations with positions */
    bool selected;
    size_t index; /* among the nodes, or the ornaments */
} piece;

/* Start with it zeroed. It must not move. */
typedef struct {
    uint64_t revision;
    section_id inside;
    bool is_made;

    arena memory;
    piece *pieces; /* in file order */
    size_t count, chips;
    piece **of_node, **of_id;
    section_id id_limit;
    tie_list ties;
    throng_scenery scenery;
    network_drawing network; /* its parts are the scenery's nodes; the camera is the caller's */

    /* These outlast an edit, so that it moves nothing else. */
    projection onto;
    ARRAY_OF(throng_point) homes; /* by id; NAN for none */
    picture_cache pictures;
} plan_layout;

/* Shows the parts of a template, or with NO_SECTION all else. Pictures are found from `path`, which
 * may be NULL. If memory runs out it is false, and there are no pieces. */
bool plan_layout_make(plan_layout *plan, const model_text *ini, section_id inside,
                      const char *path);
/* So that the next is laid out afresh. */
void plan_layout_forget(plan_layout *plan);
void plan_layout_release(plan_layout *plan);

/* NULL if it is not on this plan. */
piece *plan_layout_find(const plan_layout *plan, section_id id);
/* Whether a drawn link stands for that one of `ties`. */
bool plan_layout_joins(const plan_layout *plan, size_t link, const tie *each);

static inline bool piece_is_node(const piece *one)
{
    return one->shown.form < FORM_ORNAMENT;
}

static inline bool piece_is_path(const piece *one)
{
    return one->shown.form == FORM_STATION && one->shown.node.type == THRONG_NODE_PATH;
}

/* In the diagram's units. Not for chips. */
box piece_box(const plan_layout *plan, const piece *one);
/* What its text must say for it to stay where it is. A path's two ends may be kept in `ends`. */
throng_points piece_place(const plan_layout *plan, const piece *one, throng_point ends[2]);
throng_point metres_at(const plan_layout *plan, point at);

#endif
