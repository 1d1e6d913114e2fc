/* Groups of keys that several kinds share, which help describes once. */
#ifndef CLI_KEY_GROUPS_H
#define CLI_KEY_GROUPS_H

#include "experiment/schema_words.h"

/* Count up from 0 until NULL. */
const char *group_name(size_t index);
const throng_key_def *group_key(const char *group, size_t index);

/* Whether its group's description holds for it. A kind may vary a key, and then describes it. */
bool group_covers(const throng_key_def *key);
/* The names of the group's keys that a kind has, each between `quote`s; empty if there are none. */
phrase group_keys_of(const char *group, const throng_section_kind *kind, const char *quote);

#endif
