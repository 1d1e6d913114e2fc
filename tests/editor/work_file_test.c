/* No way of opening, saving or being killed loses work or spoils a file. */
#include "editor/recents.h"
#include "editor/scribe.h"
#include "editor/whims.h"
#include "editor/work_file.h"
#include "support/program.h"

#include <limits.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char top_folder[PATH_MAX];

__attribute__((constructor)) static void note_top_folder(void)
{
    if (!getcwd(top_folder, sizeof top_folder))
        abort();
}

/* Unsaved work and recent files are kept in the test's own folder. */
static work_file *open_file(const char *path)
{
    char *here = getcwd(NULL, 0);
    setenv("XDG_STATE_HOME", here, true); /* NOLINT(concurrency-mt-unsafe) */
    free(here);
    throng_error error = {0};
    work_file *file = work_file_open(path, throng_builtin_kinds(), &error);
    assert_string_equal(error.message, "");
    return file;
}

/* [sink a], to which [sink b] has been added. */
static const char EDITED[] = "[sink a]\n\n[sink b]\n";

static work_file *open_and_edit(const char *path)
{
    write_file(path, "[sink a]\n");
    work_file *file = open_file(path);
    add(work_file_text(file), "sink", "b");
    return file;
}

static void save(work_file *file)
{
    throng_error error = {0};
    assert_false(work_file_changed_on_disk(file));
    work_file_save_as(file, work_file_path(file), &error);
    assert_string_equal(error.message, "");
    assert_false(work_file_is_dirty(file));
}

static void assert_file(const char *path, const char *expected)
{
    char *text = content_of(path);
    assert_string_equal(text, expected);
    free(text);
}

static size_t rescue_count(void)
{
    rescue_list left = rescues_find();
    const size_t count = left.count;
    rescues_free(&left);
    return count;
}

static glob_t examples_from_top(void)
{
    char *here = getcwd(NULL, 0);
    assert_int_equal(chdir(top_folder), 0);
    glob_t examples = all_examples();
    for (size_t i = 0; i < examples.gl_pathc; i++) {
        char *text = content_of(examples.gl_pathv[i]);
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%s", here, basename(examples.gl_pathv[i]));
        write_file(path, text);
        free(text);
    }
    assert_int_equal(chdir(here), 0);
    free(here);
    return examples;
}

/* As Notepad might have saved it: a byte-order mark, CRLF, and no end to the last line. */
static char *in_windows_dress(const char *text)
{
    char *dressed = malloc(2 * strlen(text) + 4);
    char *end = stpcpy(dressed, "\xEF\xBB\xBF");
    for (; text[0] && text[1]; text++)
        end = *text == '\n' ? mempcpy(end, "\r\n", 2) : mempcpy(end, text, 1);
    *end = '\0';
    return dressed;
}

TEST(opening_and_saving_an_example_changes_no_byte)
{
    glob_t examples = examples_from_top();
    for (size_t i = 0; i < examples.gl_pathc; i++) {
        const char *path = basename(examples.gl_pathv[i]);
        char *texts[2] = {content_of(path)};
        texts[1] = in_windows_dress(texts[0]);
        for (size_t k = 0; k < COUNT_OF(texts); k++) {
            write_file(path, texts[k]);
            work_file *file = open_file(path);
            assert_false(work_file_is_dirty(file));
            assert_int_equal(unlink(path), 0);
            save(file);
            assert_file(path, texts[k]);
            work_file_close(file, false);
            free(texts[k]);
        }
    }
    assert_int_equal(rescue_count(), 0);
    globfree(&examples);
}

static void edit_save_and_undo(const char *text, uint64_t seed)
{
    enum { EDITS = 30 };
    write_file("model.ini", text);
    work_file *file = open_file("model.ini");
    model_text *ini = work_file_text(file);
    throng_stream luck = throng_stream_from(throng_key_of_name(seed, "edits"));
    for (int i = 0; i < EDITS; i++) {
        edit_on_a_whim(ini, &luck);
        if (i % 10 == 1)
            insist_on_true_verdict(ini, "model.ini");
    }
    for (const char *end = text_of(ini); strchr(text_of(ini), '\r') && (end = strchr(end, '\n'));
         end++)
        assert_int_equal(end[-1], '\r');
    save(file);
    work_file *again = open_file("model.ini");
    assert_text(work_file_text(again), text_of(ini));
    insist_on_same_sections(ini, work_file_text(again));
    insist_on_undo_and_redo(ini, text);
    work_file_close(again, true);
    work_file_close(file, true);
}

