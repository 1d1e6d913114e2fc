/* Finds the examples from the place of the running code, so that no path is built into it. */
#include "experiment/examples.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fnmatch.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The deepest are PREFIX/lib/ARCHITECTURE/ and a checkout's build/VARIANT/tests/FOLDER/. */
enum { MOST_LEVELS = 5 };

static const char INSTALLED[] = "share/throng/examples", CHECKED_OUT[] = "config";

static bool has_examples(const char *root, const char *below, char folder[PATH_MAX])
{
    char bloom[PATH_MAX];
    return snprintf(folder, PATH_MAX, "%s/%s", root, below) < PATH_MAX &&
           snprintf(bloom, sizeof bloom, "%s/salps.ini", folder) < PATH_MAX &&
           access(bloom, R_OK) == 0;
}

/* The shared library that holds this function, or else the program. */
static const char *own_file(void)
{
    Dl_info symbol;
    struct link_map *object = NULL;
    dladdr1(INSTALLED, &symbol, (void **)&object, RTLD_DL_LINKMAP);
    return object && *object->l_name ? object->l_name : "/proc/self/exe";
}

bool examples_folder(char folder[PATH_MAX])
{
    char root[PATH_MAX];
    if (!realpath(own_file(), root))
        *root = '\0';
    for (int level = 0; level < MOST_LEVELS && *root; level++) {
        *strrchr(root, '/') = '\0';
        if (has_examples(root, INSTALLED, folder) || has_examples(root, CHECKED_OUT, folder))
            return true;
    }
    /* A program that was linked statically may be anywhere. */
    return has_examples("/usr/local", INSTALLED, folder) || has_examples("/usr", INSTALLED, folder);
}

static int is_model(const struct dirent *entry)
{
    return fnmatch("*.ini", entry->d_name, FNM_PERIOD) == 0;
}

/* Not by glob, which frees a name twice if memory runs out. */
example_list examples_list(void)
{
    char folder[PATH_MAX];
    struct dirent **entries = NULL;
    errno = 0;
    const int count = examples_folder(folder) ? scandir(folder, &entries, is_model, alphasort) : 0;
    example_list found = {.paths = count > 0 ? calloc((size_t)count, PATH_MAX) : NULL};
    found.lacked_memory = !found.paths && errno == ENOMEM;
    for (int i = 0; i < count; i++) {
        if (found.paths && snprintf(found.paths[found.count], PATH_MAX, "%s/%s", folder,
                                    entries[i]->d_name) < PATH_MAX)
            found.count++;
        free(entries[i]);
    }
    free(entries);
    return found;
}

example_name example_name_of(const char *path)
{
    example_name name;
    const char *file = basename(path), *suffix = strrchr(file, '.');
    snprintf(name.text, sizeof name.text, "%.*s", (int)(suffix ? suffix - file : NAME_MAX), file);
    return name;
}
