/* Dates in data files, as seconds since 1970 began. */
#ifndef MODEL_CALENDAR_H
#define MODEL_CALENDAR_H

#include "model/sheet.h"

enum { SECONDS_IN_A_DAY = 86400 };

/* Of a date of three numbers that does not begin with a year of four digits. */
typedef enum { DAY_FIRST, MONTH_FIRST, YEAR_FIRST, DATE_ORDERS } date_order;

typedef struct {
    number seconds;
    bool has_clock;
} moment;

/* Such as 2024-03-01T08:30:00+01:00, 1.3.24 8:30, Friday, March 1, 2024 or 2024-03. */
bool calendar_read(span text, date_order order, moment *read);
/* In any order. */
bool calendar_is_date(span text);

/* What the dates of one column show of their order. Starts zeroed. */
typedef struct {
    kept_cell unfit[DATE_ORDERS]; /* the first that is no date in that order */
    kept_cell doubtful;           /* the first that is another date with the month first */
    double first[DATE_ORDERS], last[DATE_ORDERS];
    size_t count;
    uint32_t first_line;
} date_survey;

void dates_note(date_survey *seen, span cell, uint32_t line);
/* `order` is DATE_ORDERS unless the model gives it; `cure` says how it can. False leaves a cause in
 * the sheet's job, as does the next. */
bool dates_settle(const date_survey *seen, const sheet *from, const char *cure, date_order *order);
/* The date in a column, with the time of day if the next column has that. Clock times elsewhere in
 * the row are refused, but for those in the column `apart`. */
bool dates_read_row(const sheet *from, const sheet_row *row, size_t column, span next_heading,
                    size_t apart, date_order order, number *seconds);

#endif
