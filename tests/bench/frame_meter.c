/* Measures what a frame of the network view costs its own thread at 1920 x 1080: the player's cycle
 * and the painting. It needs no display, and prints a row for each of its models. */
#include "base/wall_clock.h"
#include "draw/network_view.h"
#include "screen/feed.h"
#include "throng/throng.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

enum { FRAMES = 300, FRAME_RATE = 60 };

static void write_conveyors(FILE *out)
{
    for (int i = 0; i < 20; i++)
        fprintf(out,
                "[source s%d]\ninterval = 0.02\nto = p%d\n[path p%d]\nspeed = 20 m/s\npoints = (0, "
                "%d), (100, %d)\nto = out\n",
                i, i, i, 3 * i, 3 * i);
}

static void write_lines(FILE *out, int lines, int length, double interval)
{
    for (int i = 0; i < lines; i++) {
        fprintf(out, "[source s%d]\ninterval = exponential(%g)\n", i, interval);
        for (int k = 0; k < length; k++)
            fprintf(out, "to = q%d_%d\n[queue q%d_%d]\nservers = 4\nservice = exponential(%g)\n", i,
                    k, i, k, 3 * interval);
        fputs("to = out\n", out);
    }
}

static void write_rush(FILE *out)
{
    write_lines(out, 4, 5, 0.002);
}

static void write_sprawl(FILE *out)
{
    write_lines(out, 100, 100, 0.1);
}

static void *run(void *sim)
{
    throng_run(sim);
    return NULL;
}

static double thread_milliseconds(void)
{
    return (double)thread_time_now() / WALL_MILLISECOND;
}

static size_t count_moving(const shown_state *shown)
{
    size_t count = shown->glide_count;
    for (size_t i = 0; i < shown->scenery->node_count; i++)
        if (shown->scenery->nodes[i].type == THRONG_NODE_PATH)
            count += (size_t)shown->nodes[i].counts[THRONG_WAITING];
    return count;
}

static bool film(const char *name, feed *source, network_view *view, pen with)
{
    const shown_state *shown = player_shown_state(feed_player(source));
    double sum = 0, worst = 0;
    for (int frame = -6 * FRAME_RATE; frame < FRAMES; frame++) {
        const double start = thread_milliseconds();
        feed_frame_exactly(source, 6 + (double)frame / FRAME_RATE);
        if (frame >= -1 && !network_view_paint(view, with, (box){0, 0, 1280, 720}, shown))
            return false;
        const double cost = frame >= 0 ? thread_milliseconds() - start : 0;
        sum += cost;
        worst = fmax(worst, cost);
    }
    struct rusage used;
    getrusage(RUSAGE_SELF, &used);
    printf("%-10s %6zu stations %6zu moving  mean %5.1f ms  worst %5.1f ms  peak so far %4ld MB\n",
           name, shown->scenery->node_count, count_moving(shown), sum / FRAMES, worst,
           used.ru_maxrss / 1024);
    return true;
}

static bool measure(const char *name, void (*write)(FILE *), pen with)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    fputs("[run]\nuntil = 1000\n[sink out]\n", out);
    write(out);
    fclose(out);
    throng_error error = {0};
    const throng_load_options options = {
        .kinds = throng_builtin_kinds(), .engine = THRONG_FIBERS, .workers = 1};
    throng_model *model = throng_model_parse(name, text, size, &options, &error);
    free(text);
    if (!model) {
        fprintf(stderr, "%s\n", error.message);
        return false;
    }
    throng_sim *sim = throng_model_sim(model);
    feed *source = feed_create(sim);
    network_view *view = network_view_create(throng_scenery_of(sim), "s");
    throng_set_pace(sim, 1);
    pthread_t runner;
    const bool started = source && view && pthread_create(&runner, NULL, run, sim) == 0;
    const bool filmed = started && film(name, source, view, with);
    throng_interrupt(sim);
    feed_destroy(source);
    if (started)
        pthread_join(runner, NULL);
    network_view_destroy(view);
    throng_model_destroy(model);
    return filmed;
}

int main(void)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1920, 1080);
    const pen with = {cairo_create(image), typesetter_create()};
    cairo_scale(with.cr, 1.5, 1.5);
    const bool measured = with.type && measure("conveyors", write_conveyors, with) &&
                          measure("rush", write_rush, with) &&
                          measure("sprawl", write_sprawl, with);
    typesetter_destroy(with.type);
    cairo_destroy(with.cr);
    cairo_surface_destroy(image);
    return !measured;
}
