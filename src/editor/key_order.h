/* The order in which the input panel shows a kind's keys: the commonest, those that the section
 * gives, and then the rest in folds. */
#ifndef EDITOR_KEY_ORDER_H
#define EDITOR_KEY_ORDER_H

#include "editor/workbench.h"

typedef struct {
    const throng_key_def *key;
    const char *fold; /* the heading that it hides under, or NULL if it leads */
    bool is_common;
} key_slot;

/* Within a fold, and among those that lead, keys are shown in this order. */
typedef ARRAY_OF(key_slot) key_order;

/* The names of those that a beginner looks for, separated by spaces; NULL for a user's own kind. */
const char *common_keys_of(const throng_section_kind *kind);

/* Any of the pointers but the first may be NULL. */
void key_order_make(key_order *order, const throng_section_kind *kind, const text_section *section);
/* Whether the section gives it, and it is more than where its symbol stands. */
bool key_is_notable(const throng_key_def *key, const text_section *section);

#endif
