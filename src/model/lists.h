/* Values that list times or name sections. Each returns false after failing the model. */
#ifndef MODEL_LISTS_H
#define MODEL_LISTS_H

#include "model/loaded.h"

bool list_read_times(const throng_section *section, const throng_key_def *key, span text,
                     throng_times *field);
bool list_read_target(const throng_section *section, const throng_key_def *key, span text,
                      throng_section **field);
bool list_read_shares(const throng_section *section, const throng_key_def *key, span text,
                      throng_shares *field);

#endif
