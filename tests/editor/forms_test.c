/* The tree, the input panel, the matrices and the findings, worked as a user would. */
#include "editor/drafting.h"
#include "editor/forms.h"
#include "experiment/examples.h"
#include "experiment/schema_words.h"
#include "model/loaded.h"
#include "support/program.h"
#include "support/trial.h"

#define DOOR(to) "[run]\nuntil = 10\n[source door]\ninterval = 1\n" to
#define DESK(keys) "[queue desk]\n" keys "to = out\n"
#define REST "[queue spare]\nservice = 4\nto = out\n[sink out]\n"
#define BANK(keys) DOOR("to = desk\n") DESK(keys) REST
#define PLAIN BANK("service = 0.5 ; quick\n")

static drafting at;

static int leave(void **state)
{
    if (at.own)
        drafting_end(&at);
    at.own = NULL;
    return scratch_leave(state);
}

#define FORMS_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_enter, leave)

static workbench *bench(void)
{
    return &at.own->work.bench;
}

static void assert_text(const char *expected)
{
    assert_string_equal(model_text_bytes(bench()->ini).start, expected);
}

static void begin(const char *text)
{
    drafting_begin(&at, model_file(text));
    await_verdict(&at);
}

static void enter(const char *text)
{
    type(&at, text);
    press(&at, KEY_ENTER);
    draw_frame(&at);
}

static void go_to(const char *name)
{
    press(&at, 'f');
    enter(name);
}

static void click_in(zone which, const char *words)
{
    click_at(&at, place_in(&at, which, words));
}

static const bound_field *focused(void)
{
    const field_pool *pool = &bench()->sheets->fields;
    for (size_t i = 0; i < pool->all.count; i++)
        if (at.own->face.focused == &pool->all.items[i]->field)
            return pool->all.items[i];
    return NULL;
}

static void tab_to(const char *key)
{
    for (int tries = 0; !focused() || strcmp(focused()->place.key, key) != 0; tries++) {
        assert_true(tries < 60);
        press(&at, KEY_TAB);
    }
    draw_frame(&at);
}

static void assert_current(const char *name)
{
    assert_non_null(workbench_current(bench()));
    assert_true(span_is(workbench_current(bench())->name, name));
}

static void await_words(zone which, const char *words)
{
    AWAIT_FRAME(&at, sees_in(&at, which, words));
}

/* ---- The input panel ---- */

TEST(tab_walks_the_commonest_keys_in_order_and_enters_each)
{
    begin(PLAIN);
    go_to("desk");
    assert_true(sees_in(&at, ZONE_INPUTS, "; quick") && sees_in(&at, ZONE_INPUTS, "unlimited"));
    press(&at, KEY_F2);
    const char *const typed[] = {"3", "2", "7"};
    for (size_t i = 0; i < COUNT_OF(typed); i++) {
        press(&at, KEY_TAB);
        type(&at, typed[i]);
    }
    press_shifted(&at, KEY_TAB);
    assert_string_equal(focused()->place.key, "servers");
    assert_text(DOOR("to = desk\n")
                    DESK("service = 3 ; quick\n") "servers = 2\ncapacity = 7\n" REST);
    for (size_t i = 0; i < COUNT_OF(typed); i++)
        press(&at, 'z');
    assert_text(PLAIN);
}

TEST(the_commonest_keys_exist_and_every_key_has_one_place)
{
    key_order order = {0};
    for (size_t i = 0; schema_kind(i); i++) {
        const throng_section_kind *kind = schema_kind(i);
        const char *common = common_keys_of(kind);
        for (span rest = span_of(common ? common : ""), name; span_take_word(&rest, &name);)
            if (!kind_find_key(kind, name))
                fail_msg("%s has no key %.*s", kind->name, SHOWN(name));
        size_t count = 0;
        while (kind->keys[count].name)
            count++;
        key_order_make(&order, kind, NULL);
        assert_int_equal(order.count, count);
    }
    free(order.items);
}

