/* Any bytes, as a data file, give times or a distribution, or are refused with a line and a cure.
 */
#include "fuzz/checks.h"
#include "model/gadget.h"
#include "model/table.h"

#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const throng_load_options OPTIONS = {.kinds = GADGET_KINDS, .engine = THRONG_FIBERS};

static void check(const throng_error *error, const char *path)
{
    require(error->status == THRONG_BAD_MODEL && strstr(error->message, "\n  ") &&
            !strchr(error->message, '\033') &&
            (strstr(error->message, path) || strstr(error->message, "must be")));
}

static void try_times(const char *path)
{
    static const char text[] = "[gadget g]";
    static const throng_key_def key = {.name = "times"};
    throng_error error = {0};
    throng_model *model = throng_model_parse("m.ini", text, strlen(text), &OPTIONS, &error);
    throng_times times = {0};
    if (table_read_times(throng_model_section(model, 0), &key, span_of(path), &times))
        for (size_t i = 0; i < times.count; i++)
            require(times.items[i] >= (i ? times.items[i - 1] : 0));
    else
        check(throng_failure(throng_model_sim(model)), path);
    throng_model_destroy(model);
}

static void try_draw(const char *function, const char *path, const char *columns)
{
    char text[128];
    snprintf(text, sizeof text, "[gadget g]\nvalue = %s(\"%s\"%s)", function, path, columns);
    throng_error error = {0};
    throng_model *model = throng_model_parse("m.ini", text, strlen(text), &OPTIONS, &error);
    if (!model) {
        check(&error, path);
        return;
    }
    const gadget *subject = throng_section_object(throng_model_section(model, 0));
    throng_stream stream = throng_stream_from(1);
    require(isfinite(throng_formula_mean(subject->value)));
    for (int i = 0; i < 8; i++)
        throng_formula_value(subject->value, throng_observer(throng_model_sim(model)), &stream);
    throng_model_destroy(model);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const int file = memfd_create("sheet", 0);
    require(file >= 0 && write(file, data, size) == (ssize_t)size);
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    try_times(path);
    try_draw("empirical", path, ", \"Time\"");
    try_draw("empirical_continuous", path, ", 1, 2");
    close(file);
    return 0;
}
