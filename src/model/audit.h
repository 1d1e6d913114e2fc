/* Loading that goes on past a fault as far as is safe, so that an editor can mark many at once. */
#ifndef MODEL_AUDIT_H
#define MODEL_AUDIT_H

#include "model/span.h"
#include "throng/model.h"

typedef struct {
    /* Takes a fault's message and returns true, or leaves it to end the loading. */
    bool (*hear)(void *context, const char *message);
    void *context;
} auditor;

/* As throng_model_parse, and the first fault is the same. Lines, headers and keys are read on after
 * one, but no hook is called. `error` is set only by a fault that `listener` has not taken. */
throng_model *model_audit(const char *path, span text, const throng_load_options *options,
                          const auditor *listener, throng_error *error);

#endif
