/* Where every item in sight is at this frame: in its place, on a path, gliding or falling. */
#ifndef DRAW_TRAFFIC_H
#define DRAW_TRAFFIC_H

#include "draw/network_drawing.h"

/* In the drawing's coordinates. */
typedef struct {
    point at;
    double radius, opacity;
    token look;
    throng_key item;
    uint32_t node; /* the model's; where it is, or is going */
    bool known;    /* else it is only counted, and has no key */
    bool ringed;
} sighting;

/* Start with it zeroed, and free the sightings at the end. */
typedef struct {
    ARRAY_OF(sighting) sightings;
    bool has_marked; /* in sight or not */
    point marked;
    bool failed; /* memory ran out */
} traffic;

/* `blink` is the opacity of blocked items. */
void traffic_survey(traffic *seen, network_drawing *drawing, double blink);
void traffic_draw(const traffic *seen, cairo_t *cr, token_press *press);
/* The nearest within a few pixels, or NULL. */
const sighting *traffic_pick(const traffic *seen, point at);

#endif
