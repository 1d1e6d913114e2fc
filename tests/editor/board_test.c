/* The board and the palette, worked with pointer and keys. Each gesture is judged by the text that
 * it leaves, and must be one step of undo. */
#include "draw/courses.h"
#include "editor/board_state.h"
#include "editor/drafting.h"
#include "editor/scribe.h"
#include "experiment/examples.h"
#include "support/program.h"

#define CLOCK "[run]\nuntil = 10\n"
#define DOOR "[source door]\ninterval = 1\nto = desk\nposition = 0, 0\n"
#define DESK "[queue desk]\nservice = 0.5\nto = out\nposition = 50, 0\n"
#define OUT "[sink out]\nposition = 100, 0\n"
#define LINE CLOCK DOOR DESK OUT
#define LOOSE                                                                                      \
    CLOCK "[source door]\ninterval = 1\nposition = 0, 0\n"                                         \
          "[queue desk]\nservice = 0.5\nposition = 50, 0\n" OUT
#define YARD "[buffer yard]\ncapacity = 5\nposition = 50, 40\n"
#define BELT "[path belt]\nspeed = 1\nto = out\npoints = (0, 40), (60, 40)\n"

static drafting at;
static char *before;

static board *own(void)
{
    return at.own->work.drawing;
}

static workbench *bench(void)
{
    return &at.own->work.bench;
}

static const char *text_now(void)
{
    return text_of(bench()->ini);
}

static void note_text(void)
{
    await_verdict(&at);
    free(before);
    before = strdup(text_now());
}

static void begin(const char *text)
{
    drafting_begin(&at, model_file(text));
    press(&at, '1');
    note_text();
}

static void end(void)
{
    drafting_end(&at);
    free(before);
    before = NULL;
}

/* What was done since the last such check, or since the beginning. */
static void assert_one_step(void)
{
    char *after = strdup(text_now());
    assert_string_not_equal(after, before);
    press(&at, 'z');
    assert_string_equal(text_now(), before);
    press(&at, 'y');
    assert_string_equal(text_now(), after);
    free(after);
    note_text();
}

static const char *value_of(const char *name, const char *key)
{
    static char value[400];
    const span found =
        text_section_value(model_text_section(bench()->ini, id_of(bench()->ini, name)), key);
    snprintf(value, sizeof value, "%.*s", WHOLE(found));
    return value;
}

#define assert_value(name, key, expected) assert_string_equal(value_of(name, key), expected)

static const piece *piece_called(const char *name)
{
    draw_frame(&at);
    const piece *one = plan_layout_find(&own()->plan, id_of(bench()->ini, name));
    drafting_require(one, "it is not on the board", name);
    return one;
}

static point in_pixels(point drawn)
{
    return (point){drawn.x * at.own->layout.scale, drawn.y * at.own->layout.scale};
}

static point metres(double x, double y)
{
    draw_frame(&at);
    return in_pixels(board_on_screen(own(), (throng_point){x, y}));
}

static point symbol(const char *name)
{
    const box area = piece_box(&own()->plan, piece_called(name));
    return in_pixels(drawing_point(&own()->plan.network, box_centre(area)));
}

static point port(const char *name)
{
    point found = {0};
    assert_true(board_port(own(), piece_called(name), &found));
    return in_pixels(found);
}

static point tile(const char *kind)
{
    return place_in(&at, ZONE_PALETTE, kind);
}

/* `how` gives the press and the modifiers. It is a click if the two points are one. */
static void stroke(input how, point from, point to)
{
    const input_type down = how.type;
    point_at(&at, from);
    how.at = from;
    give(&at, how);
    how.type = INPUT_MOVE;
    for (int step = 1; step <= 2; step++) {
        how.at = point_between(from, to, step / 2.0);
        give(&at, how);
        draw_frame(&at);
    }
    how.type = down + 1;
    give(&at, how);
}

static void haul(point from, point to)
{
    stroke((input){.type = INPUT_PRESS, .clicks = 1}, from, to);
}

