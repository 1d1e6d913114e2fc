/* The plots and the report of a sweep. The same summary always gives the same bytes. */
#ifndef EXPERIMENT_SWEEP_REPORT_H
#define EXPERIMENT_SWEEP_REPORT_H

#include "experiment/sweep_summary.h"

/* report.html, table.tex and plots/, in place of earlier ones. Write the folder's other files
 * first, as the report lists them. `command` repeats the sweep. */
bool sweep_report_write(const sweep_summary *sweep, const char *command, const char *folder,
                        throng_error *error);

/* The report's first figure, as the path's extension says. */
bool sweep_plot_write(const sweep_summary *sweep, const char *path, throng_error *error);

#endif
