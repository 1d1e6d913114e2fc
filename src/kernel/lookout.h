/* A lookout rouses an agent when a metric changes. It stands among the entries that wait on the
 * metric's guard, so an object that nobody watches pays nothing. A crew of lookouts has one entry,
 * which stands there only from an alert until the next look. */
#ifndef KERNEL_LOOKOUT_H
#define KERNEL_LOOKOUT_H

#include "throng/entity.h"

typedef throng_lookout lookout;

/* Marks an entry whose object is a lookout. */
extern const throng_entry_def lookout_def;

/* Under the metric's guard, or at a safepoint. Returns the guard's next entry that it has not
 * seen to. */
throng_entry *lookout_check(throng_agent *self, lookout *post);

#endif
