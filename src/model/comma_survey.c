/* A comma between digits is in doubt if it makes a row wider than the others, or if nothing shows
 * that the sheet has a second column at all. */
#include "model/comma_survey.h"

void comma_survey_heading(comma_survey *seen, const sheet_row *row)
{
    seen->heading_width = row->count > 1 && !row_is_prose(row) ? row->count : 0;
}

/* Looks for a comma between digits, in or before the value, that no quotes protect. */
void comma_survey_values(comma_survey *seen, const sheet_row *row, size_t column)
{
    if (row->count < seen->narrowest)
        seen->narrowest = row->count;
    bool splits = false;
    for (size_t i = 0; i + 1 < row->count && i <= column; i++) {
        const span left = row->cells[i];
        const span right = row->cells[i + 1];
        const cell_shape shape = cell_shape_of(left);
        splits |= cell_has_value(shape.kind) && !shape.decimal && right.length &&
                  ascii_is_digit(left.start[left.length - 1]) && ascii_is_digit(right.start[0]);
    }
    if (splits && row->count <= seen->split_width && seen->comma_separates)
        return;
    const span written = row->written;
    bool touches = false;
    for (size_t i = 1; splits && i + 1 < written.length; i++)
        touches |= written.start[i] == ',' && ascii_is_digit(written.start[i - 1]) &&
                   ascii_is_digit(written.start[i + 1]);
    seen->comma_separates |= row->count > 1 && !touches;
    if (touches && row->count > seen->split_width) {
        cell_keep(&seen->split, span_trim(written), row->line);
        seen->split_width = row->count;
    }
}

bool comma_survey_is_clear(const comma_survey *seen, const sheet *from)
{
    const size_t width = seen->heading_width ? seen->heading_width : seen->narrowest;
    const bool lone_column =
        seen->split_width == 2 && !seen->heading_width && !seen->comma_separates;
    if (!seen->split.line || (seen->split_width <= width && !lone_column))
        return true;
    return SHEET_REFUSE(from, seen->split.line,
                        "in \"%.*s\", a comma could be part of a number or separate two columns\n"
                        "  for decimal commas, separate columns with ; and make the first line "
                        "sep=; or else give each column a heading, and write 1000 for 1,000",
                        SHOWN(kept_text(&seen->split)));
}
