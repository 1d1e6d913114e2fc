/* Whether the commas of a comma-separated sheet could be inside its numbers, as in 1,5 or 1,200. */
#ifndef MODEL_COMMA_SURVEY_H
#define MODEL_COMMA_SURVEY_H

#include "model/sheet.h"

/* Starts zeroed, but with `narrowest` at SIZE_MAX. */
typedef struct {
    size_t heading_width; /* 0 unless commas surely separate the headings */
    size_t narrowest;
    kept_cell split; /* the widest row in which a comma could be inside the value */
    size_t split_width;
    bool comma_separates; /* some row has one that cannot be inside a number */
} comma_survey;

/* The last such row counts. */
void comma_survey_heading(comma_survey *seen, const sheet_row *row);
void comma_survey_values(comma_survey *seen, const sheet_row *row, size_t column);
/* False leaves a cause in the sheet's job. */
bool comma_survey_is_clear(const comma_survey *seen, const sheet *from);

#endif
