/* The distribution of a tally or a level, as a few bars of one round width. */
#ifndef KERNEL_HISTOGRAM_H
#define KERNEL_HISTOGRAM_H

#include "throng/watch.h"

/* At a safepoint. A level's comes from the plot's samples, which must be there already. */
void histogram_fill(throng_sim *sim, throng_plot *plot);

#endif
