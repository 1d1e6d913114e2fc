/* Taking a replay up from a checkpoint of it. */
#ifndef ENGINE_REPLAY_H
#define ENGINE_REPLAY_H

#include "engine/journal_cursor.h"

/* Whether its rounds begin with nothing that a checkpoint leaves out: objects' own clocks, or lost
 * updates. */
bool replay_can_be_saved(const throng_sim *sim);
/* At a safepoint: how far the journal has been read. False if this one is not a round's. */
bool replay_bookmark(const throng_sim *sim, journal_cursor *mark);
/* After throng_restore. The simulation's own reader must be where the bookmark's was. */
void replay_resume(throng_sim *sim, const journal_cursor *mark);

#endif
