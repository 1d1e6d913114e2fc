/* What a metric's definition tells without a simulation. */
#ifndef KERNEL_METRIC_H
#define KERNEL_METRIC_H

#include "throng/entity.h"

/* What may follow its name after a dot, ending with NULL. An empty one is the name alone. */
const char *const *metric_statistics(const throng_metric_def *def);

/* desk.wait.mean, written and counted as by snprintf. */
size_t metric_write_name(char *text, size_t size, throng_metric_info info);
/* The same without its entity: wait.mean. */
size_t metric_write_short_name(char *text, size_t size, throng_metric_info info);

#endif
