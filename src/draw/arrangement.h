/* Where the parts of a scene lie on its page. */
#ifndef DRAW_ARRANGEMENT_H
#define DRAW_ARRANGEMENT_H

#include "draw/network_view.h"

/* A part that the scene lacks, or has no room for, is empty. */
typedef struct {
    box page, clock, map, network, counters, plot, legend;
} arrangement;

typedef struct {
    const throng_scenery *scenery;
    size_t charts;
    bool glyphs;
    bool wants_width; /* the figures go below, and not beside */
} page_contents;

/* For a network alone: true unless height serves it much better. It lays the network out twice. */
bool arrangement_wants_width(const throng_scenery *scenery, const network_view *network, box page);

arrangement arrangement_for(pen with, box page, page_contents contents);

#endif
