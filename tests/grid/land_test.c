/* Depth and land: what a map makes of the grid, and where one can go in it. */
#include "grid/maps.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#define ESRI(columns, rows) "ncols " #columns "\nnrows " #rows "\nxllcorner 0\nyllcorner 0\n"

static const trial_setup fibers = {.engine = THRONG_FIBERS, .workers = 1};

/* The water layers of each column as a digit, with a slash after each row. */
static void assert_floor(const char *text, const char *wanted)
{
    const trial run = trial_load(text, fibers);
    const throng_extent *extent = throng_grid_extent(grid_in(run));
    char found[128] = "", *next = found;
    size_t water = 0;
    for (throng_place at = {0}; at.y < extent->height; at.y++, *next++ = '/')
        for (at.x = 0; at.x < extent->width; at.x++) {
            *next++ = (char)('0' + throng_grid_water_layers(grid_in(run), at));
            water += (size_t)(next[-1] - '0');
        }
    assert_string_equal(found, wanted);
    assert_int_equal(extent->water, water);
    trial_end(run);
}

TEST(a_mask_gives_the_size_and_is_resampled_only_if_it_has_the_shape)
{
    write_file("m.asc", ESRI(4, 2) "cellsize 50\n1 1 0 0\n1 0 -9999 1\n");
    assert_floor("[grid]\nland = m.asc", "0011/0110/");
    assert_floor("[grid]\nland = m.asc\ndepth = 3\nland_is = zero", "3300/3033/");
    assert_floor("[grid]\nland = m.asc\nland_is = nodata", "1111/1101/");
    assert_floor("[grid]\nland = m.asc\nwidth = 2", "01/");
    assert_floor("[grid]\nland = m.asc\nheight = 4", "00001111/00001111/00111100/00111100/");
    assert_contains(trial_error("[grid]\nland = m.asc\nwidth = 4\nheight = 4", fibers).message,
                    "land: m.asc is 4 x 2, which is not the shape of the 4 x 4 grid");
    write_file("dry.asc", ESRI(1, 1) "1");
    assert_contains(trial_error("[grid]\nland = dry.asc", fibers).message, "all land");
    write_file("far.asc", ESRI(4, 2) "cellsize 70\n1 1 1 1\n1 1 1 1\n");
    assert_contains(trial_error("[grid]\nland = m.asc\nbathymetry = far.asc", fibers).message,
                    "one extent and projection");
    assert_contains(trial_error("[grid]\nwidth = 4", fibers).message, "needs the key \"height\"");
    assert_contains(trial_error("[grid]\nwidth = 40000\nheight = 40000\ndepth = 2", fibers).message,
                    "depth: the grid has 3200000000 locations");
}

TEST(elevations_and_depths_give_the_same_floor)
{
    write_file("up.asc", ESRI(6, 1) "cellsize 1\n5 -1 -14 -16 -40 -9999");
    write_file("down.asc", ESRI(6, 1) "cellsize 1\n0 1 14 16 40 -9999");
    assert_floor("[grid]\nbathymetry = up.asc\ndepth = 4", "011240/");
    assert_floor("[grid]\nbathymetry = down.asc\ndepth = 4", "011240/");
    assert_floor("[grid]\nbathymetry = up.asc\ndepth = 4\nlayer_thickness = 5 m", "013340/");
    assert_floor("[grid]\nbathymetry = up.asc\nbathymetry_is = depth", "100000/");
}

static void paint(uint32_t west, uint32_t middle, uint32_t east)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = 3, .height = 1, .format = PNG_FORMAT_RGBA};
    const uint32_t colours[] = {west, middle, east};
    png_byte bytes[12];
    for (int i = 0; i < 12; i++)
        bytes[i] = (png_byte)(colours[i / 4] >> (24 - i % 4 * 8));
    assert_true(png_image_write_to_file(&image, "m.png", 0, bytes, 0, NULL));
}

