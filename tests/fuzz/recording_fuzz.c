/* Any bytes as a recording, and as the schedule of a model that has races. */
#include "experiment/playback.h"
#include "throng/schedule.h"

#include <string.h>

typedef struct {
    const uint8_t *bytes;
    size_t size;
} piece;

static size_t read_once(void *context, const uint8_t **bytes)
{
    piece *left = context;
    const size_t size = left->size;
    *bytes = left->bytes;
    left->size = 0;
    return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    throng_error error = {0};
    playback in;
    playback_parse(&in, "fuzz.rec", bytes, size, &error);
    playback_close(&in);

    /* Checksums keep a fuzzer from the schedule inside a file. */
    static const char text[] =
        "[run]\nuntil = 9\nwarmup = 2\n[source in]\ninterval = 1\nbatch = 2\nto = desk\n"
        "[queue desk]\nservers = 2\nservice = 2\npatience = 1\nto = out\n[sink out]";
    const throng_load_options load = {.kinds = throng_builtin_kinds(), .workers = 2};
    throng_model *model =
        throng_model_parse("fuzz.ini", text, strlen(text), &load, &(throng_error){0});
    piece schedule = {bytes, size};
    if (throng_replay(throng_model_sim(model), (throng_schedule_reader){read_once, &schedule}))
        throng_run(throng_model_sim(model));
    throng_model_destroy(model);
    return 0;
}