static void double_click(point where)
{
    click_at(&at, where);
    stroke((input){.type = INPUT_PRESS, .clicks = 2}, where, where);
}

static void enter(const char *words)
{
    type(&at, words);
    press(&at, KEY_ENTER);
}

static void choose_at(point where, const char *entry)
{
    stroke((input){.type = INPUT_RIGHT_PRESS}, where, where);
    enter(entry);
}

static void assert_selected(const char *names)
{
    size_t count = 0;
    for (span rest = span_of(names), name; span_take_word(&rest, &name); count++)
        assert_true(workbench_is_selected(bench(), model_text_find(bench()->ini, name)->id));
    assert_int_equal(bench()->selection.count, count);
}

/* ---- Placing ---- */

TEST(a_kind_dragged_from_the_palette_snaps_where_it_is_dropped)
{
    begin(CLOCK);
    assert_true(sees(&at, "Drag a source, a queue and a sink here"));
    haul(tile("queue"), metres(61, 39));
    assert_value("queue1", "position", "60, 40");
    assert_selected("queue1");
    assert_one_step();
    assert_false(sees(&at, "Drag a source, a queue and a sink here"));
    haul(tile("sink"), place_of(&at, "Help"));
    assert_string_equal(text_now(), before);
    end();
}

TEST(the_search_adds_every_kind_and_no_symbol_covers_another)
{
    begin("");
    for (const throng_section_kind *const *kind = model_text_kinds(bench()->ini); *kind; kind++) {
        click_on(&at, "Find a symbol");
        enter((*kind)->name);
        assert_ptr_equal(workbench_current(bench())->kind, *kind);
        press(&at, KEY_ESCAPE);
        press(&at, '1');
    }
    draw_frame(&at);
    const plan_layout *plan = &own()->plan;
    for (size_t i = 0; i < plan->scenery.node_count; i++)
        for (size_t j = 0; j < i; j++)
            assert_false(
                box_overlaps(piece_box(plan, plan->of_node[i]), piece_box(plan, plan->of_node[j])));
    end();
}

TEST(a_station_dropped_on_a_link_goes_into_it)
{
    begin(LINE);
    haul(tile("branch"), metres(80, 0));
    assert_value("desk", "to", "branch1");
    assert_value("branch1", "to", "out");
    assert_one_step();
    end();
}

TEST(a_server_dropped_on_a_queue_serves_it)
{
    begin(LINE);
    for (int i = 0; i < 2; i++) {
        haul(tile("server"), symbol("desk"));
        assert_one_step();
    }
    assert_value("server2", "queue", "desk");
    assert_int_equal(piece_called("desk")->shown.node.servers, 2);
    assert_int_equal(bench()->found->errors, 0);
    end();
}

/* ---- Linking ---- */

TEST(a_drag_from_the_arrow_or_onto_another_symbol_links)
{
    begin(LOOSE);
    haul(port("door"), symbol("desk"));
    assert_value("door", "to", "desk");
    assert_one_step();
    haul(symbol("desk"), symbol("out"));
    assert_value("desk", "to", "out");
    assert_value("desk", "position", "50, 0");
    assert_one_step();
    assert_non_null(bench()->found->model);
    end();
}

TEST(a_right_drag_asks_for_the_key)
{
    begin(LINE);
    stroke((input){.type = INPUT_RIGHT_PRESS}, symbol("door"), symbol("out"));
    enter("destinations");
    assert_value("door", "destinations", "out");
    assert_value("door", "to", "desk");
    assert_one_step();
    choose_at(metres(80, 0), "bound for out");
    assert_value("desk", "route.out", "out");
    assert_value("desk", "to", "");
    assert_one_step();
    end();
}

TEST(a_link_that_ends_on_nothing_asks_for_a_kind)
{
    begin(LOOSE);
    haul(port("door"), metres(50, 30));
    enter("gate");
    assert_value("door", "to", "gate1");
    assert_value("gate1", "position", "50, 30");
    assert_one_step();
    end();
}

