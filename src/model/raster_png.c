/* Reads a PNG of any colour type and bit depth. Its samples are data, so gamma is not applied. */
#include "model/raster_file.h"

#include <errno.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

/* Every picture is expanded to four samples of 16 bits. A colour is more than a tint if its samples
 * differ by a sixteenth of their range. */
enum { RED, GREEN, BLUE, ALPHA, SAMPLES, PIXEL_SIZE = 2 * SAMPLES, FULL = 65535, TINT = 4096 };

typedef struct {
    compilation *job;
    const data_file *file;
    throng_raster *raster;
    size_t taken;
    png_bytep pixels;
} reading;

static void give_up(png_structp png, png_const_charp cause)
{
    const reading *in = png_get_error_ptr(png);
    if (errno == ENOMEM)
        compilation_out_of_memory(in->job);
    else
        compilation_refuse(in->job, "%s is a damaged PNG (%s)\n  save or copy it again",
                           in->file->path, cause);
    png_longjmp(png, 1);
}

static void ignore(png_structp png, png_const_charp warning)
{
    (void)png;
    (void)warning;
}

static void take_bytes(png_structp png, png_bytep into, size_t count)
{
    reading *in = png_get_io_ptr(png);
    if (count > in->file->source.size - in->taken)
        png_error(png, "it is cut short");
    memcpy(into, in->file->source.bytes + in->taken, count);
    in->taken += count;
}

static bool convert(const reading *in, double *values, size_t count)
{
    bool *blue = ARENA_NEW(&in->job->model->memory, bool, count);
    if (!blue)
        return compilation_out_of_memory(in->job);
    for (size_t i = 0; i < count; i++) {
        int32_t of[SAMPLES];
        for (size_t k = 0; k < SAMPLES; k++)
            of[k] = png_get_uint_16(in->pixels + i * PIXEL_SIZE + 2 * k);
        if (of[ALPHA] <= FULL / 2) {
            values[i] = NAN;
            continue;
        }
        /* Luma, by Rec. 601. */
        values[i] = (299 * of[RED] + 587 * of[GREEN] + 114 * of[BLUE]) / (1000.0 * FULL);
        blue[i] = of[BLUE] > of[RED] + TINT && of[BLUE] > of[GREEN] - TINT;
        if (abs(of[RED] - of[GREEN]) > TINT || abs(of[GREEN] - of[BLUE]) > TINT ||
            abs(of[BLUE] - of[RED]) > TINT)
            in->raster->blue = blue;
    }
    return true;
}

static bool read_picture(png_structp png, png_infop info, reading *in)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, in, take_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    const size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    double *values = raster_allocate(in->job, in->file, in->raster, (double)width, (double)height);
    if (!values)
        return false;
    png_set_expand_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, FULL, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    in->pixels = calloc(width * height, PIXEL_SIZE);
    if (!in->pixels)
        return compilation_out_of_memory(in->job);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, in->pixels + y * width * PIXEL_SIZE, NULL);
    png_read_end(png, NULL);
    return convert(in, values, width * height);
}

bool raster_from_png(compilation *job, const data_file *file, throng_raster *raster)
{
    reading in = {.job = job, .file = file, .raster = raster};
    errno = 0; /* nothing else tells a shortage of memory from damage */
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &in, give_up, ignore);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    raster->is_picture = true;
    const bool read = info ? read_picture(png, info, &in) : compilation_out_of_memory(job);
    png_destroy_read_struct(&png, &info, NULL);
    free(in.pixels);
    return read;
}
