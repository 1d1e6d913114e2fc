/* Draws a slide onto cairo's surface for each format, and writes it as a draft. */
#include "draw/snapshot.h"

#include "base/draft.h"
#include "base/memory_file.h"
#include "base/path.h"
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
    point size; /* of a figure for print; else 0 */
} subject;

/* The surface's units to one of a figure's. */
static double scale_of(const subject *shown, snapshot_format format)
{
    static const double in_print[] = {
        [SNAPSHOT_PNG] = 4, [SNAPSHOT_SVG] = 1, [SNAPSHOT_PDF] = 0.75};
    return shown->size.x > 0 ? in_print[format] : (double)SLIDE_WIDTH / SCENE_WIDTH;
}

static point size_of(const subject *shown, snapshot_format format)
{
    const double scale = scale_of(shown, format);
    return shown->size.x > 0 ? (point){scale * shown->size.x, scale * shown->size.y}
                             : (point){SLIDE_WIDTH, SLIDE_HEIGHT};
}

snapshot_format snapshot_format_of(const char *path)
{
    static const char *const EXTENSIONS[SNAPSHOT_FORMATS] = {".png", ".svg", ".pdf"};
    snapshot_format format = SNAPSHOT_PNG;
    while (format < SNAPSHOT_FORMATS && !path_has_extension(path, EXTENSIONS[format]))
        format++;
    return format;
}

/* A failure stays in the stream, where publishing finds it. */
static cairo_status_t write_bytes(void *file, const unsigned char *bytes, unsigned length)
{
    return fwrite(bytes, 1, length, file) == length ? CAIRO_STATUS_SUCCESS
                                                    : CAIRO_STATUS_WRITE_ERROR;
}

static bool draw_figure(cairo_surface_t *surface, const subject *shown, snapshot_format format,
                        FILE *svg_elements)
{
    const pen with = {cairo_create(surface), typesetter_create()};
    if (with.type && svg_elements)
        typesetter_listen(with.type, svg_text_add, svg_elements);
    if (with.type && shown->size.x > 0)
        typesetter_suit_print(with.type);
    cairo_scale(with.cr, scale_of(shown, format), scale_of(shown, format));
    if (with.type)
        shown->paint(with, shown->figure);
    const bool drawn = with.type && cairo_status(with.cr) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(with.cr);
    typesetter_destroy(with.type);
    return drawn;
}

/* Vector formats have the PNG's units too, since that sets the resolution of a grid's raster. */
static bool draw(cairo_surface_t *surface, const subject *shown, snapshot_format format,
                 FILE *svg_elements)
{
    if (shown->paint)
        return draw_figure(surface, shown, format, svg_elements);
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
    const point size = size_of(shown, SNAPSHOT_PNG);
    cairo_surface_t *image =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)size.x, (int)size.y);
    return finish(image, draw(image, shown, SNAPSHOT_PNG, NULL) &&
                             cairo_surface_write_to_png_stream(image, write_bytes, file) ==
                                 CAIRO_STATUS_SUCCESS);
}

static bool write_pdf(FILE *file, const subject *shown)
{
    const point size = size_of(shown, SNAPSHOT_PDF);
    cairo_surface_t *page = cairo_pdf_surface_create_for_stream(write_bytes, file, size.x, size.y);
    /* Without today's date, the same picture is the same file. */
    cairo_pdf_surface_set_metadata(page, CAIRO_PDF_METADATA_CREATE_DATE, "");
    return finish(page, draw(page, shown, SNAPSHOT_PDF, NULL));
}

static bool write_svg(FILE *file, const subject *shown)
{
    memory_file document, elements;
    bool drawn = memory_file_open(&document);
    drawn = memory_file_open(&elements) && drawn;
    if (drawn) {
        const point size = size_of(shown, SNAPSHOT_SVG);
        cairo_surface_t *page =
            cairo_svg_surface_create_for_stream(write_bytes, document.file, size.x, size.y);
        cairo_svg_surface_set_document_unit(page, CAIRO_SVG_UNIT_PX);
        drawn = finish(page, draw(page, shown, SNAPSHOT_SVG, elements.file));
    }
    drawn = memory_file_close(&document) && drawn;
    drawn = memory_file_close(&elements) && drawn;
    if (drawn)
        svg_text_merge(file, document.bytes, elements.bytes);
    free(document.bytes);
    free(elements.bytes);
    return drawn;
}

static bool put(FILE *file, const subject *shown, snapshot_format format)
{
    if (format == SNAPSHOT_SVG)
        return write_svg(file, shown);
    return format == SNAPSHOT_PDF ? write_pdf(file, shown) : write_png(file, shown);
}

static bool write_file(const subject *shown, const char *path, throng_error *error)
{
    draft picture;
    int reason = draft_replace(&picture, path);
    if (!reason)
        reason = draft_conclude(&picture, put(picture.file, shown, snapshot_format_of(path)));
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

static subject subject_of(figure_page page)
{
    return (subject){.paint = page.paint, .figure = page.figure, .size = page.size};
}

bool snapshot_write_page(figure_page page, const char *path, throng_error *error)
{
    const subject shown = subject_of(page);
    return write_file(&shown, path, error);
}

bool snapshot_put(FILE *file, const throng_sim *sim, const throng_keyframe *frame,
                  const char *title)
{
    return write_png(file, &(subject){.sim = sim, .frame = frame, .title = title});
}

bool snapshot_put_page(FILE *file, figure_page page, snapshot_format format)
{
    const subject shown = subject_of(page);
    return put(file, &shown, format);
}
