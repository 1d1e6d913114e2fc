/* Edits change the bytes that they must, in the file's own style, and can all be taken back. */
#include "editor/grid_editor_lines.h"
#include "editor/scribe.h"
#include "model/document.h"

/* What is left of each when the lines that both start and end with are set aside. */
static void count_changed_lines(span old, span new, size_t *removed, size_t *added)
{
    size_t head = 0;
    size_t tail = 0;
    for (size_t i = 0; i < old.length && span_at(new, i) == old.start[i]; i++)
        head = old.start[i] == '\n' ? i + 1 : head;
    old = span_after(old, head);
    new = span_after(new, head);
    while (tail < old.length &&
           tail < new.length &&*(span_end(old) - tail - 1) == *(span_end(new) - tail - 1))
        tail++;
    old.length -= tail;
    new.length -= tail;
    for (*removed = 0; old.length; ++*removed)
        document_take_line(&old);
    for (*added = 0; new.length; ++*added)
        document_take_line(&new);
}

TEST(moving_any_symbol_of_any_example_changes_one_line)
{
    glob_t examples = all_examples();
    size_t moves = 0;
    for (size_t i = 0; i < examples.gl_pathc; i++) {
        char *text = content_of(examples.gl_pathv[i]);
        model_text *ini = ini_of(text);
        for (size_t k = 0; k < model_text_count(ini); k++, moves++) {
            const bool had_place = text_entry_named(model_text_at(ini, k), "position");
            assert_done(ini,
                        model_text_set(ini, model_text_at(ini, k)->id, "position", "1234, -77.5"));
            size_t removed;
            size_t added;
            count_changed_lines(span_of(text), model_text_bytes(ini), &removed, &added);
            assert_int_equal(added, 1);
            assert_int_equal(removed, had_place);
            assert_true(model_text_undo(ini));
            assert_text(ini, text);
        }
        model_text_destroy(ini);
        free(text);
    }
    assert_true(moves > 100);
    globfree(&examples);
}

static void assert_set(const char *text, const char *key, const char *value, const char *expected)
{
    model_text *ini = ini_of(text);
    assert_done(ini, model_text_set(ini, id_of(ini, "desk"), key, value));
    assert_text(ini, expected);
    model_text_destroy(ini);
}

TEST(a_new_value_keeps_the_spelling_and_the_comment_of_its_line)
{
    assert_set("[Queue DESK]\n  Servers:2      ; tellers\n", "servers", "12",
               "[Queue DESK]\n  Servers:12     ; tellers\n");
}

TEST(a_new_key_takes_the_style_of_its_section)
{
    assert_set("\xEF\xBB\xBF[QUEUE desk]\r\n\tSERVICE=5\r\n\r\n[SINK out]\r\n", "to", "out",
               "\xEF\xBB\xBF[QUEUE desk]\r\n\tSERVICE=5\r\n\tTO=out\r\n\r\n[SINK out]\r\n");
    assert_set("[queue desk]\rservice = 5\r", "to", "out", "[queue desk]\rservice = 5\rto = out\r");
}

TEST(a_file_without_a_last_line_end_stays_without)
{
    assert_set("[queue desk]\nservice = 5", "servers", "2",
               "[queue desk]\nservice = 5\nservers = 2");
    assert_set("[queue desk]\nservice = 5\nservers = 2", "servers", NULL,
               "[queue desk]\nservice = 5");
}

TEST(text_that_looks_like_a_comment_is_quoted)
{
    assert_set("[label desk]\n", "text", "No. #1; open", "[label desk]\ntext = \"No. #1; open\"\n");
}

TEST(no_value_or_key_can_add_a_line_of_its_own)
{
    model_text *ini = ini_of("[label a]\n");
    assert_false(model_text_set(ini, 1, "text", "x\n[sink b]"));
    assert_contains(model_text_refusal(ini), "one line");
    assert_false(model_text_set(ini, 1, "[sink b]", "1"));
    assert_false(model_text_set(ini, 1, "text", "\xFF"));
    assert_text(ini, "[label a]\n");
    assert_null(model_text_undoable(ini));
    model_text_destroy(ini);
}

TEST(new_sections_get_free_names_and_their_starting_keys)
{
    model_text *ini = ini_of("");
    add(ini, "queue", NULL);
    add(ini, "sink", "QUEUE1");
    assert_text(ini, "[queue queue1]\nservice = exponential(6)\n\n[sink QUEUE2]\n");
    model_text_destroy(ini);
}

