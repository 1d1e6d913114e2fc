/* Checkpoints as files: a bundle, and then a simulation's state. docs/checkpoints.md has the
 * format. */
#ifndef EXPERIMENT_CHECKPOINT_H
#define EXPERIMENT_CHECKPOINT_H

#include "experiment/request.h"

extern const bundle_kind checkpoint_kind;

/* From a visitor of a model that was loaded with these options. It replaces the file whole, or
 * leaves it as it was. */
bool checkpoint_write(const char *path, const throng_model *model, const throng_load_options *load,
                      throng_error *error);

typedef struct {
    bundle file;
    run_request request; /* the saved run's engine, rules and overrides */
    const uint8_t *state;
    size_t state_size;
    uint8_t *joined; /* the state, if it came in several blocks */
} checkpoint;

/* Both check the whole of it. Call checkpoint_close afterwards, whatever they return. */
bool checkpoint_open(checkpoint *in, const char *path, throng_error *error);
bool checkpoint_parse(checkpoint *in, const char *path, const uint8_t *bytes, size_t size,
                      throng_error *error);
void checkpoint_close(checkpoint *in);

/* Its own model and data files, at time 0. The overrides should begin with its own. */
throng_model *checkpoint_load(const checkpoint *in, throng_load_options load, throng_error *error);
/* Before the run. Any number of models may be restored from one, on any threads. After a failure
 * the model can only be destroyed. */
bool checkpoint_restore(const checkpoint *in, throng_model *model, throng_error *error);

#endif
