/* New, open, save and quit, and the questions on their way. No work is dropped without an answer.
 */
#include "editor/builder_state.h"
#include "experiment/examples.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char new_network[] = "[run]\ntime_unit = min\nuntil = 8 h\n";

static const double disk_check_period = 1; /* seconds */

/* The first answer of each goes ahead, and the last leaves all as it is. */
// clang-format off
static const answer answers[][MAX_ANSWERS] = {
    [MODAL_UNSAVED] = {{"Save", "Enter", KEY_ENTER}, {"Don't save", "D", 'd'}, {"Cancel", "Esc", KEY_ESCAPE}},
    [MODAL_REPLACE] = {{"Replace", "R", 'r'}, {"Cancel", "Esc", KEY_ESCAPE}},
    [MODAL_OVERWRITE] = {{"Overwrite", "O", 'o'}, {"Save as", "A", 'a'}, {"Cancel", "Esc", KEY_ESCAPE}},
    [MODAL_RELOAD] = {{"Reload", "R", 'r'}, {"Keep mine", "Esc", KEY_ESCAPE}},
    [MODAL_RESCUE] = {{"Restore", "Enter", KEY_ENTER}, {"Discard", "D", 'd'}, {"Later", "Esc", KEY_ESCAPE}},
    [MODAL_NOT_SAVED] = {{"Save as", "Enter", KEY_ENTER}, {"Cancel", "Esc", KEY_ESCAPE}},
    [MODAL_NOT_OPENED] = {{"Close", "Esc", KEY_ESCAPE}},
};
// clang-format on

static void show(builder *own, modal which)
{
    builder_end_run(own);
    ui_menu_close(&own->face);
    own->face.pressed = 0;
    own->open = which;
    own->outdated = ALL_ZONES;
}

THRONG_PRINTF(4, 5)
static void ask(builder *own, modal which, const char *title, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(own->asked.text, sizeof own->asked.text, format, values);
    va_end(values);
    snprintf(own->asked.title, sizeof own->asked.title, "%s", title);
    own->asked.answers = answers[which];
    show(own, which);
}

static void tell(builder *own, modal which, const throng_error *error)
{
    char prose[THRONG_MESSAGE_SIZE];
    message_in_prose(prose, sizeof prose, error->message);
    if (which == MODAL_NOT_SAVED)
        ask(own, which, "The model was not saved", "%s\nYour work is still here.", prose);
    else
        ask(own, which, "The model was not opened", "%s", prose);
}

/* ---- Leaving the work for other work ---- */

static bool take_up(builder *own, work_file *file, throng_error *error)
{
    return file && (project_open(own, file) ||
                    throng_error_set(error, THRONG_SYSTEM_FAILURE, SCREEN_OUT_OF_MEMORY));
}

static bool is_installed(const char *path)
{
    char folder[PATH_MAX];
    return examples_folder(folder) && strcmp(basename(folder), "examples") == 0 &&
           strncmp(path, folder, strlen(folder)) == 0 && path[strlen(folder)] == '/';
}

bool builder_open_file(builder *own, const char *path, bool is_example, throng_error *error)
{
    const bool is_new = access(path, F_OK) != 0;
    if (!take_up(own, work_file_open(path, own->load.kinds, error), error))
        return false;
    project *work = &own->work;
    work->is_example = is_example || is_installed(project_path(work));
    if (is_new) {
        section_ids added = {0};
        sections_paste(work->bench.ini, span_of(new_network), NO_SECTION, (throng_point){0},
                       &added);
        free(added.items);
        work->untouched = model_text_revision(work->bench.ini);
        work->guides = true;
    }
    return true;
}

static const rescue *pending_rescue(const builder *own)
{
    for (size_t i = 0; i < own->rescues.count; i++)
        if (strcmp(own->rescues.items[i].folder, own->pending_path) == 0)
            return &own->rescues.items[i];
    return NULL;
}

static void find_rescues(builder *own)
{
    rescues_free(&own->rescues);
    own->rescues = rescues_find();
}

