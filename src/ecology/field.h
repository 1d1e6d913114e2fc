/* A [field]: something that grows at every location, is eaten whole, and grows again. For
 * one that holds numbers instead, see numeric_field.h. */
#ifndef ECOLOGY_FIELD_H
#define ECOLOGY_FIELD_H

#include "throng/grid.h"

typedef struct field field;

extern const throng_section_kind field_kind;

void field_read_by(const field *crop, throng_kind *eaters);
bool field_is_ripe(throng_agent *self, field *crop, throng_place place);
/* Eats the location if it is ripe. */
bool field_graze(throng_agent *self, field *crop, throng_place place);

#endif
