/* For a model that is optimised together with the library, as the built-in ones are: the loop of
 * `fibers` can be compiled with its two busiest step functions inside it. That changes no result.
 */
#ifndef THRONG_TURNS_H
#define THRONG_TURNS_H

#include "throng/agent.h"

THRONG_BEGIN_API

typedef throng_wait throng_step(throng_agent *self);

/* Before the run. `fibers` then calls `turns` once, and all that it may do is call the next. */
void throng_set_turns(throng_sim *sim, void (*turns)(throng_agent *self));
/* Then `fibers` keeps to its own loop, and any metric may be awaited. */
bool throng_has_processes(const throng_sim *sim);
/* Steps all agents, of any kind, until the run ends. Either function may be NULL. */
void throng_take_turns(throng_agent *self, throng_step *likely, throng_step *also_likely);

/* The same for lockstep agents, of which `turns` steps a tile's at each call. */
void throng_set_tile_turns(throng_kind *kind, void (*turns)(throng_agent *self));
void throng_take_tile_turns(throng_agent *self, throng_step *likely);

THRONG_END_API

#endif
