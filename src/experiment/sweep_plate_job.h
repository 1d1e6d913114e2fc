/* What the files that make a sweep's figures share. */
#ifndef EXPERIMENT_SWEEP_PLATE_JOB_H
#define EXPERIMENT_SWEEP_PLATE_JOB_H

#include "experiment/sweep_plates.h"
#include "experiment/sweep_words.h"

enum { PLATE_JOB_MOST_ROWS = 40 };

typedef struct {
    const sweep_summary *sweep;
    sweep_plate *made;
    sweep_view view;
    size_t metric; /* or a column of the series */
    const char *value_label;
    double floor; /* below which the series cannot go */
} plate_job;

/* Both last as long as the figure. If memory runs out they starve it, and give NULL or "". */
void *plate_job_take(const plate_job *job, size_t count, size_t size);
const char *plate_job_keep(const plate_job *job, caption words);

/* Of the point `index`. */
graph_point plate_job_estimate(const plate_job *job, size_t index, double x);
graph_line plate_job_curve(const plate_job *job, size_t index, const char *label);

graph *plate_job_add_panel(const plate_job *job, graph_form form, const graph_line *lines,
                           size_t count);

/* sweep_grid_plates.c. Each is false if the sweep is no grid that can be drawn so. */
bool plate_job_try_grid(const plate_job *job);
bool plate_job_try_grid_of_series(const plate_job *job);

#endif
