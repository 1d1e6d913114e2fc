/* Any lines, as those of a painting, are refused with a cause and a cure, or give a model whose
 * start keeps its invariants. */
#include "base/array.h"
#include "base/memory_file.h"
#include "fuzz/checks.h"
#include "throng/throng.h"

#include <stdlib.h>
#include <string.h>

static void try_model(const char *text, size_t size)
{
    const throng_load_options options = {
        .kinds = throng_builtin_kinds(), .engine = THRONG_FIBERS, .workers = 1, .sealed = true};
    throng_error error = {0};
    throng_model *model = throng_model_parse("m.ini", text, size, &options, &error);
    if (model)
        require(throng_run(throng_model_sim(model))->stop != THRONG_STOP_FAILED);
    else
        require(error.status == THRONG_BAD_MODEL && strstr(error.message, "\n  "));
    throng_model_destroy(model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const homes[][2] = {{"", "obstacles."},
                                           {"[salps]\n[sea]\n", "food."},
                                           {"[salps]\n", "at."},
                                           {"[field grass]\nregrow = 3\n", "at."},
                                           {"[field dye]\ninitial = 0\n", "at."},
                                           {"[species ants]\n", "at."}};
    for (size_t i = 0; i < COUNT_OF(homes); i++) {
        memory_file text;
        require(memory_file_open(&text));
        fprintf(text.file,
                "[run]\ntime_unit = day\nuntil = 1\n[grid]\nwidth = 12\nheight = 8\ndepth = 2\n%s",
                homes[i][0]);
        for (size_t k = 0; k < size; k++) {
            if (k == 0 || data[k - 1] == '\n' || data[k - 1] == '\r')
                fputs(homes[i][1], text.file);
            fputc(data[k], text.file);
        }
        require(memory_file_close(&text));
        try_model(text.bytes, text.size);
        free(text.bytes);
    }
    return 0;
}
