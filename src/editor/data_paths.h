/* The data files that a manuscript names, by paths that start from its own folder. */
#ifndef EDITOR_DATA_PATHS_H
#define EDITOR_DATA_PATHS_H

#include "editor/manuscript.h"

/* Whether its whole value is the name of a data file. */
bool key_names_file(const throng_key_def *key);

/* Makes each path that leads to a file from one folder lead to the same content from another. Both
 * folders are as realpath gives them. */
bool data_paths_shift(manuscript *script, const char *from, const char *to);

#endif
