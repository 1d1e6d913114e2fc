/* A model made in C, of the same sections and keys as a model file has. */
#ifndef THRONG_BLUEPRINT_H
#define THRONG_BLUEPRINT_H

#include "throng/model.h"

THRONG_BEGIN_API

typedef struct throng_blueprint throng_blueprint;

/* NULL if memory runs out, which the other calls accept and throng_blueprint_load reports. */
throng_blueprint *throng_blueprint_create(void);
void throng_blueprint_destroy(throng_blueprint *plan);

/* Begins a section, such as "queue desk_%d". */
void throng_blueprint_section(throng_blueprint *plan, const char *format, ...) THRONG_PRINTF(2, 3);
/* Gives the latest section a key. Numbers get a decimal point in any locale. */
void throng_blueprint_key(throng_blueprint *plan, const char *key, const char *format, ...)
    THRONG_PRINTF(3, 4);

/* Any number of times. Zeroed or NULL options mean built-in kinds on `threads`. */
throng_model *throng_blueprint_load(throng_blueprint *plan, const throng_load_options *options,
                                    throng_error *error);
/* As a model file, whose lines errors count; valid until the next call. NULL after a failure. */
const char *throng_blueprint_text(throng_blueprint *plan);

THRONG_END_API

#endif
