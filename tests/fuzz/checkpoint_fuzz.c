/* Any bytes as a checkpoint's file, and as changes to the state inside one. */
#include "experiment/checkpoint.h"
#include "throng/visits.h"

#include <stdlib.h>
#include <string.h>

static const char MODEL[] =
    "[run]\nuntil = 9\nmax_agents = 500\n[source in]\ninterval = 0.5\nto = desk\n"
    "[queue desk]\nservers = 2\nservice = 2\npatience = 1\nto = out\n[sink out]\n"
    "[grid]\nwidth = 3\nheight = 3\n[species ants]\ncount = 3\n";

static throng_model *load(void)
{
    const throng_load_options options = {throng_builtin_kinds(), THRONG_FIBERS, .workers = 1};
    return throng_model_parse("fuzz.ini", MODEL, strlen(MODEL), &options, &(throng_error){0});
}

static throng_time save(throng_agent *self, void *image)
{
    if (!throng_save(throng_sim_of(self), image, &(throng_error){0}))
        abort();
    return THRONG_NEVER;
}

static throng_state_image sound_image(void)
{
    throng_state_image image = {0};
    throng_model *model = load();
    throng_sim *sim = throng_model_sim(model);
    throng_appoint(sim, throng_sim_settings(sim)->until / 2,
                   (throng_visitor){save, .context = &image});
    throng_run(sim);
    throng_model_destroy(model);
    return image;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    checkpoint in;
    checkpoint_parse(&in, "fuzz", bytes, size, &(throng_error){0});
    checkpoint_close(&in);

    /* Checksums keep a fuzzer from the state inside a file. Each three bytes say where and what. */
    const throng_state_image image = sound_image();
    for (size_t i = 0; i + 2 < size; i += 3)
        image.bytes[(size_t)(bytes[i] << 8 | bytes[i + 1]) % image.size] = bytes[i + 2];
    throng_model *model = load();
    throng_restore(throng_model_sim(model), image.bytes, image.size, "fuzz", &(throng_error){0});
    throng_model_destroy(model);
    free(image.bytes);
    return 0;
}