TEST(what_cannot_be_linked_is_refused_with_a_reason)
{
    begin(LINE YARD);
    haul(port("yard"), symbol("out"));
    assert_string_equal(text_now(), before);
    assert_true(sees(&at, "cannot be linked"));
    haul(port("yard"), symbol("desk"));
    assert_value("desk", "buffer", "yard");
    end();
}

TEST(blocks_are_wired_and_unwired)
{
    begin(CLOCK "[wave tide]\nperiod = 6\nposition = 0, 0\n"
                "[integrator sum]\ninput = 0\nposition = 60, 0\n");
    haul(port("tide"), symbol("sum"));
    assert_value("sum", "input", "tide");
    assert_one_step();
    click_at(&at, metres(30, 0));
    press(&at, KEY_DELETE);
    assert_null(strstr(value_of("sum", "input"), "tide"));
    assert_one_step();
    end();
}

TEST(a_link_is_deleted_alone)
{
    begin(LINE);
    click_at(&at, symbol("door"));
    click_at(&at, metres(80, 0));
    press(&at, KEY_DELETE);
    assert_string_equal(text_now(),
                        CLOCK DOOR "[queue desk]\nservice = 0.5\nposition = 50, 0\n" OUT);
    assert_one_step();
    choose_at(symbol("desk"), "Unlink door");
    assert_value("door", "to", "");
    end();
}

/* ---- Selecting and moving ---- */

TEST(clicks_and_the_rubber_band_select)
{
    begin(LINE);
    click_at(&at, symbol("door"));
    assert_selected("door");
    stroke((input){INPUT_PRESS, .shift = true}, symbol("out"), symbol("out"));
    assert_selected("door out");
    stroke((input){INPUT_PRESS, .shift = true}, symbol("door"), symbol("door"));
    assert_selected("out");
    haul(metres(60, 20), metres(-10, -20));
    assert_selected("door desk");
    press(&at, 'a');
    assert_selected("door desk out");
    click_at(&at, metres(50, 30));
    assert_selected("");
    assert_string_equal(text_now(), before);
    end();
}

TEST(a_move_snaps_and_keeps_the_distances_within_the_selection)
{
    begin(LINE);
    haul(symbol("desk"), metres(56, 19));
    assert_string_equal(text_now(), CLOCK DOOR
                        "[queue desk]\nservice = 0.5\nto = out\nposition = 55, 20\n" OUT);
    assert_one_step();
    stroke((input){INPUT_PRESS, .alt = true}, symbol("out"), metres(101.5, 12));
    assert_value("out", "position", "101.5, 12");
    assert_one_step();
    press(&at, 'a');
    haul(symbol("door"), metres(-5, 10));
    assert_value("desk", "position", "50, 30");
    assert_value("out", "position", "96.5, 22");
    assert_one_step();
    end();
}

TEST(escape_gives_a_drag_up)
{
    begin(LINE);
    give(&at, (input){INPUT_PRESS, symbol("desk"), .clicks = 1});
    point_at(&at, metres(50, 30));
    press(&at, KEY_ESCAPE);
    give(&at, (input){INPUT_RELEASE, metres(50, 30), .clicks = 1});
    assert_string_equal(text_now(), before);
    end();
}

TEST(arrows_nudge_a_position_in_any_unit)
{
    begin(CLOCK DOOR "[queue desk]\nservice = 0.5\nto = out\nposition = 0.05 km, 2 * 5 m\n" OUT);
    click_at(&at, metres(50, 10));
    press(&at, KEY_RIGHT);
    assert_value("desk", "position", "55, 10");
    assert_one_step();
    press_shifted(&at, KEY_UP);
    assert_value("desk", "position", "55, 9");
    end();
}

