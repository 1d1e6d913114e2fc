/* Whole pictures of real runs, in memory and in files. */
#include "draw/arrangement.h"
#include "draw/charts.h"
#include "draw/digest.h"
#include "draw/easel.h"
#include "draw/legend.h"
#include "draw/models.h"
#include "draw/network_view.h"
#include "draw/scene.h"
#include "draw/snapshot.h"
#include "support/trial.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static const trial_setup brief = {.engine = THRONG_FIBERS, .set = {"run.until=10"}};
static const box page = {0, 0, SCENE_WIDTH, SCENE_HEIGHT};

static throng_keyframe *end_of(trial run)
{
    throng_keyframe *frame = throng_keyframe_make(run.sim);
    assert_non_null(frame);
    return frame;
}

static scene *scene_of(trial run, pen with, box area)
{
    scene *picture = scene_create(run.sim, "test");
    assert_non_null(picture);
    scene_arrange(picture, with, area);
    return picture;
}

TEST(a_grid_and_a_network_share_a_page_of_any_size)
{
    static const scene_part parts[] = {SCENE_CLOCK, SCENE_MAP, SCENE_NETWORK, SCENE_COUNTERS,
                                       SCENE_PLOT};
    const box pages[] = {page, {0, 0, 800, 468}, {0, 0, 800, 720}};
    const trial run = trial_run(PASTURE JAM, brief);
    const throng_scenery *scenery = throng_scenery_of(run.sim);
    throng_keyframe *frame = end_of(run);
    const pen with = easel_open(SCENE_WIDTH, SCENE_HEIGHT);
    cairo_surface_t *image = cairo_get_target(with.cr);
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        scene *picture = scene_of(run, with, pages[i]);
        assert_true(scene_draw(picture, with, frame, SCENE_ALL));
        for (size_t a = 0; a < COUNT_OF(parts); a++) {
            const box own = scene_box(picture, parts[a]);
            assert_true(box_holds(pages[i], (point){own.x + own.width, own.y + own.height}));
            assert_true(pixels_in(image, own, COLOUR_PAGE) < own.width * own.height - 200);
            for (size_t b = 0; b < a; b++)
                assert_false(box_overlaps(own, scene_box(picture, parts[b])));
        }
        assert_true(pixels_in(image, scene_box(picture, SCENE_MAP), scenery->looks[1].colour) > 30);
        assert_true(pixels_in(image, scene_box(picture, SCENE_NETWORK), COLOUR_ITEM) > 30);

        /* A window manager may ignore the least size. */
        scene_arrange(picture, with, (box){0, 0, 1 + 60 * (double)i, 1 + 50 * (double)i});
        assert_true(scene_draw(picture, with, frame, SCENE_ALL));
        scene_destroy(picture);
    }
    easel_close(with);
    throng_keyframe_free(frame);
    trial_end(run);
}

TEST(without_a_grid_or_a_network_the_figures_fill_the_page)
{
    static const throng_gauge gauges[2] = {{.label = "put"}, {.label = "taken"}};
    const throng_scenery bare = {.gauges = gauges, .gauge_count = COUNT_OF(gauges)};
    const arrangement boxes = arrangement_for((pen){0}, page, (page_contents){&bare, .charts = 2});
    assert_true(boxes.plot.width * boxes.plot.height > 0.7 * page.width * page.height);
    assert_true(boxes.counters.height > 0 && !box_overlaps(boxes.counters, boxes.plot));
}

TEST(drawing_what_changed_gives_the_same_pixels_as_drawing_it_all)
{
    trial run = trial_load(PASTURE SHOP, brief);
    throng_keyframe_book(run.sim, 3 * throng_sim_settings(run.sim)->ticks_per_unit);
    throng_run(run.sim);
    throng_keyframe *early = throng_keyframe_collect(run.sim), *late = end_of(run);
    assert_non_null(early);

    pen with[2];
    for (int i = 0; i < 2; i++) {
        with[i] = easel_open(SCENE_WIDTH, SCENE_HEIGHT);
        cairo_scale(with[i].cr, 1.25, 1.25);
        scene *picture = scene_of(run, with[i], (box){0, 0, 1024, 576});
        const throng_keyframe *before = i == 0 ? early : NULL;
        if (before)
            assert_true(scene_draw(picture, with[i], before, SCENE_ALL));
        const throng_scenery *scenery = throng_scenery_of(run.sim);
        const scene_digest was = before ? scene_digest_of(scenery, before) : (scene_digest){0};
        const scene_digest is = scene_digest_of(scenery, late);
        assert_true(scene_draw(picture, with[i], late, scene_changes(was, is)));
        assert_int_equal(scene_changes(is, is), 0);
        scene_destroy(picture);
    }
    assert_int_equal(pixels_that_differ(cairo_get_target(with[0].cr), cairo_get_target(with[1].cr)),
                     0);
    easel_close(with[0]);
    easel_close(with[1]);
    throng_keyframe_free(early);
    throng_keyframe_free(late);
    trial_end(run);
}

