/* Whether a user's kind of section is well formed. */
#ifndef EXTENSION_SCHEMA_CHECK_H
#define EXTENSION_SCHEMA_CHECK_H

#include "throng/model.h"

bool schema_check(const throng_section_kind *own, throng_error *error);

#endif