static size_t lines_that_differ(const char *old, const char *new)
{
    size_t first = 0, old_end = strlen(old), new_end = strlen(new), lines = 1;
    while (old[first] && old[first] == new[first])
        first++;
    while (old_end > first && new_end > first && old[old_end - 1] == new[new_end - 1])
        old_end--, new_end--;
    while (first > 0 && new[first - 1] != '\n' &&
           old_end == first &&new[first - 1] == new[new_end - 1])
        first--, old_end--, new_end--;
    for (size_t i = first; i + 1 < new_end; i++)
        lines += new[i] == '\n';
    return memchr(old + first, '\n', old_end - first) ? SIZE_MAX : lines;
}

TEST(in_each_example_moving_one_symbol_changes_one_line_and_moves_no_other)
{
    glob_t examples = all_examples();
    size_t tried = 0;
    for (size_t i = 0; i < examples.gl_pathc; i++) {
        model_text *ini = ini_of(before = content_of(examples.gl_pathv[i]));
        workbench desk = {.ini = ini};
        board *drawing = board_create();
        board_follow(drawing, &desk);
        const plan_layout *plan = &drawing->plan;
        const size_t count = plan->scenery.node_count;
        node_spot *old = calloc(count + 1, sizeof *old);
        for (size_t moved = 0; moved < count; moved++, tried++) {
            memcpy(old, plan->network.plan.spots, count * sizeof *old);
            workbench_select(&desk, &plan->of_node[moved]->id, 1);
            board_follow(drawing, &desk);
            board_move(drawing, &desk, (throng_point){0, board_step(drawing)});
            assert_int_equal(lines_that_differ(before, text_of(ini)), 1);
            for (size_t node = 0; node < count; node++)
                assert_true(
                    old[node].type == SPOT_COURSE ||
                    (point_distance(old[node].centre, plan->network.plan.spots[node].centre) <
                     1e-3) == (node != moved));
            assert_true(model_text_undo(ini));
            board_follow(drawing, &desk);
        }
        free(old);
        free(before);
        free(desk.selection.items);
        board_destroy(drawing);
        model_text_destroy(ini);
    }
    before = NULL;
    globfree(&examples);
    assert_true(tried > 100);
}

TEST(one_symbol_turns_in_place_and_several_about_their_middle)
{
    begin(LINE);
    click_at(&at, symbol("desk"));
    type(&at, "r");
    assert_value("desk", "rotation", "90");
    assert_value("desk", "position", "50, 0");
    assert_one_step();
    type(&at, "R");
    assert_value("desk", "rotation", "0");
    note_text();
    press(&at, 'a');
    type(&at, "r");
    assert_value("door", "position", "50, -50");
    assert_value("out", "position", "50, 50");
    assert_one_step();
    end();
}

TEST(symbols_are_lined_up_and_laid_out_afresh)
{
    begin(CLOCK DOOR DESK "[sink out]\nposition = 100, 20\n");
    press(&at, 'a');
    choose_at(symbol("desk"), "row");
    assert_value("door", "position", "0, 10");
    assert_value("out", "position", "100, 10");
    assert_one_step();
    choose_at(metres(50, 40), "afresh");
    assert_null(strstr(text_now(), "position"));
    assert_one_step();
    end();
}

/* ---- Copies, names and subnets ---- */

TEST(a_copy_is_pasted_at_the_pointer_with_its_own_links)
{
    begin(LINE);
    press(&at, 'a');
    press(&at, 'c');
    point_at(&at, metres(50, 30));
    give(&at, input_with_text(INPUT_PASTE, at.own->face.clipboard));
    assert_selected("door2 desk2 out2");
    assert_value("door2", "to", "desk2");
    assert_value("desk2", "position", "50, 30");
    assert_one_step();
    press(&at, 'a');
    press(&at, 'x');
    assert_string_equal(text_now(), CLOCK);
    assert_non_null(strstr(at.own->face.clipboard, "[sink out2]"));
    assert_one_step();
    end();
}

