/* Simulations built by hand from the kernel's API, with no model file. One tick is one time unit.
 */
#ifndef SUPPORT_WORKSHOP_H
#define SUPPORT_WORKSHOP_H

#include "support/testing.h"
#include "throng/throng.h"

enum { ENGINE_COUNT = 3 };
/* The virtual-time engines come first. */
extern const throng_engine all_engines[ENGINE_COUNT];

/* `start` spawns the first agents. The settings may be changed between the two calls. */
throng_sim_def workshop_settings(throng_engine engine);
throng_sim *workshop_open(throng_sim_def settings, void (*start)(throng_agent *, void *),
                          void *object);
throng_kind *workshop_kind(throng_sim *sim, throng_wait (*step)(throng_agent *), size_t state_size,
                           void *shared);
/* Spawns an agent with a zeroed state of that size, whose first step is at `time`. */
throng_handle workshop_spawn(throng_agent *self, throng_kind *kind, size_t state_size,
                             uint64_t rank, throng_time time);

/* Runs a simulation on a thread of its own, for tests that control or watch it. */
typedef struct background_run background_run;
background_run *background_start(throng_sim *sim);
const throng_result *background_finish(background_run *run);
/* Polls until the run is in that state, at that time or later. */
throng_progress await_progress(throng_sim *sim, throng_run_state wanted, throng_time from);
throng_keyframe *await_keyframe(throng_sim *sim);

#endif
