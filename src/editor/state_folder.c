/* Follows the XDG Base Directory Specification, in which a relative path counts as none. */
#include "editor/state_folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

int state_path(char path[PATH_MAX], const char *name)
{
    const char *state = secure_getenv("XDG_STATE_HOME");
    const bool is_set = state && state[0] == '/';
    const char *root = is_set ? state : secure_getenv("HOME");
    path[0] = '\0';
    if (!root || !root[0])
        return ENOENT;
    const int length =
        snprintf(path, PATH_MAX, "%s%s/throng/%s", root, is_set ? "" : "/.local/state", name);
    return length < PATH_MAX ? 0 : ENAMETOOLONG;
}

int state_make_way(const char *path)
{
    char folder[PATH_MAX];
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        if (mkdir(folder, S_IRWXU) != 0 && errno != EEXIST)
            return errno;
    }
    return 0;
}

int state_draft(draft *opened, const char *path)
{
    int reason = draft_replace(opened, path);
    if (!reason && fchmod(fileno(opened->file), S_IRUSR | S_IWUSR) != 0) {
        reason = errno;
        draft_discard(opened);
    }
    return reason;
}
