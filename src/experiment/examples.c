/* Finds the examples from the place of the running code, so that no path is built into it. */
#include "experiment/examples.h"

#include <dlfcn.h>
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

glob_t examples_list(void)
{
    glob_t found = {0};
    char folder[PATH_MAX];
    if (!examples_folder(folder))
        return found;

    static const char ANY_MODEL[] = "/*.ini";
    char pattern[PATH_MAX + PATH_MAX + sizeof ANY_MODEL], *end = pattern;
    for (const char *letter = folder; *letter; letter++) {
        if (strchr("*?[\\", *letter))
            *end++ = '\\';
        *end++ = *letter;
    }
    memcpy(end, ANY_MODEL, sizeof ANY_MODEL);
    /* NOLINTNEXTLINE(concurrency-mt-unsafe): only GLOB_TILDE makes it so */
    glob(pattern, 0, NULL, &found);
    return found;
}

example_name example_name_of(const char *path)
{
    example_name name;
    const char *file = basename(path), *suffix = strrchr(file, '.');
    snprintf(name.text, sizeof name.text, "%.*s", (int)(suffix ? suffix - file : NAME_MAX), file);
    return name;
}
