/* Cells of CSV that spreadsheets and programs read alike. Errors are left in the stream. */
#ifndef EXPERIMENT_CSV_CELLS_H
#define EXPERIMENT_CSV_CELLS_H

#include "base/csv_numbers.h"
#include "throng/model.h"

#include <stdio.h>

/* A byte-order mark, if the model has a name that Excel would garble without one. */
void csv_put_mark(FILE *file, const throng_model *model);
bool csv_is_ascii(const char *text);

/* In quotes, and after an apostrophe if a spreadsheet would take it for a number or a formula. */
void csv_put_text(FILE *file, const char *text);

#endif
