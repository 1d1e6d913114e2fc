/* What models say about their appearance, and what a viewer has asked to see of them. */
#ifndef KERNEL_SCENERY_H
#define KERNEL_SCENERY_H

#include "base/array.h"
#include "kernel/history.h"
#include "kernel/inspector.h"

#include <stdatomic.h>

typedef struct {
    throng_scenery view; /* of the arrays below */
    ARRAY_OF(throng_look_def) looks;
    ARRAY_OF(throng_ground_def) grounds;
    ARRAY_OF(throng_node_def) nodes;
    ARRAY_OF(throng_link_def) links;
    ARRAY_OF(throng_gauge) gauges;
    ARRAY_OF(throng_ornament) ornaments;
    size_t usual_ground;
    throng_viewpoint usual_viewpoint;

    throng_focus wanted; /* under the event buffer's lock */
    atomic_bool refocused;

    /* Only safepoints touch the rest. */
    throng_focus focus;
    history past;
    inspector inspector;
} scenery;

/* As throng_grid_index. */
static inline size_t scenery_index(const scenery *scene, throng_place place)
{
    const size_t row = (size_t)place.z * (size_t)scene->view.height + (size_t)place.y;
    return row * (size_t)scene->view.width + (size_t)place.x;
}

bool scenery_init(throng_sim *sim);
void scenery_free(scenery *scene);
/* As a lockstep phase ends. */
void scenery_note_history(throng_sim *sim);
/* At a safepoint: takes up the focus that the viewer last set. */
void focus_adopt(throng_sim *sim);

#endif
