/* A [field]: something that grows at every location, is eaten whole, and grows again. */
#ifndef ECOLOGY_FIELD_H
#define ECOLOGY_FIELD_H

#include "throng/grid.h"

typedef struct field field;

extern const throng_section_kind field_kind;

void field_read_by(const field *crop, throng_kind *eaters);
/* Eats the location if it is ripe. */
bool field_graze(throng_agent *self, field *crop, throng_place place);

#endif
