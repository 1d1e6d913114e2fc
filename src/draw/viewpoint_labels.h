/* Tells the viewer of a grid with depth from where it is seen, and how deep things lie. */
#ifndef DRAW_VIEWPOINT_LABELS_H
#define DRAW_VIEWPOINT_LABELS_H

#include "draw/grid_view.h"

/* Two phrases in ASCII, such as "from above" and "layer 2: 20 to 30 m". */
typedef struct {
    const char *side;
    char planes[96];
} viewpoint_words;

viewpoint_words viewpoint_in_words(const throng_scenery *scenery, throng_viewpoint viewpoint);

/* Cuts from `area` the room that the next needs. */
void viewpoint_labels_make_room(box *area, const throng_scenery *scenery,
                                throng_viewpoint viewpoint);
/* Around a map that has been drawn: a heading, and for a side an axis of depth. */
void viewpoint_labels_draw(const grid_view *view, pen with, const throng_scenery *scenery,
                           throng_viewpoint viewpoint);

#endif
