/* Families of keys, such as `set.work` and `route.north`. */
#ifndef MODEL_FAMILY_H
#define MODEL_FAMILY_H

#include "model/loaded.h"

/* The key of one member, which is `name` in full. If NULL, `cause` says why. */
const throng_key_def *family_member_key(const throng_section *section, const throng_key_def *family,
                                        span name, throng_error *cause);
/* False after failing the model. */
bool family_fill(throng_section *section, const throng_key_def *family);

#endif
