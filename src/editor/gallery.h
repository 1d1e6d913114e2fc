/* The examples, each with its opening words and a small picture of a short run. */
#ifndef EDITOR_GALLERY_H
#define EDITOR_GALLERY_H

#include "base/array.h"
#include "draw/text.h"
#include "experiment/examples.h"
#include "screen/runner.h"
#include "throng/model.h"

typedef struct {
    char *path;
    example_name name;
    char gist[256];
    bool is_wanted, is_tried; /* the caller sets the first, for one that is in sight */
    cairo_surface_t *picture; /* may be NULL */
} gallery_entry;

/* Start with it zeroed. */
typedef struct {
    bool listed;
    ARRAY_OF(gallery_entry) entries;

    /* The one that is being run for its picture. */
    gallery_entry *running;
    throng_model *model;
    runner run;
    double began;
} gallery;

enum { THUMBNAIL_WIDTH = 240, THUMBNAIL_HEIGHT = 104 };

/* Once is enough. */
void gallery_list(gallery *shown);
void gallery_release(gallery *shown);

/* Goes on with the pictures that are wanted, and never waits. Returns whether one is new. */
bool gallery_develop(gallery *shown, pen with, const throng_section_kind *const *kinds, double now);
bool gallery_is_busy(const gallery *shown);
/* Drops the run in hand. */
void gallery_rest(gallery *shown);

#endif
