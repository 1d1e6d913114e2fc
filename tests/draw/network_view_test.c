/* The network view of real runs: what its pixels show, and what it answers. */
#include "draw/exhibit.h"
#include "draw/item_styles.h"
#include "draw/models.h"
#include "draw/network_drawing.h"
#include "support/trial.h"

#include <cairo-svg.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const throng_item_state *listed_at(const exhibit *shown, const char *name,
                                          throng_stance stance)
{
    const throng_item_state *item = shown->frame->items;
    while (item->node != node_named(shown, name) || item->stance != stance)
        assert_true(++item < shown->frame->items + shown->frame->item_count);
    return item;
}

static void configure(const exhibit *shown, network_options options)
{
    network_view_configure(shown->view, options);
    paint(shown);
}

static point find_marked(const exhibit *shown, throng_key item)
{
    configure(shown, (network_options){true, .has_marked = true, .marked = item});
    point at;
    assert_true(network_view_marked_at(shown->view, &at));
    return at;
}

TEST(a_blocked_item_blinks_with_an_arrow_to_the_full_queue_until_the_end)
{
    const exhibit jam = exhibit_of(JAM, "run.until=10");
    assert_int_equal(colour_near(&jam, "first", 7, 0), COLOUR_ITEM);
    assert_int_equal(colour_near(&jam, "first", -4, 0), COLOUR_ITEM);
    assert_int_equal(colour_near(&jam, "second", 38, 16.5), COLOUR_BUSY);
    assert_int_equal(colour_near(&jam, "first", 38, 15.5), COLOUR_TROUBLE);
    assert_int_equal(colour_near(&jam, "first", 38, 0), COLOUR_ITEM);
    assert_int_equal(colour_near(&jam, "second", 0, 0), COLOUR_TROUBLE);
    assert_int_not_equal(colour_near(&jam, "second", 80, 0), COLOUR_TROUBLE);

    jam.state->wall = 0.5;
    paint(&jam);
    assert_false(network_view_blinks(jam.view));
    assert_int_equal(colour_near(&jam, "first", 38, 0), COLOUR_ITEM);

    jam.frame->final = false;
    paint(&jam);
    assert_true(network_view_blinks(jam.view));
    assert_int_not_equal(colour_near(&jam, "first", 38, 0), COLOUR_ITEM);
    assert_int_not_equal(colour_near(&jam, "second", 0, 0), COLOUR_TROUBLE);
    assert_int_equal(colour_near(&jam, "second", 38, 0), COLOUR_ITEM);
    take_down(jam);
}

/* A metre is four units. A turned tray's items stand above its server. */
TEST(a_run_shows_rotations_outlines_and_labels)
{
    const exhibit plan =
        exhibit_of("[source in]\ninterval = 1\nto = desk\nposition = 0, 0\n"
                   "[queue desk]\nservice = 99\nbuffer = yard\nto = out\n"
                   "position = 50, 0\nrotation = 90\n[sink out]\nposition = 120, 0\n"
                   "[buffer yard]\ncapacity = 9\nposition = 0, -40\n"
                   "outline = (-30, -15), (30, -15), (30, 15), (-30, 15)\n"
                   "[label sign]\ntext = HHH\nsize = 20 m\nposition = 120, -40\n",
                   "run.until=4.5");
    assert_int_equal(colour_near(&plan, "desk", 0, 7), COLOUR_ITEM);
    assert_int_equal(colour_near(&plan, "desk", 0, -4), COLOUR_ITEM);
    assert_int_equal(colour_near(&plan, "desk", 16.5, 38), COLOUR_BUSY);
    assert_int_equal(colour_near(&plan, "desk", -38, 16.5), COLOUR_PANEL);
    assert_int_not_equal(colour_near(&plan, "yard", -110, -50), COLOUR_PANEL);
    assert_int_equal(colour_near(&plan, "yard", -125, -50), COLOUR_PANEL);
    const box beside = box_between(near(&plan, "desk", 18, -30), near(&plan, "desk", 40, -8));
    assert_true(pixels_in(plan.image, beside, COLOUR_TEXT) > 0);
    const box words = box_between(near(&plan, "out", -60, -190), near(&plan, "out", 60, -130));
    assert_true(pixels_in(plan.image, words, COLOUR_TEXT) > 300);
    take_down(plan);
}

