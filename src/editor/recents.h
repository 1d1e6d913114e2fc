/* The models that were last opened or saved. A work file notes its own. */
#ifndef EDITOR_RECENTS_H
#define EDITOR_RECENTS_H

#include "base/array.h"

enum { MAX_RECENTS = 12 };

typedef ARRAY_OF(char *) recent_list;

/* Absolute paths of those that still exist, the latest first. */
recent_list recents_read(void);
void recents_free(recent_list *paths);
void recents_note(const char *path);

#endif
