/* The whole public API, for C11 and C++17. docs/library.md lists it by topic. */
#ifndef THRONG_THRONG_H
#define THRONG_THRONG_H

#include "throng/classics.h"
#include "throng/contention.h"
#include "throng/control.h"
#include "throng/equations.h"
#include "throng/fields.h"
#include "throng/grid.h"
#include "throng/inspect.h"
#include "throng/keep.h"
#include "throng/labels.h"
#include "throng/lineage.h"
#include "throng/model.h"
#include "throng/neighbours.h"
#include "throng/network.h"
#include "throng/painting.h"
#include "throng/races.h"
#include "throng/raster.h"
#include "throng/schedule.h"
#include "throng/series.h"
#include "throng/signals.h"
#include "throng/stepping.h"
#include "throng/visits.h"
#include "throng/vocabulary.h"
#include "throng/watch.h"

#endif