TEST(an_arrow_makes_way_for_the_share_on_its_link)
{
    const exhibit jam =
        exhibit_of("[source in]\ninterval = 1\nto = first\n"
                   "[queue first]\nservice = 0.1\nto = second: 0.75, out: 0.25\n"
                   "[queue second]\ncapacity = 1\nservice = 99\nto = out\n[sink out]\n",
                   "run.until=30");
    int gap = 0, widest = 0;
    for (int x = (int)near(&jam, "first", 38, 0).x; x < near(&jam, "second", 0, 0).x; x++) {
        gap = pixels_in(jam.image, (box){x, 0, 1, HEIGHT - 30}, COLOUR_TROUBLE) ? 0 : gap + 1;
        widest = gap > widest ? gap : widest;
    }
    const double words = text_width(jam.with, FONT_BODY, "75%");
    assert_in_range(widest, words + 6, words + 12);
    take_down(jam);
}

TEST(a_point_names_its_item_server_or_station_wherever_the_camera_is)
{
    const exhibit jam = exhibit_of(JAM, "run.until=10");
    const throng_key head = listed_at(&jam, "first", THRONG_WAITING)->key;
    const point places[] = {near(&jam, "first", 7, 0),
                            near(&jam, "second", 38, 15),
                            near(&jam, "first", -10, 10),
                            {5, 5}};
    const point about = {400, 210};
    for (int moved = 0; moved < 2; moved++) {
        network_hit hits[COUNT_OF(places)];
        for (size_t i = 0; i < COUNT_OF(places); i++) {
            const point at = point_between(about, places[i], moved ? 1.25 : 1);
            hits[i] = network_view_hit(jam.view, (point){at.x + 30 * moved, at.y - 20 * moved});
        }
        assert_true(hits[0].type == HIT_ITEM && hits[0].item == head);
        assert_true(hits[1].type == HIT_SERVER && hits[1].server == 0 &&
                    hits[1].node == node_named(&jam, "second"));
        assert_true(hits[2].type == HIT_NODE && hits[2].node == node_named(&jam, "first"));
        assert_int_equal(hits[3].type, HIT_NOTHING);
        network_view_zoom(jam.view, 1.25, about);
        network_view_pan(jam.view, 30, -20);
        paint(&jam);
    }
    network_view_fit(jam.view);
    assert_close(point_distance(find_marked(&jam, head), places[0]), 0, 2);
    take_down(jam);
}

TEST(an_item_glides_along_its_link_and_a_lost_one_falls_away)
{
    const exhibit jam = exhibit_of(JAM, "run.until=10");
    const uint32_t door = node_named(&jam, "door");
    jam.state->glides[jam.state->glide_count++] = (glide){1,
                                                          {.origin = door},
                                                          door,
                                                          node_named(&jam, "first"),
                                                          .server = THRONG_NO_SERVER,
                                                          .end = 1,
                                                          .fall = 1,
                                                          .early = true};
    const point start = near(&jam, "door", 0, 0), end = near(&jam, "first", -12, 0);
    for (int quarter = 0; quarter <= 4; quarter += 2) {
        jam.state->now = quarter / 4.0;
        const point expected = point_between(start, end, jam.state->now);
        assert_close(point_distance(find_marked(&jam, 1), expected), 0, 1e-6);
        assert_int_equal(pixel_of(jam.image, expected), COLOUR_ITEM);
    }
    jam.state->now = 1.7;
    assert_true(find_marked(&jam, 1).y > end.y + 20);
    take_down(jam);
}

#define TWO_KINDS                                                                                  \
    "[source a]\ninterval = 1\nto = q\nset.grade = 3\ndestinations = y\n"                          \
    "[source b]\ninterval = 1\nfirst = 1.5\nto = q\nset.grade = 5\ndestinations = x\n"             \
    "[queue q]\nservice = 100\nroute.x = x\nroute.y = y\n[sink x]\n[sink y]\n"

TEST(items_take_the_colour_of_their_source_sink_or_attribute)
{
    const exhibit shown = exhibit_of(TWO_KINDS, "run.until=3");
    const uint32_t served_and_next[][2] = {
        [COLOUR_BY_SOURCE] = {0, 1}, [COLOUR_BY_SINK] = {1, 0}, [COLOUR_BY_ATTRIBUTE] = {3, 5}};
    for (item_colouring by = 0; by <= COLOUR_BY_ATTRIBUTE; by++) {
        configure(&shown, (network_options){.colouring = by});
        assert_int_equal(colour_near(&shown, "q", 38, 0),
                         item_class_token(served_and_next[by][0]).colour);
        assert_int_equal(colour_near(&shown, "q", 7, 0),
                         item_class_token(served_and_next[by][1]).colour);
    }
    take_down(shown);
}

