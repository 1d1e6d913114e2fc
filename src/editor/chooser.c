/* Lists a folder, and works out what a typed name means. */
#include "editor/chooser.h"

#include "base/path.h"
#include "editor/dialog.h"
#include "experiment/examples.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const point dialog_size = {680, 540};
static const char extension[] = ".ini";

static const char *home_folder(void)
{
    const char *home = getenv("HOME");
    return home && *home ? home : "/";
}

static int by_sort_and_name(const void *one, const void *other)
{
    const folder_entry *a = one, *b = other;
    return a->is_folder != b->is_folder ? b->is_folder - a->is_folder
                                        : strcasecmp(a->name, b->name);
}

static void forget_entries(chooser *files)
{
    arena_free(&files->memory);
    files->memory = (arena){0};
    files->entries.count = 0;
}

static void list_entries(chooser *files, DIR *folder)
{
    for (const struct dirent *each; (each = readdir(folder));) { // NOLINT(concurrency-mt-unsafe)
        struct stat about;
        if (each->d_name[0] == '.' || fstatat(dirfd(folder), each->d_name, &about, 0) != 0)
            continue;
        const bool is_folder = S_ISDIR(about.st_mode);
        if (!is_folder && !files->shows_all && !path_has_extension(each->d_name, extension))
            continue;
        const folder_entry entry = {span_copy(&files->memory, span_of(each->d_name)), is_folder};
        if (!entry.name || !ARRAY_PUSH(files->entries, entry))
            break;
    }
    if (files->entries.count)
        qsort(files->entries.items, files->entries.count, sizeof(folder_entry), by_sort_and_name);
}

static bool complain(chooser *files, const char *path, int reason)
{
    errno = reason;
    snprintf(files->complaint, sizeof files->complaint, "%m: %s", path);
    return false;
}

static bool go_to(chooser *files, const char *path)
{
    char resolved[PATH_MAX];
    DIR *folder = realpath(path, resolved) ? opendir(resolved) : NULL;
    if (!folder)
        return complain(files, path, errno);
    memcpy(files->folder, resolved, strlen(resolved) + 1);
    forget_entries(files);
    list_entries(files, folder);
    closedir(folder);
    files->list = (row_list){.cursor = SIZE_MAX};
    files->complaint[0] = '\0';
    return true;
}

/* False if it is too long. */
static bool resolve(chooser *files, const char *typed, char path[PATH_MAX])
{
    const bool from_home = typed[0] == '~' && (typed[1] == '/' || !typed[1]);
    const char *base = from_home ? home_folder() : typed[0] == '/' ? "" : files->folder;
    const bool joins = !from_home && typed[0] != '/' && strcmp(base, "/") != 0;
    const int length =
        snprintf(path, PATH_MAX, "%s%s%s", base, joins ? "/" : "", typed + from_home);
    return length + (int)sizeof extension <= PATH_MAX || complain(files, "", ENAMETOOLONG);
}

static void set_name(chooser *files, ui *face, const char *name)
{
    editor_set(&files->name.line, name);
    ui_focus(face, &files->name);
}

void chooser_open(chooser *files, ui *face, bool saves, const char *folder, const char *name)
{
    files->saves = saves;
    files->name.line.grows = true;
    if (!go_to(files, folder) && !go_to(files, "."))
        go_to(files, home_folder());
    set_name(files, face, name);
}

void chooser_release(chooser *files)
{
    forget_entries(files);
    free(files->entries.items);
    editor_release(&files->name.line);
}

/* Whether the name leads to a file. A folder is entered. */
static bool choose(chooser *files, ui *face, const char *name)
{
    char *path = files->chosen;
    struct stat about;
    if (!*name || !resolve(files, name, path))
        return false;
    const bool exists = stat(path, &about) == 0;
    const bool is_typed = name == editor_text(&files->name.line);
    if (exists && S_ISDIR(about.st_mode)) {
        if (go_to(files, path) && (is_typed || !files->saves))
            set_name(files, face, "");
        return false;
    }
    if (!*basename(path))
        return complain(files, path, ENOENT);
    if (!exists && !strchr(basename(path), '.'))
        memcpy(path + strlen(path), extension, sizeof extension);
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s", (int)(basename(path) - path), path);
    const char *needed = files->saves ? folder : path;
    return stat(needed, &about) == 0 || complain(files, needed, errno);
}

static void make_folder(chooser *files, ui *face)
{
    const char *name = editor_text(&files->name.line);
    char path[PATH_MAX];
    if (!*name || path_has_extension(name, extension))
        snprintf(files->complaint, sizeof files->complaint,
                 "Type the new folder's name, and then click New folder.");
    else if (resolve(files, name, path) &&
             (mkdir(path, 0777) == 0 || complain(files, path, errno)) && go_to(files, path))
        set_name(files, face, "");
}

