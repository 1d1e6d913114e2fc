/* What a metric's definition tells without a simulation. */
#ifndef KERNEL_METRIC_H
#define KERNEL_METRIC_H

#include "throng/entity.h"

/* What may follow its name after a dot, ending with NULL. An empty one is the name alone. */
const char *const *metric_statistics(const throng_metric_def *def);

#endif
