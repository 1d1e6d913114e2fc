/* Strokes as lines of the model file, against plain arrays of what each location should hold. */
#include "editor/grid_editor_lines.h"
#include "support/trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 16, HEIGHT = 12, DEPTH = 3 };
#define GRID "[run]\nuntil = 1\n[grid]\nwidth = 16\nheight = 12\ndepth = 3\noccupancy = many\n"

static workbench bench_with(const char *text)
{
    throng_error error;
    const workbench bench = {.ini =
                                 model_text_create(span_of(text), throng_builtin_kinds(), &error)};
    assert_non_null(bench.ini);
    return bench;
}

static char *text_of(const workbench *bench)
{
    const span text = model_text_bytes(bench->ini);
    return strndup(text.start, text.length);
}

static void assert_text(const workbench *bench, const char *expected)
{
    char *text = text_of(bench);
    assert_string_equal(text, expected);
    free(text);
}

static void add_row(void *drawn, int32_t y, int32_t left, int32_t right)
{
    stroke_add(drawn, y, left, right);
}

/* On the last section. */
static bool paint_rectangle(workbench *bench, throng_rectangle area, paint_order paint)
{
    const text_section *last = model_text_at(bench->ini, model_text_count(bench->ini) - 1);
    stroke drawn;
    assert_true(stroke_begin(&drawn, WIDTH, HEIGHT));
    stroke_trace_rectangle(&drawn, (throng_place){area.right, area.top, 0},
                           (throng_place){area.left, area.bottom, 0}, add_row, &drawn);
    paint.id = last->id;
    paint.family = painting_key_of(last->kind);
    const bool painted = paint_order_apply(bench, paint, &drawn);
    stroke_release(&drawn);
    return painted;
}

static const paint_order solid = {.layer = THRONG_NO_LAYER, .amount = 1};
static const paint_order eraser = {.layer = THRONG_NO_LAYER, .amount = NAN};

TEST(a_rectangle_is_one_line_and_erasing_it_restores_the_file)
{
    workbench bench = bench_with(GRID);
    assert_true(paint_rectangle(&bench, (throng_rectangle){3, 40, 2, 9}, solid));
    assert_text(&bench, GRID "obstacles.y2-9 = 3-15\n");
    assert_true(paint_rectangle(&bench, (throng_rectangle){5, 6, 4, 4}, eraser));
    assert_text(&bench, GRID "obstacles.y2-3 = 3-15\nobstacles.y4 = 3-4, 7-15\n"
                             "obstacles.y5-9 = 3-15\n");
    assert_true(paint_rectangle(&bench, (throng_rectangle){0, 15, 0, 11}, eraser));
    assert_text(&bench, GRID);
    model_text_destroy(bench.ini);
}

TEST(only_lines_whose_rows_change_are_touched)
{
    workbench bench = bench_with(GRID "Obstacles.Y1 = 4,5 , 6 ; the pier\n"
                                      "obstacles.Y3 = 0..99 ; the reef\nobstacles.y5-500 = 9\n");
    assert_true(paint_rectangle(&bench, (throng_rectangle){4, 6, 1, 1}, solid));
    assert_null(model_text_undoable(bench.ini));
    assert_true(paint_rectangle(&bench, (throng_rectangle){2, 2, 0, 8}, eraser));
    assert_text(&bench, GRID "Obstacles.Y1 = 4,5 , 6 ; the pier\n"
                             "obstacles.Y3 = 0-1, 3-99 ; the reef\nobstacles.y5-500 = 9\n");
    model_text_destroy(bench.ini);
}

TEST(a_faulty_line_is_not_painted_over)
{
    workbench bench = bench_with(GRID "obstacles.y1 = four\n");
    assert_false(paint_rectangle(&bench, (throng_rectangle){0, 9, 0, 9}, solid));
    assert_contains(bench.notice, "Mend line 8");
    assert_null(model_text_undoable(bench.ini));
    model_text_destroy(bench.ini);
}

