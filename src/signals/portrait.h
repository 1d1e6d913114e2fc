/* What a viewer is told of a diagram: first its scenery, and then its values in each keyframe. */
#ifndef SIGNALS_PORTRAIT_H
#define SIGNALS_PORTRAIT_H

#include "signals/diagram.h"
#include "throng/watch.h"

/* A value that is a block's own, or else a metric's. */
typedef struct {
    size_t block; /* or THRONG_NO_BLOCK */
    throng_metric metric;
    bool exists;
} shown_value;

struct portrait {
    throng_block_def *defs; /* of the blocks, and then of the outsiders */
    shown_value *outsiders, *readings;
    size_t outsider_count, reading_count;
};

/* What stands for a section in the picture. False if that fails the model. */
bool emblem_of_block(const block *b, throng_block_def *def);
throng_points place_of_outsider(const throng_section *section);
bool emblem_of_outsider(const throng_section *section, throng_sim *sim, throng_block_def *def);
/* A copy that lasts as long as the simulation; empty if that fails the model. */
const char *lasting_text(throng_sim *sim, const char *text);

/* Counters and plots for the blocks that say most. */
bool gauges_choose(diagram *d);

#endif
