/* What a run leaves behind, in one block of bytes that suits memory, the journal and a message. */
#ifndef EXPERIMENT_SWEEP_ENTRY_H
#define EXPERIMENT_SWEEP_ENTRY_H

#include "experiment/sweep_design.h"

typedef enum {
    /* Its numbers are the design's metrics, then the places of its rows in the journal. */
    ENTRY_OF_RUN = 1,
    /* Part of a time series. A row is its time, its rank among those at multiples of the interval
     * or else -1, and the design's series. */
    ENTRY_OF_ROWS,
    ENTRY_OF_END /* the sweep's files are whole */
} entry_kind;

enum { ROW_TIME, ROW_RANK, ROW_VALUES };

typedef struct {
    uint32_t check; /* of the rest, in the journal */
    uint32_t size;  /* in all */
    sweep_run run;
    uint8_t kind;   /* entry_kind */
    uint8_t stop;   /* throng_stop */
    uint8_t status; /* throng_status; unless the run failed, it is that of --require */
    uint8_t unused;
    uint32_t count;
    double numbers[]; /* and after them a message, which ends with a zero byte */
} sweep_entry;

/* Its numbers start as NAN. The caller frees it. NULL if memory runs out. */
sweep_entry *entry_create(entry_kind kind, sweep_run run, size_t count, const char *message);
const char *entry_message(const sweep_entry *entry);
/* Whether bytes from elsewhere, of which there are `entry->size`, are an entry of this design. */
bool entry_fits(const sweep_entry *entry, const sweep_design *design);

/* Where runners get their runs and leave their entries, in this process or in another. All three
 * are called on several threads at once. */
typedef struct {
    /* It may wait, and is false when there are no more. */
    bool (*take)(void *context, int runner, sweep_run *run);
    /* Returns their place, or -1. */
    int64_t (*store_rows)(void *context, int runner, sweep_entry *rows);
    /* Takes the entry over. NULL means that memory ran out. */
    void (*deliver)(void *context, int runner, sweep_entry *entry);
    /* Ten times a second, on the thread that began the work. False drops the runs in progress. */
    bool (*beat)(void *context, double under_way);
    void *context;
} run_dispatcher;

#endif
