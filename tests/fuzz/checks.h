/* What the fuzzers of data files share. */
#ifndef FUZZ_CHECKS_H
#define FUZZ_CHECKS_H

#include "throng/model.h"

#include <string.h>

static inline void require(bool holds)
{
    if (!holds)
        __builtin_trap();
}

/* NULL if the model is refused, which must be with a cause and a cure, and no terminal's escape. */
static inline throng_model *load_with_file(const char *text,
                                           const throng_section_kind *const *kinds,
                                           const throng_data_file *file)
{
    const throng_load_options options = {.kinds = kinds,
                                         .engine = THRONG_FIBERS,
                                         .sealed = true,
                                         .data_files = file,
                                         .data_file_count = 1};
    throng_error error = {0};
    throng_model *model = throng_model_parse("m.ini", text, strlen(text), &options, &error);
    require(model || (error.status == THRONG_BAD_MODEL && strstr(error.message, "\n  ") &&
                      !strchr(error.message, '\033')));
    return model;
}

#endif
