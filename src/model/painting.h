/* Families of keys that paint the grid. */
#ifndef MODEL_PAINTING_H
#define MODEL_PAINTING_H

#include "model/loaded.h"

bool painting_fill(throng_section *section, const throng_key_def *family);

#endif
