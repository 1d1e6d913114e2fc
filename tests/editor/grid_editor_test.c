/* The grid's pane, worked as a user would. What it writes is judged by running it. */
#include "editor/drafting.h"
#include "editor/grid_editor.h"
#include "support/program.h"
#include "support/trial.h"

#define GRID "[run]\ntime_unit = day\nuntil = 1\n\n[grid]\nwidth = 40\nheight = 30\n"
#define ANTS "\n[species ants]\ncount = 0\nspeed = 0\n"

static drafting at;

static int leave(void **state)
{
    drafting_end(&at);
    return scratch_leave(state);
}

static const grid_editor *editor(void)
{
    return at.own->work.grid;
}

static const char *text_now(void)
{
    return model_text_bytes(at.own->work.bench.ini).start;
}

static void await_picture(void)
{
    const uint64_t revision = model_text_revision(at.own->work.bench.ini);
    AWAIT_FRAME(&at, editor()->asked == revision + 1 && !editor()->job);
    await_verdict(&at);
}

static void begin(const char *text)
{
    drafting_begin(&at, model_file(text));
    await_picture();
}

static point pixel_of(int32_t x, int32_t y)
{
    const box map = editor()->view.map;
    const double scale = at.own->layout.scale;
    return (point){scale * (map.x + map.width * (x + 0.5) / editor()->scenery.width),
                   scale * (map.y + map.height * (y + 0.5) / editor()->scenery.height)};
}

static void take(const char *words)
{
    click_on(&at, words);
    draw_frame(&at);
}

/* Its words are also a window's tab, so it is found by its rank below the first. */
static void take_brush(int rank)
{
    const point first = place_of(&at, "obstacles");
    click_at(&at, (point){first.x, first.y + 30 * rank});
    draw_frame(&at);
}

static void drag_over(int32_t left, int32_t top, int32_t right, int32_t bottom)
{
    drag_from(&at, pixel_of(left, top), pixel_of(right, bottom));
    await_picture();
}

static trial run_now(void)
{
    return trial_run(text_now(), (trial_setup){.engine = THRONG_THREADS});
}

static double result_now(const char *metric)
{
    const trial run = run_now();
    const double value = trial_metric(run, metric);
    trial_end(run);
    return value;
}

TEST(each_beginning_runs_without_a_warning_even_from_a_new_network)
{
    static const char *const beginnings[] = {"Salps and Vibilia", "Predator and prey",
                                             "An empty grid"};
    const char *text = "[run]\ntime_unit = min\nuntil = 8 h\n";
    drafting_begin(&at, model_file(text));
    press(&at, '2');
    for (size_t i = 0; i < COUNT_OF(beginnings); i++) {
        click_on(&at, beginnings[i]);
        await_picture();
        assert_true(editor()->shown.is_whole);
        assert_int_equal(at.own->work.bench.found->count, 0);
        press(&at, 'z');
        assert_string_equal(text_now(), text);
    }
}

TEST(a_stroke_is_one_step_of_undo_and_escape_drops_it)
{
    begin(GRID);
    take("Box");
    drag_over(30, 20, 4, 3);
    assert_string_equal(text_now(), GRID "obstacles.y3-20 = 4-30\n");
    take("Pen");
    drag_over(1, 1, 38, 28);
    press(&at, 'z');
    assert_string_equal(text_now(), GRID "obstacles.y3-20 = 4-30\n");

    await_picture();
    give(&at, (input){INPUT_PRESS, pixel_of(2, 26), .clicks = 1});
    assert_true(picture_is_land(editor(), 2, 26));
    press(&at, KEY_ESCAPE);
    give(&at, (input){INPUT_RELEASE, pixel_of(2, 26), .clicks = 1});
    assert_false(picture_is_land(editor(), 2, 26));
    press(&at, 'z');
    assert_string_equal(text_now(), GRID);
}

static char initial_of(const throng_scenery *scenery, throng_look look)
{
    return *(look == THRONG_EMPTY ? "." : scenery->looks[look].label);
}