TEST(a_round_tip_has_the_area_of_its_circle_and_a_line_has_no_gaps)
{
    stroke drawn;
    assert_true(stroke_begin(&drawn, 300, 300));
    stroke_trace_line(&drawn, (throng_place){200, 180, 0}, (throng_place){80, 90, 0}, 60, add_row,
                      &drawn);
    double area = 0;
    for (int32_t y = drawn.top; y <= drawn.bottom; y++) {
        assert_int_equal(drawn.rows[y].count, 1);
        area += drawn.rows[y].items[0].right - drawn.rows[y].items[0].left + 1;
    }
    assert_close(area, M_PI * 30 * 30 + 60 * 150, 0.01 * area);
    stroke_release(&drawn);
}

typedef double amounts[DEPTH][HEIGHT][WIDTH];

/* Founders show in the field by what they leave there. */
static void assert_model_holds(const workbench *bench, amounts expected)
{
    char *text = text_of(bench);
    const trial run = trial_run(text, (trial_setup){.engine = THRONG_FIBERS, .workers = 1});
    double found[DEPTH * HEIGHT * WIDTH];
    throng_field_read(run.model, 0, throng_observer(run.sim), found);
    assert_memory_equal(found, expected, sizeof found);
    trial_end(run);
    free(text);
}

static int32_t draw_below(throng_stream *lots, int32_t end)
{
    return (int32_t)throng_draw_below(lots, (uint64_t)end);
}

static void paint_at_random(const char *text, amounts expected, const throng_rectangle *undercoat)
{
    workbench bench = bench_with(text);
    throng_stream lots = throng_stream_from(7);
    for (int i = 0; i < 150; i++) {
        const int32_t x = draw_below(&lots, WIDTH), y = draw_below(&lots, HEIGHT);
        const throng_rectangle area = {x, x + draw_below(&lots, 7), y, y + draw_below(&lots, 5)};
        const int32_t amount = draw_below(&lots, 3), layer = draw_below(&lots, DEPTH + 1) - 1;
        assert_true(paint_rectangle(&bench, area,
                                    (paint_order){.layer = layer,
                                                  .amount = amount ? (double)amount : NAN,
                                                  .undercoat = undercoat}));
        for (int32_t k = 0; k < DEPTH * HEIGHT * WIDTH; k++) {
            const throng_place at = {k % WIDTH, k / WIDTH % HEIGHT, k / WIDTH / HEIGHT};
            if (at.x >= x && at.x <= area.right && at.y >= y && at.y <= area.bottom &&
                (layer < 0 || at.z == layer))
                expected[at.z][at.y][at.x] = undercoat || layer >= 0 || at.z == 0 ? amount : 0;
        }
        assert_model_holds(&bench, expected);
    }
    while (model_text_undoable(bench.ini))
        assert_true(model_text_undo(bench.ini));
    assert_text(&bench, text);
    model_text_destroy(bench.ini);
}

TEST(random_strokes_of_food_give_what_an_array_does)
{
    amounts expected;
    for (int32_t k = 0; k < DEPTH * HEIGHT * WIDTH; k++) {
        const throng_place at = {k % WIDTH, k / WIDTH % HEIGHT, k / WIDTH / HEIGHT};
        expected[at.z][at.y][at.x] = at.y >= 4 && at.y <= 5 ? 4 : at.x == 7 ? 3 : at.x < 5 ? 9 : 0;
    }
    paint_at_random(GRID "[field dye]\ninitial = 9 * (x < 5)\nat.y0-11 = 7: 3\nat.y4-5 = 0-15: 4\n",
                    expected, &(throng_rectangle){0, 4, 0, HEIGHT - 1});
}

TEST(random_strokes_of_founders_give_what_an_array_does)
{
    amounts expected = {[0][2][3] = 1};
    paint_at_random(GRID "[field trace]\ninitial = 0\n[species ants]\ncount = 0\nspeed = 0\n"
                         "leaves.trace = 1\nat.y2.z0 = 3\n",
                    expected, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rectangle_is_one_line_and_erasing_it_restores_the_file),
        cmocka_unit_test(only_lines_whose_rows_change_are_touched),
        cmocka_unit_test(a_faulty_line_is_not_painted_over),
        cmocka_unit_test(a_round_tip_has_the_area_of_its_circle_and_a_line_has_no_gaps),
        cmocka_unit_test(random_strokes_of_food_give_what_an_array_does),
        cmocka_unit_test(random_strokes_of_founders_give_what_an_array_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
