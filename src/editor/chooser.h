/* The dialog that opens a file, or saves one under a name: folders to click, or a path to type. */
#ifndef EDITOR_CHOOSER_H
#define EDITOR_CHOOSER_H

#include "screen/widgets.h"

#include <limits.h>

typedef struct {
    const char *name;
    bool is_folder;
} folder_entry;

/* Start with it zeroed. It must stay in place. */
typedef struct {
    bool saves, shows_all;
    char folder[PATH_MAX];
    arena memory;
    ARRAY_OF(folder_entry) entries;
    row_list list;
    text_field name;
    char complaint[PATH_MAX + 128];
    char chosen[PATH_MAX];
} chooser;

/* `name` may be empty. */
void chooser_open(chooser *files, ui *face, bool saves, const char *folder, const char *name);
void chooser_release(chooser *files);

typedef enum { CHOOSER_BUSY, CHOOSER_CANCELLED, CHOOSER_CHOSE } chooser_news;
/* With the last, see `chosen`: a file that exists or, for saving, whose folder does. */
chooser_news chooser_run(chooser *files, ui *face, box window);

#endif
