/* Short ways to bring agents into being. */
#ifndef THRONG_CROWDS_H
#define THRONG_CROWDS_H

#include "throng/model.h"

THRONG_BEGIN_API

/* Before the run: adds a kind, and `count` agents of it that take their first step at time 0, each
 * with a zeroed state and a stream of its own. A `phase` of 0 is THRONG_PHASE_COMPLETION. */
throng_kind *throng_agents_add(throng_sim *sim, const throng_kind_def *def, int64_t count);
/* The same from a `build` hook. Their streams are the section's own, and `shared` is its object
 * unless it is given. */
throng_kind *throng_section_agents(throng_section *section, const throng_kind_def *def,
                                   int64_t count);

/* From a step: a new agent, with a copy of `state` unless that is NULL, and a key drawn from the
 * caller's stream. It takes its first step in this instant. False if the run has failed. */
bool throng_beget(throng_agent *self, throng_kind *kind, const void *state);

THRONG_END_API

#endif
