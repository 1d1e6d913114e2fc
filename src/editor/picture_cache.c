/* A picture is decoded again only when its file has changed. */
#include "editor/picture_cache.h"

#include "base/path.h"
#include "draw/ornaments.h"
#include "editor/correction.h"
#include "model/data_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_same_file(const kept_picture *one, const kept_picture *other)
{
    return strcmp(one->path, other->path) == 0 && one->about.st_size == other->about.st_size &&
           one->about.st_mtime == other->about.st_mtime;
}

const kept_picture *picture_cache_fetch(picture_cache *cache, const char *model, span name)
{
    kept_picture wanted = {.is_used = true};
    const char *beside = model && span_at(name, 0) != '/' ? model : "";
    snprintf(wanted.path, sizeof wanted.path, "%.*s%.*s", (int)path_folder_length(beside), beside,
             WHOLE(name));
    if (!name.length || stat(wanted.path, &wanted.about) != 0 || !S_ISREG(wanted.about.st_mode))
        return NULL;
    for (size_t i = 0; i < cache->count; i++) {
        kept_picture *kept = &cache->items[i];
        if (is_same_file(kept, &wanted)) {
            kept->is_used = true;
            return kept;
        }
    }
    file_bytes png = {0};
    if (file_read_bounded(wanted.path, &png) && png.count >= sizeof wanted.header) {
        memcpy(wanted.header, png.items, sizeof wanted.header);
        wanted.image = picture_decode(png.items, png.count);
    }
    free(png.items);
    if (ARRAY_PUSH(*cache, wanted))
        return &cache->items[cache->count - 1];
    cairo_surface_destroy(wanted.image);
    return NULL;
}

void picture_cache_drop_unused(picture_cache *cache)
{
    size_t kept = 0;
    for (size_t i = 0; i < cache->count; i++) {
        kept_picture *each = &cache->items[i];
        if (!each->is_used) {
            cairo_surface_destroy(each->image);
            continue;
        }
        each->is_used = false;
        memmove(&cache->items[kept++], each, sizeof *each);
    }
    cache->count = kept;
}

void picture_cache_free(picture_cache *cache)
{
    for (size_t i = 0; i < cache->count; i++)
        cairo_surface_destroy(cache->items[i].image);
    free(cache->items);
}
