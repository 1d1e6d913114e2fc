/* Numbers as CSV and JSON have them. Errors are left in the stream. */
#ifndef BASE_CSV_NUMBERS_H
#define BASE_CSV_NUMBERS_H

#include "throng/base.h"

#include <stdio.h>

void csv_put_whole(FILE *file, int64_t value);
/* With the fewest digits that read back as the same double. Nothing if it is not finite. */
void csv_put_number(FILE *file, double value);
/* Whether that is surely without an exponent, and so suits JSON too. */
bool csv_number_is_plain(double value);
/* In time units, with enough decimals to tell any two ticks apart. */
void csv_put_time(FILE *file, throng_time ticks, throng_time ticks_per_unit);

#endif
