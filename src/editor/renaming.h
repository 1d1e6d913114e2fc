/* Gives many sections new names at once, for renaming and for pasting. */
#ifndef EDITOR_RENAMING_H
#define EDITOR_RENAMING_H

#include "editor/correction.h"

/* `names` is by id, and empty for those that keep theirs. Headers, parts and mentions follow. */
void rename_all(correction *fix, const span *names);

#endif
