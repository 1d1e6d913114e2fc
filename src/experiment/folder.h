/* Folders that hold results, and whole files in them. */
#ifndef EXPERIMENT_FOLDER_H
#define EXPERIMENT_FOLDER_H

#include "base/draft.h"
#include "base/memory_file.h"

#include <limits.h>

typedef struct {
    char text[PATH_MAX + 32]; /* so a name that is cut short is one that the system refuses */
} file_path;

/* A file of results, and a phrase for what it holds. Both are constants. */
typedef struct {
    const char *name, *holds;
} folder_entry;

file_path folder_path(const char *folder, const char *name);
bool folder_has(const char *folder, const char *name);

/* `reason` is the errno from writing that file of results, or 0. False, with an error, unless 0. */
bool folder_check(const char *folder, const char *name, int reason, throng_error *error);

/* With its parents. `made` becomes true if any of them was not there. */
bool folder_make(const char *path, bool *made, throng_error *error);

/* Writes a file whole or not at all, in place of any of that name. The name may have folders. */
bool folder_put(const char *folder, const char *name, const char *bytes, size_t size,
                throng_error *error);
/* The same with what a stream has gathered, which is closed. */
bool folder_put_gathered(const char *folder, const char *name, memory_file *gathered,
                         throng_error *error);

#endif
