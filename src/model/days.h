/* Whether the dates beside a column of clock times pass from one day to another. */
#ifndef MODEL_DAYS_H
#define MODEL_DAYS_H

#include "model/sheet.h"

/* Starts zeroed. */
typedef struct {
    size_t column;          /* the nearest that has a date */
    kept_cell first, other; /* the first date, and the first beside a time of day that differs */
    bool unrelated;         /* they lie years apart, as dates of birth do */
} day_survey;

/* For each row whose `column` has a clock time. */
void days_note(day_survey *seen, const sheet_row *row, size_t column);
/* False leaves a cause in the sheet's job. */
bool days_are_one(const day_survey *seen, const sheet *from);

#endif
