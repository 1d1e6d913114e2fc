/* Any bytes, as the file of a series, give rising knots of finite values, or a cause and a cure. */
#include "fuzz/checks.h"
#include "model/series.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void try_series(const throng_data_file *file, const char *keys)
{
    static const throng_section_kind *const kinds[] = {&throng_series_kind, NULL};
    char text[256];
    snprintf(text, sizeof text, "[run]\ntime_unit = day\n[series v]\nfile = d.csv\n%s", keys);
    throng_model *model = load_with_file(text, kinds, file);
    if (!model)
        return;
    const throng_series *series = throng_series_of(throng_model_find(model, "v"));
    for (size_t i = 0; i < series->count; i++) {
        const throng_period knot = series->knots[i];
        require(isfinite(knot.value) && (i == 0 || knot.from > series->knots[i - 1].from));
        require(knot.from < 0 || series->keys.cycle ||
                throng_series_value(series, knot.from) == knot.value);
    }
    require(throng_series_next_knot(series, 0) > 0 && isfinite(throng_series_value(series, 0)));
    throng_model_destroy(model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const throng_data_file file = {"d.csv", size ? (const char *)data : "", size};
    try_series(&file, "");
    try_series(&file, "column = 2\ngaps = bridge\nbeyond = hold\ndates = day_first\nunit = degC");
    try_series(&file, "time_column = date\nstart = 2024-03-01\ncycle = 1 year");
    return 0;
}