TEST(typing_goes_to_its_own_key_at_a_click_elsewhere_a_save_and_a_run)
{
    begin(PLAIN);
    go_to("desk");
    tab_to("service");
    type(&at, "0.25");
    click_in(ZONE_TREE, "door");
    assert_current("door");
    assert_text(BANK("service = 0.25 ; quick\n"));

    go_to("desk");
    tab_to("service");
    type(&at, "0.75");
    press(&at, 's');
    assert_string_equal(read_file("model.ini", 1), BANK("service = 0.75 ; quick\n"));

    tab_to("service");
    type(&at, "0.125");
    click_on(&at, "Run");
    assert_text(BANK("service = 0.125 ; quick\n"));
    assert_non_null(at.own->preview);
}

TEST(a_value_is_checked_while_it_is_typed_and_escape_takes_it_back)
{
    begin(PLAIN);
    go_to("desk");
    click_in(ZONE_INPUTS, "to");
    type(&at, "uot");
    await_words(ZONE_INPUTS, "\"uot\"");
    assert_text(PLAIN);
    press(&at, KEY_ESCAPE);
    assert_false(sees_in(&at, ZONE_INPUTS, "uot"));
    press(&at, 's');
    assert_text(PLAIN);
}

/* Every text of three of these, between two letters or bare. The loader is the judge. */
TEST(any_text_stays_the_text_of_its_key_or_is_refused_and_kept)
{
    static const char *const signs[] = {";", "#", "\"", "'", "\n[sink x]", "語"};
    enum { SIGNS = COUNT_OF(signs) };
    begin("[label note]\ntext = old\nsize = 3\n[sink out]\n");
    go_to("note");
    tab_to("text");
    int taken = 0, refused = 0;
    for (int i = 0; i < 2 * SIGNS * SIGNS * SIGNS; i++) {
        char text[64];
        const char *end = i % 2 ? "é" : "";
        snprintf(text, sizeof text, "%s%s%s%s%s", end, signs[i / 2 % SIGNS],
                 signs[i / 2 / SIGNS % SIGNS], signs[i / 2 / SIGNS / SIGNS], end);
        press(&at, 'a');
        give(&at, input_with_text(INPUT_PASTE, text));
        press(&at, KEY_ENTER);
        for (char *line_end; (line_end = strchr(text, '\n'));)
            *line_end = ' ';
        const char *expected = span_trim(span_of(text)).start;
        assert_string_equal(span_trim(span_of(editor_text(&focused()->field.line))).start,
                            expected);
        assert_int_equal(model_text_count(bench()->ini), 2);
        assert_int_equal(model_text_at(bench()->ini, 0)->entry_count, 2);
        if (focused()->refusal[0]) {
            refused++;
            continue;
        }
        const trial loaded = trial_load(model_text_bytes(bench()->ini).start,
                                        (trial_setup){.engine = THRONG_FIBERS});
        const throng_section *note = throng_model_find(loaded.model, "note");
        const char *read;
        memcpy(&read,
               (const char *)throng_section_object(note) +
                   kind_find_key(note->kind, span_of("text"))->offset,
               sizeof read);
        assert_string_equal(read, expected);
        trial_end(loaded);
        taken++;
    }
    assert_true(refused > 0 && taken > 3 * refused);
}

TEST(a_renaming_is_followed_and_a_taken_name_waits_to_be_mended)
{
    begin(PLAIN);
    go_to("desk");
    press(&at, KEY_F2);
    type(&at, "SPARE");
    go_to("door");
    tab_to("interval");
    enter("2");
    press(&at, 'z');
    assert_text(PLAIN);

    click_in(ZONE_FINDINGS, "\"SPARE\" was typed, but not taken");
    assert_current("desk");
    press(&at, KEY_END);
    enter(" 窓口");
    assert_text(
        DOOR("to = SPARE_窓口\n") "[queue SPARE_窓口]\nservice = 0.5 ; quick\nto = out\n" REST);
    assert_false(sees_in(&at, ZONE_FINDINGS, "was typed, but not taken"));
}

