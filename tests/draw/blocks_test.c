/* Signals and fluids in the picture: its scenery, its words and its pixels. */
#include "draw/easel.h"
#include "draw/exhibit.h"
#include "draw/numerals.h"
#include "screen/char_blocks.h"

#include <stdio.h>
#include <stdlib.h>

/* At time 2, x is 6 m and y is 6 m·s. */
#define RAMP                                                                                       \
    "[signal speed]\nvalue = 3 m/s\n"                                                              \
    "[integrator x]\ninput = speed\n"                                                              \
    "[integrator y]\ninput = x\n"

#define LOOP(gain)                                                                                 \
    "[wave drive]\nperiod = 5\n"                                                                   \
    "[signal error]\nvalue = drive - gain\n"                                                       \
    "[signal gain]\nvalue = " gain "\n"                                                            \
    "[integrator total]\ninput = gain\n"

#define STAFFED                                                                                    \
    "[source door]\ninterval = 1\nto = desk\n"                                                     \
    "[queue desk]\nservers = 4\nstaff = crew\nservice = 1000\nto = out\n"                          \
    "[sink out]\n"                                                                                 \
    "[integrator strain]\ninput = desk.length\n"                                                   \
    "[signal crew]\nvalue = if(strain < 0, 2, 1)\n"

/* The fluid runs from `high` to `low`, which is against the pipe's own direction. */
#define TWO_TANKS                                                                                  \
    "[tank low]\narea = 1000\nheight = 4\ninitial = 1\n"                                           \
    "[pipe main]\nfrom = low\nto = high\nlength = 10\ndiameter = 0.1\ninertia = no\n"              \
    "[tank high]\narea = 1000\nheight = 4\ninitial = 3\n"

typedef struct {
    char lines[128][96];
    point places[128];
    size_t count;
} transcript;

static void note_line(void *context, cairo_t *cr, const text_line *line)
{
    transcript *words = context;
    assert_true(words->count < COUNT_OF(words->lines));
    point *at = &words->places[words->count];
    *at = (point){line->width / 2, 0};
    cairo_user_to_device(cr, &at->x, &at->y);
    snprintf(words->lines[words->count++], sizeof *words->lines, "%s", line->text);
}

/* All that a fresh view writes. */
static transcript words_of(const exhibit *shown)
{
    transcript words = {0};
    exhibit fresh = *shown;
    fresh.view = network_view_create(shown->state->scenery, "s");
    network_view_configure(fresh.view, network_view_options(shown->view));
    typesetter_listen(fresh.with.type, note_line, &words);
    paint(&fresh);
    typesetter_listen(fresh.with.type, NULL, NULL);
    network_view_destroy(fresh.view);
    return words;
}

static int times_said(const transcript *words, const char *text)
{
    int count = 0;
    for (size_t i = 0; i < words->count; i++)
        count += strstr(words->lines[i], text) != NULL;
    return count;
}

static point where_said(const transcript *words, const char *text)
{
    size_t line = 0;
    while (!strstr(words->lines[line], text))
        assert_true(++line < words->count);
    return words->places[line];
}

static const throng_link_def *link_between(const exhibit *shown, const char *from, const char *to)
{
    const throng_scenery *scenery = shown->state->scenery;
    const throng_link_def *link = scenery->links;
    while (link->from != node_named(shown, from) || link->to != node_named(shown, to))
        assert_true(++link < scenery->links + scenery->link_count);
    return link;
}

static void values_stand_on_their_links_with_units(void **state)
{
    (void)state;
    const exhibit shown = exhibit_of(RAMP, "run.until=2");
    const transcript words = words_of(&shown);
    const point x = near(&shown, "x", 0, 0), y = near(&shown, "y", 0, 0);
    assert_true(near(&shown, "speed", 0, 0).x < x.x && x.x < y.x);
    const point unread = where_said(&words, "6 m·s");
    assert_int_equal(times_said(&words, "6 m"), 2);
    assert_close(unread.x, y.x, 2);
    assert_true(unread.y > y.y + 18);
    size_t on_link = 0;
    for (size_t i = 0; i < words.count; i++)
        on_link += strcmp(words.lines[i], "6 m") == 0 && words.places[i].x > x.x &&
                   words.places[i].x < y.x && fabs(words.places[i].y - x.y) < 8;
    assert_int_equal(on_link, 1);
    take_down(shown);
}

static void averages_take_the_place_of_values(void **state)
{
    (void)state;
    const exhibit shown = exhibit_of(RAMP, "run.until=2");
    network_view_configure(shown.view, (network_options){.labels = true, .average = true});
    const transcript words = words_of(&shown);
    assert_int_equal(times_said(&words, "6 m"), 0);
    assert_int_equal(times_said(&words, "2 m·s"), 1); /* the mean of 1.5 t^2 */
    take_down(shown);
}

