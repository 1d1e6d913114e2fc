/* What a debugger does by way of the `keep` hooks, which know all of a model's state. */
#ifndef ENGINE_CHECKPOINT_H
#define ENGINE_CHECKPOINT_H

#include "kernel/archive.h"

/* Goes through the state as a save does, between any two steps, for the sake of `errand`. False if
 * memory runs out. */
bool checkpoint_survey(throng_sim *sim, archive_errand *errand);

#endif
