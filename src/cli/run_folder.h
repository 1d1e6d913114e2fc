/* `--out` for one run: what its options ask of the folder. */
#ifndef CLI_RUN_FOLDER_H
#define CLI_RUN_FOLDER_H

#include "cli/plan.h"
#include "experiment/results_folder.h"

/* As results_folder_open. `batches` may be NULL. */
bool run_folder_open(results_folder *folder, const run_plan *plan, const batch_means *batches,
                     throng_error *error);

#endif