TEST(choices_stops_and_distributions_come_from_lists)
{
    begin(DOOR("to = desk: 0.5, out: 0.5\n") DESK("service = 8\ndiscipline = fifo\n") REST);
    go_to("desk");
    tab_to("discipline");
    press(&at, KEY_DOWN);
    click_on(&at, "lifo");
    tab_to("service");
    press(&at, KEY_DOWN);
    enter("tri");
    assert_true(sees_in(&at, ZONE_INPUTS, "mean 8 s"));
    assert_true(sees_in(&at, ZONE_INPUTS, "triangular(low, mode, high)"));
    go_to("door");
    tab_to("to");
    press(&at, KEY_DOWN);
    enter("spa");
    assert_text(DOOR("to = desk: 1/3, out: 1/3, spare: 1/3\n")
                    DESK("service = triangular(4, 8, 12)\ndiscipline = lifo\n") REST);
}

TEST(a_word_is_completed_and_a_family_gets_a_member)
{
    begin(PLAIN);
    go_to("desk");
    click_in(ZONE_INPUTS, "Routing");
    tab_to("set.");
    enter("crowd");
    assert_string_equal(focused()->place.key, "set.crowd");
    type(&at, "spare.length.ma");
    press(&at, KEY_DOWN);
    press(&at, KEY_ENTER);
    enter(" + 1");
    assert_text(DOOR("to = desk\n")
                    DESK("service = 0.5 ; quick\n") "set.crowd = spare.length.max + 1\n" REST);
}

TEST(run_is_added_with_its_first_value_and_an_override_is_told_of)
{
    begin("[sink out]\n[queue desk]\nto = out\n[set]\ndesk.servers = 5\n");
    tab_to("seed");
    enter("7");
    const text_section *run = model_text_find(bench()->ini, span_of("run"));
    assert_true(run && span_is(text_entry_named(run, "seed")->value, "7"));
    press(&at, 'z');
    assert_null(model_text_find(bench()->ini, span_of("run")));
    go_to("desk");
    assert_true(sees_in(&at, ZONE_INPUTS, "[set] makes this 5, on line 5."));
}

TEST(every_section_of_every_example_is_shown_and_left_as_it_was)
{
    example_list examples = examples_list();
    assert_true(examples.count > 20);
    for (size_t i = 0; i < examples.count; i++) {
        drafting_begin(&at, examples.paths[i]);
        const uint64_t revision = model_text_revision(bench()->ini);
        press(&at, '3');
        for (size_t k = 0; k < model_text_count(bench()->ini); k++) {
            workbench_select(bench(), &model_text_at(bench()->ini, k)->id, 1);
            press(&at, KEY_TAB);
            press(&at, KEY_ENTER);
        }
        draw_frame(&at);
        assert_int_equal(model_text_revision(bench()->ini), revision);
        drafting_end(&at);
    }
    at.own = NULL;
    free(examples.paths);
}

/* ---- Shapes ---- */

static const value_plot *shape_of(const char *value)
{
    press(&at, 'a');
    give(&at, input_with_text(INPUT_PASTE, value));
    draw_frame(&at);
    return &focused()->shape;
}

TEST(a_preview_has_the_shape_that_theory_gives)
{
    begin(PLAIN);
    go_to("desk");
    tab_to("service");
    const value_plot *shape = shape_of("exponential(2 min)");
    assert_close(shape->mean, 120, 1e-9);
    assert_close(shape->sd, 120, 4);
    const double half = (shape->points[1].x - shape->points[0].x) / 2;
    for (size_t i = 0; i < shape->count; i++) {
        const double x = shape->points[i].x,
                     share = exp(-(x - half) / 120) - exp(-(x + half) / 120);
        assert_close(shape->points[i].y, share, 5 * sqrt(share / 40000));
    }
    shape = shape_of("discrete(1, 0.25, 5, 0.75)");
    assert_int_equal(shape->count, 2);
    assert_close(shape->points[1].y, 0.75, 0.011);
    shape = shape_of("desk.length + uniform(2, 4)");
    assert_true(shape->is_of_a_part);
    assert_close(shape->mean, 3, 1e-9);
    const char *const shapeless[] = {"11", "now", "exponential", "uniform(", "1 / 0", "é"};
    for (size_t i = 0; i < COUNT_OF(shapeless); i++)
        assert_int_equal(shape_of(shapeless[i])->type, VALUE_PLOT_NONE);
}

/* ---- The tree and the findings ---- */

