/* A picture is the map or the diagram of `throng run`, after as much as runs in a moment. */
#include "editor/gallery.h"

#include "base/append.h"
#include "draw/scene.h"
#include "throng/control.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double longest_run = 0.05; /* seconds */
/* The picture is the middle of the part, without its legend or caption. */
static const double network_magnification = 2.6, legend_height = 48, caption_height = 24;
/* A grid that is wider than this is cut to fill the picture, and any other is shown whole. */
enum { SMALL_GRID = 32, LEAST_GIST = 36 };

static char *end_of_gist(char *words)
{
    return strlen(words) > LEAST_GIST ? strstr(words + LEAST_GIST, ". ") : NULL;
}

/* The first sentence of the comment that opens the file, or two if that is short. */
static void read_gist(gallery_entry *example)
{
    FILE *file = fopen(example->path, "re");
    if (!file)
        return;
    char line[sizeof example->gist], *gist = example->gist;
    while (!end_of_gist(gist) && fgets(line, sizeof line, file) && line[0] == ';') {
        const char *words = line + strspn(line, "; ");
        APPEND_TEXT(example->gist, "%.*s ", (int)strcspn(words, "\r\n"), words);
    }
    char *stop = end_of_gist(gist);
    if (stop)
        stop[1] = '\0';
    fclose(file);
}

void gallery_list(gallery *shown)
{
    if (shown->listed)
        return;
    shown->listed = true;
    example_list found = examples_list();
    for (size_t i = 0; i < found.count; i++) {
        gallery_entry example = {.path = strdup(found.paths[i])};
        if (!example.path)
            break;
        example.name = example_name_of(example.path);
        read_gist(&example);
        if (!ARRAY_PUSH(shown->entries, example))
            free(example.path);
    }
    free(found.paths);
}

static void drop_run(gallery *shown)
{
    if (shown->model)
        throng_model_destroy(shown->model);
    shown->model = NULL;
    shown->running = NULL;
}

void gallery_rest(gallery *shown)
{
    if (shown->running) {
        throng_interrupt(throng_model_sim(shown->model));
        runner_join(&shown->run);
        shown->running->is_tried = false;
        drop_run(shown);
    }
    for (size_t i = 0; i < shown->entries.count; i++)
        shown->entries.items[i].is_wanted = false;
}

void gallery_release(gallery *shown)
{
    gallery_rest(shown);
    for (size_t i = 0; i < shown->entries.count; i++) {
        free(shown->entries.items[i].path);
        cairo_surface_destroy(shown->entries.items[i].picture);
    }
    free(shown->entries.items);
}

static void draw_network(network_view *view, pen with, const throng_scenery *scenery,
                         const throng_keyframe *frame)
{
    shown_state *still = shown_state_create(scenery);
    if (!still)
        return;
    shown_state_load(still, frame);
    network_options options = network_view_options(view);
    options.labels = false;
    network_view_configure(view, options);
    cairo_scale(with.cr, 1 / network_magnification, 1 / network_magnification);
    network_view_paint(view, with,
                       (box){0, 0, network_magnification * THUMBNAIL_WIDTH,
                             network_magnification * THUMBNAIL_HEIGHT + legend_height},
                       still);
    shown_state_destroy(still);
}

static void draw_map(grid_view *view, pen with, const throng_scenery *scenery,
                     const throng_keyframe *frame)
{
    const double across = (double)THUMBNAIL_WIDTH / scenery->width;
    const double down = (double)THUMBNAIL_HEIGHT / scenery->height;
    const double side =
        scenery->width > SMALL_GRID ? ceil(fmax(across, down)) : floor(fmin(across, down));
    view->options.unlabelled = true;
    box area = box_around((point){THUMBNAIL_WIDTH / 2.0, THUMBNAIL_HEIGHT / 2.0},
                          side * scenery->width, side * scenery->height);
    area.height += caption_height;
    grid_view_draw(view, with, area, scenery, frame);
}

static cairo_surface_t *picture_of(throng_sim *sim, pen like)
{
    const double density = canvas_density(like.cr);
    scene *views = scene_create(sim, "");
    throng_keyframe *frame = throng_keyframe_make(sim);
    cairo_surface_t *picture = NULL;
    if (views && frame && (scene_grid(views) || scene_network(views))) {
        picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)(THUMBNAIL_WIDTH * density),
                                             (int)(THUMBNAIL_HEIGHT * density));
        const pen with = {cairo_create(picture), like.type};
        canvas_colour(with.cr, COLOUR_PANEL);
        cairo_paint(with.cr);
        cairo_scale(with.cr, density, density);
        if (scene_grid(views))
            draw_map(scene_grid(views), with, throng_scenery_of(sim), frame);
        else
            draw_network(scene_network(views), with, throng_scenery_of(sim), frame);
        cairo_destroy(with.cr);
    }
    throng_keyframe_free(frame);
    scene_destroy(views);
    return picture;
}

static gallery_entry *next_wanted(const gallery *shown)
{
    for (size_t i = 0; i < shown->entries.count; i++)
        if (shown->entries.items[i].is_wanted && !shown->entries.items[i].is_tried)
            return &shown->entries.items[i];
    return NULL;
}

static void run_next(gallery *shown, const throng_section_kind *const *kinds, double now)
{
    shown->running = next_wanted(shown);
    if (!shown->running)
        return;
    const throng_load_options load = {.kinds = kinds, .engine = THRONG_FIBERS, .workers = 1};
    throng_error error = {0};
    shown->running->is_tried = true;
    shown->began = now;
    shown->model = throng_model_load(shown->running->path, &load, &error);
    if (!shown->model || !runner_start(&shown->run, throng_model_sim(shown->model), &error))
        drop_run(shown);
}

bool gallery_develop(gallery *shown, pen with, const throng_section_kind *const *kinds, double now)
{
    const bool has_ended = shown->running && runner_has_ended(&shown->run);
    if (has_ended) {
        runner_join(&shown->run);
        shown->running->picture = picture_of(throng_model_sim(shown->model), with);
        drop_run(shown);
    }
    if (!shown->running)
        run_next(shown, kinds, now);
    else if (now > shown->began + longest_run)
        throng_interrupt(throng_model_sim(shown->model));
    return has_ended;
}

bool gallery_is_busy(const gallery *shown)
{
    return shown->running || next_wanted(shown);
}
