/* Any bytes, as the file of a series, give rising knots of finite values, or a cause and a cure. */
#include "model/series.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void require(bool holds)
{
    if (!holds)
        __builtin_trap();
}

static void try_series(const throng_data_file *file, const char *keys)
{
    static const throng_section_kind *const kinds[] = {&throng_series_kind, NULL};
    const throng_load_options options = {.kinds = kinds,
                                         .engine = THRONG_FIBERS,
                                         .sealed = true,
                                         .data_files = file,
                                         .data_file_count = 1};
    char text[256];
    snprintf(text, sizeof text, "[run]\ntime_unit = day\n[series v]\nfile = d.csv\n%s", keys);
    throng_error error = {0};
    throng_model *model = throng_model_parse("m.ini", text, strlen(text), &options, &error);
    if (!model) {
        require(error.status == THRONG_BAD_MODEL && strstr(error.message, "\n  ") &&
                !strchr(error.message, '\033'));
        return;
    }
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
