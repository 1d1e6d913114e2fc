/* Tells a raster's format by its first bytes, and checks what its reader made of it. */
#include "model/raster_file.h"

#include "model/expression.h"
#include "model/formula.h"

#include <math.h>
#include <string.h>

double *raster_allocate(compilation *job, const data_file *file, throng_raster *raster,
                        double width, double height)
{
    if (width * height > RASTER_MAX_CELLS) {
        compilation_refuse(job,
                           "%s is %.0f x %.0f, and the limit for a map is 2^25 cells\n"
                           "  export it at a coarser resolution",
                           file->path, width, height);
        return NULL;
    }
    raster->width = (int32_t)width;
    raster->height = (int32_t)height;
    double *values = ARENA_NEW(&job->model->memory, double, (size_t)(width * height));
    if (!values)
        compilation_out_of_memory(job);
    raster->values = values;
    return values;
}

static bool begins_with(const data_file *file, const char *magic)
{
    return file->source.size >= strlen(magic) &&
           memcmp(file->source.bytes, magic, strlen(magic)) == 0;
}

static bool decode(compilation *job, data_file *file, throng_raster *raster)
{
    static const struct {
        const char *magic, *name;
    } others[] = {{"\xFF\xD8\xFF", "JPEG"}, {"II*", "TIFF"},       {"II+", "TIFF"},
                  {"MM", "TIFF"},           {"GIF8", "GIF"},       {"CDF", "NetCDF"},
                  {"\x89HDF", "NetCDF"},    {"PK\x03\x04", "zip"}, {"\x1F\x8B", "gzip"}};
    if (begins_with(file, "\x89PNG"))
        return raster_from_png(job, file, raster);
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (begins_with(file, others[i].magic))
            return compilation_refuse(
                job,
                "%s is a %s file\n"
                "  save it as PNG, or as ESRI ASCII with `gdal_translate -of AAIGrid`",
                file->path, others[i].name);
    return data_file_decode(job, file) && raster_from_ascii(job, file, raster);
}

static bool find_range(compilation *job, const data_file *file, throng_raster *raster)
{
    raster->low = INFINITY;
    raster->high = -INFINITY;
    for (size_t i = 0; i < (size_t)raster->width * (size_t)raster->height; i++) {
        const double value = raster->values[i];
        raster->low = value < raster->low ? value : raster->low;
        raster->high = value > raster->high ? value : raster->high;
    }
    return raster->low <= raster->high ||
           compilation_refuse(job, "all of %s is %s\n  check the area that was exported",
                              file->path, raster->is_picture ? "transparent" : "NODATA");
}

static bool open_raster(compilation *job, span name, const throng_raster **field)
{
    scope_follow(&job->scope, &name);
    data_file *file = data_file_fetch(job, span_unquote(name));
    if (!file)
        return false;
    if (!file->raster) {
        throng_raster *raster = ARENA_NEW(&job->model->memory, throng_raster, 1);
        if (!raster)
            return compilation_out_of_memory(job);
        raster->name = file->source.name;
        raster->bytes = file->source.bytes;
        raster->size = file->source.size;
        if (!decode(job, file, raster) || !find_range(job, file, raster))
            return false;
        file->raster = raster;
    }
    *field = file->raster;
    return true;
}

bool raster_read(const throng_section *section, const setting *given, const throng_raster **field)
{
    compilation job;
    return (compilation_start_for(&job, section, given, USE_CONSTANT, NULL) &&
            open_raster(&job, given->value, field)) ||
           section_blame(section, given->key->name, &job.cause);
}
