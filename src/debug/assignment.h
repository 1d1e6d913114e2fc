/* What a `set` means, and its change to a model's state. */
#ifndef DEBUG_ASSIGNMENT_H
#define DEBUG_ASSIGNMENT_H

#include "throng/model.h"

typedef struct {
    const char *name, *value;
    enum { ASSIGNS_KEY, ASSIGNS_METRIC, ASSIGNS_AGENT } of;
} assignment;

/* Works out what the name is of. False if that can never be set. */
bool assignment_interpret(assignment *wanted, throng_model *model, throng_error *error);
/* To a model that has just been restored. For a key it does nothing: that is an override. */
bool assignment_make(const assignment *wanted, throng_model *model, throng_error *error);

#endif
