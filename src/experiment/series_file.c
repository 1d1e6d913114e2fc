/* Turns a sampler's rows into lines. A row that cannot be written ends the run. */
#include "experiment/series_file.h"

#include "experiment/csv_cells.h"
#include "experiment/metric_words.h"

#include <errno.h>
#include <stdlib.h>

static void write_row(void *context, throng_time time, const double *values)
{
    series_file *log = context;
    throng_sim *sim = log->sampler.sim;
    FILE *file = log->rows.file;
    series_plots_add(log->plots, time, values);
    if (log->failure.status)
        return;
    csv_put_time(file, time, throng_sim_settings(sim)->ticks_per_unit);
    for (size_t i = 0; i < log->sampler.columns.count; i++) {
        putc_unlocked(',', file);
        csv_put_number(file, values[i]);
    }
    putc_unlocked('\n', file);
    if (ferror_unlocked(file)) {
        draft_refuse(&log->failure, "the time series", log->rows.destination, errno);
        throng_fail(sim, log->failure.status, "%s", log->failure.message);
    }
}

bool series_file_start(series_file *log, const throng_model *model)
{
    FILE *file = log->rows.file;
    csv_put_mark(file, model);
    fputs("time", file);
    for (size_t i = 0; i < log->sampler.columns.count; i++) {
        putc(',', file);
        if (!metric_put_cell(file, log->sampler.sim, log->sampler.columns.items[i]))
            return false;
    }
    putc('\n', file);
    log->plots = series_plots_create(&log->sampler);
    return log->plots && series_start(&log->sampler, write_row, log);
}

void series_file_close(series_file *log)
{
    draft_discard(&log->rows);
    free(log->plots);
    series_free(&log->sampler);
}