TEST(a_paste_into_a_model_with_another_time_unit_is_refused)
{
    begin(LINE);
    click_at(&at, symbol("desk"));
    press(&at, 'c');
    char *copy = strdup(at.own->face.clipboard);
    give(&at, input_with_text(INPUT_PASTE, copy));
    assert_string_equal(bench()->notice, "Pasted 1 section");
    assert_null(strstr(text_now(), "time_unit"));
    give(&at, input_with_text(INPUT_PASTE, "[run]\ntime_unit = h\n" YARD));
    assert_non_null(strstr(bench()->notice, "are in h, and this model's in s"));
    assert_null(strstr(text_now(), "time_unit"));
    press(&at, 's');
    end();

    begin(CLOCK "time_unit = min\n");
    give(&at, input_with_text(INPUT_PASTE, copy));
    assert_non_null(strstr(bench()->notice, "are in s, and this model's in min"));
    assert_null(strstr(text_now(), "desk"));
    free(copy);
    end();
}

TEST(a_move_or_a_deletion_tells_what_else_it_has_changed)
{
    begin(CLOCK "[source door]\ninterval = 1\nto = belt\nposition = 0, 0\n"
                "[path belt]\nspeed = 2\nto = desk\n"
                "[queue desk]\nservice = 1\nto = out: 0.9, scrap: 0.1\nposition = 60, 0\n"
                "[sink scrap]\nposition = 100, 40\n" OUT);
    assert_string_equal(piece_called("belt")->shown.gist, "60 m");
    haul(symbol("scrap"), metres(100, 30));
    assert_value("scrap", "position", "100, 30");
    assert_null(strstr(bench()->notice, "length"));
    haul(symbol("door"), metres(0, 25));
    assert_string_equal(piece_called("belt")->shown.gist, "65 m");
    assert_non_null(strstr(bench()->notice, "changes the length of a path"));
    click_at(&at, symbol("scrap"));
    press(&at, KEY_DELETE);
    assert_non_null(strstr(bench()->notice, "shares of desk"));
    end();
}

