/* The report of one run, with its plots and the picture of its end. */
#ifndef EXPERIMENT_RUN_REPORT_H
#define EXPERIMENT_RUN_REPORT_H

#include "experiment/batch_means.h"
#include "experiment/series_plots.h"

#define RUN_REPORT_PICTURE "state.png"

typedef struct {
    const throng_model *model;
    throng_sim *sim;
    const char *title;
    const throng_result *result;
    const series_plots *plots;
    const batch_means *batches; /* or NULL */
} run_findings;

/* All that comes before report_repeating. */
void run_report_put(report *out, const run_findings *run);

/* The words around the time at which a run ended: "ended at", and ", with nothing left to happen".
 */
typedef struct {
    const char *before, *after;
} run_ending;

run_ending run_ending_of(throng_stop stop);

#endif
