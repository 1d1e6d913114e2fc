/* Paths within a folder, and making the folders on the way. */
#include "experiment/folder.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

file_path folder_path(const char *folder, const char *name)
{
    file_path path;
    const bool ends_in_slash = folder[strlen(folder) - 1] == '/';
    snprintf(path.text, sizeof path.text, "%s%s%s", folder, ends_in_slash ? "" : "/", name);
    return path;
}

bool folder_has(const char *folder, const char *name)
{
    struct stat about;
    return lstat(folder_path(folder, name).text, &about) == 0;
}

bool folder_check(const char *folder, const char *name, int reason, throng_error *error)
{
    return !reason || draft_refuse(error, "the results", folder_path(folder, name).text, reason);
}

bool folder_make(const char *path, bool *made, throng_error *error)
{
    file_path copy;
    snprintf(copy.text, sizeof copy.text, "%s", path);
    for (char *end = copy.text; *end;) {
        end = strchrnul(end + 1, '/');
        const char kept = *end;
        *end = '\0';
        if (mkdir(copy.text, 0777) == 0)
            *made = true;
        else if (errno != EEXIST)
            return draft_refuse(error, "the folder", path, errno);
        *end = kept;
    }
    return true;
}

bool folder_put(const char *folder, const char *name, const char *bytes, size_t size,
                throng_error *error)
{
    const file_path path = folder_path(folder, name);
    file_path parent = path;
    *basename(parent.text) = '\0';
    bool made = false;
    if (strchr(name, '/') && !folder_make(parent.text, &made, error))
        return false;
    draft copy;
    int reason = draft_replace(&copy, path.text);
    if (!reason)
        reason = draft_conclude(&copy, fwrite(bytes, 1, size, copy.file) == size);
    return !reason || draft_refuse(error, "the results", path.text, reason);
}

bool folder_put_gathered(const char *folder, const char *name, memory_file *gathered,
                         throng_error *error)
{
    return memory_file_close(gathered)
               ? folder_put(folder, name, gathered->bytes, gathered->size, error)
               : draft_refuse(error, "the results", folder_path(folder, name).text, ENOMEM);
}
