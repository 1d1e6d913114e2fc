/* A sweep's table: a row for each point, and a column for each key and chosen metric. */
#ifndef EXPERIMENT_REPORT_TABLE_H
#define EXPERIMENT_REPORT_TABLE_H

#include "experiment/report.h"
#include "experiment/sweep_summary.h"

/* With `paired`, the differences from the first point take the place of the means. */
void report_table_put(report *out, const sweep_summary *sweep, bool paired);
/* The means, as a LaTeX tabular that needs only the package booktabs. */
void report_table_put_latex(FILE *file, const sweep_summary *sweep);

#endif
