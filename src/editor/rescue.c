/* Each editor's work has a folder of its own, on which that editor holds a lock. The system lifts
 * the lock however the editor ends, so work in a folder that can be locked has been left behind.
 *
 * The one file there has a signature with the imprint, a zero, the path, a zero, and the text. */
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

static const char SIGNATURE[] = "throng unsaved work 1 ", HARBOUR[] = "unsaved/",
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
    char harbour[PATH_MAX];
    struct dirent **entries = NULL;
    const int count = state_path(harbour, HARBOUR) ? 0 : scandir(harbour, &entries, NULL, NULL);
    for (int i = 0; i < count; i++) {
        char folder[PATH_MAX];
        if (entries[i]->d_name[0] != '.' &&
            snprintf(folder, sizeof folder, "%s%s", harbour, entries[i]->d_name) < PATH_MAX)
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

struct lifeboat {
    pthread_t thread;
    file_bytes adopted;

    /* The thread's own, once there has been an order. */
    char folder[PATH_MAX];
    int held; /* -1 while there is no folder */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t ordered;
    bool has_order, is_beached;
    memory_file cargo; /* without bytes, the order is to delete */
    throng_error fault;
};

static int claim_folder(lifeboat *boat)
{
    char name[sizeof HARBOUR + sizeof "XXXXXX"];
    snprintf(name, sizeof name, "%sXXXXXX", HARBOUR);
    int reason = state_path(boat->folder, name);
    if (!reason)
        reason = state_make_way(boat->folder);
    if (!reason &&
        (!mkdtemp(boat->folder) || (boat->held = lock_folder(boat->folder, LOCK_EX)) < 0))
        reason = errno;
    return reason;
}

static int carry_out(lifeboat *boat, const memory_file *cargo)
{
    if (!cargo->bytes) {
        if (boat->held >= 0)
            remove_folder(boat->folder, boat->held);
        boat->held = -1;
        return 0;
    }
    char path[PATH_MAX];
    draft next;
    int reason = boat->held < 0 ? claim_folder(boat) : 0;
    if (!reason)
        reason = work_path(path, boat->folder) ? state_draft(&next, path) : ENAMETOOLONG;
    return reason ? reason
                  : draft_conclude(&next,
                                   fwrite(cargo->bytes, 1, cargo->size, next.file) == cargo->size);
}

static void note_fault(lifeboat *boat, const char *where, int reason)
{
    char words[128];
    boat->fault = (throng_error){0};
    if (reason)
        throng_error_set(&boat->fault, THRONG_SYSTEM_FAILURE,
                         "cannot keep a copy of unsaved work in %.500s: %s\n"
                         "  save often, or set XDG_STATE_HOME to a folder that you may write to",
                         where[0] ? where : "$HOME", strerror_r(reason, words, sizeof words));
}

static void *row(void *context)
{
    lifeboat *boat = context;
    pthread_mutex_lock(&boat->lock);
    while (boat->has_order || !boat->is_beached) {
        if (!boat->has_order) {
            pthread_cond_wait(&boat->ordered, &boat->lock);
            continue;
        }
        const memory_file cargo = boat->cargo;
        boat->cargo = (memory_file){0};
        boat->has_order = false;
        pthread_mutex_unlock(&boat->lock);
        const int reason = carry_out(boat, &cargo);
        free(cargo.bytes);
        pthread_mutex_lock(&boat->lock);
        note_fault(boat, boat->folder, reason);
    }
    pthread_mutex_unlock(&boat->lock);
    return NULL;
}

lifeboat *lifeboat_launch(void)
{
    lifeboat *boat = malloc(sizeof *boat);
    if (!boat)
        return NULL;
    *boat = (lifeboat){
        .held = -1, .lock = PTHREAD_MUTEX_INITIALIZER, .ordered = PTHREAD_COND_INITIALIZER};
    if (pthread_create(&boat->thread, NULL, row, boat) == 0)
        return boat;
    free(boat);
    return NULL;
}

bool lifeboat_adopt(lifeboat *boat, const rescue *left, unsaved_work *work, throng_error *error)
{
    snprintf(boat->folder, sizeof boat->folder, "%s", left->folder);
    boat->held = lock_folder(left->folder, LOCK_EX | LOCK_NB);
    return (boat->held >= 0 && read_work(left->folder, &boat->adopted, work)) ||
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

void lifeboat_stow(lifeboat *boat, const unsaved_work *work)
{
    memory_file cargo = {0};
    const bool packed = !work || pack(&cargo, work);
    pthread_mutex_lock(&boat->lock);
    if (packed) {
        free(boat->cargo.bytes);
        boat->cargo = cargo;
        boat->has_order = true;
        pthread_cond_signal(&boat->ordered);
    } else {
        note_fault(boat, "memory", ENOMEM);
    }
    pthread_mutex_unlock(&boat->lock);
}

bool lifeboat_is_sound(lifeboat *boat, throng_error *error)
{
    pthread_mutex_lock(&boat->lock);
    const bool is_sound = boat->fault.status == THRONG_OK ||
                          throng_error_set(error, boat->fault.status, "%s", boat->fault.message);
    pthread_mutex_unlock(&boat->lock);
    return is_sound;
}

void lifeboat_beach(lifeboat *boat)
{
    if (!boat)
        return;
    pthread_mutex_lock(&boat->lock);
    boat->is_beached = true;
    pthread_cond_signal(&boat->ordered);
    pthread_mutex_unlock(&boat->lock);
    pthread_join(boat->thread, NULL);
    if (boat->held >= 0)
        close(boat->held);
    pthread_cond_destroy(&boat->ordered);
    pthread_mutex_destroy(&boat->lock);
    free(boat->adopted.items);
    free(boat);
}
