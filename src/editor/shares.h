/* Lists of sections as text: adds an item or drops some, and keeps shares adding up to 1. */
#ifndef EDITOR_SHARES_H
#define EDITOR_SHARES_H

#include "editor/correction.h"

typedef ARRAY_OF(span) span_list;

/* The number after an item's colon, or nothing. */
span item_share(span item);

/* With `weighs`, a second item gets a share even if the first has none. */
span list_with(correction *fix, const throng_key_def *key, span list, span name, bool weighs);
/* `dropped` are items of the list, in order. Empty if no others are left. */
span list_without(correction *fix, const throng_key_def *key, span list, const span_list *dropped);

#endif
