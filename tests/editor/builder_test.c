/* The frame of the builder, worked as a user would: files and their questions, and runs. */
#include "draw/easel.h"
#include "editor/drafting.h"
#include "editor/state_folder.h"
#include "experiment/examples.h"
#include "model/data_file.h"
#include "support/program.h"
#include "support/trial.h"

#include <glob.h>
#include <signal.h>
#include <sys/stat.h>

/* Items come at 1, 2, ... 9 s. Line 7 has the service time. */
#define DESK(service)                                                                              \
    "[run]\nuntil = 10\n[source door]\ninterval = 1\nto = desk\n"                                  \
    "[queue desk]\nservice = " service "\nto = out\n[sink out]\n"

static drafting at;

static const char *text_now(void)
{
    return model_text_bytes(at.own->work.bench.ini).start;
}

static void assert_caption(const char *expected)
{
    draw_frame(&at);
    assert_string_equal(at.latest.shown.caption, expected);
}

/* It is left in the field, not yet entered. */
static void type_over(const char *old, const char *line)
{
    press(&at, '4');
    click_at(&at, place_in(&at, ZONE_MIDDLE, old));
    press(&at, 'a');
    type(&at, line);
}

static void begin_changed(void)
{
    drafting_begin(&at, model_file(DESK("0.5")));
    type_over("0.5", "service = 0.25");
}

static void choose(const char *name)
{
    type(&at, name);
    press(&at, KEY_ENTER);
}

static double figure_of(const run_results *taken, const char *section, const char *label)
{
    const section_id id = model_text_find(at.own->work.bench.ini, span_of(section))->id;
    for (size_t i = 0; i < taken->figures.count; i++)
        if (taken->figures.items[i].id == id && strcmp(taken->figures.items[i].label, label) == 0)
            return taken->figures.items[i].value;
    return NAN;
}

static void run_to_the_end(void)
{
    press(&at, KEY_F5);
    type(&at, "f");
    await_caption(&at, "Ended at 10 s");
    press(&at, KEY_F5);
}

TEST(saving_takes_what_is_being_typed_and_clears_the_mark_in_the_title)
{
    begin_changed();
    press(&at, '1');
    assert_caption("model.ini* - Editing - throng");
    press(&at, 'z');
    assert_caption("model.ini - Editing - throng");
    press_shifted(&at, 'z');
    assert_string_equal(text_now(), DESK("0.25"));
    type_over("0.25", "service = 0.75");
    press(&at, 's');
    assert_caption("model.ini - Editing - throng");
    assert_string_equal(read_file("model.ini", 1), DESK("0.75"));
    assert_int_equal(drafting_end(&at), BUILDER_CLOSED);
}

TEST(unsaved_work_is_dropped_only_by_an_answer)
{
    write_file("other.ini", DESK("2"));
    begin_changed();
    press(&at, 'n');
    assert_caption("model.ini* - Save your changes? - throng");
    press(&at, KEY_ESCAPE);
    at.guest.ask_to_leave(at.own);
    click_on(&at, "Cancel");
    assert_false(at.guest.is_done(at.own));
    give(&at, input_with_text(INPUT_DROP, "other.ini"));
    press(&at, KEY_ESCAPE);
    assert_string_equal(text_now(), DESK("0.25"));

    /* Nor is it dropped for a file that will not open. */
    assert_int_equal(mkdir("folder.ini", 0700), 0);
    give(&at, input_with_text(INPUT_DROP, "folder.ini"));
    type(&at, "d");
    assert_caption("model.ini* - The model was not opened - throng");
    press(&at, KEY_ESCAPE);

    press(&at, 'o');
    choose("other");
    click_on(&at, "Don't save");
    assert_caption("other.ini - Editing - throng");
    assert_string_equal(read_file("model.ini", 1), DESK("0.5"));
    type_over(" = 2", "service = 3");
    press(&at, 'q');
    press(&at, KEY_ENTER);
    assert_true(at.guest.is_done(at.own));
    assert_string_equal(read_file("other.ini", 1), DESK("3"));
    assert_int_equal(drafting_end(&at), BUILDER_CLOSED);

    drafting_begin(&at, NULL);
    assert_caption("Start - throng");
    click_on(&at, "model.ini");
    assert_string_equal(text_now(), DESK("0.5"));
    drafting_end(&at);
}

