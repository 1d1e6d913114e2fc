/* The file into which each run goes as it ends, and from which a sweep resumes. */
#ifndef EXPERIMENT_SWEEP_JOURNAL_H
#define EXPERIMENT_SWEEP_JOURNAL_H

#include "experiment/sweep_entry.h"

#include <pthread.h>

/* Invariant: the file has whole entries up to `end`. What follows was torn, and is written over. */
typedef struct {
    const sweep_design *design;
    int file; /* or -1 */
    pthread_mutex_t lock;
    int64_t end;
} sweep_journal;

/* Those that return an int give an errno, or 0. Close it whatever this returns. */
int sweep_journal_open(sweep_journal *journal, const char *path, const sweep_design *design);
void sweep_journal_close(sweep_journal *journal);

/* The whole entry that begins there, which the caller frees. NULL if there is none: then errno is
 * 0, unless the system failed. */
sweep_entry *sweep_journal_read(const sweep_journal *journal, int64_t place);
/* Whether its last entry says that the sweep's files are whole. */
bool sweep_journal_has_ended(const sweep_journal *journal);
/* Once its entries have been read up to `end`: drops the rest. */
int sweep_journal_cut(sweep_journal *journal, int64_t end);

/* When it returns, the entry will survive the death of the process. */
int sweep_journal_append(sweep_journal *journal, sweep_entry *entry, int64_t *place);
/* To a copy of a journal. */
void sweep_journal_put(FILE *copy, const sweep_entry *entry);

#endif