/* The picture is taken while the button is down, so it is the brush's own, and not a model's. */
static void assert_run_has_what_the_pen_showed(throng_rectangle path)
{
    enum { CELLS = 40 * 30 };
    char creatures[CELLS];
    bool is_land[CELLS], has_food[CELLS];
    point_at(&at, pixel_of(path.left, path.top));
    give(&at, (input){INPUT_PRESS, pixel_of(path.left, path.top), .clicks = 1});
    point_at(&at, pixel_of(path.right, path.bottom));
    for (int32_t i = 0; i < CELLS; i++) {
        creatures[i] = initial_of(&editor()->scenery, editor()->frame->looks[i]);
        is_land[i] = picture_is_land(editor(), i % 40, i / 40);
        has_food[i] = editor()->frame->ground[i] > 0 && !is_land[i];
    }
    const uint64_t before = model_text_revision(at.own->work.bench.ini);
    give(&at, (input){INPUT_RELEASE, pixel_of(path.right, path.bottom), .clicks = 1});
    assert_true(model_text_revision(at.own->work.bench.ini) > before);
    await_picture();
    assert_int_equal(at.own->work.bench.found->count, 0);

    const trial run = run_now();
    throng_keyframe *frame = throng_keyframe_make(run.sim);
    for (int32_t i = 0; i < CELLS; i++) {
        assert_int_equal(initial_of(throng_scenery_of(run.sim), frame->looks[i]), creatures[i]);
        assert_int_equal(frame->land && frame->land[i] > 0, is_land[i]);
        assert_int_equal(frame->ground[i] > 0 && !is_land[i], has_food[i]);
    }
    throng_keyframe_free(frame);
    trial_end(run);
}

TEST(a_run_starts_with_just_what_the_brushes_showed)
{
    begin(GRID "\n[sea]\nfood_width = 10\nfood_height = 10\n\n[salps]\nfounders = 0\n" ANTS);
    take_brush(3);
    assert_run_has_what_the_pen_showed((throng_rectangle){2, 37, 5, 5});
    take_brush(1);
    assert_run_has_what_the_pen_showed((throng_rectangle){30, 30, 1, 28});
    take_brush(0);
    assert_run_has_what_the_pen_showed((throng_rectangle){10, 10, 0, 29});
    take_brush(2);
    assert_run_has_what_the_pen_showed((throng_rectangle){0, 12, 25, 20});
    take("Erase");
    assert_run_has_what_the_pen_showed((throng_rectangle){20, 22, 9, 12});
    /* A salp has the place of one ant, and the wall that of five. */
    assert_close(result_now("ants.count"), 36 - 1 - 5, 0);
    assert_close(result_now("salps.count"), 28, 0);
}

TEST(a_layer_is_painted_alone)
{
    begin(GRID "depth = 4\n" ANTS);
    take_brush(1);
    const point label = place_of(&at, "Layer");
    drag_from(&at, (point){label.x, label.y + 18}, (point){label.x + 400, label.y + 18});
    await_picture();
    drag_over(5, 6, 7, 6);
    assert_contains(text_now(), "at.y6.z3 = 5-7\n");
}

TEST(a_model_with_an_error_can_still_be_painted)
{
    begin(GRID ANTS "birth = nonsense\n");
    take_brush(1);
    drag_over(5, 6, 7, 6);
    assert_contains(text_now(), "at.y6 = 5-7\n");
    assert_int_not_equal(editor()->frame->looks[6 * 40 + 6], THRONG_EMPTY);
    assert_true(sees(&at, "incomplete"));
}

TEST(a_slider_writes_its_key_as_it_is_let_go)
{
    begin(GRID "\n[salps]\n");
    take("salps");
    const point end = place_of(&at, "to 100");
    drag_from(&at, (point){end.x - 200, end.y}, (point){end.x + 9, end.y});
    assert_string_equal(text_now(), GRID "\n[salps]\nfounders = 100\n");
    press(&at, 'z');
    assert_string_equal(text_now(), GRID "\n[salps]\n");
}

TEST(a_section_is_added_given_a_member_of_a_family_and_removed)
{
    begin(GRID);
    take("+ Add");
    type(&at, "species");
    press(&at, KEY_ENTER);
    await_picture();
    take("Founders");
    take("Death");
    take("new name");
    type(&at, "frost");
    press(&at, KEY_ENTER);
    draw_frame(&at);
    type(&at, "1");
    press(&at, KEY_ENTER);
    assert_contains(text_now(), "mortality.frost = 1\n");
    take("Death");
    take("Remove");
    assert_string_equal(text_now(), GRID);
}

#define PANE_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_enter, leave)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PANE_TEST(each_beginning_runs_without_a_warning_even_from_a_new_network),
        PANE_TEST(a_stroke_is_one_step_of_undo_and_escape_drops_it),
        PANE_TEST(a_run_starts_with_just_what_the_brushes_showed),
        PANE_TEST(a_layer_is_painted_alone),
        PANE_TEST(a_model_with_an_error_can_still_be_painted),
        PANE_TEST(a_slider_writes_its_key_as_it_is_let_go),
        PANE_TEST(a_section_is_added_given_a_member_of_a_family_and_removed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
