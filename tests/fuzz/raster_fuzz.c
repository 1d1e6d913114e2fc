/* Any bytes, as a map, give a grid with water in it, or are refused with a cause and a cure. */
#include "fuzz/checks.h"
#include "throng/throng.h"

#include <string.h>

static void try_model(const char *text, const throng_data_file *map)
{
    throng_model *model = load_with_file(text, throng_builtin_kinds(), map);
    if (!model)
        return;
    const throng_extent *extent =
        throng_grid_extent(throng_grid_of(throng_model_section(model, 0)));
    require(extent->water > 0 && extent->water <= extent->locations && extent->layer_thickness > 0);
    throng_model_destroy(model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const throng_data_file map = {"map", (const char *)data, size};
    try_model("[grid]\nland = map", &map);
    try_model("[grid]\nbathymetry = map\nwidth = 5\ndepth = 3", &map);
    return 0;
}
