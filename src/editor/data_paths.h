/* The data files that a model text names, by paths that start from its own folder. */
#ifndef EDITOR_DATA_PATHS_H
#define EDITOR_DATA_PATHS_H

#include "editor/model_text.h"

/* Whether its whole value is the name of a data file. */
bool key_names_file(const throng_key_def *key);

/* Makes each path that leads to a file from one folder lead to the same content from another. Both
 * folders are as realpath gives them. */
bool data_paths_shift(model_text *ini, const char *from, const char *to);

#endif
