/* What the files that make a sweep's figures share. */
#ifndef EXPERIMENT_SWEEP_DRAFTING_H
#define EXPERIMENT_SWEEP_DRAFTING_H

#include "experiment/sweep_plates.h"
#include "experiment/sweep_words.h"

enum { DRAFTING_MOST_ROWS = 40 };

typedef struct {
    const sweep_summary *sweep;
    sweep_plate *made;
    sweep_view view;
    size_t metric; /* or a column of the series */
    const char *value_label;
    double floor; /* below which the series cannot go */
} drafting;

/* Both last as long as the figure. If memory runs out they starve it, and give NULL or "". */
void *drafting_take(const drafting *job, size_t count, size_t size);
const char *drafting_keep(const drafting *job, caption words);

/* Of the point `index`. */
graph_point drafting_estimate(const drafting *job, size_t index, double x);
graph_line drafting_curve(const drafting *job, size_t index, const char *label);

graph *drafting_add_panel(const drafting *job, graph_form form, const graph_line *lines,
                          size_t count);

/* sweep_grid_plates.c. Each is false if the sweep is no grid that can be drawn so. */
bool drafting_try_grid(const drafting *job);
bool drafting_try_grid_of_series(const drafting *job);

#endif
