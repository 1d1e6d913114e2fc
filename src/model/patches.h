/* The text of one line of a painting: `food.y10-12.z3 = 3-9, 14: 0.5`. */
#ifndef MODEL_PATCHES_H
#define MODEL_PATCHES_H

#include "base/array.h"
#include "model/span.h"
#include "throng/model.h"

typedef ARRAY_OF(throng_patch) patch_list;

/* Appends a patch, without a `key`, for each item of the line; there is at least one. Else `cause`
 * says why not. */
bool patches_read(const throng_key_def *family, span key, span value, patch_list *into,
                  throng_error *cause);

/* The key of the line that a patch is on, and its item in that line. */
void patch_write_key(FILE *out, const throng_key_def *family, const throng_patch *patch);
void patch_write_item(FILE *out, const throng_patch *patch);

#endif
