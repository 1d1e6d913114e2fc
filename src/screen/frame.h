/* One slot of the triple buffer: a picture of the window, and what else the main thread must pass
 * on. A frame may be overtaken, so all of it is state, and none is news. */
#ifndef SCREEN_FRAME_H
#define SCREEN_FRAME_H

#include "screen/input.h"

/* The page is the whole window. The others can change without it, and so be copied alone. */
typedef enum {
    ZONE_PAGE,
    ZONE_CLOCK,
    ZONE_MAP,
    ZONE_NETWORK,
    ZONE_COUNTERS,
    ZONE_PLOT,
    ZONE_DRAWER,
    ZONE_TOOLBAR,
    ZONE_HEARTBEAT,
    ZONES
} zone;

typedef struct {
    cairo_rectangle_int_t pixels[ZONES];
    uint64_t versions[ZONES];
} zone_map;

/* Start with it zeroed, and destroy the image at the end. */
typedef struct {
    cairo_surface_t *image;
    zone_map zones;
    uint64_t updates; /* grows when the model's state or its moving items change */
    uint64_t rests;   /* grows after each time when no frame was due */
    char status[160]; /* for the title */
    char clipboard[INPUT_TEXT_SIZE];
    uint64_t copies;
} frame;

/* What must be copied to bring a picture that had `old` up to `latest`. Returns how many. */
static inline int zones_to_copy(const zone_map *old, const zone_map *latest,
                                cairo_rectangle_int_t areas[ZONES])
{
    int count = 0;
    for (zone each = ZONE_PAGE; each < ZONES; each++) {
        if (old->versions[each] == latest->versions[each] || latest->pixels[each].width <= 0)
            continue;
        areas[count++] = latest->pixels[each];
        if (each == ZONE_PAGE)
            break;
    }
    return count;
}

#endif
