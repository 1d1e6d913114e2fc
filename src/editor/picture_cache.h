/* The pictures of a plan, kept from one edit to the next. */
#ifndef EDITOR_PICTURE_CACHE_H
#define EDITOR_PICTURE_CACHE_H

#include "base/array.h"
#include "model/span.h"

#include <cairo.h>
#include <limits.h>
#include <sys/stat.h>

typedef struct {
    char path[PATH_MAX];
    struct stat about;
    char header[32]; /* which tells its size */
    cairo_surface_t *image;
    bool is_used;
} kept_picture;

typedef ARRAY_OF(kept_picture) picture_cache;

/* `name` starts from the folder of the file `model`, which may be NULL. NULL if there is no such
 * file, or memory runs out. */
const kept_picture *picture_cache_fetch(picture_cache *cache, const char *model, span name);
/* Drops those that nobody has fetched since it was last called. */
void picture_cache_drop_unused(picture_cache *cache);
void picture_cache_free(picture_cache *cache);

#endif