TEST(random_edits_survive_saving_and_can_all_be_undone)
{
    glob_t examples = examples_from_top();
    for (size_t i = 0; i < examples.gl_pathc; i++) {
        char *text = content_of(basename(examples.gl_pathv[i]));
        char *dressed = in_windows_dress(text);
        edit_save_and_undo(text, 2 * i);
        edit_save_and_undo(dressed, 2 * i + 1);
        free(dressed);
        free(text);
    }
    for (uint64_t seed = 0; seed < 20; seed++)
        edit_save_and_undo(seed % 2 ? ""
                                    : "[template t]\nout = required\nentry = q\n[queue "
                                      "t.q]\nservice = 1\nto = out\n[subnet s]\nof = t\n",
                           seed);
    globfree(&examples);
}

TEST(a_link_and_the_permissions_survive_a_save)
{
    assert_int_equal(mkdir("store", 0755), 0);
    assert_int_equal(symlink("store/real.ini", "link.ini"), 0);
    work_file *file = open_and_edit("link.ini");
    assert_int_equal(chmod("store/real.ini", 0640), 0);
    save(file);
    struct stat about;
    assert_true(lstat("link.ini", &about) == 0 && S_ISLNK(about.st_mode));
    assert_int_equal(stat("store/real.ini", &about), 0);
    assert_int_equal(about.st_mode & ACCESSPERMS, 0640);
    assert_file("store/real.ini", EDITED);
    work_file_close(file, false);
}

TEST(a_save_that_runs_out_of_room_keeps_the_file_and_the_work)
{
    work_file *file = open_and_edit("model.ini");
    throng_error error = {0};
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){12, usual.rlim_max});
    const bool saved = work_file_save_as(file, work_file_path(file), &error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(saved);
    assert_contains(error.message, "File too large\n  make room");
    assert_file("model.ini", "[sink a]\n");
    assert_string_equal(output_of("ls model.ini* >said"), "model.ini\n");
    assert_true(work_file_is_dirty(file));
    save(file);
    assert_file("model.ini", EDITED);
    work_file_close(file, false);
}

TEST(a_failed_save_under_another_name_keeps_the_old_name)
{
    work_file *file = open_and_edit("model.ini");
    throng_error error = {0};
    assert_false(work_file_save_as(file, "nowhere/model.ini", &error));
    assert_contains(error.message, "No such file or directory");
    assert_int_equal(mkdir("folder.ini", 0755), 0);
    assert_false(work_file_save_as(file, "folder.ini", &(throng_error){0}));
    assert_string_equal(basename(work_file_path(file)), "model.ini");
    assert_text(work_file_text(file), EDITED);
    work_file_close(file, true);
}

TEST(a_change_by_another_program_is_noticed_and_can_be_overwritten)
{
    work_file *file = open_and_edit("model.ini");
    write_file("model.ini", "[sink z]\n");
    throng_error error = {0};
    assert_true(work_file_changed_on_disk(file));
    assert_file("model.ini", "[sink z]\n");
    assert_true(work_file_save_as(file, work_file_path(file), &error));
    assert_file("model.ini", EDITED);
    work_file_close(file, false);
}

TEST(data_files_are_still_found_after_a_save_in_another_folder)
{
    write_file("tide.csv", "time,wind,tide\n0,5,1\n10,6,2\n");
    write_file("model.ini", "[series tide]\nfile = tide.csv\n");
    assert_int_equal(mkdir("other", 0755), 0);
    work_file *file = open_file("model.ini");
    assert_true(work_file_save_as(file, "other/model.ini", &(throng_error){0}));
    assert_file("other/model.ini", "[series tide]\nfile = ../tide.csv\n");
    assert_true(text_section_rename(work_file_text(file), 1, "wind"));
    assert_text(work_file_text(file), "[series wind]\nfile = ../tide.csv\ncolumn = tide\n");
    work_file_close(file, true);
}

static void assert_travel(work_file *file, bool back, const char *expected)
{
    assert_done(work_file_text(file), work_file_travel(file, back));
    assert_text(work_file_text(file), expected);
}

#define TIDE(path) "[series tide]\nfile = " path "\n"