static void carry_on(builder *own)
{
    const action what = own->pending;
    const throng_section_kind *const *kinds = own->load.kinds;
    throng_error error = {0};
    own->pending = ACTION_NONE;
    if (what == ACTION_QUIT) {
        own->quits = own->discards = true;
    } else if (what == ACTION_NEW || what == ACTION_NEW_GRID) {
        const span text = span_of(what == ACTION_NEW ? new_network : "");
        if (take_up(own, work_file_untitled(text, kinds, &error), &error)) {
            own->work.guides = what == ACTION_NEW;
            own->work.tab = what == ACTION_NEW ? TAB_BOARD : TAB_GRID;
        }
    } else if (what == ACTION_OPEN_FILE || what == ACTION_OPEN_EXAMPLE) {
        builder_open_file(own, own->pending_path, what == ACTION_OPEN_EXAMPLE, &error);
    } else if (what == ACTION_RESCUE && pending_rescue(own)) {
        if (take_up(own, work_file_rescue(pending_rescue(own), kinds, &error), &error)) {
            own->work.is_example = is_installed(project_path(&own->work));
            workbench_say(&own->work.bench, "The unsaved work is back. Ctrl+S saves it.");
        }
        find_rescues(own);
    }
    if (error.status)
        tell(own, MODAL_NOT_OPENED, &error);
}

static void await(builder *own, action what, const char *path)
{
    own->pending = what;
    if (path && path != own->pending_path)
        snprintf(own->pending_path, sizeof own->pending_path, "%s", path);
}

void builder_leave_work(builder *own, action what, const char *path)
{
    await(own, what, path);
    if (project_is_dirty(&own->work))
        ask(own, MODAL_UNSAVED, "Save your changes?",
            "%s has changes that are not saved. They are lost unless you save them.",
            project_name(&own->work));
    else
        carry_on(own);
}

/* ---- Saving ---- */

void builder_choose_file(builder *own, bool saves)
{
    const project *work = &own->work;
    const char *path = work->file && !work->is_example ? work_file_path(work->file) : NULL;
    char folder[PATH_MAX] = ".";
    if (path)
        snprintf(folder, sizeof folder, "%.*s", (int)(basename(path) - path), path);
    show(own, MODAL_CHOOSER);
    chooser_open(&own->files, &own->face, saves, folder, saves ? project_name(work) : "");
}

static void save_as(builder *own, const char *path)
{
    project *work = &own->work;
    throng_error error = {0};
    if (!work_file_save_as(work->file, path, &error)) {
        tell(own, MODAL_NOT_SAVED, &error);
        return;
    }
    work->is_example = work->keeps_own_text = false;
    work->checked = work->untouched = UINT64_MAX; /* its data files may be others now */
    workbench_say(&work->bench, "Saved as %s", project_path(work));
    carry_on(own);
}

void builder_save(builder *own)
{
    const project *work = &own->work;
    if (!work_file_path(work->file) || work->is_example) {
        builder_choose_file(own, true);
    } else if (!work_file_is_writable(work->file)) {
        builder_choose_file(own, true);
        snprintf(own->files.complaint, sizeof own->files.complaint,
                 "%s cannot be written where it is. Choose another place.", project_name(work));
    } else if (work_file_changed_on_disk(work->file)) {
        ask(own, MODAL_OVERWRITE, "The file has changed on disk",
            "Something else has changed %s since it was opened. Overwriting it loses that change.",
            project_name(work));
    } else {
        save_as(own, project_path(work));
    }
}

void builder_watch_disk(builder *own, double now)
{
    const project *work = &own->work;
    if (now < own->disk_checked_at + disk_check_period || !work->file || work->keeps_own_text)
        return;
    own->disk_checked_at = now;
    if (!work_file_path(work->file) || !work_file_changed_on_disk(work->file))
        return;
    builder_commit(own);
    ask(own, MODAL_RELOAD, "The file has changed on disk", "Something else has changed %s.%s",
        project_name(work),
        project_is_dirty(work) ? " Reloading it replaces the changes that you have made here."
                               : "");
}

static void keep_own_text(project *work)
{
    work_file_keep_text(work->file);
    work->keeps_own_text = true;
    work->untouched = UINT64_MAX;
}

