/* Where the builder keeps what outlasts it: $XDG_STATE_HOME/throng, or ~/.local/state/throng. */
#ifndef EDITOR_STATE_FOLDER_H
#define EDITOR_STATE_FOLDER_H

#include "base/draft.h"

#include <limits.h>

/* These give an errno, or 0. */
int state_path(char path[PATH_MAX], const char *name);
/* Makes the folders that lead to a path, for the user alone. */
int state_make_way(const char *path);
/* As draft_replace, for a file that only the user may read. */
int state_draft(draft *opened, const char *path);

#endif
