/* Values that are points on the plan. */
#ifndef MODEL_POINTS_H
#define MODEL_POINTS_H

#include "model/loaded.h"

/* Both return false after failing the model. */
bool points_read(const throng_section *section, const setting *given, throng_points *field);
bool points_shift(throng_model *model, throng_point by, throng_points *field);

/* Gives the `x, y` of `(x, y)`, and nothing for a number in brackets such as `(1 + 2)`. */
span point_inside_brackets(span item);

#endif