TEST(a_picture_is_read_as_people_draw_maps)
{
    static const char model[] = "[grid]\nland = m.png";
    paint(0x000000ff, 0xffffffff, 0xffffffff);
    assert_floor(model, "011/");
    assert_floor("[grid]\nland = m.png\nland_is = light", "100/");
    paint(0xf2efe9ff, 0x001060ff, 0xaad3dfff); /* pale land, and two seas */
    assert_floor(model, "011/");
    paint(0x70e070ff, 0, 0);
    assert_floor(model, "011/");
    paint(0, 0x2040ffff, 0x2040ffff);
    assert_floor(model, "011/");
    paint(0xff0000ff, 0x00ff00ff, 0x00ff00ff);
    assert_contains(trial_error(model, fibers).message, "add `land_is = dark`");
    paint(0xffffffff, 0x808080ff, 0x000000ff);
    assert_floor("[grid]\nbathymetry = m.png\ndepth = 8", "048/");
}

TEST(a_map_in_degrees_gives_locations_their_size_in_metres)
{
    write_file("m.asc", "ncols 2\nnrows 2\nxllcorner 7\nyllcorner 59.9\ncellsize 0.1\n0 0\n0 1");
    const trial run = trial_load("[grid]\nland = m.asc\nwidth = 4", fibers);
    const throng_extent *extent = throng_grid_extent(grid_in(run));
    const double twentieth_of_a_degree = 2 * M_PI * 6371e3 / 360 / 20;
    assert_close(extent->cell_height, twentieth_of_a_degree, 0.1);
    assert_close(extent->cell_width, twentieth_of_a_degree / 2, 0.1);
    assert_close(extent->georeference.north, 60.1, 1e-9);
    trial_end(run);
}

enum { SIDE = 9, LAYERS = 3 };

/* A diagonal wall whose locations touch only at corners, and an uneven floor. */
static int walled(int x, int y)
{
    return x == y ? 0 : 1 + (x * 5 + y * 3) % LAYERS;
}

TEST(no_shift_enters_land_or_crosses_a_diagonal_wall)
{
    chart_floor(SIDE, SIDE, walled);
    const trial run = trial_load("[grid]\nbathymetry = floor.asc\ndepth = 3", fibers);
    const throng_grid *grid = grid_in(run);
    const size_t locations = throng_grid_extent(grid)->locations;
    size_t made = 0;
    for (size_t i = 0; i < locations * locations; i++) {
        const throng_place from = throng_grid_place(grid, i / locations);
        const throng_place to = throng_grid_place(grid, i % locations);
        if (from.z >= walled(from.x, from.y))
            continue;
        const int32_t dx = to.x - from.x, dy = to.y - from.y, dz = to.z - from.z;
        const throng_place end = throng_grid_drift(grid, from, dx, dy, dz);
        assert_true(end.z < walled(end.x, end.y) && (end.x > end.y) == (from.x > from.y));
        throng_place moved = from;
        const bool arrived = throng_grid_shift_3d(grid, &moved, dx, dy, dz);
        assert_int_equal(arrived, memcmp(&end, &to, sizeof to) == 0);
        assert_memory_equal(&moved, arrived ? &to : &from, sizeof to);
        made += arrived && from.z == 0 && to.z == 0;
    }
    /* At the surface each half is convex, so all its 36 locations reach each other. */
    assert_int_equal(made, 2 * 36 * 36);
    trial_end(run);
}

enum { BAY_WIDTH = 23, BAY_HEIGHT = 17 };

static int with_rocks(int x, int y)
{
    if (x < 0 || x >= BAY_WIDTH || y < 0 || y >= BAY_HEIGHT)
        return 0;
    const int depth = (x * 7 + y * y) % 61;
    return depth < LAYERS ? depth : LAYERS;
}

