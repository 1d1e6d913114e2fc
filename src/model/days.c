/* Whether the dates beside a column of clock times pass from one day to another. */
#include "model/days.h"

#include <math.h>
#include <string.h>

enum { HOURS_IN_A_DAY = 24, YEAR_DIGITS = 4 };

static const char WEEKDAYS[] = "monday tuesday wednesday thursday friday saturday sunday "
                               "mon tue wed thu fri sat sun";

/* A date without its time, a day of the week, or nothing. */
static span day_in(span cell)
{
    if (cell_shape_of(cell).kind != CELL_DATE && span_position(cell, WEEKDAYS) < 0)
        return (span){cell.start, 0};
    const char *end = memchr(cell.start, ':', cell.length);
    while (end && end > cell.start && ascii_is_digit(end[-1]))
        end--;
    return end ? span_trim(span_between(cell.start, end)) : cell;
}

static double year_in(span day)
{
    while (day.length) {
        span digits = span_digits(day);
        number year;
        if (digits.length == YEAR_DIGITS && number_take(&digits, &year))
            return year.value;
        day = span_after(day, digits.length ? digits.length : 1);
    }
    return NAN;
}

static void find_first(day_survey *seen, const sheet_row *row, size_t column)
{
    for (size_t gap = 1; gap < row->count; gap++) {
        const bool left = gap <= column && day_in(row->cells[column - gap]).length;
        seen->column = left ? column - gap : column + gap;
        const span day = day_in(row_cell(row, seen->column));
        if (day.length) {
            cell_keep(&seen->first, day, row->line);
            return;
        }
    }
    seen->unrelated = true;
}

void days_note(day_survey *seen, const sheet_row *row, size_t column)
{
    if (seen->unrelated)
        return;
    if (!seen->first.line) {
        find_first(seen, row, column);
        return;
    }
    const span day = day_in(row_cell(row, seen->column));
    if (!day.length || span_same(day, kept_text(&seen->first)))
        return;
    seen->unrelated = fabs(year_in(day) - year_in(kept_text(&seen->first))) > 1;
    span time = row_cell(row, column);
    number hours;
    if (!seen->other.line && number_take(&time, &hours) && hours.value < HOURS_IN_A_DAY)
        cell_keep(&seen->other, day, row->line);
}

bool days_are_one(const day_survey *seen, const sheet *from)
{
    return !seen->other.line || seen->unrelated ||
           SHEET_REFUSE(from, seen->other.line,
                        "the day is \"%.*s\" here but \"%.*s\" on line %u\n  read the column of "
                        "dates, with the times just after it; or write 32:30:00 for 8:30 on the "
                        "second day; or delete column %zu if its days do not matter",
                        SHOWN(kept_text(&seen->other)), SHOWN(kept_text(&seen->first)),
                        seen->first.line, seen->column + 1);
}
