/* A lookout rouses an agent when a metric changes. It stands among the entries that wait on the
 * metric's guard, so an object that nobody watches pays nothing. */
#ifndef KERNEL_LOOKOUT_H
#define KERNEL_LOOKOUT_H

#include "throng/entity.h"

typedef struct lookout lookout;

/* Marks an entry whose object is a lookout. */
extern const throng_entry_def lookout_def;

/* Under the metric's guard, or at a safepoint. */
void lookout_check(throng_agent *self, lookout *post);

#endif