TEST(every_nth_item_is_ringed)
{
    const exhibit shown = exhibit_of(
        "[source a]\ninterval = 1\nto = q\nset.x = 1\n[queue q]\nservice = 100\nto = z\n[sink z]\n",
        "run.until=7.5");
    /* Item 1 is served, so the line holds 2 to 7. */
    for (uint32_t every = 0; every <= 4; every++) {
        configure(&shown, (network_options){.mark_every = every});
        for (uint32_t number = 2; number <= 7; number++)
            assert_int_equal(colour_near(&shown, "q", 29.5 - 11 * number, -6.4) != COLOUR_RAISED,
                             every > 0 && number % every == 0);
    }
    take_down(shown);
}

TEST(the_average_view_shows_means_and_no_items)
{
    /* Busy for a quarter of the time, and at the end. */
    const exhibit shown = exhibit_of(
        "[source a]\ninterval = 4\nfirst = 3\nto = q\n[queue q]\nservice = 1\nto = z\n[sink z]\n",
        "run.until=399.5");
    assert_int_equal(colour_near(&shown, "q", 38, 0), COLOUR_ITEM);
    configure(&shown, (network_options){.average = true});
    assert_int_equal(colour_near(&shown, "q", 38 + 7, -7), COLOUR_BUSY);
    assert_int_equal(colour_near(&shown, "q", 38 + 7, 7), COLOUR_RAISED);
    assert_int_equal(colour_near(&shown, "q", 38 - 7, -7), COLOUR_RAISED);
    assert_int_not_equal(network_view_hit(shown.view, near(&shown, "q", 38, 0)).type, HIT_ITEM);
    take_down(shown);
}

TEST(a_deadlock_lights_its_cycle_and_nothing_else)
{
    const exhibit shown =
        exhibit_of("[source in]\ninterval = 1\nto = before\n[queue before]\nservice = 0.1\nto = a\n"
                   "[queue a]\ncapacity = 0\nservice = 1\nto = b\n[queue b]\ncapacity = 0\nservice "
                   "= 2\nto = a\n",
                   "run.until=20");
    const char *const names[] = {"before", "a", "b"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_int_equal(pixels_in(shown.image, box_around(near(&shown, names[i], 38, 0), 40, 80),
                                   COLOUR_DEADLOCK) > 0,
                         i > 0);
    take_down(shown);
}

TEST(items_on_a_belt_stand_behind_a_blocked_leader_and_a_buffer_shows_its_share)
{
    const exhibit shown = exhibit_of("[source in]\ninterval = 1\nlimit = 5\nsize = 2 m\nto = belt\n"
                                     "[path belt]\nlength = 16 m\nspeed = 4 m/s\nto = q\n"
                                     "[queue q]\ncapacity = 1\nbuffer = room\nservice = 1000\nto = "
                                     "z\n[buffer room]\ncapacity = 4\n[sink z]\n",
                                     "run.until=50");
    /* The track is 128 units long, so each of the three takes 16, and is drawn at its front. */
    for (int place = 0; place < 4; place++)
        assert_int_equal(colour_near(&shown, "belt", 64 - 5 - 16 * place, 0) == COLOUR_ITEM,
                         place < 3);
    assert_int_equal(colour_near(&shown, "room", -40, 0), COLOUR_SHARED);
    assert_int_equal(colour_near(&shown, "room", -13, 0), COLOUR_RULE);
    take_down(shown);
}

#define SUBNETS                                                                                    \
    "[template lane]\nentry = first\n[queue lane.first]\nservice = 100\nto = second\n"             \
    "[queue lane.second]\nservice = 1\nto = out\n[subnet north]\nof = lane\n[subnet south]\nof = " \
    "lane\n"                                                                                       \
    "[source in]\ninterval = 1\nto = north, south\nchoose = shortest\n[sink out]\n"

TEST(a_sub_network_folds_into_one_symbol_that_hides_its_items)
{
    const exhibit shown = exhibit_of(SUBNETS, "run.until=5");
    assert_int_equal(network_view_group_count(shown.view), 2);
    assert_string_equal(network_view_group_name(shown.view, 0), "north");
    const network_hit open = network_view_hit(shown.view, near(&shown, "north.first", -50, 0));
    assert_true(open.type == HIT_NODE && open.group == 0);

    network_view_fold(shown.view, 0, true);
    const point item = find_marked(&shown, listed_at(&shown, "north.first", THRONG_WORKING)->key);
    assert_close(
        point_distance(near(&shown, "north.first", 0, 0), near(&shown, "north.second", 0, 0)), 0,
        0);
    assert_close(point_distance(near(&shown, "north.first", 0, 0), item), 0, 0);
    assert_true(
        point_distance(near(&shown, "south.first", 0, 0), near(&shown, "south.second", 0, 0)) > 50);
    const network_hit folded = network_view_hit(shown.view, near(&shown, "north.first", -50, 0));
    assert_true(folded.type == HIT_GROUP && folded.group == 0);
    take_down(shown);
}

TEST(redrawing_only_what_changed_gives_the_picture_that_a_fresh_view_does)
{
    const exhibit early = exhibit_of(SHOP, "run.until=0.3"),
                  late = exhibit_of(SHOP, "run.until=40");
    assert_true(pixels_that_differ(early.image, late.image) > 100);
    shown_state_load(early.state, late.frame);
    paint(&early);
    assert_int_equal(pixels_that_differ(early.image, late.image), 0);

    const int words = count_colour(&early, COLOUR_TEXT);
    configure(&early, (network_options){.labels = false});
    assert_true(count_colour(&early, COLOUR_TEXT) < words - 100);
    take_down(early);
    take_down(late);
}

static cairo_status_t write_to(void *file, const unsigned char *bytes, unsigned length)
{
    return fwrite(bytes, 1, length, file) == length ? CAIRO_STATUS_SUCCESS
                                                    : CAIRO_STATUS_WRITE_ERROR;
}

TEST(an_svg_has_only_vectors)
{
    const exhibit jam = exhibit_of(JAM, "run.until=10");
    char *text = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&text, &size);
    cairo_surface_t *svg = cairo_svg_surface_create_for_stream(write_to, file, WIDTH, HEIGHT);
    const pen with = {cairo_create(svg), jam.with.type};
    assert_true(network_view_paint(jam.view, with, exhibit_area, jam.state));
    cairo_destroy(with.cr);
    cairo_surface_destroy(svg);
    fclose(file);
    assert_contains(text, "<path");
    assert_null(strstr(text, "<image"));
    free(text);
    take_down(jam);
}

