/* How a run was asked for, as JSON and back. */
#ifndef EXPERIMENT_REQUEST_H
#define EXPERIMENT_REQUEST_H

#include "experiment/recording.h"

#include <jansson.h>

/* `settled` has what the request left to the machine. NULL if memory runs out. */
json_t *request_to_json(const run_request *request, const throng_sim_def *settled);
/* Its texts stay in the JSON. False if that is not a request; call request_free either way. */
bool request_from_json(const json_t *settings, run_request *request);
void request_free(run_request *request);

#endif
