/* The whole public API, for C11 and C++17. docs/library.md lists it by topic. */
#ifndef THRONG_THRONG_H
#define THRONG_THRONG_H

/* To write agents and run them. */
#include "throng/agent.h"
#include "throng/crowds.h"
#include "throng/draws.h"
#include "throng/entity.h"
#include "throng/events.h"
#include "throng/process.h"
#include "throng/protected.h"
#include "throng/results.h"
#include "throng/sim.h"
#include "throng/units.h"

/* To use models and add kinds of section to them. */
#include "throng/blueprint.h"
#include "throng/creatures.h"
#include "throng/inspect.h"
#include "throng/keep.h"
#include "throng/model.h"
#include "throng/plugin.h"
#include "throng/stations.h"

/* To go further: the grid itself, run control, and a viewer or recorder of your own. */
#include "throng/control.h"
#include "throng/grid.h"
#include "throng/neighbours.h"
#include "throng/network.h"
#include "throng/visits.h"
#include "throng/watch.h"

/* These serve the built-in kinds and the commands. A model of your own needs none of them. */
#include "throng/classics.h"
#include "throng/contention.h"
#include "throng/equations.h"
#include "throng/fields.h"
#include "throng/labels.h"
#include "throng/lineage.h"
#include "throng/painting.h"
#include "throng/races.h"
#include "throng/raster.h"
#include "throng/schedule.h"
#include "throng/series.h"
#include "throng/signals.h"
#include "throng/stepping.h"
#include "throng/turns.h"
#include "throng/vocabulary.h"

/* Tallies and levels take whole numbers and ticks. A double, such as throng_clock gives, would lose
 * its fraction unseen, so compilers are made to warn of one. */
#ifndef throng_tally_add
/* clang-format off */
#define THRONG_WHOLE_NUMBERS(call) __extension__({                                                 \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic warning \"-Wfloat-conversion\"")        \
    (call); _Pragma("GCC diagnostic pop") })
/* clang-format on */
#define throng_tally_add(...) THRONG_WHOLE_NUMBERS(throng_tally_add(__VA_ARGS__))
#define throng_level_add(...) THRONG_WHOLE_NUMBERS(throng_level_add(__VA_ARGS__))
#define throng_level_set(...) THRONG_WHOLE_NUMBERS(throng_level_set(__VA_ARGS__))
#endif

#endif
