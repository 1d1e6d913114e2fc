/* Tells totals from values: by their labels, and by what they add up to. */
#ifndef MODEL_TOTALS_H
#define MODEL_TOTALS_H

#include "model/sheet.h"

/* Whether one of its words is such as Total or Mean. */
bool totals_are_named(span text);
/* Whether another cell of the row says just that. */
bool row_is_total(const sheet_row *row, size_t column);

/* The values of a column so far. Starts zeroed. */
typedef struct {
    size_t count, nonzero;
    double first, sum, largest; /* the largest is of those after the first */
    size_t fewest_filled;
    size_t label_length; /* in the latest row */
    uint32_t odd_first;  /* the first row's line, if its label is unlike the second's */
} running_total;

/* Adds the row's value. False leaves a cause in the sheet's job, if it may be a total. */
bool totals_add(running_total *so_far, const sheet *from, const sheet_row *row, size_t column,
                double value, bool is_last);
/* Whether a value is their sum or their mean. */
bool totals_match(const running_total *all, double value);

#endif
