/* How a section of a user's kind appears to a viewer: its symbol with its chief figure, and gauges
 * for the metrics that came with it. */
#ifndef EXTENSION_SHOWCASE_H
#define EXTENSION_SHOWCASE_H

#include "throng/model.h"
#include "throng/watch.h"

typedef struct {
    throng_points position;
    size_t first_entity, entity_end; /* those that were added as it was built */
    bool has_gauges;                 /* of the user's choosing */

    throng_block_def block;
    size_t index; /* among the blocks */
    bool has_chief, has_mean;
    throng_metric mean;
} showcase;

/* From a `finish` hook, after those of the built-in kinds. */
bool showcase_open(showcase *show, const throng_section *section);

#endif