TEST(a_board_without_symbols_gives_advice_that_fits_the_model)
{
    static const char *const cases[][2] = {{CLOCK, "Drag a source, a queue"},
                                           {CLOCK "[grid]\n", "The Grid tab"},
                                           {CLOCK "[template lane]\n", "Double-click the template"},
                                           {"[philosophers table]\n", "needs no symbols"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        begin(cases[i][0]);
        assert_true(sees_in(&at, ZONE_MIDDLE, cases[i][1]));
        end();
    }
}

TEST(a_duplicate_of_a_symbol_without_a_position_stands_below_it)
{
    begin(CLOCK "[source door]\ninterval = 1\nto = desk\n[queue desk]\nservice = 1\nto = out\n"
                "[sink out]\n");
    const point old = symbol("desk");
    click_at(&at, old);
    press(&at, 'd');
    assert_value("desk", "position", "");
    assert_true(point_distance(symbol("desk"), old) < 0.01);
    assert_true(fabs(symbol("desk2").x - old.x) < 0.01 && symbol("desk2").y > old.y + 60);
    assert_one_step();
    end();
}

TEST(a_name_is_changed_in_place_and_references_follow)
{
    begin(LINE);
    double_click(symbol("desk"));
    enter("front desk");
    assert_value("door", "to", "front_desk");
    assert_one_step();
    press(&at, KEY_F2);
    enter("out");
    assert_true(bench()->notice_is_refusal);
    press(&at, KEY_ESCAPE);
    assert_string_equal(text_now(), before);
    press(&at, KEY_F2);
    type(&at, "till");
    click_at(&at, metres(50, 30));
    assert_value("door", "to", "till");
    end();
}

TEST(a_selection_becomes_a_subnet_that_the_palette_offers_and_a_double_click_opens)
{
    begin(LINE);
    click_at(&at, symbol("desk"));
    press(&at, 'g');
    const text_section *subnet = workbench_current(bench());
    assert_ptr_equal(subnet->kind, &throng_subnet_kind);
    char name[80];
    snprintf(name, sizeof name, "%.*s", SHOWN(text_section_value(subnet, "of")));
    assert_one_step();
    assert_non_null(bench()->found->model);
    haul(tile(name), metres(50, 30));
    assert_true(span_is(text_section_value(workbench_current(bench()), "of"), name));
    assert_one_step();
    double_click(metres(50, 30));
    assert_int_equal(bench()->inside, id_of(bench()->ini, name));
    haul(tile("sink"), box_centre(pixels_of_zone(&at, ZONE_MIDDLE)));
    assert_int_equal(workbench_current(bench())->container, bench()->inside);
    click_on(&at, "← Model");
    assert_int_equal(bench()->inside, NO_SECTION);
    end();
}

/* ---- Shapes and ornaments ---- */

TEST(an_outline_is_sketched_and_its_corners_are_dragged)
{
    begin(LINE YARD);
    choose_at(symbol("yard"), "outline");
    click_at(&at, metres(30, 25));
    click_at(&at, metres(10, 10));
    press(&at, KEY_BACKSPACE);
    click_at(&at, metres(75, 25));
    click_at(&at, metres(75, 50));
    click_at(&at, metres(30, 25));
    assert_value("yard", "outline", "(-20, -15), (25, -15), (25, 10)");
    assert_one_step();
    haul(metres(75, 50), metres(85, 50));
    assert_value("yard", "outline", "(-20, -15), (25, -15), (35, 10)");
    assert_one_step();
    end();
}

TEST(a_path_gains_and_loses_bends)
{
    begin(LINE BELT);
    click_at(&at, metres(15, 40));
    haul(metres(30, 40), metres(30, 25));
    assert_value("belt", "points", "(0, 40), (30, 25), (60, 40)");
    assert_one_step();
    double_click(metres(30, 25));
    assert_value("belt", "points", "(0, 40), (60, 40)");
    assert_one_step();
    double_click(metres(60, 40));
    assert_string_equal(text_now(), before);
    choose_at(metres(15, 40), "course");
    click_at(&at, metres(0, 20));
    click_at(&at, metres(20, 20));
    double_click(metres(20, 35));
    assert_value("belt", "points", "(0, 20), (20, 20), (20, 35)");
    assert_one_step();
    end();
}

TEST(a_new_label_asks_for_its_words_and_is_sized_by_its_handle)
{
    begin(LINE);
    double_click(metres(50, 25));
    enter("label");
    enter("Hall; 大厅");
    assert_value("label1", "text", "Hall; 大厅");
    note_text();
    const point handle = in_pixels(board_size_handle(own(), piece_called("label1")));
    haul(handle, point_between(symbol("label1"), handle, 2));
    assert_value("label1", "size", "12 m");
    assert_one_step();
    end();
}

static rgb colour_at(point where)
{
    draw_frame(&at);
    cairo_surface_t *image = at.latest.shown.image;
    rgb colour = 0;
    memcpy(&colour,
           cairo_image_surface_get_data(image) +
               lround(where.y) * cairo_image_surface_get_stride(image) + 4 * lround(where.x),
           sizeof colour);
    return colour & 0xffffff;
}

TEST(a_dropped_picture_lies_behind_and_a_drag_over_it_still_selects)
{
    begin(LINE);
    char path[PATH_MAX];
    cairo_surface_t *red = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 4, 4);
    cairo_t *cr = cairo_create(red);
    canvas_fill(cr, (box){0, 0, 4, 4}, 0xff0000);
    cairo_destroy(cr);
    assert_int_equal(cairo_surface_write_to_png(red, "floor.png"), CAIRO_STATUS_SUCCESS);
    assert_non_null(realpath("floor.png", path));
    cairo_surface_destroy(red);
    give(&at, input_with_text(INPUT_DROP, path));
    assert_value("picture1", "file", "floor.png");
    assert_one_step();
    assert_non_null(bench()->found->model);
    assert_in_range(colour_at(metres(22, 22)) >> 16, 0x4c,
                    0x50); /* a quarter of the way from 0x13 */
    press(&at, KEY_ESCAPE);
    haul(metres(70, 22), metres(30, -22));
    assert_selected("desk");
    end();
}