/* The pixels of one colour in one part of a picture. */
static int pixels_of_part(trial run, const throng_keyframe *frame, scene_part part, rgb colour)
{
    const pen with = easel_open(SCENE_WIDTH, SCENE_HEIGHT);
    scene *picture = scene_of(run, with, page);
    assert_true(scene_draw(picture, with, frame, SCENE_ALL));
    const int count = pixels_in(cairo_get_target(with.cr), scene_box(picture, part), colour);
    scene_destroy(picture);
    easel_close(with);
    return count;
}

TEST(a_queue_shows_the_mean_wait_of_the_summary)
{
    const trial run = trial_run(SHOP, brief);
    throng_keyframe *frame = end_of(run);
    size_t till = 0;
    while (throng_scenery_of(run.sim)->nodes[till].type != THRONG_NODE_QUEUE)
        till++;
    assert_close(frame->nodes[till].mean_wait, trial_metric(run, "till.wait.mean"), 1e-12);
    const int with_wait = pixels_of_part(run, frame, SCENE_NETWORK, COLOUR_MUTED);
    frame->nodes[till].mean_wait = NAN;
    assert_true(pixels_of_part(run, frame, SCENE_NETWORK, COLOUR_MUTED) < with_wait);
    throng_keyframe_free(frame);
    trial_end(run);
}

TEST(the_warm_up_and_then_a_deadlock_are_announced)
{
    const trial run = trial_load("[run]\nwarmup = 2\n[source door]\ninterval = 3\nto = a\n"
                                 "[queue a]\ncapacity = 0\nservice = 4\nto = b\n"
                                 "[queue b]\ncapacity = 0\nservice = 4\nto = a: 0.99, out: 0.01\n"
                                 "[sink out]\n",
                                 (trial_setup){THRONG_FIBERS, .set = {"run.until=100"}});
    throng_keyframe_book(run.sim, 1);
    throng_run(run.sim);
    throng_keyframe *early = throng_keyframe_collect(run.sim), *late = end_of(run);
    assert_true(early && !early->deadlock && late->deadlock && late->deadlock_at > 0);
    assert_true(pixels_of_part(run, early, SCENE_CLOCK, COLOUR_ITEM) > 0);
    assert_int_equal(pixels_of_part(run, early, SCENE_CLOCK, COLOUR_TROUBLE), 0);
    assert_true(pixels_of_part(run, late, SCENE_CLOCK, COLOUR_TROUBLE) > 1000);
    throng_keyframe_free(early);
    throng_keyframe_free(late);
    trial_end(run);
}

#define MIXED_SEA                                                                                  \
    "[run]\ntime_unit = day\n[grid]\nwidth = 160\nheight = 120\n[sea]\n"                           \
    "[salps Thalia]\n[salps Salpa]\n[vibilia]\n[species fish]\ncount = 30\n"

TEST(a_mixed_sea_has_distinct_curves_and_a_whole_legend_in_little_room)
{
    const trial run = trial_run(MIXED_SEA, brief);
    const throng_scenery *scenery = throng_scenery_of(run.sim);
    for (size_t a = 0; a < scenery->gauge_count; a++)
        for (size_t b = 0; b < a; b++) {
            const throng_gauge one = scenery->gauges[a], other = scenery->gauges[b];
            int distance = 0;
            for (int shift = 0; shift < 24; shift += 8)
                distance +=
                    abs((int)(one.colour >> shift & 255) - (int)(other.colour >> shift & 255));
            assert_true(!one.plotted || !other.plotted || distance > 120);
        }

    const box corner = {0, 0, 352, 100};
    const pen with = easel_open(352, 100);
    legend_draw(with, corner, scenery, false, 0, &(throng_ground_ends){0});
    for (size_t i = 1; i < scenery->look_count; i++)
        assert_true(pixels_in(cairo_get_target(with.cr), corner, scenery->looks[i].colour) > 0);
    easel_close(with);
    trial_end(run);
}