TEST(the_tree_searches_values_and_selects_many_for_one_change)
{
    begin(PLAIN);
    press(&at, 'f');
    type(&at, "QUEUE 0.5");
    assert_true(sees_in(&at, ZONE_TREE, "service = 0.5") && !sees_in(&at, ZONE_TREE, "spare"));
    press(&at, KEY_ESCAPE);
    click_in(ZONE_TREE, "desk");
    press_shifted(&at, KEY_DOWN);
    assert_true(sees_in(&at, ZONE_INPUTS, "2 sections") && sees_in(&at, ZONE_INPUTS, "various"));
    tab_to("service");
    type(&at, "9");
    click_in(ZONE_TREE, "door");
    assert_text(DOOR("to = desk\n") DESK(
        "service = 9 ; quick\n") "[queue spare]\nservice = 9\nto = out\n[sink out]\n");
    click_in(ZONE_TREE, "spare");
    press(&at, KEY_DELETE);
    assert_null(model_text_find(bench()->ini, span_of("spare")));
}

TEST(a_finding_leads_to_its_key_even_in_a_fold_and_a_bad_line_can_be_mended)
{
    begin(BANK("service = 1\nrotation = far\nwhat is this\n"));
    click_in(ZONE_FINDINGS, "desk · rotation");
    assert_current("desk");
    assert_string_equal(focused()->place.key, "rotation");
    enter("90");
    await_verdict(&at);
    point_at(&at, (point){0, 0});
    tab_to("");
    while (focused()->place.purpose != BOUND_LINE)
        press(&at, KEY_TAB);
    press(&at, KEY_DELETE);
    press(&at, KEY_ENTER);
    assert_text(BANK("service = 1\nrotation = 90\n"));
    await_verdict(&at);
    assert_int_equal(bench()->found->errors, 0);
}

TEST(a_missing_key_is_asked_for_in_the_words_of_a_form)
{
    begin(DOOR("") "[sink out]\n");
    click_in(ZONE_FINDINGS, "drag its arrow onto the next symbol");
    enter("out");
    assert_text(DOOR("to = out\n") "[sink out]\n");
}

/* ---- Matrices ---- */

static void click_cell(const char *row, const char *column)
{
    const matrix *table = &bench()->sheets->matrices.table;
    draw_frame(&at);
    size_t wanted = 0;
    while (strcmp(table->columns.items[wanted], column) != 0)
        wanted++;
    const point first = place_in(&at, ZONE_MIDDLE, row);
    click_at(&at, (point){first.x + 130, first.y});
    while (bench()->sheets->matrices.column > 0)
        press(&at, KEY_LEFT);
    for (; wanted > 0; wanted--)
        press(&at, KEY_RIGHT);
}

TEST(f2_in_a_field_goes_to_the_name_and_keeps_what_was_typed)
{
    begin(PLAIN);
    go_to("desk");
    tab_to("service");
    type(&at, "2");
    press(&at, KEY_F2);
    enter("till");
    assert_text(DOOR("to = till\n") "[queue till]\nservice = 2 ; quick\nto = out\n" REST);
}

TEST(a_field_has_a_menu_for_the_clipboard)
{
    begin(PLAIN);
    go_to("desk");
    tab_to("service");
    const point middle = box_centre(focused()->area);
    const point where = {middle.x * at.own->layout.scale, middle.y * at.own->layout.scale};
    const cairo_rectangle_int_t caret = at.latest.shown.caret;
    assert_true(caret.y < where.y && where.y < caret.y + caret.height && caret.x < where.x);
    static const char *const choices[] = {"Select all", "Cut", "Paste"};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        give(&at, (input){.type = INPUT_RIGHT_PRESS, .at = where});
        give(&at, (input){.type = INPUT_RIGHT_RELEASE, .at = where});
        click_on(&at, choices[i]);
    }
    draw_frame(&at);
    assert_string_equal(at.latest.shown.clipboard, "0.5");
    assert_string_equal(editor_text(&focused()->field.line), "");
    assert_int_equal(at.latest.shown.pastes, 1);
    assert_true(at.latest.shown.caret.x < caret.x);
}

TEST(a_key_for_a_file_offers_those_beside_the_model)
{
    write_file("floor plan.PNG", "");
    write_file("notes.csv", "");
    begin(PLAIN "[picture floor]\n");
    go_to("floor");
    tab_to("file");
    press(&at, KEY_DOWN);
    assert_false(sees(&at, "notes.csv"));
    click_on(&at, "floor plan.PNG");
    assert_text(PLAIN "[picture floor]\nfile = floor plan.PNG\n");
}

