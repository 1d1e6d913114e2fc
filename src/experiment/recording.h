/* Writing a recording: all that a replay needs, in one file. docs/recordings.md has the format. */
#ifndef EXPERIMENT_RECORDING_H
#define EXPERIMENT_RECORDING_H

#include "experiment/bundle.h"

extern const bundle_kind recording_kind;

/* The types of block that follow the bundle's, in order. */
typedef enum { RECORDING_SCHEDULE = 'J', RECORDING_RESULTS = 'R' } recording_part;

/* How a run was asked for. */
typedef struct {
    throng_load_options load;
    const char *const *requirements;
    size_t requirement_count;
} run_request;

/* Zeroed, it is closed. It must stay in place during the run. */
typedef struct {
    block_writer blocks;
    const char *path;
    throng_sim *sim;
    throng_error failure;
} recording;

/* Before the run of a model that was loaded as `request` says. A later failure to write fails the
 * run. */
bool recording_open(recording *out, const char *path, throng_model *model,
                    const run_request *request, throng_error *error);
/* After the run: adds its results, and closes the file. */
bool recording_conclude(recording *out, const throng_result *result, throng_error *error);
/* Leaves the file as far as it goes. */
void recording_close(recording *out);

#endif
