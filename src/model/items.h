/* Splits a value into the items between its commas. */
#ifndef MODEL_ITEMS_H
#define MODEL_ITEMS_H

#include "model/commas.h"
#include "model/loaded.h"

/* Up to the next comma outside brackets, which is taken too. The item is trimmed. */
span items_take(span *list);
size_t items_count(span list, comma_habits *commas);

/* These fail the model when they return false, as the first always does. */
bool items_refuse_commas(const throng_section *section, const setting *given,
                         const comma_habits *commas);
/* `1; 2; 3` must not be read as 1 and a comment. */
bool items_are_whole(const throng_section *section, const setting *given);

#endif
