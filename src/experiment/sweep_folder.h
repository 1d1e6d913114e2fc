/* The folder of a sweep's `--out`. Only the same sweep may come back to it, and one at a time. */
#ifndef EXPERIMENT_SWEEP_FOLDER_H
#define EXPERIMENT_SWEEP_FOLDER_H

#include "experiment/folder.h"
#include "experiment/sweep_journal.h"
#include "experiment/sweep_tables.h"

#define SWEEP_JOURNAL_NAME "sweep.journal"

/* Zeroed, it is closed. Until the sweep has ended only the journal counts: the tables are written
 * anew from it after any stop. */
typedef struct {
    const char *path;
    FILE *claim; /* sweep.json, with a lock on it */
    sweep_journal journal;
    bool had_ended; /* and its tables are still there, so nothing is written */
    draft drafts[SWEEP_TABLES];
    sweep_tables tables;
    draft fair_copy; /* of the journal: in order, and without time series */
} sweep_folder;

/* Those of the sweep that has begun there, which it must go on by; 0 if there is none. */
uint8_t sweep_folder_rules(const char *path);

/* Close it whatever this returns. */
bool sweep_folder_open(sweep_folder *folder, const char *path, const sweep_design *design,
                       const char *identity, throng_error *error);
/* Unfinished tables stay as NAME.part if they are to be kept. */
void sweep_folder_close(sweep_folder *folder, bool keep_drafts);

/* False, with the error of the journal for that errno, unless it is 0. */
bool sweep_folder_check_journal(const sweep_folder *folder, int reason, throng_error *error);
/* To the table of runs, and to the fair copy. */
bool sweep_folder_put_run(sweep_folder *folder, const sweep_entry *run, throng_error *error);
/* Whether all writes so far have succeeded. */
bool sweep_folder_is_sound(const sweep_folder *folder, throng_error *error);
bool sweep_folder_publish_tables(sweep_folder *folder, throng_error *error);
/* Once all files are whole. */
bool sweep_folder_end(sweep_folder *folder, throng_error *error);

#endif