/* The question comes unasked, and its R may have been meant for the board, so nothing is dropped.
 */
static void reload(builder *own)
{
    throng_error error = {0};
    if (work_file_reload(own->work.file, &error)) {
        workbench_say(&own->work.bench, "Reloaded\nCtrl+Z brings back the text that was here");
        return;
    }
    keep_own_text(&own->work);
    tell(own, MODAL_NOT_OPENED, &error);
}

/* ---- Work that a crash has left ---- */

void rescue_describe(const rescue *work, char *words, size_t size)
{
    struct tm local;
    char when[64] = "";
    if (localtime_r(&work->when, &local))
        strftime(when, sizeof when, "%Y-%m-%d at %H:%M", &local);
    snprintf(words, size, "%s, last changed on %s", work->path ? work->path : "an untitled model",
             when);
}

void builder_offer_rescue(builder *own)
{
    find_rescues(own);
    const char *path = own->work.file ? work_file_path(own->work.file) : NULL;
    const rescue *offered = own->rescues.count ? own->rescues.items : NULL;
    for (size_t i = own->rescues.count; path && i-- > 0;)
        if (own->rescues.items[i].path && strcmp(own->rescues.items[i].path, path) == 0)
            offered = &own->rescues.items[i];
    if (!offered)
        return;
    char words[PATH_MAX];
    rescue_describe(offered, words, sizeof words);
    await(own, ACTION_NONE, offered->folder);
    ask(own, MODAL_RESCUE, "Restore unsaved work?",
        "The builder ended without saving %s.\nIf you leave it for later, the start page keeps it.",
        words);
}

/* ---- Answers ---- */

static void take_choice(builder *own)
{
    const char *path = own->files.chosen;
    if (!own->files.saves)
        builder_leave_work(own, ACTION_OPEN_FILE, path);
    else if (access(path, F_OK) == 0)
        ask(own, MODAL_REPLACE, "Replace the file?",
            "%s exists already. What it holds now would be lost.", path);
    else
        save_as(own, path);
}

static void take_first_answer(builder *own, modal asked)
{
    if (asked == MODAL_UNSAVED) {
        builder_save(own);
    } else if (asked == MODAL_REPLACE) {
        save_as(own, own->files.chosen);
    } else if (asked == MODAL_OVERWRITE) {
        save_as(own, project_path(&own->work));
    } else if (asked == MODAL_RELOAD) {
        reload(own);
    } else if (asked == MODAL_RESCUE) {
        builder_leave_work(own, ACTION_RESCUE, NULL);
    } else if (asked == MODAL_NOT_SAVED) {
        builder_choose_file(own, true);
    }
}

static void take_answer(builder *own, modal asked, int given)
{
    if (answers[asked][given].key == KEY_ESCAPE) {
        if (asked == MODAL_RELOAD)
            keep_own_text(&own->work);
        if (asked == MODAL_REPLACE)
            show(own, MODAL_CHOOSER);
        else
            own->pending = ACTION_NONE;
    } else if (given == 0) {
        take_first_answer(own, asked);
    } else if (asked == MODAL_UNSAVED) {
        carry_on(own);
    } else if (asked == MODAL_OVERWRITE) {
        builder_choose_file(own, true);
    } else if (pending_rescue(own)) {
        rescue_discard(pending_rescue(own));
        find_rescues(own);
    }
}

void builder_run_dialog(builder *own, box window)
{
    const modal open = own->open;
    if (open == MODAL_HELP) {
        if (help_dialog_run(&own->face, window))
            own->open = MODAL_NONE;
    } else if (open == MODAL_CHOOSER) {
        const chooser_news news = chooser_run(&own->files, &own->face, window);
        own->open = news == CHOOSER_BUSY ? open : MODAL_NONE;
        if (news == CHOOSER_CANCELLED)
            own->pending = ACTION_NONE;
        if (news == CHOOSER_CHOSE)
            take_choice(own);
    } else if (open != MODAL_NONE) {
        const int given = question_run(&own->face, window, &own->asked);
        if (given == NO_ANSWER)
            return;
        own->open = MODAL_NONE;
        take_answer(own, open, given);
    }
}
