/* The example models that come with throng. */
#ifndef EXPERIMENT_EXAMPLES_H
#define EXPERIMENT_EXAMPLES_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

/* Their folder, as an absolute path: share/throng/examples of the installation that this code runs
 * from, wherever that has been moved, or config/ of its checkout. False if there is neither. */
bool examples_folder(char folder[PATH_MAX]);

typedef struct {
    char (*paths)[PATH_MAX]; /* in order; the caller frees them */
    size_t count;
    bool lacked_memory;
} example_list;

/* There may be none. */
example_list examples_list(void);

typedef struct {
    char text[NAME_MAX + 1];
} example_name;

/* "salps" for ".../salps.ini". */
example_name example_name_of(const char *path);

#endif
