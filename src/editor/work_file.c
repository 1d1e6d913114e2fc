/* Opens and saves a model text, and tells the rescue writer what is unsaved. */
#include "editor/work_file.h"

#include "base/draft.h"
#include "base/path.h"
#include "base/shortage.h"
#include "editor/data_paths.h"
#include "editor/parsed_text.h"
#include "editor/recents.h"
#include "model/data_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

struct work_file {
    model_text *ini;
    char path[PATH_MAX]; /* empty while it is untitled */
    file_bytes saved;    /* what the text is when it is not dirty */
    file_digest on_disk; /* as it was opened or saved */
    rescue_writer *writer;
    uint64_t noted;        /* the revision that the writer has */
    ARRAY_OF(char *) left; /* the folders that it has been in: the model text's earlier homes */
};

enum { MOST_LINKS = 40 };

static span span_of_bytes(const file_bytes *bytes)
{
    return (span){bytes->items ? bytes->items : "", bytes->count};
}

static file_digest digest_of(span text)
{
    return (file_digest)text.length << 32 | crc32_z(0, (const Bytef *)text.start, text.length);
}

static bool keep_as_saved(work_file *file, span text)
{
    if (!ARRAY_RESERVE(file->saved, text.length + 1) || !file->saved.items)
        return false;
    memcpy(file->saved.items, text.start, text.length);
    file->saved.count = text.length;
    return true;
}

/* ---- Paths ---- */

/* As realpath gives it. Sets errno on failure. */
static bool folder_of(const char *path, char folder[PATH_MAX])
{
    char given[PATH_MAX];
    snprintf(given, sizeof given, "%.*s.", (int)path_folder_length(path), path);
    return realpath(given, folder) != NULL;
}

/* A link keeps its own name, since data files are looked for beside that. Gives an errno, or 0. */
static int make_absolute(const char *path, char absolute[PATH_MAX])
{
    char folder[PATH_MAX];
    if (!folder_of(path, folder))
        return errno;
    return snprintf(absolute, PATH_MAX, "%s/%s", folder[1] ? folder : "", basename(path)) < PATH_MAX
               ? 0
               : ENAMETOOLONG;
}

/* Where the links from an absolute path end, even if nothing is there yet. */
static int follow_links(char path[PATH_MAX])
{
    for (int i = 0; i < MOST_LINKS; i++) {
        char target[PATH_MAX];
        const ssize_t length = readlink(path, target, sizeof target);
        if (length < 0)
            return 0;
        const size_t kept = target[0] == '/' ? 0 : path_folder_length(path);
        if (kept + (size_t)length >= PATH_MAX)
            return ENAMETOOLONG;
        *(char *)mempcpy(path + kept, target, (size_t)length) = '\0';
    }
    return ELOOP;
}

/* ---- Opening and closing ---- */

static work_file *work_file_new(throng_error *error)
{
    work_file *file = calloc(1, sizeof *file);
    if (file && (file->writer = rescue_writer_start()))
        return file;
    free(file);
    throng_error_set(error, THRONG_SYSTEM_FAILURE, "out of memory or threads\n  free some");
    return NULL;
}

static work_file *give_up(work_file *file)
{
    work_file_close(file, false);
    return NULL;
}

static work_file *take_text(work_file *file, span text, const throng_section_kind *const *kinds,
                            throng_error *error)
{
    file->ini = model_text_create(text, kinds, error);
    if (!file->ini)
        return give_up(file);
    model_text_set_path(file->ini, file->path);
    file->noted = model_text_revision(file->ini);
    return file;
}

work_file *work_file_untitled(span text, const throng_section_kind *const *kinds,
                              throng_error *error)
{
    work_file *file = work_file_new(error);
    if (!file)
        return NULL;
    if (keep_as_saved(file, text))
        return take_text(file, text, kinds, error);
    shortage_give_cause(error);
    return give_up(file);
}

static bool refuse_to_open(throng_error *error, const char *path, int reason)
{
    char words[128];
    return throng_error_set(error,
                            file_fault_is_ours(reason) ? THRONG_SYSTEM_FAILURE : THRONG_BAD_MODEL,
                            "cannot open %.500s: %s\n  choose a model file that you may read", path,
                            strerror_r(reason, words, sizeof words));
}