TEST(water_is_open_as_far_as_the_nearest_rock_or_edge)
{
    chart_floor(BAY_WIDTH, BAY_HEIGHT, with_rocks);
    const trial run = trial_load("[grid]\nbathymetry = floor.asc\ndepth = 3", fibers);
    const throng_grid *grid = grid_in(run);
    size_t far_out = 0;
    for (size_t i = 0; i < throng_grid_extent(grid)->locations; i++) {
        const throng_place at = throng_grid_place(grid, i);
        for (int radius = 0; radius < BAY_HEIGHT; radius++) {
            bool is_open = true;
            for (int y = at.y - radius; y <= at.y + radius; y++)
                for (int x = at.x - radius; x <= at.x + radius; x++)
                    is_open = is_open && at.z < with_rocks(x, y);
            assert_int_equal(throng_grid_is_open_around(grid, at, radius), is_open);
            far_out += is_open && radius > 2;
        }
    }
    assert_true(far_out > 0);
    trial_end(run);
}

TEST(a_ray_sees_the_places_that_shifts_lead_to)
{
    static const bool empty[THRONG_MAX_LOOKS + 1] = {[THRONG_EMPTY] = true};
    static const char *const models[] = {"[grid]\nbathymetry = floor.asc\ndepth = 3",
                                         "[grid]\nbathymetry = floor.asc\ndepth = 3\nedges = wrap",
                                         "[grid]\nwidth = 6\nheight = 5\ndepth = 3"};
    chart_floor(SIDE, SIDE, walled);
    for (size_t m = 0; m < sizeof models / sizeof *models; m++) {
        const trial run = trial_load(models[m], fibers);
        throng_grid *grid = grid_in(run);
        for (size_t i = 0; i < 27 * throng_grid_extent(grid)->locations; i++) {
            const throng_place from = throng_grid_place(grid, i / 27);
            const throng_place way = {(int)(i % 3) - 1, (int)(i / 3 % 3) - 1, (int)(i / 9 % 3) - 1};
            if (!throng_grid_is_water(grid, from))
                continue;
            int steps = 0;
            for (throng_place at = from;
                 steps < 4 && throng_grid_shift_3d(grid, &at, way.x, way.y, way.z);)
                steps++;
            assert_int_equal(
                throng_grid_count_along(throng_observer(run.sim), grid, from, way, 4, empty),
                steps);
        }
        trial_end(run);
    }
}

TEST(neighbours_wrap_sideways_but_never_through_the_surface)
{
    const trial run = trial_load("[grid]\nwidth = 4\nheight = 3\ndepth = 3\nedges = wrap\n"
                                 "layer_thickness = 2 m",
                                 fibers);
    const throng_grid *grid = grid_in(run);
    throng_place found[THRONG_MAX_NEIGHBOURS], corner = {0};
    assert_int_equal(throng_grid_neighbours(grid, (throng_place){0, 0, 1}, found), 26);
    assert_int_equal(throng_grid_neighbours(grid, corner, found), 17);
    assert_false(throng_grid_shift_3d(grid, &corner, 0, 0, -1));
    assert_true(throng_grid_shift_3d(grid, &corner, -1, -1, 2));
    assert_int_equal(throng_grid_index(grid, corner), 4 * 3 * 3 - 1);
    assert_close(throng_grid_depth_of(grid, 2), 5, 0);
    assert_int_equal(throng_grid_layer_at(grid, 3.9), 1);
    assert_int_equal(throng_grid_layer_at(grid, 1e300), 2);
    trial_end(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(a_mask_gives_the_size_and_is_resampled_only_if_it_has_the_shape),
        PROGRAM_TEST(elevations_and_depths_give_the_same_floor),
        PROGRAM_TEST(a_picture_is_read_as_people_draw_maps),
        PROGRAM_TEST(a_map_in_degrees_gives_locations_their_size_in_metres),
        PROGRAM_TEST(no_shift_enters_land_or_crosses_a_diagonal_wall),
        PROGRAM_TEST(water_is_open_as_far_as_the_nearest_rock_or_edge),
        PROGRAM_TEST(a_ray_sees_the_places_that_shifts_lead_to),
        PROGRAM_TEST(neighbours_wrap_sideways_but_never_through_the_surface)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
