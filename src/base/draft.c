/* Writes beside the destination, and renames once the bytes are on the disk. */
#include "base/draft.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int forget(draft *opened, int reason)
{
    free(opened->path);
    free(opened->destination);
    opened->path = opened->destination = NULL;
    opened->file = NULL;
    return reason;
}

static bool exists(const char *path)
{
    struct stat about;
    return lstat(path, &about) == 0;
}

static int open_beside(draft *opened, const char *suffix)
{
    if (!opened->destination)
        return errno;
    if (asprintf(&opened->path, "%s%s", opened->destination, suffix) < 0) {
        opened->path = NULL;
        return forget(opened, ENOMEM);
    }
    if (opened->replaces)
        unlink(opened->path); /* what a killed process with the same number has left */
    opened->file = fopen(opened->path, "wbxe");
    return opened->file ? 0 : forget(opened, errno);
}

/* Only root may give a file away, and a group that is not ours must not get the old one's rights.
 */
static int take_after(draft *opened, const struct stat *old)
{
    const int descriptor = fileno(opened->file);
    mode_t mode = old->st_mode & ACCESSPERMS;
    if (fchown(descriptor, old->st_uid, old->st_gid) != 0 &&
        fchown(descriptor, (uid_t)-1, old->st_gid) != 0)
        mode = (mode & ~(mode_t)S_IRWXG) | (mode & S_IRWXO) << 3;
    /* A disk such as a FAT stick has no modes to keep. */
    const int reason = fchmod(descriptor, mode) == 0 || errno == EPERM ? 0 : errno;
    if (reason)
        draft_discard(opened);
    return reason;
}

int draft_replace(draft *opened, const char *path)
{
    struct stat existing;
    const bool found = stat(path, &existing) == 0;
    *opened = (draft){.replaces = true};
    if (found && (!S_ISREG(existing.st_mode) || existing.st_nlink == 0)) {
        opened->path = strdup(path);
        opened->file = opened->path ? fopen(path, "wbe") : NULL;
        return opened->file ? 0 : forget(opened, errno);
    }
    char suffix[32];
    snprintf(suffix, sizeof suffix, ".%ld.part", (long)gettid());
    opened->destination = found ? realpath(path, NULL) : strdup(path);
    const int reason = open_beside(opened, suffix);
    return opened->file && found ? take_after(opened, &existing) : reason;
}

int draft_create(draft *opened, const char *path)
{
    *opened = (draft){.destination = strdup(path)};
    const int reason = open_beside(opened, ".part");
    if (!opened->file || !exists(path))
        return reason;
    draft_discard(opened);
    return EEXIST;
}

int draft_publish(draft *opened)
{
    int reason = 0;
    if (fflush(opened->file) != 0 || (opened->destination && fsync(fileno(opened->file)) != 0))
        reason = errno;
    else if (ferror(opened->file))
        reason = errno ? errno : EIO;
    if (fclose(opened->file) != 0 && !reason)
        reason = errno;
    if (!opened->destination)
        return forget(opened, reason);
    if (!reason && !opened->replaces && exists(opened->destination))
        return forget(opened, EEXIST); /* the draft is whole, and so it stays */
    if (!reason && rename(opened->path, opened->destination) != 0)
        reason = errno;
    if (reason)
        unlink(opened->path);
    return forget(opened, reason);
}

bool draft_publish_as(draft *opened, const char *what, throng_error *error)
{
    char path[THRONG_MESSAGE_SIZE];
    snprintf(path, sizeof path, "%s", opened->destination ? opened->destination : opened->path);
    const int reason = draft_publish(opened);
    return !reason || draft_refuse(error, what, path, reason);
}

int draft_conclude(draft *opened, bool whole)
{
    if (whole)
        return draft_publish(opened);
    const int reason = ferror(opened->file) && errno ? errno : ENOMEM;
    draft_discard(opened);
    return reason;
}

void draft_discard(draft *opened)
{
    if (!opened->file)
        return;
    fclose(opened->file);
    if (opened->destination)
        unlink(opened->path);
    forget(opened, 0);
}

bool draft_refuse(throng_error *error, const char *what, const char *path, int reason)
{
    const char *cure = "choose a place that exists and that you may write to";
    if (reason == ENOMEM)
        cure = "free some memory";
    else if (reason == ENOSPC || reason == EDQUOT || reason == EFBIG)
        cure = "make room there, or choose a place on another disk";
    else if (reason == EEXIST)
        cure = "it was left alone; look for what was written under the same name with .part";
    char cause[128];
    return throng_error_set(error, THRONG_SYSTEM_FAILURE,
                            "throng: cannot write %s %.500s: %s\n  %s", what, path,
                            strerror_r(reason, cause, sizeof cause), cure);
}

bool draft_may_replace(const char *path, const char *signature, const char *option,
                       const char *noun, throng_error *error)
{
    struct stat existing;
    if (stat(path, &existing) != 0 || !S_ISREG(existing.st_mode) || existing.st_size == 0)
        return true;
    FILE *file = fopen(path, "rbe");
    if (!file)
        return draft_refuse(error, "the file", path, errno);
    while (*signature && fgetc(file) == (unsigned char)*signature)
        signature++;
    fclose(file);
    return !*signature || throng_error_set(error, THRONG_BAD_MODEL,
                                           "throng: %s would overwrite %.500s, which is not a %s\n"
                                           "  name another file, or remove that one",
                                           option, path, noun);
}