static void a_queue_and_its_controller_share_one_picture(void **state)
{
    (void)state;
    const exhibit shown = exhibit_of(STAFFED, "run.until=5.5");
    const throng_link_def *read = link_between(&shown, "desk", "strain");
    assert_int_equal(read->cargo, THRONG_CARRIES_SIGNAL);
    assert_string_equal(read->reading->metric, "length");
    assert_true(trial_metric(shown.run, "desk.length") >= 4);
    assert_close(shown.frame->readings[read->reading->index],
                 trial_metric(shown.run, "desk.length"), 0);
    assert_string_equal(link_between(&shown, "crew", "desk")->reading->key, "staff");
    assert_int_equal(throng_station_count(shown.state->scenery), 3);
    const transcript words = words_of(&shown);
    assert_int_equal(times_said(&words, "for staff"), 1);
    assert_close(near(&shown, "out", 0, 0).y, near(&shown, "door", 0, 0).y, 12);
    take_down(shown);
}

/* Down the middle of a tank. */
static double share_of_fluid(const exhibit *shown, const char *name)
{
    const point top = near(shown, name, 0, -25), foot = near(shown, name, 0, 25);
    const box column = {top.x, top.y, 1, foot.y - top.y};
    return 1 - pixels_in(shown->image, column, COLOUR_PAGE) / column.height;
}

static void tanks_are_filled_to_their_levels(void **state)
{
    (void)state;
    const exhibit shown = exhibit_of(TWO_TANKS, "run.until=1");
    assert_close(share_of_fluid(&shown, "low"), 0.25, 0.04);
    assert_close(share_of_fluid(&shown, "high"), 0.75, 0.04);
    const transcript words = words_of(&shown);
    assert_int_equal(times_said(&words, "4 m"), 2);
    take_down(shown);
}

/* The first arrow on the link into the pipe has more of its ink at its tail. */
static bool flows_rightwards(const exhibit *shown)
{
    const point tip = near(shown, "main", -30 - 9, 0);
    return pixels_in(shown->image, (box){tip.x - 8, tip.y - 8, 8, 16}, COLOUR_TEXT) >
           pixels_in(shown->image, (box){tip.x, tip.y - 8, 8, 16}, COLOUR_TEXT);
}

static void streams_show_their_direction_and_size(void **state)
{
    (void)state;
    exhibit shown = exhibit_of(TWO_TANKS, "run.until=1");
    const size_t pipe = node_named(&shown, "main");
    const int running = count_colour(&shown, COLOUR_FLUID);
    assert_true(shown.frame->blocks[pipe].value < 0);
    assert_false(flows_rightwards(&shown));
    shown.frame->blocks[pipe].value *= -1;
    paint(&shown);
    assert_true(flows_rightwards(&shown));
    shown.frame->blocks[pipe].value /= 3;
    paint(&shown);
    const int trickling = count_colour(&shown, COLOUR_FLUID);
    shown.frame->blocks[pipe].value = 0;
    paint(&shown);
    assert_true(trickling < running / 2 && count_colour(&shown, COLOUR_FLUID) < trickling / 2);
    take_down(shown);
}

static void a_stream_runs_into_a_folded_group(void **state)
{
    (void)state;
    const exhibit shown = exhibit_of("[tank tower]\narea = 5\ninitial = 3\n"
                                     "[template tap]\nmain = required\n"
                                     "[valve tap.cock]\nfrom = main\ndiameter = 0.03\n"
                                     "[subnet yard]\nof = tap\nmain = tower\n",
                                     "run.until=1");
    network_view_fold(shown.view, 0, true);
    paint(&shown);
    assert_int_equal(colour_near(&shown, "tower", 55, 0), COLOUR_FLUID);
    take_down(shown);
}

static void a_click_finds_a_block_and_its_report_has_units(void **state)
{
    (void)state;
    const exhibit shown = exhibit_of(RAMP, "run.until=2");
    const network_hit hit = network_view_hit(shown.view, near(&shown, "x", 5, 5));
    assert_int_equal(hit.type, HIT_NODE);
    assert_int_equal(hit.node, node_named(&shown, "x"));
    throng_set_focus(shown.run.sim,
                     &(throng_focus){.target = {THRONG_ROLE_NODE, .node = hit.node, .serial = 1}});
    throng_keyframe *frame = throng_keyframe_make(shown.run.sim);
    const throng_fact *facts = frame->report->facts;
    assert_string_equal(facts[0].text, "integrator");
    assert_string_equal(facts[1].text, "speed");
    assert_string_equal(facts[2].text, "m");
    assert_close(facts[2].number, 6, 1e-9);
    throng_keyframe_free(frame);
    take_down(shown);
}

