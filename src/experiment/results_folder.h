/* The folder of `--out`. It is claimed before the run, and never loses what it already holds. */
#ifndef EXPERIMENT_RESULTS_FOLDER_H
#define EXPERIMENT_RESULTS_FOLDER_H

#include "experiment/batch_means.h"
#include "experiment/history.h"
#include "experiment/series_file.h"

/* What it points to must outlast the folder. */
typedef struct {
    const char *path;
    throng_model *model;
    const char *title;
    const char *const *overrides; /* with which the model was loaded */
    size_t override_count;
    const series_request *series;
    bool with_history;
    const batch_means *batches; /* or NULL */
} results_request;

/* Zeroed, it is closed. It must not move while the model runs. */
typedef struct {
    const char *path;
    throng_model *model;
    results_request asked;
    char *command;
    bool made;
    draft results; /* open from the start, it is the claim that other runs see */
    item_history history;
    series_file series;
    ARRAY_OF(folder_entry) guests;
} results_folder;

/* Whether it holds no results, whole or unfinished. It changes nothing. */
bool results_folder_is_free(const char *path, throng_error *error);
/* The same for one file. */
bool results_name_is_free(const char *path, const char *name, throng_error *error);

/* Makes the folder if need be. `command` repeats the run from there. Close it whatever this
 * returns. */
bool results_folder_open(results_folder *folder, const results_request *asked, const char *command,
                         throng_error *error);
/* Opens a further file as NAME.part, unless the folder has one of that name. It is the caller's to
 * conclude before results_folder_write, whose report then lists it, or else to discard before the
 * folder is closed. A library that wants a path may overwrite `file->path`. */
bool results_folder_claim(results_folder *folder, folder_entry entry, draft *file,
                          throng_error *error);
/* After the run. Each file is tried, whatever became of the others. */
bool results_folder_write(results_folder *folder, const throng_result *result, throng_error *error);
/* Removes what was not finished. */
void results_folder_close(results_folder *folder);

#endif