TEST(save_as_walks_folders_and_asks_before_it_replaces)
{
    assert_int_equal(mkdir("class", 0700), 0);
    write_file("class/taken.ini", "precious");
    begin_changed();
    press_shifted(&at, 's');
    choose("nowhere/new");
    assert_true(sees(&at, "No such file or directory"));
    click_on(&at, "class");
    press(&at, 'a');
    choose("taken");
    assert_caption("model.ini* - Replace the file? - throng");
    press(&at, KEY_ENTER);
    press(&at, KEY_ESCAPE);
    assert_string_equal(read_file("class/taken.ini", 1), "precious");
    click_on(&at, "taken.ini");
    press(&at, KEY_ENTER);
    type(&at, "r");
    assert_caption("taken.ini - Editing - throng");
    assert_string_equal(read_file("class/taken.ini", 1), DESK("0.25"));
    assert_string_equal(read_file("model.ini", 1), DESK("0.5"));
    drafting_end(&at);
}

TEST(a_failed_save_says_why_and_keeps_the_file_the_work_and_the_window)
{
    struct rlimit usual;
    begin_changed();
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){16, usual.rlim_max});
    press(&at, 'q');
    press(&at, KEY_ENTER);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_caption("model.ini* - The model was not saved - throng");
    assert_contains(at.own->asked.text, "File too large");
    assert_string_equal(read_file("model.ini", 1), DESK("0.5"));
    press(&at, KEY_ESCAPE);
    press(&at, 's');
    assert_false(at.guest.is_done(at.own));
    assert_string_equal(read_file("model.ini", 1), DESK("0.25"));
    drafting_end(&at);
}

TEST(a_change_on_disk_is_neither_overwritten_nor_taken_without_asking)
{
    begin_changed();
    write_file("model.ini", DESK("9"));
    press(&at, 's');
    assert_caption("model.ini* - The file has changed on disk - throng");
    press(&at, KEY_ESCAPE);
    assert_string_equal(read_file("model.ini", 1), DESK("9"));
    assert_string_equal(text_now(), DESK("0.25"));
    press(&at, 's');
    type(&at, "o");
    assert_string_equal(read_file("model.ini", 1), DESK("0.25"));

    write_file("model.ini", DESK("7"));
    AWAIT_FRAME(&at, (point_at(&at, (point){600, 20}), at.own->open));
    click_on(&at, "Reload");
    assert_string_equal(text_now(), DESK("7"));
    drafting_end(&at);
}

static void await_question(void)
{
    AWAIT_FRAME(&at, (point_at(&at, (point){600, 20}), at.own->open));
}

TEST(a_reload_can_be_undone_and_text_that_is_kept_instead_is_unsaved)
{
    static const char other[] = "\xef\xbb\xbf; theirs\r\n" DESK("7") "[sink spare]";
    begin_changed();
    write_file("model.ini", other);
    await_question();
    type(&at, "r");
    assert_string_equal(text_now(), other);
    assert_caption("model.ini - Editing - throng");
    press(&at, 'z');
    assert_string_equal(text_now(), DESK("0.25"));
    assert_caption("model.ini* - Editing - throng");
    press(&at, 's');

    FILE *wide = fopen("model.ini", "w");
    assert_int_equal(fwrite("\xff\xfe[\0r\0", 1, 6, wide), 6);
    fclose(wide);
    await_question();
    type(&at, "r");
    assert_caption("model.ini* - The model was not opened - throng");
    assert_string_equal(text_now(), DESK("0.25"));
    press(&at, KEY_ESCAPE);
    press(&at, 's');
    type(&at, "o");

    write_file("model.ini", "");
    await_question();
    click_on(&at, "Keep mine");
    assert_caption("model.ini* - Editing - throng");
    assert_int_equal(drafting_end(&at), BUILDER_KEPT_WORK);
    drafting_begin(&at, NULL);
    press(&at, KEY_ENTER);
    assert_string_equal(text_now(), DESK("0.25"));
    drafting_end(&at);
}

