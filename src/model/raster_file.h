/* Reads a raster from a data file: a PNG picture, or an ESRI ASCII grid. */
#ifndef MODEL_RASTER_FILE_H
#define MODEL_RASTER_FILE_H

#include "model/data_file.h"
#include "model/loaded.h"

enum { RASTER_MAX_CELLS = 1 << 25 };

/* False after failing the model. */
bool raster_read(const throng_section *section, const setting *given, const throng_raster **field);

/* The rest leave a cause in the job when they fail. */
bool raster_from_png(compilation *job, const data_file *file, throng_raster *raster);
bool raster_from_ascii(compilation *job, const data_file *file, throng_raster *raster);
/* Sets the size, and returns the values for a reader to fill. */
double *raster_allocate(compilation *job, const data_file *file, throng_raster *raster,
                        double width, double height);

#endif
