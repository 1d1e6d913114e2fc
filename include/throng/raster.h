/* A map that a model reads from a PNG or an ESRI ASCII file: see THRONG_KEY_RASTER. */
#ifndef THRONG_RASTER_H
#define THRONG_RASTER_H

#include "throng/base.h"

THRONG_BEGIN_API

/* Where a map lies on the Earth, in the units of its file. */
typedef struct {
    bool known;
    bool in_degrees;    /* longitude and latitude; else metres of some projection */
    double west, north; /* the outer edges, not the centres of cells */
    double cell_width, cell_height;
} throng_georeference;

typedef struct {
    const char *name; /* as the model gives it */
    int32_t width, height;
    /* Row by row from the north-west. A picture's are from 0 (black) to 1 (white). NAN is NODATA,
     * or a pixel that is more than half transparent. */
    const double *values;
    double low, high; /* of those that are not NAN; there is at least one */
    bool is_picture;
    const bool *blue; /* whether each pixel is; NULL unless some pixel has a colour */
    throng_georeference georeference;
    const char *bytes; /* of its file */
    size_t size;
} throng_raster;

THRONG_END_API

#endif
