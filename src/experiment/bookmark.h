/* How far a replay has come, for one who keeps its state too. playback.c has the functions. */
#ifndef EXPERIMENT_BOOKMARK_H
#define EXPERIMENT_BOOKMARK_H

#include "engine/replay.h"
#include "experiment/block_file.h"

typedef struct {
    journal_cursor played;
    block_reader blocks;
} playback_mark;

/* At a safepoint of a model from playback_load. False if it cannot be taken up from there. */
bool playback_bookmark(const throng_sim *sim, playback_mark *mark);
/* After throng_restore. */
void playback_resume(throng_sim *sim, const playback_mark *mark);

#endif
