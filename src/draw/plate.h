/* A figure for a paper: graphs side by side, which share a scale of values and a key. The same
 * plate always gives the same bytes. */
#ifndef DRAW_PLATE_H
#define DRAW_PLATE_H

#include "draw/graph.h"
#include "draw/snapshot.h"

enum { PLATE_MAX_PANELS = 12 };

typedef struct {
    graph panels[PLATE_MAX_PANELS];
    size_t count;
    const char *note; /* in small print at the foot; may be NULL */
} plate;

/* Of one graph of curves: the graph itself, or a panel for each curve if they would tangle. */
plate plate_of_curves(graph curves);

/* Whether it needs the whole width of a page. */
bool plate_is_wide(const plate *shown);
/* For snapshot_put_page and snapshot_write_page. The plate must outlive it. */
figure_page plate_page(const plate *shown);

#endif
