/* What tables and figures call a sweep's keys and metrics. */
#ifndef EXPERIMENT_SWEEP_WORDS_H
#define EXPERIMENT_SWEEP_WORDS_H

#include "experiment/report.h"
#include "experiment/sweep_summary.h"

/* That of its numbers, typed or not; or else empty. */
caption sweep_key_unit(const sweep_summary *sweep, const sweep_key *key);

/* Its label, or else its name. */
const char *sweep_metric_title(const sweep_summary *sweep, const sweep_metric *metric);
const char *sweep_key_title(const sweep_summary *sweep, const sweep_key *key);
/* The same, with the unit. */
caption sweep_metric_label(const sweep_summary *sweep, const sweep_metric *metric);
caption sweep_key_label(const sweep_summary *sweep, const sweep_key *key);

/* Of each point, such as "30" or "20 to 45". */
caption sweep_replications(const sweep_summary *sweep);

#endif
