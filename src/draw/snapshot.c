/* Draws a scene at the size of a slide, writes it beside its destination and renames it there. */
#include "draw/snapshot.h"

#include "draw/scene.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SLIDE_WIDTH = 1920, SLIDE_HEIGHT = 1080 };

static bool draw_slide(cairo_surface_t *image, const throng_sim *sim, const throng_keyframe *frame,
                       const char *title)
{
    scene *picture = scene_create(sim, title);
    const pen with = {cairo_create(image), typesetter_create()};
    bool drawn = picture && with.type && cairo_status(with.cr) == CAIRO_STATUS_SUCCESS;
    if (drawn) {
        cairo_scale(with.cr, (double)SLIDE_WIDTH / SCENE_WIDTH,
                    (double)SLIDE_HEIGHT / SCENE_HEIGHT);
        scene_arrange(picture, with, (box){0, 0, SCENE_WIDTH, SCENE_HEIGHT});
        drawn = scene_draw(picture, with, frame, SCENE_ALL);
    }
    cairo_destroy(with.cr);
    typesetter_destroy(with.type);
    scene_destroy(picture);
    return drawn;
}

typedef struct {
    FILE *file;
    int failure; /* an errno */
} png_sink;

static cairo_status_t write_bytes(void *closure, const unsigned char *bytes, unsigned length)
{
    png_sink *sink = closure;
    if (fwrite(bytes, 1, length, sink->file) == length)
        return CAIRO_STATUS_SUCCESS;
    sink->failure = errno;
    return CAIRO_STATUS_WRITE_ERROR;
}

/* Like the next, returns an errno, or 0. It closes the file. */
static int write_png(cairo_surface_t *image, FILE *file, bool to_disk)
{
    png_sink sink = {file, 0};
    if (cairo_surface_write_to_png_stream(image, write_bytes, &sink) != CAIRO_STATUS_SUCCESS)
        sink.failure = sink.failure ? sink.failure : ENOMEM;
    else if (fflush(file) != 0 || (to_disk && fsync(fileno(file)) != 0))
        sink.failure = errno;
    if (fclose(file) != 0 && sink.failure == 0)
        sink.failure = errno;
    return sink.failure;
}

static int replace_file(cairo_surface_t *image, const char *path)
{
    char *draft = NULL;
    if (asprintf(&draft, "%s.%ld.part", path, (long)gettid()) < 0)
        return ENOMEM;
    FILE *file = fopen(draft, "wbxe");
    int failure = file ? write_png(image, file, true) : errno;
    if (failure == 0 && rename(draft, path) != 0)
        failure = errno;
    if (failure != 0 && file)
        unlink(draft);
    free(draft);
    return failure;
}

/* A rename would put a plain file in place of a link, a pipe or a device. */
static int save(cairo_surface_t *image, const char *path)
{
    struct stat existing;
    if (stat(path, &existing) != 0)
        return replace_file(image, path);
    if (!S_ISREG(existing.st_mode)) {
        FILE *file = fopen(path, "wbe");
        return file ? write_png(image, file, false) : errno;
    }
    char *target = realpath(path, NULL);
    const int failure = target ? replace_file(image, target) : errno;
    free(target);
    return failure;
}

bool snapshot_write(const throng_sim *sim, const throng_keyframe *frame, const char *title,
                    const char *path, throng_error *error)
{
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, SLIDE_WIDTH, SLIDE_HEIGHT);
    const int failure = draw_slide(image, sim, frame, title) ? save(image, path) : ENOMEM;
    cairo_surface_destroy(image);
    if (failure == 0)
        return true;
    const char *cure = failure == ENOMEM ? "free some memory"
                       : failure == ENOSPC || failure == EDQUOT || failure == EFBIG
                           ? "make room there, or name a file on another disk"
                           : "name a file in a folder that exists and that you may write to";
    char cause[128];
    return throng_error_set(error, THRONG_SYSTEM_FAILURE,
                            "throng: cannot write the picture %.500s: %s\n  %s", path,
                            strerror_r(failure, cause, sizeof cause), cure);
}