work_file *work_file_open(const char *path, const throng_section_kind *const *kinds,
                          throng_error *error)
{
    work_file *file = work_file_new(error);
    if (!file)
        return NULL;
    int reason = make_absolute(path, file->path);
    const bool exists = !reason && file_read_bounded(file->path, &file->saved);
    if (!reason && !exists && errno != ENOENT)
        reason = errno;
    if (reason) {
        refuse_to_open(error, path, reason);
        return give_up(file);
    }
    file->on_disk = digest_of(span_of_bytes(&file->saved));
    throng_error cause = {0};
    file = take_text(file, span_of_bytes(&file->saved), kinds, &cause);
    if (!file)
        throng_error_set(error, cause.status, "cannot open %.500s: %s", path, cause.message);
    else if (exists)
        recents_note(file->path);
    return file;
}

work_file *work_file_rescue(const rescue *work, const throng_section_kind *const *kinds,
                            throng_error *error)
{
    work_file *file = work_file_new(error);
    unsaved_work left;
    if (!file || !rescue_writer_adopt(file->writer, work, &left, error))
        return give_up(file);
    file->on_disk = left.base;
    snprintf(file->path, sizeof file->path, "%s", left.path ? left.path : "");
    if (left.path && !file_read_bounded(left.path, &file->saved))
        file->saved.count = 0;
    file = take_text(file, left.text, kinds, error);
    if (file)
        file->noted = 0; /* it may be just what the file has by now */
    return file;
}

void work_file_close(work_file *file, bool discard)
{
    if (!file)
        return;
    if (discard)
        rescue_writer_keep(file->writer, NULL);
    else if (file->ini)
        work_file_note(file);
    rescue_writer_stop(file->writer);
    model_text_destroy(file->ini);
    for (size_t i = 0; i < file->left.count; i++)
        free(file->left.items[i]);
    free(file->left.items);
    free(file->saved.items);
    free(file);
}

/* ---- Its state ---- */

model_text *work_file_text(const work_file *file)
{
    return file->ini;
}

const char *work_file_path(const work_file *file)
{
    return file->path[0] ? file->path : NULL;
}

bool work_file_is_dirty(const work_file *file)
{
    return !spans_equal(model_text_bytes(file->ini), span_of_bytes(&file->saved));
}

void work_file_note_typed(work_file *file, span text)
{
    const unsaved_work work = {work_file_path(file), file->on_disk, text};
    rescue_writer_keep(file->writer, spans_equal(text, span_of_bytes(&file->saved)) ? NULL : &work);
    file->noted = UINT64_MAX;
}

void work_file_note(work_file *file)
{
    if (file->noted == model_text_revision(file->ini))
        return;
    work_file_note_typed(file, model_text_bytes(file->ini));
    file->noted = model_text_revision(file->ini);
}

bool work_file_is_guarded(work_file *file, throng_error *error)
{
    return rescue_writer_is_sound(file->writer, error);
}

bool work_file_changed_on_disk(const work_file *file)
{
    struct stat about;
    file_bytes content = {0};
    const bool changed = stat(file->path, &about) == 0 && S_ISREG(about.st_mode) &&
                         file_read_bounded(file->path, &content) &&
                         digest_of(span_of_bytes(&content)) != file->on_disk;
    free(content.items);
    return changed;
}

/* Takes the bytes over. */
static void compare_with(work_file *file, file_bytes content)
{
    free(file->saved.items);
    file->saved = content;
    file->noted = UINT64_MAX;
    work_file_note(file);
}

bool work_file_reload(work_file *file, throng_error *error)
{
    file_bytes content = {0};
    const bool reloaded =
        (file_read_bounded(file->path, &content) || refuse_to_open(error, file->path, errno)) &&
        (model_text_set_text(file->ini, span_of_bytes(&content), "reload") ||
         throng_error_set(error, THRONG_BAD_MODEL, "%s", model_text_refusal(file->ini)));
    if (!reloaded) {
        free(content.items);
        return false;
    }
    file->on_disk = digest_of(span_of_bytes(&content));
    compare_with(file, content);
    return true;
}

