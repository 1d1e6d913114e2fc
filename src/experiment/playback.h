/* Reading a recording, and replaying it. */
#ifndef EXPERIMENT_PLAYBACK_H
#define EXPERIMENT_PLAYBACK_H

#include "experiment/request.h"

typedef struct {
    bundle file; /* whose `rest` begins with the schedule */
    run_request request;
    block results; /* empty if the recording was cut short */
} playback;

/* Both check the whole of it. Call playback_close afterwards, whatever they return. The bytes must
 * last until then. */
bool playback_open(playback *in, const char *path, throng_error *error);
bool playback_parse(playback *in, const char *path, const uint8_t *bytes, size_t size,
                    throng_error *error);
void playback_close(playback *in);

/* A model that replays it when it is run, and reads no file. Any number may be made. */
throng_model *playback_load(const playback *in, throng_error *error);
/* After a replay to its end: whether it gave the results that were recorded, if there are any. */
bool playback_agrees(const playback *in, throng_sim *sim, const throng_result *result,
                     throng_error *error);

#endif