TEST(the_flow_matrix_writes_shares_and_sums_them)
{
    begin(PLAIN);
    press(&at, '3');
    click_cell("door", "desk");
    type(&at, "30%");
    press(&at, KEY_TAB);
    type(&at, "1/2");
    press(&at, KEY_TAB);
    assert_true(sees_in(&at, ZONE_MIDDLE, "0.8"));
    assert_float_equal(matrix_row_sum(&bench()->sheets->matrices.table, bench()->ini, 0), 0.8,
                       1e-6);
    assert_false(sees_in(&at, ZONE_MIDDLE, "?"));
    type(&at, "0,2");
    press(&at, KEY_TAB);
    assert_non_null(strstr(bench()->notice, "without a comma"));
    press_shifted(&at, KEY_TAB);
    assert_string_equal(editor_text(&focused()->field.line), "0,2");
    type(&at, "0.2");
    press(&at, 's');
    assert_text(DOOR("to = desk: 30%, spare: 1/2, out: 0.2\n") DESK("service = 0.5 ; quick\n")
                    REST);
    click_cell("spare", "desk");
    enter("0,5");
    click_in(ZONE_TREE, "door");
    assert_true(sees_in(&at, ZONE_FINDINGS, "\"0,5\" was typed, but not taken"));
    click_in(ZONE_FINDINGS, "Drop");
    assert_false(forms_hold_refusals(bench()));
    click_cell("door", "spare");
    press(&at, KEY_DELETE);
    press(&at, KEY_ENTER);
    assert_text(DOOR("to = desk: 30%, out: 0.2\n") DESK("service = 0.5 ; quick\n") REST);
}

/* Of the items that come at 1, 2 ... 9 s, `spare` serves two by 9 s, and `desk` would serve all. */
TEST(the_other_matrices_send_items_by_their_destination)
{
    begin(PLAIN);
    press(&at, '3');
    click_on(&at, "Destinations");
    click_cell("door", "out");
    enter("1");
    click_in(ZONE_MIDDLE, "Routing");
    click_cell("door", "out");
    enter("spare");
    const trial run =
        trial_run(model_text_bytes(bench()->ini).start, (trial_setup){.engine = THRONG_FIBERS});
    assert_close(trial_metric(run, "out.count"), 2, 0);
    trial_end(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FORMS_TEST(tab_walks_the_commonest_keys_in_order_and_enters_each),
        FORMS_TEST(the_commonest_keys_exist_and_every_key_has_one_place),
        FORMS_TEST(typing_goes_to_its_own_key_at_a_click_elsewhere_a_save_and_a_run),
        FORMS_TEST(a_value_is_checked_while_it_is_typed_and_escape_takes_it_back),
        FORMS_TEST(any_text_stays_the_text_of_its_key_or_is_refused_and_kept),
        FORMS_TEST(a_renaming_is_followed_and_a_taken_name_waits_to_be_mended),
        FORMS_TEST(choices_stops_and_distributions_come_from_lists),
        FORMS_TEST(a_word_is_completed_and_a_family_gets_a_member),
        FORMS_TEST(run_is_added_with_its_first_value_and_an_override_is_told_of),
        FORMS_TEST(every_section_of_every_example_is_shown_and_left_as_it_was),
        FORMS_TEST(a_preview_has_the_shape_that_theory_gives),
        FORMS_TEST(the_tree_searches_values_and_selects_many_for_one_change),
        FORMS_TEST(a_finding_leads_to_its_key_even_in_a_fold_and_a_bad_line_can_be_mended),
        FORMS_TEST(a_missing_key_is_asked_for_in_the_words_of_a_form),
        FORMS_TEST(f2_in_a_field_goes_to_the_name_and_keeps_what_was_typed),
        FORMS_TEST(a_field_has_a_menu_for_the_clipboard),
        FORMS_TEST(a_key_for_a_file_offers_those_beside_the_model),
        FORMS_TEST(the_flow_matrix_writes_shares_and_sums_them),
        FORMS_TEST(the_other_matrices_send_items_by_their_destination),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
