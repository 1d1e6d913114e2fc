/* Draws a slide onto cairo's surface for each format, and writes it as a draft. */
#include "draw/snapshot.h"

#include "base/draft.h"
#include "draw/slide.h"
#include "draw/svg_text.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct {
    const throng_sim *sim;
    const throng_keyframe *frame;
    const char *title;
    figure_painter *paint; /* if it is set, it takes the place of those */
    const void *figure;
} subject;

snapshot_format snapshot_format_of(const char *path)
{
    static const char *const EXTENSIONS[SNAPSHOT_FORMATS] = {".png", ".svg", ".pdf"};
    const char *extension = strrchr(basename(path), '.');
    snapshot_format format = SNAPSHOT_PNG;
    while (extension && format < SNAPSHOT_FORMATS && strcasecmp(extension, EXTENSIONS[format]) != 0)
        format++;
    return format;
}

/* A failure stays in the stream, where publishing finds it. */
static cairo_status_t write_bytes(void *file, const unsigned char *bytes, unsigned length)
{
    return fwrite(bytes, 1, length, file) == length ? CAIRO_STATUS_SUCCESS
                                                    : CAIRO_STATUS_WRITE_ERROR;
}

static bool draw_figure(cairo_surface_t *surface, const subject *shown, FILE *svg_elements)
{
    const pen with = {cairo_create(surface), typesetter_create()};
    if (with.type && svg_elements)
        typesetter_listen(with.type, svg_text_add, svg_elements);
    cairo_scale(with.cr, (double)SLIDE_WIDTH / SCENE_WIDTH, (double)SLIDE_HEIGHT / SCENE_HEIGHT);
    if (with.type)
        shown->paint(with, shown->figure);
    const bool drawn = with.type && cairo_status(with.cr) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(with.cr);
    typesetter_destroy(with.type);
    return drawn;
}

/* Vector formats have the PNG's units too, since that sets the resolution of a grid's raster. */
static bool draw(cairo_surface_t *surface, const subject *shown, FILE *svg_elements)
{
    if (shown->paint)
        return draw_figure(surface, shown, svg_elements);
    slide page;
    bool drawn = slide_open(&page, surface, SLIDE_WIDTH, SLIDE_HEIGHT, shown->sim, shown->title);
    if (drawn && svg_elements)
        typesetter_listen(page.with.type, svg_text_add, svg_elements);
    drawn = drawn && scene_draw(page.picture, page.with, shown->frame, SCENE_ALL);
    slide_close(&page);
    return drawn;
}

static bool finish(cairo_surface_t *surface, bool drawn)
{
    cairo_surface_finish(surface);
    drawn = drawn && cairo_surface_status(surface) == CAIRO_STATUS_SUCCESS;
    cairo_surface_destroy(surface);
    return drawn;
}

static bool write_png(FILE *file, const subject *shown)
{
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, SLIDE_WIDTH, SLIDE_HEIGHT);
    return finish(image, draw(image, shown, NULL) &&
                             cairo_surface_write_to_png_stream(image, write_bytes, file) ==
                                 CAIRO_STATUS_SUCCESS);
}

static bool write_pdf(FILE *file, const subject *shown)
{
    cairo_surface_t *page =
        cairo_pdf_surface_create_for_stream(write_bytes, file, SLIDE_WIDTH, SLIDE_HEIGHT);
    return finish(page, draw(page, shown, NULL));
}

static bool close_memory(FILE *stream)
{
    if (!stream)
        return false;
    const bool whole = !ferror(stream);
    return fclose(stream) == 0 && whole;
}

static bool write_svg(FILE *file, const subject *shown)
{
    char *document = NULL, *elements = NULL;
    size_t document_size = 0, elements_size = 0;
    FILE *to_document = open_memstream(&document, &document_size);
    FILE *to_elements = open_memstream(&elements, &elements_size);
    bool drawn = to_document && to_elements;
    if (drawn) {
        cairo_surface_t *page = cairo_svg_surface_create_for_stream(write_bytes, to_document,
                                                                    SLIDE_WIDTH, SLIDE_HEIGHT);
        cairo_svg_surface_set_document_unit(page, CAIRO_SVG_UNIT_PX);
        drawn = finish(page, draw(page, shown, to_elements));
    }
    drawn = close_memory(to_document) && drawn;
    drawn = close_memory(to_elements) && drawn;
    if (drawn)
        svg_text_merge(file, document, elements);
    free(document);
    free(elements);
    return drawn;
}

static bool write_file(const subject *shown, const char *path, throng_error *error)
{
    const snapshot_format format = snapshot_format_of(path);
    draft picture;
    int reason = draft_replace(&picture, path);
    if (!reason) {
        const bool written = format == SNAPSHOT_SVG   ? write_svg(picture.file, shown)
                             : format == SNAPSHOT_PDF ? write_pdf(picture.file, shown)
                                                      : write_png(picture.file, shown);
        reason = draft_conclude(&picture, written);
    }
    return !reason || draft_refuse(error, "the picture", path, reason);
}

bool snapshot_write(const throng_sim *sim, const throng_keyframe *frame, const char *title,
                    const char *path, throng_error *error)
{
    return write_file(&(subject){.sim = sim, .frame = frame, .title = title}, path, error);
}

bool snapshot_write_figure(figure_painter *paint, const void *figure, const char *path,
                           throng_error *error)
{
    return write_file(&(subject){.paint = paint, .figure = figure}, path, error);
}
