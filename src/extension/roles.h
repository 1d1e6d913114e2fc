/* What users' kinds of one role have in common. Its hooks run before those of the user's kind. */
#ifndef EXTENSION_ROLES_H
#define EXTENSION_ROLES_H

#include "throng/model.h"

extern const throng_section_kind station_role, species_role;

#endif
