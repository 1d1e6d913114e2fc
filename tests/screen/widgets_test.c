/* Text fields, buttons and lists, as a user works them. */
#include "draw/easel.h"
#include "screen/widgets.h"

#include <stdio.h>
#include <string.h>

enum { ROWS = 100000 };
static const box first = {10, 10, 200, 26}, second = {10, 40, 200, 26}, knob = {10, 70, 80, 26};
static const box pane = {10, 100, 200, 130};

typedef struct {
    ui face;
    text_field fields[2];
    row_list list;
    int clicks, left, visited;
    size_t chosen;
} form;

static void run_form(form *own)
{
    own->left +=
        ui_field(&own->face, first, &own->fields[0], (button){"", .name = "a"}) == FIELD_LEFT;
    ui_field(&own->face, second, &own->fields[1], (button){"", .name = "b"});
    own->clicks += ui_button(&own->face, knob, (button){.label = "knob"});
    own->visited = 0;
    ui_list_begin(&own->face, &own->list, pane, ROWS, true);
    for (size_t i = own->list.first; i < own->list.end; i++, own->visited++) {
        char name[24];
        snprintf(name, sizeof name, "%zu", i);
        if (ui_toggle(&own->face, ui_list_row(&own->face, &own->list, i, true),
                      (button){.label = name}))
            own->chosen = i;
    }
    ui_list_end(&own->face, &own->list);
}

static void give(form *own, input event)
{
    for (int pass = 0; pass < 2; pass++, event = (input){0}) {
        ui_begin_input(&own->face, &event);
        run_form(own);
        ui_end_input(&own->face);
    }
    ui_begin_drawing(&own->face);
    run_form(own);
}

static void drag(form *own, point from, point to, int clicks)
{
    give(own, (input){INPUT_PRESS, from, .clicks = clicks});
    give(own, (input){.type = INPUT_MOVE, .at = to});
    give(own, (input){.type = INPUT_RELEASE, .at = to});
}

static void key(form *own, int32_t which, bool shift, bool control)
{
    give(own, (input){INPUT_KEY, .key = which, .shift = shift, .control = control});
}

static void paste(form *own, const char *text)
{
    input event = {.type = INPUT_PASTE};
    snprintf(event.text, sizeof event.text, "%s", text);
    give(own, event);
}

TEST(a_field_selects_by_pointer_and_keys_and_uses_the_clipboard)
{
    form own = {.face.with = easel_open(300, 300)};
    const char *text = own.fields[0].line.text;
    drag(&own, box_centre(first), box_centre(first), 1);
    paste(&own, "desk.wait\tmean\r\n");
    assert_string_equal(text, "desk.wait mean");
    key(&own, KEY_LEFT, true, true);
    key(&own, 'x', false, true);
    assert_string_equal(own.face.clipboard, "mean");
    assert_string_equal(text, "desk.wait ");

    const double left = first.x + 7, dot = left + text_width(own.face.with, FONT_BODY, "desk");
    drag(&own, (point){left, 20}, (point){dot + 1, 200}, 1);
    paste(&own, "till");
    assert_string_equal(text, "till.wait ");
    drag(&own, (point){dot + 8, 20}, (point){dot + 8, 20}, 2);
    key(&own, 'c', false, true);
    assert_string_equal(own.face.clipboard, "wait");
    assert_int_equal(own.face.copies, 2);

    assert_int_equal(own.left, 0);
    key(&own, KEY_TAB, false, false);
    assert_true(own.face.focused == &own.fields[1] && own.left == 1);
    key(&own, KEY_TAB, false, false);
    assert_ptr_equal(own.face.focused, &own.fields[0]);
    key(&own, KEY_TAB, true, false);
    assert_true(own.face.focused == &own.fields[1] && own.left == 1);
    ui_release(&own.face);
    easel_close(own.face.with);
}

