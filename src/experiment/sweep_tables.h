/* A sweep's CSV files, written a row at a time. */
#ifndef EXPERIMENT_SWEEP_TABLES_H
#define EXPERIMENT_SWEEP_TABLES_H

#include "base/memory_file.h"
#include "experiment/sweep_entry.h"

typedef enum {
    TABLE_RUNS,
    TABLE_SUMMARY,
    TABLE_DIFFERENCES,
    TABLE_SERIES,
    SWEEP_TABLES
} sweep_table;

extern const char *const sweep_table_names[SWEEP_TABLES];

/* Starts zeroed but for the design, and the files of the tables that it has. Errors are left in the
 * streams. */
typedef struct {
    const sweep_design *design;
    FILE *files[SWEEP_TABLES];
    size_t point;
    memory_file opening; /* the cells with which that point's rows begin */
    memory_file labels;  /* each metric's name and unit as cells, and a zero byte */
} sweep_tables;

bool tables_include(const sweep_design *design, sweep_table which);
/* These two are false if memory runs out. The first writes the headings. */
bool tables_begin(sweep_tables *tables);
bool tables_put_run(sweep_tables *tables, const sweep_entry *run);
/* These two are of the run that was put last. */
void tables_put_rows(const sweep_tables *tables, const sweep_entry *rows);
void tables_put_point(const sweep_tables *tables, const sweep_point *point);
void tables_free(sweep_tables *tables);

#endif
