/* Any bytes either load and review as a model, or are refused with a cause and a cure. */
#include "throng/model.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const throng_load_options options = {
        .kinds = throng_builtin_kinds(), .engine = THRONG_FIBERS, .workers = 1};
    throng_error error = {0};
    throng_model *model = throng_model_parse("m.ini", (const char *)data, size, &options, &error);
    if (model)
        throng_model_review(model);
    else if (error.status == THRONG_OK || !strstr(error.message, "\n  "))
        __builtin_trap();
    throng_model_destroy(model);
    return 0;
}
