/* series.csv: a row for each time, written as the run goes, and a column for each metric. */
#ifndef EXPERIMENT_SERIES_FILE_H
#define EXPERIMENT_SERIES_FILE_H

#include "experiment/series_plots.h"

/* Zeroed, it is closed. It must not move while the model runs. */
typedef struct {
    series sampler;
    draft rows;
    series_plots *plots;
    throng_error failure; /* it has failed the run too */
} series_file;

/* Before the run, once `sampler` is planned and `rows` is open. False if memory runs out. */
bool series_file_start(series_file *log, const throng_model *model);
/* Discards the file unless it was published. */
void series_file_close(series_file *log);

#endif
