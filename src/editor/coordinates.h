/* Points and lengths on the plan, read from and written to a model text's values. */
#ifndef EDITOR_COORDINATES_H
#define EDITOR_COORDINATES_H

#include "model/span.h"
#include "throng/model.h"

/* Whether it is only a number, with perhaps a sign before it and `unit` after it. */
bool literal_read(span text, const char *unit, double *value);
/* The same for 0.3 or 30%. */
bool literal_share_read(span text, double *share);
/* In metres, or NAN if it is no constant length. */
double length_read(span text);
/* The same for a number without a unit, such as 30% or 1/3. */
double share_read(span text);
/* There are none if it is no constant list of points. False if memory runs out. */
bool coordinates_read(arena *memory, span text, throng_points *found);
/* `3, 4` for one, and `(0, 0), (10, 4.5)` for several. NULL if memory runs out. */
const char *coordinates_write(arena *memory, throng_points points);

#endif
