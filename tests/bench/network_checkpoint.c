/* Processor time to save and to restore a small network, and one with a million items waiting. */
#include "throng/throng.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define MODEL(desk)                                                                                \
    "[run]\nuntil = 100\nmax_agents = 2000000\n[source in]\ninterval = exponential(1)\n"           \
    "to = desk\n[sink out]\n[queue desk]\nservice = exponential(0.9)\nto = out\n" desk

typedef struct {
    throng_state_image image;
    double milliseconds;
} saving;

static double milliseconds(void)
{
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

static void require(bool done, const throng_error *error)
{
    if (done)
        return;
    fprintf(stderr, "%s\n", error->message);
    _Exit(EXIT_FAILURE);
}

static void save(throng_agent *self, void *context)
{
    saving *saved = context;
    throng_error error = {0};
    const double began = milliseconds();
    require(throng_save(throng_sim_of(self), &saved->image, &error), &error);
    saved->milliseconds = milliseconds() - began;
}

static throng_model *load(const char *text)
{
    const throng_load_options options = {
        .kinds = throng_builtin_kinds(), .engine = THRONG_FIBERS, .workers = 1};
    throng_error error = {0};
    throng_model *model = throng_model_parse("model.ini", text, strlen(text), &options, &error);
    require(model, &error);
    return model;
}

static void measure(const char *title, const char *text)
{
    saving saved = {0};
    throng_model *model = load(text);
    throng_appoint(throng_model_sim(model), THRONG_NEVER,
                   (throng_visitor){.farewell = save, .context = &saved});
    throng_run(throng_model_sim(model));
    throng_model_destroy(model);

    model = load(text);
    throng_error error = {0};
    const double began = milliseconds();
    require(
        throng_restore(throng_model_sim(model), saved.image.bytes, saved.image.size, title, &error),
        &error);
    printf("%-28s %10zu bytes, saved in %9.3f ms, restored in %9.3f ms\n", title, saved.image.size,
           saved.milliseconds, milliseconds() - began);
    throng_model_destroy(model);
    free(saved.image.bytes);
}

int main(void)
{
    measure("one queue", MODEL(""));
    measure("a million items", MODEL("initial = 1000000\n"));
    measure("a million, with priorities", MODEL("initial = 1000000\npriority = integer(1, 9)\n"));
    return EXIT_SUCCESS;
}
