/* What can be put into a bound field without typing it: the list that drops down from it, and the
 * completions of the word at its caret. */
#ifndef EDITOR_OFFERS_H
#define EDITOR_OFFERS_H

#include "editor/bound_field.h"

/* `key` is NULL for a value that may be of any type, as a parameter's is. For a BOUND_NEW_KEY it is
 * the family. */
bool offers_exist(const bound_field *bound, const throng_key_def *key);
void offers_drop_down(ui *face, const workbench *bench, const bound_field *bound,
                      const throng_key_def *key);

/* As bound_field_run, with completions, with the list on the Down key, and with what is chosen from
 * either. */
field_news offers_field(ui *face, box area, const workbench *bench, bound_field *bound,
                        const throng_key_def *key, button def);

#endif