/* ---- The view ---- */

TEST(the_wheel_zooms_about_the_pointer_a_drag_pans_and_f_fits)
{
    begin(LINE);
    const point door = symbol("door"), out = symbol("out");
    give(&at, (input){INPUT_WHEEL, door, .turns = -2});
    assert_true(point_distance(symbol("door"), door) < 0.01);
    assert_true(symbol("out").x < out.x - 50);
    stroke((input){.type = INPUT_MIDDLE_PRESS}, out, (point){out.x - 20, out.y + 30});
    assert_true(point_distance(symbol("door"), (point){door.x - 20, door.y + 30}) < 0.01);
    type(&at, "f");
    assert_true(point_distance(symbol("out"), out) < 0.01);
    assert_string_equal(text_now(), before);
    end();
}

TEST(an_invalid_model_is_drawn_and_a_finding_leads_to_its_marked_symbol)
{
    begin(LINE "[queue far]\nservice = oops(\nservers = -\nto = nowhere\nposition = 300, 900\n"
               "[nonsense x]\n[sink lost]\nposition = a, b\n???\n");
    assert_int_equal(own()->plan.count, 7);
    give(&at, (input){INPUT_WHEEL, symbol("door"), .turns = 12});
    assert_false(box_holds(pixels_of_zone(&at, ZONE_MIDDLE), symbol("far")));
    workbench_reveal(bench(), id_of(bench()->ini, "far"), NULL);
    point_at(&at, (point){0, 0});
    assert_true(box_holds(pixels_of_zone(&at, ZONE_MIDDLE), symbol("far")));
    const box area =
        drawing_box(&own()->plan.network, piece_box(&own()->plan, piece_called("far")));
    assert_int_equal(colour_at(in_pixels((point){area.x - 10, area.y + area.height - 4})),
                     COLOUR_TROUBLE);
    end();
}

/* Without positions both lay the stations out by their links, and with one both keep the rest. */
TEST(a_run_has_each_symbol_where_the_board_has_it)
{
    char folder[PATH_MAX], path[2 * PATH_MAX];
    assert_true(examples_folder(folder));
    snprintf(path, sizeof path, "%s/ferry-terminal.ini", folder);
    begin(read_file(path, 1));
    click_at(&at, symbol("booths"));
    press(&at, KEY_DOWN);
    type(&at, "r");
    await_verdict(&at);
    const throng_scenery *scenery = throng_scenery_of(throng_model_sim(bench()->found->model));
    folding folds;
    diagram run;
    assert_true(folding_make(&folds, scenery) && diagram_make(&run, &folds.drawn) &&
                diagram_arrange(&run, AMPLE_AREA));
    assert_int_equal(scenery->node_count, 15);
    for (size_t node = 0; node < scenery->node_count; node++) {
        const size_t index = piece_called(scenery->nodes[node].name)->index;
        const node_spot *drawn = &own()->plan.network.plan.spots[index];
        assert_true(point_distance(run.spots[node].centre, drawn->centre) < 1e-6);
        assert_int_equal(run.spots[node].upright, drawn->upright);
        assert_int_equal(run.spots[node].facing, drawn->facing);
    }
    diagram_release(&run);
    folding_release(&folds);
    end();
}

TEST(a_link_that_is_kept_for_one_sink_joins_the_shares_of_its_route)
{
    begin(CLOCK DOOR DESK "route.out = a: 50%, b: 50%\n" OUT
                          "[sink a]\nposition = 0, 60\n[sink b]\nposition = 50, 60\n");
    choose_at(metres(85, 0), "bound for out");
    assert_value("desk", "route.out", "a: 1/3, b: 1/3, out: 1/3");
    assert_one_step();
    end();
}

