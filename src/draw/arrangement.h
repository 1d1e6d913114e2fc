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
    const network_view *network; /* or NULL */
    size_t charts;
    bool glyphs;
} page_contents;

arrangement arrangement_for(pen with, box page, page_contents contents);

#endif