TEST(work_that_no_answer_dropped_is_offered_until_it_is_restored_or_discarded)
{
    begin_changed();
    assert_int_equal(drafting_end(&at), BUILDER_KEPT_WORK);
    drafting_begin(&at, NULL);
    assert_caption("Restore unsaved work? - throng");
    press(&at, KEY_ESCAPE);
    click_on(&at, "Restore unsaved work");
    assert_caption("model.ini* - Editing - throng");
    assert_string_equal(text_now(), DESK("0.25"));
    drafting_end(&at);

    drafting_begin(&at, "model.ini");
    click_on(&at, "Discard");
    drafting_end(&at);
    drafting_begin(&at, "model.ini");
    assert_caption("model.ini - Editing - throng");
    drafting_end(&at);
}

/* Until the copy that a kill would leave ends with that text, or with NULL until there is none. */
static void await_rescue_copy(const char *expected)
{
    char pattern[PATH_MAX];
    assert_int_equal(state_path(pattern, "unsaved/*/work"), 0);
    for (bool is_so = false; !is_so; usleep(1000)) {
        glob_t found;
        file_bytes kept = {0};
        /* NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread changes the environment */
        if (glob(pattern, 0, NULL, &found) != 0)
            is_so = !expected;
        else if (expected && file_read_bounded(found.gl_pathv[0], &kept) && ARRAY_PUSH(kept, 0))
            is_so = memmem(kept.items, kept.count, expected, strlen(expected) + 1) != NULL;
        globfree(&found);
        free(kept.items);
    }
}

TEST(what_is_typed_and_not_yet_entered_outlives_a_kill)
{
    begin_changed();
    await_rescue_copy(DESK("0.25"));
    press(&at, KEY_ESCAPE);
    await_rescue_copy(NULL);

    press(&at, '1');
    click_at(&at, place_in(&at, ZONE_INPUTS, "0.5"));
    press(&at, 'a');
    type(&at, "exponential(");
    await_rescue_copy(DESK("exponential("));
    press(&at, KEY_ESCAPE);
    press(&at, KEY_ESCAPE);
    await_rescue_copy(NULL);

    click_at(&at, place_in(&at, ZONE_TREE, "out"));
    press(&at, KEY_F2);
    type(&at, "away");
    await_rescue_copy("to = away\n[sink away]\n");
    assert_string_equal(text_now(), DESK("0.5"));
    drafting_end(&at);
}

TEST(a_file_that_does_not_exist_is_made_by_the_first_save)
{
    drafting_begin(&at, "new.ini");
    assert_caption("new.ini - Editing - throng");
    await_verdict(&at);
    assert_true(sees(&at, "Step 1 of 5") && !sees(&at, "error"));
    assert_int_not_equal(access("new.ini", F_OK), 0);
    press(&at, 's');
    assert_contains(read_file("new.ini", 1), "[run]\n");
    assert_int_equal(drafting_end(&at), BUILDER_CLOSED);
}

TEST(the_guide_follows_a_first_model_and_quitting_waits_for_its_name)
{
    drafting_begin(&at, NULL);
    press(&at, 'n');
    click_at(&at, place_in(&at, ZONE_PALETTE, "source"));
    assert_true(sees(&at, "Step 2 of 5"));
    click_at(&at, place_in(&at, ZONE_PALETTE, "gate"));
    assert_false(sees(&at, "Step "));
    press(&at, 'q');
    press(&at, KEY_ENTER);
    assert_false(at.guest.is_done(at.own));
    choose("first");
    assert_true(at.guest.is_done(at.own));
    assert_contains(read_file("first.ini", 1), "[gate gate1]");
    assert_int_equal(drafting_end(&at), BUILDER_CLOSED);
}