TEST(a_curve_ends_at_the_last_turn)
{
    const trial run = trial_load(PASTURE, brief);
    const throng_focus usual = throng_usual_focus(run.sim);
    throng_set_focus(run.sim, &usual);
    throng_run(run.sim);
    throng_keyframe *frame = end_of(run);
    const pen with = easel_open(1000, 300);
    const throng_scenery *scenery = throng_scenery_of(run.sim);
    charts_draw(with, (box){0, 0, 1000, 300}, scenery, throng_sim_settings(run.sim), frame);
    const rgb sheep = scenery->looks[1].colour;
    assert_true(pixels_in(cairo_get_target(with.cr), (box){830, 0, 45, 300}, sheep) > 0);
    assert_int_equal(pixels_in(cairo_get_target(with.cr), (box){875, 0, 125, 300}, sheep), 0);
    easel_close(with);
    throng_keyframe_free(frame);
    trial_end(run);
}

/* A new folder, which holds one file. */
typedef struct {
    char folder[32], file[48];
} desk;

static desk desk_with_old_file(void)
{
    desk place = {.folder = "/tmp/throng-XXXXXX"};
    assert_non_null(mkdtemp(place.folder));
    snprintf(place.file, sizeof place.file, "%s/a.png", place.folder);
    FILE *file = fopen(place.file, "we");
    assert_non_null(file);
    fputs("precious", file);
    fclose(file);
    return place;
}

/* It fails if anything else was left there. */
static void clear_desk(const desk *place)
{
    assert_int_equal(unlink(place->file), 0);
    assert_int_equal(rmdir(place->folder), 0);
}

static throng_error snapshot_to(const char *path)
{
    const trial run = trial_run(JAM, brief);
    throng_keyframe *frame = end_of(run);
    throng_error error = {0};
    const bool written = snapshot_write(run.sim, frame, "jam", path, &error);
    assert_int_equal(written, error.status == THRONG_OK);
    throng_keyframe_free(frame);
    trial_end(run);
    return error;
}

TEST(a_snapshot_replaces_the_file_that_a_link_names)
{
    const desk place = desk_with_old_file();
    char link[48];
    snprintf(link, sizeof link, "%s/link.png", place.folder);
    assert_int_equal(symlink("a.png", link), 0);
    assert_int_equal(snapshot_to(link).status, THRONG_OK);
    cairo_surface_t *image = cairo_image_surface_create_from_png(place.file);
    assert_int_equal(cairo_image_surface_get_width(image), 1920);
    assert_true(pixels_in(image, (box){0, 0, 1920, 1080}, COLOUR_TROUBLE) > 500);
    cairo_surface_destroy(image);
    unlink(link);
    clear_desk(&place);
}

TEST(a_snapshot_that_fails_leaves_the_folder_as_it_was)
{
    const desk place = desk_with_old_file();
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){8192, usual.rlim_max});
    const throng_error error = snapshot_to(place.file);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_int_equal(error.status, THRONG_SYSTEM_FAILURE);
    assert_contains(error.message, "a.png: File too large\n  make room");
    char contents[16] = "";
    FILE *file = fopen(place.file, "re");
    assert_true(file && fgets(contents, sizeof contents, file));
    fclose(file);
    assert_string_equal(contents, "precious");
    clear_desk(&place);
    assert_contains(snapshot_to(place.file).message, "No such file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_and_a_network_share_a_page_of_any_size),
        cmocka_unit_test(without_a_grid_or_a_network_the_figures_fill_the_page),
        cmocka_unit_test(drawing_what_changed_gives_the_same_pixels_as_drawing_it_all),
        cmocka_unit_test(a_queue_shows_the_mean_wait_of_the_summary),
        cmocka_unit_test(the_warm_up_and_then_a_deadlock_are_announced),
        cmocka_unit_test(a_mixed_sea_has_distinct_curves_and_a_whole_legend_in_little_room),
        cmocka_unit_test(a_curve_ends_at_the_last_turn),
        cmocka_unit_test(a_snapshot_replaces_the_file_that_a_link_names),
        cmocka_unit_test(a_snapshot_that_fails_leaves_the_folder_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
