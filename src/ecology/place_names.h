/* What any formula that is evaluated at a location can read there. */
#ifndef ECOLOGY_PLACE_NAMES_H
#define ECOLOGY_PLACE_NAMES_H

#include "throng/vocabulary.h"

/* x, y, layer and depth, and each numeric field as FIELD or here.FIELD. A vocabulary of a kind's
 * own names has this as its `next`. */
extern const throng_vocabulary place_names;

#endif