TEST(editing_keeps_characters_whole)
{
    line_editor line = {0};
    editor_set(&line, "a\xff"
                      "e\xcc\x81"
                      "語");
    assert_string_equal(line.text, "ae\xcc\x81語");
    editor_obey(&line, &(input){.key = KEY_LEFT});
    editor_obey(&line, &(input){.key = KEY_BACKSPACE});
    assert_string_equal(line.text, "a語");
    for (int i = 0; i < 100; i++)
        editor_insert(&line, "語");
    assert_int_equal(strlen(line.text), 1 + 3 * 84);
}

TEST(the_caret_runs_backwards_through_hebrew)
{
    const pen with = easel_open(10, 10);
    const char *word = "שלום";
    assert_close(text_caret(with, FONT_BODY, word, 0), text_width(with, FONT_BODY, word), 0);
    assert_true(text_caret(with, FONT_BODY, word, 2) > text_caret(with, FONT_BODY, word, 4));
    assert_close(text_caret(with, FONT_BODY, word, strlen(word)), 0, 0);
    easel_close(with);
}

static void assert_selected(const line_editor *line, const char *expected)
{
    const span selected = editor_selection(line);
    assert_int_equal(selected.length, strlen(expected));
    assert_memory_equal(selected.start, expected, selected.length);
}

TEST(words_end_at_the_signs_of_any_script_and_arrows_follow_its_direction)
{
    line_editor line = {0};
    editor_set(&line, "入口、出口 cafe\xcc\x81—bar");
    const char *const backwards[] = {"bar", "cafe\xcc\x81—bar", "出口 cafe\xcc\x81—bar"};
    for (size_t i = 0; i < COUNT_OF(backwards); i++) {
        editor_obey(&line, &(input){.key = KEY_LEFT, .shift = true, .control = true});
        assert_selected(&line, backwards[i]);
    }
    editor_select_word(&line, strlen("入口、出口 c"));
    assert_selected(&line, "cafe\xcc\x81");

    editor_set(&line, "1 שלום");
    editor_obey(&line, &(input){.key = KEY_RIGHT, .shift = true});
    assert_selected(&line, "ם");
}

TEST(a_drag_after_a_double_click_takes_whole_words_either_way)
{
    form own = {.face.with = easel_open(300, 300)};
    drag(&own, box_centre(first), box_centre(first), 1);
    paste(&own, "north\rmiddle south");
    const double left = first.x + 7;
    const point middle = {left + text_width(own.face.with, FONT_BODY, "north mid"), 20};
    drag(&own, middle, (point){left + text_width(own.face.with, FONT_BODY, "north middle so"), 20},
         2);
    assert_selected(&own.fields[0].line, "middle south");
    drag(&own, middle, (point){left + text_width(own.face.with, FONT_BODY, "nor"), 20}, 2);
    assert_selected(&own.fields[0].line, "north middle");
    ui_release(&own.face);
    easel_close(own.face.with);
}

TEST(undo_in_a_field_goes_by_words_and_reaches_the_end_of_a_long_text)
{
    enum { LONG = 5000 };
    static char many[LONG + 1];
    memset(many, 'x', LONG);
    form own = {.face.with = easel_open(300, 300), .fields[0].line.grows = true};
    const line_editor *line = &own.fields[0].line;
    drag(&own, box_centre(first), box_centre(first), 1);
    for (const char *letter = "ab cd"; *letter; letter++)
        give(&own, (input){INPUT_TEXT, .text = {*letter}});
    input pasted = input_with_text(INPUT_PASTE, many);
    give(&own, pasted);
    input_release(&pasted);
    const char *const earlier[] = {"ab cd", "ab ", "ab", ""};
    for (size_t i = 0; i < COUNT_OF(earlier); i++) {
        key(&own, 'z', false, true);
        assert_string_equal(editor_text(line), earlier[i]);
    }
    for (size_t i = 0; i < COUNT_OF(earlier); i++)
        key(&own, 'y', false, true);
    assert_int_equal(strlen(editor_text(line)), strlen("ab cd") + LONG);
    const point far_end = {first.x + first.width - 7, 20};
    drag(&own, far_end, far_end, 1);
    assert_int_equal(line->caret, strlen("ab cd") + LONG);
    editor_release(&own.fields[0].line);
    ui_release(&own.face);
    easel_close(own.face.with);
}