static void places_row(chooser *files, ui *face, box row)
{
    char path[PATH_MAX];
    if (ui_button(face, box_cut_left(&row, 48, 4), (button){"Up", .hint = "The folder above"}) &&
        resolve(files, "..", path))
        go_to(files, path);
    if (ui_button(face, box_cut_left(&row, 60, 4), (button){"Home", .name = "home folder"}))
        go_to(files, home_folder());
    if (files->saves && ui_button(face, box_cut_left(&row, 92, 4), (button){.label = "New folder"}))
        make_folder(files, face);
    if (!files->saves &&
        ui_button(face, box_cut_left(&row, 84, 4), (button){.label = "Examples"}) &&
        examples_folder(path))
        go_to(files, path);

    /* The end of a long path says the most. */
    box_cut_left(&row, 8, 0);
    const char *shown = files->folder;
    while (text_width(face->with, FONT_BODY, shown) > row.width - 16 && strchr(shown + 1, '/'))
        shown = strchr(shown + 1, '/');
    const text_style style = {FONT_BODY, COLOUR_MUTED, ALIGN_LEFT};
    if (shown != files->folder)
        box_cut_left(&row, ui_text(face, row, style, "…"), 0);
    ui_text(face, row, style, shown);
}

static void draw_entry(ui *face, box line, const folder_entry *entry)
{
    const point at = box_centre(box_cut_left(&line, 24, 4));
    if (entry->is_folder) {
        ui_fill(face, (box){at.x - 7, at.y - 6, 7, 4}, 1.5, COLOUR_ACCENT);
        ui_fill(face, (box){at.x - 7, at.y - 4, 14, 10}, 1.5, COLOUR_ACCENT);
    } else {
        ui_fill(face, (box){at.x - 5, at.y - 7, 10, 13}, 1.5, COLOUR_MUTED);
    }
    ui_text(face, line, (text_style){FONT_BODY, COLOUR_TEXT, ALIGN_LEFT}, entry->name);
}

/* Returns the entry that was opened: a folder by a click, and a file by two. */
static const folder_entry *entry_rows(chooser *files, ui *face, box area)
{
    row_list *list = &files->list;
    const size_t count = files->entries.count;
    const input event = face->event;
    const bool moves = count && event.type == INPUT_KEY &&
                       (event.key == KEY_UP || event.key == KEY_DOWN || event.key == KEY_PAGE_UP ||
                        event.key == KEY_PAGE_DOWN);
    if (moves && list->cursor >= count) {
        list->cursor = 0;
        face->event.type = INPUT_NONE;
    }
    const folder_entry *opened = NULL, *marked = NULL;
    ui_fill(face, area, 6, COLOUR_PAGE);
    area = box_inset(area, 4, 4);
    ui_list_begin(face, list, area, count, moves);
    for (size_t row = list->first; row < list->end; row++) {
        const folder_entry *entry = &files->entries.items[row];
        const box line = ui_list_row(face, list, row, true);
        if (face->hovered == (uintptr_t)entry && row != list->cursor)
            ui_fill(face, box_inset(line, -4, -2), 5, COLOUR_RAISED);
        draw_entry(face, line, entry);
        const bool clicked = ui_touch(face, (uintptr_t)entry, box_inset(line, -4, -2), NULL);
        if (event.type == INPUT_PRESS && face->pressed == (uintptr_t)entry && !entry->is_folder) {
            opened = event.clicks > 1 && list->cursor == row ? entry : NULL;
            list->cursor = row;
            marked = entry;
        }
        /* The second of two clicks lands in the folder that the first has entered. */
        opened = clicked && entry->is_folder && event.clicks < 2 ? entry : opened;
    }
    ui_list_end(face, list);
    if (moves)
        marked = &files->entries.items[list->cursor];
    if (marked)
        set_name(files, face, marked->name);
    if (!count)
        ui_text(face, area, (text_style){FONT_BODY, COLOUR_LINE, ALIGN_CENTRE},
                "This folder has no models.");
    return opened;
}

chooser_news chooser_run(chooser *files, ui *face, box window)
{
    box room = dialog_frame(face, window, dialog_size, files->saves ? "Save as" : "Open a model");
    places_row(files, face, box_cut_top(&room, 28, 8));
    box foot = box_cut_bottom(&room, DIALOG_BUTTON_HEIGHT, 4);
    ui_text(face, box_cut_bottom(&room, 20, 2),
            (text_style){FONT_SMALL, COLOUR_TROUBLE, ALIGN_LEFT}, files->complaint);
    const box name = box_cut_bottom(&room, 30, 8);
    const folder_entry *opened = entry_rows(files, face, room);

    if (!face->focused && !face->drawing)
        face->focused = &files->name;
    const field_news news = ui_field(face, name, &files->name,
                                     (button){"A file's name, or a path", .name = "file name"});
    if (news == FIELD_EDITED)
        files->complaint[0] = '\0';
    const bool confirmed = dialog_button(
        face, &foot, (button){files->saves ? "Save" : "Open", "choose", "Enter", .lit = true},
        KEY_ENTER);
    if (dialog_button(face, &foot, (button){"Cancel", .keycap = "Esc"}, KEY_ESCAPE))
        return CHOOSER_CANCELLED;
    if (ui_toggle(face, box_cut_left(&foot, 160, 0),
                  (button){"Show all files", .lit = files->shows_all})) {
        files->shows_all = !files->shows_all;
        go_to(files, files->folder);
        return CHOOSER_BUSY;
    }
    const char *wanted = opened ? opened->name : editor_text(&files->name.line);
    return (opened || confirmed || news == FIELD_ENTERED) && choose(files, face, wanted)
               ? CHOOSER_CHOSE
               : CHOOSER_BUSY;
}
