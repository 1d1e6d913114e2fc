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
    /* The builder's. */
    ZONE_MENU,
    ZONE_PALETTE,
    ZONE_TREE,
    ZONE_TABS,
    ZONE_MIDDLE,
    ZONE_FINDINGS,
    ZONE_INPUTS,
    ZONE_RESULTS,
    ZONE_STATUS,
    ZONES
} zone;

typedef struct {
    cairo_rectangle_int_t pixels[ZONES];
    uint64_t versions[ZONES];
} zone_map;

/* Start with it zeroed, and destroy the image and free the clipboard at the end. */
typedef struct {
    cairo_surface_t *image;
    zone_map zones;
    uint64_t updates;  /* grows when the model's state or its moving items change */
    uint64_t rests;    /* grows after each time when no frame was due */
    char caption[512]; /* the window's title */
    char *clipboard;   /* only lent, unless frame_follow made it; NULL until a copy */
    uint64_t copies;
    uint64_t pastes;             /* grows when the clipboard's text is wanted as an input */
    cairo_rectangle_int_t caret; /* for an input method, which shows its candidates there */
} frame;

/* What must be copied to bring a picture that had `old` up to `latest`. Returns how many. */
int zones_to_copy(const zone_map *old, const zone_map *latest, cairo_rectangle_int_t areas[ZONES]);
void zones_note(zone_map *zones, zone which, cairo_rectangle_int_t drawn);

cairo_rectangle_int_t image_extent(cairo_surface_t *image);
/* `image` may be NULL. */
bool image_has_size(cairo_surface_t *image, int width, int height);

/* These three are false if memory runs out. The first replaces an image and its context, which may
 * be NULL. The second copies to `top` pixels further down. */
bool image_renew(cairo_surface_t **image, cairo_t **cr, int width, int height, double scale);
bool image_copy_zones(cairo_surface_t *into, int top, const zone_map *old, const frame *latest);
/* Makes it the same as `latest`, with an image and a clipboard of its own. */
bool frame_follow(frame *copy, const frame *latest);

#endif
