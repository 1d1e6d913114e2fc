/* Holds the place of what is not written yet, so that the window links. */
#include "editor/panes.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN
bool passages_paste(manuscript *script, span text, passage_id container, throng_point shift,
                    passage_list *pasted)
{
    return true;
}

bool passage_rename(manuscript *script, passage_id id, const char *name)
{
    return true;
}

bool passages_delete(manuscript *script, const passage_id *ids, size_t count)
{
    return true;
}

// NOLINTEND
