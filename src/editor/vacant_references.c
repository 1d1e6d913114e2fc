/* Holds the place of what is not written yet, so that the window links. */
#include "editor/panes.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN
bool passages_paste(manuscript *script, span text, passage_id container, throng_point shift,
                    passage_list *pasted)
{
    return true;
}

// NOLINTEND