TEST(nothing_is_drawn_outside_an_area_of_any_size)
{
    const exhibit jam = exhibit_of(JAM, "run.until=10");
    const box areas[] = {{300, 100, 1, 1}, {300, 100, 30, 70}, {300, 100, 200, 120}};
    for (size_t i = 0; i < 2 * COUNT_OF(areas); i++) {
        const box area = areas[i / 2];
        canvas_fill(jam.with.cr, exhibit_area, 0xff00ff);
        network_view_zoom(jam.view, i % 2 ? 20 : 1, box_centre(area));
        assert_true(network_view_paint(jam.view, jam.with, area, jam.state));
        assert_int_equal(pixels_in(jam.image, exhibit_area, 0xff00ff),
                         WIDTH * HEIGHT - (int)(area.width * area.height));
    }
    take_down(jam);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blocked_item_blinks_with_an_arrow_to_the_full_queue_until_the_end),
        cmocka_unit_test(a_run_shows_rotations_outlines_and_labels),
        cmocka_unit_test(an_arrow_makes_way_for_the_share_on_its_link),
        cmocka_unit_test(a_point_names_its_item_server_or_station_wherever_the_camera_is),
        cmocka_unit_test(an_item_glides_along_its_link_and_a_lost_one_falls_away),
        cmocka_unit_test(items_take_the_colour_of_their_source_sink_or_attribute),
        cmocka_unit_test(every_nth_item_is_ringed),
        cmocka_unit_test(the_average_view_shows_means_and_no_items),
        cmocka_unit_test(a_deadlock_lights_its_cycle_and_nothing_else),
        cmocka_unit_test(
            items_on_a_belt_stand_behind_a_blocked_leader_and_a_buffer_shows_its_share),
        cmocka_unit_test(a_sub_network_folds_into_one_symbol_that_hides_its_items),
        cmocka_unit_test(redrawing_only_what_changed_gives_the_picture_that_a_fresh_view_does),
        cmocka_unit_test(an_svg_has_only_vectors),
        cmocka_unit_test(nothing_is_drawn_outside_an_area_of_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
