/* The few metrics that tell the most about a sweep, for when the user names none. */
#ifndef EXPERIMENT_KEY_METRICS_H
#define EXPERIMENT_KEY_METRICS_H

#include "experiment/metric_catalogue.h"

/* In the summary's order. False if memory runs out. */
bool choose_key_metrics(const sweep_summary *summary, place_list *chosen);

#endif
