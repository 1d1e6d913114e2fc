/* Cells of CSV that spreadsheets and programs read alike. Errors are left in the stream. */
#ifndef EXPERIMENT_CSV_CELLS_H
#define EXPERIMENT_CSV_CELLS_H

#include "throng/model.h"

#include <stdio.h>

/* A byte-order mark, if the model has a name that Excel would garble without one. */
void csv_put_mark(FILE *file, const throng_model *model);
bool csv_is_ascii(const char *text);

/* In quotes, and after an apostrophe if a spreadsheet would take it for a number or a formula. */
void csv_put_text(FILE *file, const char *text);
void csv_put_whole(FILE *file, int64_t value);
/* With the fewest digits that read back as the same double. Nothing if it is not finite. */
void csv_put_number(FILE *file, double value);
/* Whether that is surely without an exponent, and so suits JSON too. */
bool csv_number_is_plain(double value);
/* In time units, with enough decimals to tell any two ticks apart. */
void csv_put_time(FILE *file, throng_time ticks, throng_time ticks_per_unit);

#endif
