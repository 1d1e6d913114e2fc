/* Values that list sections. Each returns false after failing the model. */
#ifndef MODEL_LISTS_H
#define MODEL_LISTS_H

#include "model/loaded.h"

bool list_read(const throng_section *section, const setting *given, throng_shares *field);
bool list_read_shares(const throng_section *section, const setting *given, throng_shares *field);

#endif