TEST(undo_and_redo_past_a_save_elsewhere_lead_to_the_same_data_files)
{
    write_file("old.csv", "0,1\n");
    write_file("new.csv", "0,2\n");
    write_file("model.ini", TIDE("old.csv"));
    assert_true(mkdir("a", 0755) == 0 && mkdir("a/b", 0755) == 0);
    write_file("a/old.csv", "0,3\n");
    write_file("a/own.csv", "0,4\n");
    work_file *file = open_file("model.ini");
    model_text *ini = work_file_text(file);
    assert_true(model_text_set(ini, 1, "file", "new.csv"));
    assert_travel(file, true, TIDE("old.csv"));
    assert_false(work_file_save_as(file, "a/b", &(throng_error){0}));
    assert_text(ini, TIDE("old.csv"));

    assert_true(work_file_save_as(file, "a/model.ini", &(throng_error){0}));
    assert_null(model_text_undoable(ini));
    assert_false(work_file_travel(file, true));
    assert_text(ini, TIDE("../old.csv"));
    assert_travel(file, false, TIDE("../new.csv"));
    assert_travel(file, true, TIDE("../old.csv"));
    assert_false(work_file_is_dirty(file));

    model_text_begin(ini, "try");
    add(ini, "sink", "never");
    model_text_abandon(ini);
    assert_travel(file, false, TIDE("../new.csv"));
    assert_true(model_text_set(ini, 1, "file", "own.csv"));
    assert_true(work_file_save_as(file, "a/b/model.ini", &(throng_error){0}));
    assert_travel(file, true, TIDE("../../new.csv"));
    assert_travel(file, true, TIDE("../../old.csv"));
    assert_travel(file, false, TIDE("../../new.csv"));
    assert_travel(file, false, TIDE("../own.csv"));
    assert_null(model_text_redoable(ini));
    assert_false(work_file_is_dirty(file));
    work_file_close(file, true);
}

static bool holds_edit(void)
{
    return system("grep -qs 'sink b' throng/unsaved/*/work") == 0; /* NOLINT */
}

TEST(work_is_offered_back_after_a_kill_but_not_while_its_editor_runs)
{
    work_file_close(open_file("model.ini"), false);
    const pid_t editor = fork();
    if (editor == 0) {
        work_file_note(open_and_edit("model.ini"));
        for (;;)
            pause();
    }
    while (!holds_edit())
        usleep(1000);
    const size_t while_running = rescue_count();
    kill(editor, SIGKILL);
    waitpid(editor, NULL, 0);
    assert_int_equal(while_running, 0);
    assert_file("model.ini", "[sink a]\n");

    rescue_list left = rescues_find();
    assert_int_equal(left.count, 1);
    assert_string_equal(basename(left.items[0].path), "model.ini");
    work_file *file = work_file_rescue(left.items, throng_builtin_kinds(), &(throng_error){0});
    assert_null(work_file_rescue(left.items, throng_builtin_kinds(), &(throng_error){0}));
    assert_true(work_file_is_dirty(file));
    save(file);
    assert_file("model.ini", EDITED);
    work_file_close(file, false);
    assert_int_equal(rescue_count(), 0);
    rescues_free(&left);
}

TEST(rescued_work_notices_what_was_saved_since)
{
    work_file_close(open_and_edit("model.ini"), false);
    write_file("model.ini", "[sink z]\n");
    rescue_list left = rescues_find();
    assert_int_equal(left.count, 1);
    work_file *file = work_file_rescue(left.items, throng_builtin_kinds(), &(throng_error){0});
    assert_true(work_file_changed_on_disk(file));
    work_file_close(file, true);
    assert_int_equal(rescue_count(), 0);
    rescues_free(&left);
}

TEST(recent_files_come_once_with_the_latest_first)
{
    static const char *const opened[] = {"a.ini", "b.ini", "gone.ini", "a.ini"};
    for (size_t i = 0; i < COUNT_OF(opened); i++)
        work_file_close(open_and_edit(opened[i]), true);
    assert_int_equal(unlink("gone.ini"), 0);
    recent_list paths = recents_read();
    assert_int_equal(paths.count, 2);
    assert_string_equal(basename(paths.items[0]), "a.ini");
    assert_string_equal(basename(paths.items[1]), "b.ini");
    recents_free(&paths);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM_TEST(opening_and_saving_an_example_changes_no_byte),
        PROGRAM_TEST(random_edits_survive_saving_and_can_all_be_undone),
        PROGRAM_TEST(a_link_and_the_permissions_survive_a_save),
        PROGRAM_TEST(a_save_that_runs_out_of_room_keeps_the_file_and_the_work),
        PROGRAM_TEST(a_failed_save_under_another_name_keeps_the_old_name),
        PROGRAM_TEST(a_change_by_another_program_is_noticed_and_can_be_overwritten),
        PROGRAM_TEST(data_files_are_still_found_after_a_save_in_another_folder),
        PROGRAM_TEST(undo_and_redo_past_a_save_elsewhere_lead_to_the_same_data_files),
        PROGRAM_TEST(work_is_offered_back_after_a_kill_but_not_while_its_editor_runs),
        PROGRAM_TEST(rescued_work_notices_what_was_saved_since),
        PROGRAM_TEST(recent_files_come_once_with_the_latest_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
