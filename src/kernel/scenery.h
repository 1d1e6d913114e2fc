/* What models say about their appearance, and the history of the plotted gauges. */
#ifndef KERNEL_SCENERY_H
#define KERNEL_SCENERY_H

#include "base/array.h"
#include "throng/watch.h"

typedef struct {
    throng_scenery view; /* of the arrays below */
    ARRAY_OF(throng_look_def) looks;
    ARRAY_OF(throng_node_def) nodes;
    ARRAY_OF(throng_link_def) links;
    ARRAY_OF(throng_gauge) gauges;
    bool plots;

    /* The last sample is the latest; those before it are at least `history_gap` apart. */
    ARRAY_OF(throng_time) history_times;
    ARRAY_OF(double) history;
    throng_time history_gap;
} scenery;

bool scenery_init(throng_sim *sim);
void scenery_free(scenery *scene);
/* Samples the plotted gauges at the observer's time. */
void scenery_note_history(throng_sim *sim);

#endif
