/* Each editor's work has a folder of its own, on which that editor holds a lock. The system lifts
 * the lock however the editor ends, so work in a folder that can be locked has been left behind.
 *
 * The one file there has a signature with the digest, a zero, the path, a zero, and the text. */
#include "editor/rescue.h"

#include "base/memory_file.h"
#include "editor/state_folder.h"
#include "model/data_file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char SIGNATURE[] = "throng unsaved work 1 ", UNSAVED_FOLDER[] = "unsaved/",
                  WORK_NAME[] = "work";

/* ---- One folder ---- */

/* A descriptor that holds the lock until it is closed, or -1. On a disk without locks, work is kept
 * all the same, and is offered even while its editor runs. */
static int lock_folder(const char *folder, int how)
{
    const int held = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (held < 0 || TEMP_FAILURE_RETRY(flock(held, how)) == 0 || errno != EWOULDBLOCK)
        return held;
    const int reason = errno;
    close(held);
    errno = reason;
    return -1;
}

static bool work_path(char path[PATH_MAX], const char *folder)
{
    return snprintf(path, PATH_MAX, "%s/%s", folder, WORK_NAME) < PATH_MAX;
}

/* With any draft that a killed editor was writing. It closes `held`. */
static void remove_folder(const char *folder, int held)
{
    DIR *listing = opendir(folder);
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): the stream is this thread's own */
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        if (strncmp(entry->d_name, WORK_NAME, strlen(WORK_NAME)) == 0)
            unlinkat(held, entry->d_name, 0);
    if (listing)
        closedir(listing);
    rmdir(folder);
    close(held);
}

static bool read_work(const char *folder, file_bytes *content, unsaved_work *work)
{
    char path[PATH_MAX];
    if (!work_path(path, folder) || !file_read_bounded(path, content) ||
        content->count <= sizeof SIGNATURE ||
        memcmp(content->items, SIGNATURE, strlen(SIGNATURE)) != 0)
        return false;
    const char *end = content->items + content->count;
    const char *first = memchr(content->items, '\0', content->count);
    const char *second = first ? memchr(first + 1, '\0', (size_t)(end - first - 1)) : NULL;
    if (!second)
        return false;
    *work = (unsaved_work){.path = first[1] ? first + 1 : NULL,
                           .base = strtoull(content->items + strlen(SIGNATURE), NULL, 16),
                           .text = span_between(second + 1, end)};
    return true;
}

/* ---- What has been left ---- */

static void consider(rescue_list *found, const char *folder)
{
    const int held = lock_folder(folder, LOCK_SH | LOCK_NB);
    if (held < 0)
        return;
    file_bytes content = {0};
    unsaved_work work;
    struct stat about;
    if (fstatat(held, WORK_NAME, &about, 0) == 0 && read_work(folder, &content, &work)) {
        const rescue left = {work.path ? strdup(work.path) : NULL, about.st_mtime, strdup(folder)};
        if (!left.folder || (work.path && !left.path) || !ARRAY_PUSH(*found, left)) {
            free(left.path);
            free(left.folder);
        }
    }
    free(content.items);
    close(held);
}

static int newest_first(const void *left, const void *right)
{
    const rescue *one = left;
    const rescue *other = right;
    return (one->when < other->when) - (one->when > other->when);
}

rescue_list rescues_find(void)
{
    rescue_list found = {0};
    char unsaved[PATH_MAX];
    struct dirent **entries = NULL;
    const int count =
        state_path(unsaved, UNSAVED_FOLDER) ? 0 : scandir(unsaved, &entries, NULL, NULL);
    for (int i = 0; i < count; i++) {
        char folder[PATH_MAX];
        if (entries[i]->d_name[0] != '.' &&
            snprintf(folder, sizeof folder, "%s%s", unsaved, entries[i]->d_name) < PATH_MAX)
            consider(&found, folder);
        free(entries[i]);
    }
    free(entries);
    if (found.count)
        qsort(found.items, found.count, sizeof(rescue), newest_first);
    return found;
}

void rescues_free(rescue_list *found)
{
    for (size_t i = 0; i < found->count; i++) {
        free(found->items[i].path);
        free(found->items[i].folder);
    }
    free(found->items);
    *found = (rescue_list){0};
}

void rescue_discard(const rescue *work)
{
    const int held = lock_folder(work->folder, LOCK_EX | LOCK_NB);
    if (held >= 0)
        remove_folder(work->folder, held);
}

/* ---- Keeping ---- */

struct rescue_writer {
    pthread_t thread;
    file_bytes adopted;

    /* The thread's own, once there has been an order. */
    char folder[PATH_MAX];
    int held; /* -1 while there is no folder */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t ordered;
    bool has_order, stops;
    memory_file cargo; /* without bytes, the order is to delete */
    throng_error fault;
};

