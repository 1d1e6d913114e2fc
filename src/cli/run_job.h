/* One run of the command line with its outputs: the files that it claims, and all that it reports.
 */
#ifndef CLI_RUN_JOB_H
#define CLI_RUN_JOB_H

#include "cli/plan.h"
#include "cli/saving.h"
#include "experiment/grid_maps.h"
#include "experiment/lineage_files.h"
#include "experiment/recording.h"
#include "experiment/results_folder.h"
#include "experiment/trace.h"

typedef struct {
    run_plan plan, next; /* the second during a reset */
    results_folder out;
    batch_means batches;
    lineage_files lineage;
    grid_maps maps;
    recording record;
    trace_file trace;
    run_saver saver;
    void *reserve;
    bool video_failed, concluded;
    int status;
} run_job;

bool run_job_open_files(run_job *job, throng_error *error);
void run_job_close_files(run_job *job);
/* Each output is tried whatever became of the others, and the gravest trouble sets the status.
 * `context` is the job. */
void run_job_conclude(const throng_result *result, void *context);

/* These return an exit status. `batches` may be NULL. */
int run_print_results(const run_plan *plan, const throng_result *result,
                      const batch_means *batches);
/* Unless the run reached --snapshot-at, the picture shows the end. */
int run_save_snapshot(const run_plan *plan);

#endif