void work_file_keep_text(work_file *file)
{
    file_bytes content = {0};
    if (!file_read_bounded(file->path, &content))
        content.count = 0;
    compare_with(file, content);
}

/* A rename would replace a file that may not be written. */
static int objection_to(const char *path)
{
    return access(path, W_OK) == 0 || errno == ENOENT ? 0 : errno;
}

bool work_file_is_writable(const work_file *file)
{
    char target[PATH_MAX];
    char folder[PATH_MAX];
    memcpy(target, file->path, sizeof target);
    return target[0] && !follow_links(target) && !objection_to(target) &&
           folder_of(target, folder) && access(folder, W_OK) == 0;
}

/* ---- Saving ---- */

/* The copy for a rescue is about to go, so the new name has to be on the disk too. */
static void settle_name(const char *path)
{
    char folder[PATH_MAX];
    const int descriptor = folder_of(path, folder) ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        return;
    fsync(descriptor);
    close(descriptor);
}

static int write_out(span text, const char path[PATH_MAX])
{
    char target[PATH_MAX];
    draft next;
    memcpy(target, path, sizeof target);
    int reason = follow_links(target);
    if (reason || (reason = objection_to(target)) || (reason = draft_replace(&next, target)))
        return reason;
    reason = draft_conclude(&next, fwrite(text.start, 1, text.length, next.file) == text.length);
    if (!reason)
        settle_name(target);
    return reason;
}

typedef struct {
    work_file *file;
    const char *path;
    char from[PATH_MAX], to[PATH_MAX]; /* the same, unless it moves */
    throng_error *error;
} saving;

static bool shift_and_write(void *context)
{
    const saving *job = context;
    work_file *file = job->file;
    if (!data_paths_shift(file->ini, job->from, job->to))
        return throng_error_set(job->error, THRONG_BAD_MODEL, "%s", model_text_refusal(file->ini));
    const span text = model_text_bytes(file->ini);
    const int reason =
        ARRAY_RESERVE(file->saved, text.length + 1) ? write_out(text, job->path) : ENOMEM;
    return reason ? draft_refuse(job->error, "the model", job->path, reason)
                  : keep_as_saved(file, text);
}

static bool move_and_write(work_file *file, const char *path, throng_error *error)
{
    saving job = {file, path, .error = error};
    if (!folder_of(file->path, job.from) || !folder_of(path, job.to))
        job.from[0] = job.to[0] = '\0';
    if (strcmp(job.from, job.to) == 0)
        return shift_and_write(&job);
    char *left = ARRAY_RESERVE(file->left, file->left.count + 1) ? strdup(job.from) : NULL;
    if (!left)
        return draft_refuse(error, "the model", path, ENOMEM);
    if (!model_text_move(file->ini, file->left.count + 1, shift_and_write, &job)) {
        free(left);
        return false;
    }
    file->left.items[file->left.count++] = left;
    return true;
}

bool work_file_save_as(work_file *file, const char *path, throng_error *error)
{
    char absolute[PATH_MAX] = "";
    const int reason = make_absolute(path, absolute);
    if (reason)
        return draft_refuse(error, "the model", path, reason);
    if (!move_and_write(file, absolute, error))
        return false;
    memcpy(file->path, absolute, sizeof file->path);
    file->on_disk = digest_of(model_text_bytes(file->ini));
    file->noted = model_text_revision(file->ini);
    rescue_writer_keep(file->writer, NULL);
    recents_note(file->path);
    return true;
}

/* ---- Undoing ---- */

static bool bring_home(void *context)
{
    const work_file *file = context;
    const size_t home = model_text_home(file->ini);
    char here[PATH_MAX];
    return home == file->left.count || !folder_of(file->path, here) ||
           data_paths_shift(file->ini, file->left.items[home], here);
}

bool work_file_travel(work_file *file, bool back)
{
    const bool went = (back ? model_text_undo : model_text_redo)(file->ini);
    return model_text_move(file->ini, file->left.count, bring_home, file) && went;
}