static int claim_folder(rescue_writer *writer)
{
    char name[sizeof UNSAVED_FOLDER + sizeof "XXXXXX"];
    snprintf(name, sizeof name, "%sXXXXXX", UNSAVED_FOLDER);
    int reason = state_path(writer->folder, name);
    if (!reason)
        reason = state_make_way(writer->folder);
    if (!reason &&
        (!mkdtemp(writer->folder) || (writer->held = lock_folder(writer->folder, LOCK_EX)) < 0))
        reason = errno;
    return reason;
}

static int carry_out(rescue_writer *writer, const memory_file *cargo)
{
    if (!cargo->bytes) {
        if (writer->held >= 0)
            remove_folder(writer->folder, writer->held);
        writer->held = -1;
        return 0;
    }
    char path[PATH_MAX];
    draft next;
    int reason = writer->held < 0 ? claim_folder(writer) : 0;
    if (!reason)
        reason = work_path(path, writer->folder) ? state_draft(&next, path) : ENAMETOOLONG;
    return reason ? reason
                  : draft_conclude(&next,
                                   fwrite(cargo->bytes, 1, cargo->size, next.file) == cargo->size);
}

static void note_fault(rescue_writer *writer, const char *where, int reason)
{
    char words[128];
    writer->fault = (throng_error){0};
    if (reason)
        throng_error_set(&writer->fault, THRONG_SYSTEM_FAILURE,
                         "cannot keep a copy of unsaved work in %.500s: %s\n"
                         "  save often, or set XDG_STATE_HOME to a folder that you may write to",
                         where[0] ? where : "$HOME", strerror_r(reason, words, sizeof words));
}

static void *serve(void *context)
{
    rescue_writer *writer = context;
    pthread_mutex_lock(&writer->lock);
    while (writer->has_order || !writer->stops) {
        if (!writer->has_order) {
            pthread_cond_wait(&writer->ordered, &writer->lock);
            continue;
        }
        const memory_file cargo = writer->cargo;
        writer->cargo = (memory_file){0};
        writer->has_order = false;
        pthread_mutex_unlock(&writer->lock);
        const int reason = carry_out(writer, &cargo);
        free(cargo.bytes);
        pthread_mutex_lock(&writer->lock);
        note_fault(writer, writer->folder, reason);
    }
    pthread_mutex_unlock(&writer->lock);
    return NULL;
}

rescue_writer *rescue_writer_start(void)
{
    rescue_writer *writer = malloc(sizeof *writer);
    if (!writer)
        return NULL;
    *writer = (rescue_writer){
        .held = -1, .lock = PTHREAD_MUTEX_INITIALIZER, .ordered = PTHREAD_COND_INITIALIZER};
    if (pthread_create(&writer->thread, NULL, serve, writer) == 0)
        return writer;
    free(writer);
    return NULL;
}

bool rescue_writer_adopt(rescue_writer *writer, const rescue *left, unsaved_work *work,
                         throng_error *error)
{
    snprintf(writer->folder, sizeof writer->folder, "%s", left->folder);
    writer->held = lock_folder(left->folder, LOCK_EX | LOCK_NB);
    return (writer->held >= 0 && read_work(left->folder, &writer->adopted, work)) ||
           throng_error_set(error, THRONG_SYSTEM_FAILURE,
                            "another editor has taken or discarded that unsaved work\n"
                            "  look for it in the other window");
}

static bool pack(memory_file *cargo, const unsaved_work *work)
{
    if (memory_file_open(cargo)) {
        fprintf(cargo->file, "%s%016" PRIx64 "%c%s%c", SIGNATURE, work->base, '\0',
                work->path ? work->path : "", '\0');
        fwrite(work->text.start, 1, work->text.length, cargo->file);
    }
    cargo->bytes = memory_file_take(cargo);
    return cargo->bytes != NULL;
}

void rescue_writer_keep(rescue_writer *writer, const unsaved_work *work)
{
    memory_file cargo = {0};
    const bool packed = !work || pack(&cargo, work);
    pthread_mutex_lock(&writer->lock);
    if (packed) {
        free(writer->cargo.bytes);
        writer->cargo = cargo;
        writer->has_order = true;
        pthread_cond_signal(&writer->ordered);
    } else {
        note_fault(writer, "memory", ENOMEM);
    }
    pthread_mutex_unlock(&writer->lock);
}

bool rescue_writer_is_sound(rescue_writer *writer, throng_error *error)
{
    pthread_mutex_lock(&writer->lock);
    const bool is_sound =
        writer->fault.status == THRONG_OK ||
        throng_error_set(error, writer->fault.status, "%s", writer->fault.message);
    pthread_mutex_unlock(&writer->lock);
    return is_sound;
}

void rescue_writer_stop(rescue_writer *writer)
{
    if (!writer)
        return;
    pthread_mutex_lock(&writer->lock);
    writer->stops = true;
    pthread_cond_signal(&writer->ordered);
    pthread_mutex_unlock(&writer->lock);
    pthread_join(writer->thread, NULL);
    if (writer->held >= 0)
        close(writer->held);
    pthread_cond_destroy(&writer->ordered);
    pthread_mutex_destroy(&writer->lock);
    free(writer->adopted.items);
    free(writer);
}