TEST(an_example_is_saved_under_another_name_and_looking_changes_no_byte)
{
    drafting_begin(&at, NULL);
    click_on(&at, "bank");
    const char *original = read_file(work_file_path(at.own->work.file), 1);
    for (int32_t tab = '1'; tab < '1' + TABS; tab++) {
        press(&at, tab);
        await_verdict(&at);
    }
    press(&at, 's');
    assert_caption("bank.ini - Save as - throng");
    press(&at, KEY_ENTER);
    assert_string_equal(read_file("bank.ini", 1), original);
    drafting_end(&at);
}

TEST(a_run_is_of_the_unsaved_text_and_leaves_results_that_an_edit_outdates)
{
    const project *work = NULL;
    begin_changed();
    work = &at.own->work;
    run_to_the_end();
    assert_caption("model.ini* - Editing - throng");
    assert_close(figure_of(&work->results, "desk", "utilization"), 9 * 0.25 / 10, 1e-12);
    assert_true(sees_in(&at, ZONE_RESULTS, "0.225") && !sees(&at, "out of date"));

    type_over("0.25", "service = 0.5");
    press(&at, '1');
    assert_true(sees_in(&at, ZONE_RESULTS, "out of date"));
    run_to_the_end();
    assert_true(sees_in(&at, ZONE_RESULTS, "0.45") && sees_in(&at, ZONE_RESULTS, "was 0.225"));
    drafting_end(&at);
}

TEST(the_selection_is_inspected_in_a_run_which_can_be_reset_and_debugged)
{
    begin_changed();
    press(&at, KEY_F5);
    const console *desk = preview_run_painter(at.own->preview)->desk;
    AWAIT_FRAME(&at, console_report(desk));
    assert_int_equal(desk->open, PANEL_INSPECTOR);
    assert_contains(console_report(desk)->title, "desk");
    type(&at, "r");
    await_caption(&at, "Paused at 0 s");

    press(&at, KEY_F6);
    await_caption(&at, "Stopped at 0 s");
    press(&at, KEY_ENTER);
    choose("break out.count == 3");
    type(&at, " ");
    await_caption(&at, "Stopped after 3.25 s");
    type(&at, "b");
    await_caption(&at, "Stopped after 3 s");
    click_on(&at, "Edit");
    assert_caption("model.ini* - Editing - throng");
    assert_close(figure_of(&at.own->work.results, "out", "count"), 2, 0);
    drafting_end(&at);
}

static void assert_led_to_the_service_time(const char *words)
{
    const workbench *bench = &at.own->work.bench;
    assert_true(sees_in(&at, ZONE_FINDINGS, words));
    assert_true(span_is(workbench_current(bench)->name, "desk"));
    assert_string_equal(bench->revealed_key, "service");
}

TEST(an_error_and_a_failure_while_running_lead_to_their_line)
{
    drafting_begin(&at, model_file(DESK("exponentail(1)")));
    await_verdict(&at);
    press(&at, KEY_F5);
    assert_null(at.own->preview);
    assert_led_to_the_service_time("It cannot run yet.");
    drafting_end(&at);

    drafting_begin(&at, model_file(DESK("1.5 s - now")));
    press(&at, KEY_F5);
    type(&at, "f");
    AWAIT_FRAME(&at, !at.own->preview);
    assert_led_to_the_service_time("The run failed. Line 7");
    drafting_end(&at);
}