TEST(edits_in_a_pair_are_one_step_and_an_abandoned_pair_is_none)
{
    model_text *ini = ini_of("[sink a]\n");
    model_text_begin(ini, "build");
    const section_id id = add(ini, "sink", "b");
    assert_true(model_text_set(ini, id, "position", "1, 2"));
    model_text_end(ini);
    model_text_begin(ini, "try");
    add(ini, "sink", "c");
    model_text_abandon(ini);
    assert_string_equal(model_text_undoable(ini), "build");
    assert_null(model_text_redoable(ini));
    assert_true(model_text_undo(ini));
    assert_text(ini, "[sink a]\n");
    assert_true(model_text_redo(ini));
    assert_int_equal(id_of(ini, "b"), id);
    model_text_destroy(ini);
}

TEST(what_is_no_text_is_refused)
{
    throng_error error = {0};
    assert_null(model_text_create((span){"[\0r\0u\0n\0]\0", 10}, throng_builtin_kinds(), &error));
    assert_contains(error.message, "UTF-16");
}

TEST(an_abandoned_pair_leaves_what_could_be_redone)
{
    model_text *ini = ini_of("[sink a]\n");
    const section_id id = add(ini, "sink", "b");
    add(ini, "sink", "c");
    assert_true(model_text_undo(ini) && model_text_undo(ini));
    model_text_begin(ini, "try");
    add(ini, "sink", "d");
    model_text_begin(ini, "try within");
    add(ini, "sink", "e");
    model_text_abandon(ini);
    model_text_abandon(ini);
    assert_true(model_text_redo(ini) && model_text_redo(ini));
    assert_text(ini, "[sink a]\n\n[sink b]\n\n[sink c]\n");
    assert_int_equal(id_of(ini, "b"), id);

    assert_true(model_text_undo(ini));
    model_text_begin(ini, "keep");
    add(ini, "sink", "d");
    model_text_end(ini);
    model_text_begin(ini, "try");
    model_text_abandon(ini);
    assert_null(model_text_redoable(ini));
    model_text_destroy(ini);
}

TEST(many_painted_rows_are_added_changed_and_removed_in_their_order)
{
    enum { ROWS = 6000 };
    static char keys[ROWS][24];
    static key_change changes[ROWS];
    model_text *ini = ini_of("[grid]\n");
    const section_id id = id_of(ini, "grid");
    const char *family = painting_key_of(model_text_section(ini, id)->kind)->name;
    for (size_t i = 0; i < ROWS; i++) {
        snprintf(keys[i], sizeof keys[i], "%s.%zu", family,
                 i < ROWS / 2 ? 2 * i : 2 * (i - ROWS / 2) + 1);
        changes[i] = (key_change){id, keys[i], "1"};
    }
    assert_true(model_text_set_many(ini, changes, ROWS / 2));
    for (size_t i = 0; i < ROWS / 2; i++)
        changes[i].value = i ? "2" : NULL;
    const key_change last = changes[ROWS - 1];
    changes[ROWS - 1] = changes[ROWS - 9];
    changes[ROWS - 9] = last;
    assert_true(model_text_set_many(ini, changes, ROWS));

    const text_section *grid = model_text_section(ini, id);
    assert_int_equal(grid->entry_count, ROWS - 1);
    for (size_t row = 1; row < ROWS; row++) {
        assert_int_equal(strtoul(span_tail(grid->entries[row - 1].key).start, NULL, 10), row);
        assert_true(span_is(grid->entries[row - 1].value, row % 2 ? "1" : "2"));
    }
    model_text_destroy(ini);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moving_any_symbol_of_any_example_changes_one_line),
        cmocka_unit_test(a_new_value_keeps_the_spelling_and_the_comment_of_its_line),
        cmocka_unit_test(a_new_key_takes_the_style_of_its_section),
        cmocka_unit_test(a_file_without_a_last_line_end_stays_without),
        cmocka_unit_test(text_that_looks_like_a_comment_is_quoted),
        cmocka_unit_test(no_value_or_key_can_add_a_line_of_its_own),
        cmocka_unit_test(new_sections_get_free_names_and_their_starting_keys),
        cmocka_unit_test(edits_in_a_pair_are_one_step_and_an_abandoned_pair_is_none),
        cmocka_unit_test(what_is_no_text_is_refused),
        cmocka_unit_test(an_abandoned_pair_leaves_what_could_be_redone),
        cmocka_unit_test(many_painted_rows_are_added_changed_and_removed_in_their_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