TEST(a_drag_that_is_held_at_the_edge_scrolls_the_board)
{
    begin(LINE);
    const point start = symbol("desk");
    const box window = own()->plan.network.window;
    const point edge = {in_pixels((point){window.x + window.width - 2, 0}).x, start.y};
    const double origin = own()->plan.network.origin.x;
    give(&at, (input){INPUT_PRESS, start, .clicks = 1});
    point_at(&at, edge);
    AWAIT_FRAME(&at, own()->plan.network.origin.x < origin - 150);
    assert_true(at.latest.period == FRAME_PERIOD);
    const double reached = metres_at(&own()->plan, board_to_diagram(own(), at.own->face.pointer)).x;
    assert_true(fabs(50 + own()->doing.shift.x - reached) <= 5);
    give(&at, (input){INPUT_RELEASE, edge, .clicks = 1});
    assert_true(fabs(piece_called("desk")->shown.node.place.items[0].x - reached) <= 5);
    assert_false(builder_follow_drag(at.own, seconds_now()));
    assert_one_step();
    end();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(a_kind_dragged_from_the_palette_snaps_where_it_is_dropped),
        PROGRAM_TEST(the_search_adds_every_kind_and_no_symbol_covers_another),
        PROGRAM_TEST(a_station_dropped_on_a_link_goes_into_it),
        PROGRAM_TEST(a_server_dropped_on_a_queue_serves_it),
        PROGRAM_TEST(a_drag_from_the_arrow_or_onto_another_symbol_links),
        PROGRAM_TEST(a_right_drag_asks_for_the_key),
        PROGRAM_TEST(a_link_that_ends_on_nothing_asks_for_a_kind),
        PROGRAM_TEST(what_cannot_be_linked_is_refused_with_a_reason),
        PROGRAM_TEST(blocks_are_wired_and_unwired),
        PROGRAM_TEST(a_link_is_deleted_alone),
        PROGRAM_TEST(clicks_and_the_rubber_band_select),
        PROGRAM_TEST(a_move_snaps_and_keeps_the_distances_within_the_selection),
        PROGRAM_TEST(escape_gives_a_drag_up),
        PROGRAM_TEST(arrows_nudge_a_position_in_any_unit),
        cmocka_unit_test(in_each_example_moving_one_symbol_changes_one_line_and_moves_no_other),
        PROGRAM_TEST(one_symbol_turns_in_place_and_several_about_their_middle),
        PROGRAM_TEST(symbols_are_lined_up_and_laid_out_afresh),
        PROGRAM_TEST(a_copy_is_pasted_at_the_pointer_with_its_own_links),
        PROGRAM_TEST(a_paste_into_a_model_with_another_time_unit_is_refused),
        PROGRAM_TEST(a_move_or_a_deletion_tells_what_else_it_has_changed),
        PROGRAM_TEST(a_board_without_symbols_gives_advice_that_fits_the_model),
        PROGRAM_TEST(a_duplicate_of_a_symbol_without_a_position_stands_below_it),
        PROGRAM_TEST(a_name_is_changed_in_place_and_references_follow),
        PROGRAM_TEST(a_selection_becomes_a_subnet_that_the_palette_offers_and_a_double_click_opens),
        PROGRAM_TEST(an_outline_is_sketched_and_its_corners_are_dragged),
        PROGRAM_TEST(a_path_gains_and_loses_bends),
        PROGRAM_TEST(a_new_label_asks_for_its_words_and_is_sized_by_its_handle),
        PROGRAM_TEST(a_dropped_picture_lies_behind_and_a_drag_over_it_still_selects),
        PROGRAM_TEST(the_wheel_zooms_about_the_pointer_a_drag_pans_and_f_fits),
        PROGRAM_TEST(an_invalid_model_is_drawn_and_a_finding_leads_to_its_marked_symbol),
        PROGRAM_TEST(a_run_has_each_symbol_where_the_board_has_it),
        PROGRAM_TEST(a_link_that_is_kept_for_one_sink_joins_the_shares_of_its_route),
        PROGRAM_TEST(a_drag_that_is_held_at_the_edge_scrolls_the_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