static void states_are_plotted_and_constants_are_not(void **state)
{
    (void)state;
    const exhibit shown = exhibit_of(RAMP, "run.until=2");
    assert_int_equal(shown.frame->plot_count, 2);
    assert_string_equal(shown.frame->plots[0].name.entity, "x");
    assert_string_equal(shown.frame->plots[0].unit, "m");
    take_down(shown);
}

static exhibit exhibit_of_failure(const char *model)
{
    return exhibit_for(
        trial_run(model, (trial_setup){THRONG_FIBERS, .set = {"run.until=10"}, .may_fail = true}));
}

static void a_faulty_loop_is_marked_and_explained(void **state)
{
    (void)state;
    const exhibit sound = exhibit_of(LOOP("error / 2"), "run.until=1");
    assert_int_equal(count_colour(&sound, COLOUR_DEADLOCK), 0);
    take_down(sound);

    const char *const models[] = {LOOP("error * error"), LOOP("-error"), LOOP("-error * now / 5")};
    const char *const causes[] = {"not linear", "is singular", "becomes singular"};
    for (size_t i = 0; i < COUNT_OF(models); i++) {
        const exhibit shown = exhibit_of_failure(models[i]);
        assert_non_null(strstr(shown.frame->fault, causes[i]));
        const transcript words = words_of(&shown);
        assert_int_equal(times_said(&words, "loop through error and gain"), 1);
        const char *const names[] = {"drive", "error", "gain", "total"};
        for (size_t block = 0; block < COUNT_OF(names); block++) {
            const point at = near(&shown, names[block], 0, 0);
            const int marked =
                pixels_in(shown.image, (box){at.x, at.y - 45, 1, 45}, COLOUR_DEADLOCK);
            assert_int_equal(marked > 0, block == 1 || block == 2);
        }
        take_down(shown);
    }
}

static void a_faulty_loop_among_many_blocks_is_brought_into_view(void **state)
{
    (void)state;
    char *model = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&model, &size);
    fputs(LOOP("error * error") "[signal s0]\nvalue = total\n", text);
    for (int i = 1; i < 1000; i++)
        fprintf(text, "[signal s%d]\nvalue = s%d + 1\n", i, i - 1);
    fclose(text);
    const exhibit shown = exhibit_of_failure(model);
    const point error = near(&shown, "error", 0, 0), gain = near(&shown, "gain", 0, 0);
    assert_true(box_holds(exhibit_area, error) && box_holds(exhibit_area, gain));
    assert_true(point_distance(error, gain) > NODE_WIDTH);
    take_down(shown);
    free(model);
}

static void a_terminal_lists_values_and_gauges(void **state)
{
    (void)state;
    const exhibit shown = exhibit_of(TWO_TANKS, "run.until=0.001");
    page *sheet = calloc(1, sizeof *sheet);
    page_clear(sheet, 100, 10);
    char_blocks_draw(sheet, 0, 10, shown.state->scenery, shown.frame);
    char_blocks_draw(sheet, 5, 2, shown.state->scenery, shown.frame);
    size_t length = 0;
    char *text = page_transcript(sheet, &length);
    assert_non_null(strstr(text, "3 m"));
    assert_non_null(strstr(text, "[#########...] of 4 m  <- main"));
    assert_non_null(strstr(text, "[<<<<<<<<<<<<]"));
    assert_non_null(strstr(text, "1 of 3 blocks"));
    free(text);
    page_release(sheet);
    free(sheet);
    take_down(shown);
}

static void units_are_set_as_in_print(void **state)
{
    (void)state;
    assert_string_equal(quantity_in_words(2, "m/s^2").text, "2 m/s²");
    assert_string_equal(quantity_in_words(2, "L/min").text, "2 L/min");
    assert_string_equal(quantity_in_words(2, "day").text, "2 days");
    assert_string_equal(quantity_in_words(2, "").text, "2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_stand_on_their_links_with_units),
        cmocka_unit_test(averages_take_the_place_of_values),
        cmocka_unit_test(a_queue_and_its_controller_share_one_picture),
        cmocka_unit_test(tanks_are_filled_to_their_levels),
        cmocka_unit_test(streams_show_their_direction_and_size),
        cmocka_unit_test(a_stream_runs_into_a_folded_group),
        cmocka_unit_test(a_click_finds_a_block_and_its_report_has_units),
        cmocka_unit_test(states_are_plotted_and_constants_are_not),
        cmocka_unit_test(a_faulty_loop_is_marked_and_explained),
        cmocka_unit_test(a_faulty_loop_among_many_blocks_is_brought_into_view),
        cmocka_unit_test(a_terminal_lists_values_and_gauges),
        cmocka_unit_test(units_are_set_as_in_print),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