static bool is_inked(pen with, double x)
{
    cairo_surface_t *image = cairo_get_target(with.cr);
    cairo_surface_flush(image);
    uint32_t pixel;
    memcpy(&pixel, cairo_image_surface_get_data(image) + sizeof pixel * (size_t)x, sizeof pixel);
    return (pixel & 0xffffff) == 0xffffff;
}

/* The first Hebrew letter is the rightmost, so the others stand between it and the Latin ones. */
TEST(a_selection_across_two_directions_is_in_two_pieces_and_a_ligature_has_an_inside)
{
    const pen with = easel_open(200, 10);
    const char *text = "abשלום";
    text_highlight(with, (box){0, 0, 200, 10}, (text_style){FONT_BODY, 0xffffff, ALIGN_LEFT}, text,
                   1, strlen("abש"));
    const double latin = text_width(with, FONT_BODY, "ab");
    assert_true(!is_inked(with, 2) && is_inked(with, latin - 2) && !is_inked(with, latin + 2));
    assert_true(is_inked(with, text_width(with, FONT_BODY, text) - 2));
    assert_true(text_caret(with, FONT_BODY, "first", 1) > 0);
    assert_true(text_caret(with, FONT_BODY, "first", 1) < text_caret(with, FONT_BODY, "first", 2));
    easel_close(with);
}

TEST(a_click_needs_both_press_and_release_on_the_button)
{
    form own = {.face.with = easel_open(300, 300)};
    const point away = {290, 290};
    drag(&own, box_centre(knob), away, 1);
    drag(&own, away, box_centre(knob), 1);
    assert_int_equal(own.clicks, 0);
    drag(&own, box_centre(knob), box_centre(knob), 1);
    assert_int_equal(own.clicks, 1);
    ui_release(&own.face);
    easel_close(own.face.with);
}

TEST(a_long_list_visits_only_what_is_in_sight_and_scrolls_to_both_ends)
{
    form own = {.face.with = easel_open(300, 300)};
    const point bar = {pane.x + pane.width - 4, pane.y + 5}, foot = {50, pane.y + pane.height - 10};
    drag(&own, bar, (point){bar.x, 299}, 1);
    drag(&own, foot, foot, 1);
    assert_int_equal(own.chosen, ROWS - 1);
    assert_in_range(own.visited, 5, 6);

    key(&own, KEY_DOWN, false, false);
    assert_int_equal(own.list.first, 1);
    give(&own, (input){INPUT_WHEEL, foot, .turns = 3});
    assert_int_equal(own.list.first, 0);
    give(&own, (input){INPUT_WHEEL, foot, .turns = -0.2});
    const point above = {150, pane.y - 3};
    drag(&own, above, above, 1);
    assert_int_equal(own.chosen, ROWS - 1);
    ui_release(&own.face);
    easel_close(own.face.with);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_selects_by_pointer_and_keys_and_uses_the_clipboard),
        cmocka_unit_test(editing_keeps_characters_whole),
        cmocka_unit_test(the_caret_runs_backwards_through_hebrew),
        cmocka_unit_test(words_end_at_the_signs_of_any_script_and_arrows_follow_its_direction),
        cmocka_unit_test(a_drag_after_a_double_click_takes_whole_words_either_way),
        cmocka_unit_test(undo_in_a_field_goes_by_words_and_reaches_the_end_of_a_long_text),
        cmocka_unit_test(
            a_selection_across_two_directions_is_in_two_pieces_and_a_ligature_has_an_inside),
        cmocka_unit_test(a_click_needs_both_press_and_release_on_the_button),
        cmocka_unit_test(a_long_list_visits_only_what_is_in_sight_and_scrolls_to_both_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
