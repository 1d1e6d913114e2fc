/* `--lineage`: lineage.csv has a row for each creature, and lineage.nwk is their family tree. */
#ifndef EXPERIMENT_LINEAGE_FILES_H
#define EXPERIMENT_LINEAGE_FILES_H

#include "experiment/results_folder.h"

/* Zeroed, it is closed. It must not move while the model runs. */
typedef struct {
    throng_sim *sim;
    throng_time ticks_per_unit;
    bool layered;                   /* the grid has depth */
    ARRAY_OF(const char *) columns; /* the measures of all kinds */
    draft rows, tree;
    FILE *births; /* in the folder, without a name */
    uint64_t birth_count;
    char *buffers;
    throng_error failure; /* the first write that failed, which ended the run */
} lineage_files;

/* Before the run is restored or begun. Close it whatever this returns. */
bool lineage_files_open(lineage_files *files, results_folder *folder, throng_error *error);
/* After the run, however it ended. */
bool lineage_files_conclude(lineage_files *files, throng_error *error);
void lineage_files_close(lineage_files *files);

#endif