TEST(lines_are_added_and_removed_in_the_text_with_the_line_ends_of_the_file)
{
    drafting_begin(&at, model_file("[run]\r\nuntil = 10\r\n"));
    type_over("until", "until = 20");
    press(&at, KEY_ENTER);
    choose("; größer");
    press(&at, KEY_BACKSPACE);
    press(&at, 's');
    assert_string_equal(read_file("model.ini", 1), "[run]\r\nuntil = 20\r\n; größer\r\n");

    type_over("until", "until = 30");
    give(&at, input_with_text(INPUT_PASTE, "seed = 2\n\n[sink a]\r\n"));
    type(&at, " ; last");
    press(&at, 's');
    assert_string_equal(read_file("model.ini", 1),
                        "[run]\r\nuntil = 30\r\nseed = 2\r\n\r\n[sink a] ; last\r\n; größer\r\n");
    drafting_end(&at);
}

/* As the window's frames are, and against a picture that is drawn afresh. */
static void assert_zones_suffice(frame *copy)
{
    draw_frame(&at);
    assert_true(frame_follow(copy, &at.latest.shown));
    at.own->outdated = ALL_ZONES;
    draw_frame(&at);
    assert_int_equal(pixels_that_differ(copy->image, at.latest.shown.image), 0);
    assert_true(frame_follow(copy, &at.latest.shown));
}

TEST(the_pointer_redraws_only_some_panes_and_leaves_no_trace)
{
    frame copy = {0};
    drafting_begin(&at, model_file(DESK("0.5")));
    resize_to(&at, 1600, 1000);
    await_verdict(&at);
    const point kind =
        point_between((point){0}, box_centre(pixels_of_zone(&at, ZONE_PALETTE)), 0.8);
    const point middle = box_centre(pixels_of_zone(&at, ZONE_MIDDLE));
    const point stops[] = {{30, 30}, kind, middle, {1500, 200}, {100, 800}, {800, 900}, kind};
    assert_zones_suffice(&copy);
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        point_at(&at, stops[i]);
        assert_int_not_equal(at.own->outdated, ALL_ZONES);
        assert_zones_suffice(&copy);
    }
    give(&at, (input){INPUT_PRESS, kind, .clicks = 1});
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        point_at(&at, stops[i]);
        assert_zones_suffice(&copy);
    }
    cairo_surface_destroy(copy.image);
    free(copy.clipboard);
    drafting_end(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(saving_takes_what_is_being_typed_and_clears_the_mark_in_the_title),
        PROGRAM_TEST(unsaved_work_is_dropped_only_by_an_answer),
        PROGRAM_TEST(save_as_walks_folders_and_asks_before_it_replaces),
        PROGRAM_TEST(a_failed_save_says_why_and_keeps_the_file_the_work_and_the_window),
        PROGRAM_TEST(a_change_on_disk_is_neither_overwritten_nor_taken_without_asking),
        PROGRAM_TEST(a_reload_can_be_undone_and_text_that_is_kept_instead_is_unsaved),
        PROGRAM_TEST(work_that_no_answer_dropped_is_offered_until_it_is_restored_or_discarded),
        PROGRAM_TEST(what_is_typed_and_not_yet_entered_outlives_a_kill),
        PROGRAM_TEST(a_file_that_does_not_exist_is_made_by_the_first_save),
        PROGRAM_TEST(the_guide_follows_a_first_model_and_quitting_waits_for_its_name),
        PROGRAM_TEST(an_example_is_saved_under_another_name_and_looking_changes_no_byte),
        PROGRAM_TEST(a_run_is_of_the_unsaved_text_and_leaves_results_that_an_edit_outdates),
        PROGRAM_TEST(the_selection_is_inspected_in_a_run_which_can_be_reset_and_debugged),
        PROGRAM_TEST(an_error_and_a_failure_while_running_lead_to_their_line),
        PROGRAM_TEST(lines_are_added_and_removed_in_the_text_with_the_line_ends_of_the_file),
        PROGRAM_TEST(the_pointer_redraws_only_some_panes_and_leaves_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
