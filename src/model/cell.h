/* One cell of a data file: what it looks like, and its value. */
#ifndef MODEL_CELL_H
#define MODEL_CELL_H

#include "model/units.h"

typedef enum {
    CELL_EMPTY,
    CELL_TEXT,
    CELL_FAULTY, /* meant as a value, but none: 1O, $5, #N/A */
    CELL_DATE,
    CELL_NUMBER,
    CELL_QUANTITY, /* 5 min, 1 h 30 min, 20% */
    CELL_CLOCK     /* 8:30:15 */
} cell_kind;

/* What a cell shows of how its column is written. Each mark is '.', ',' or 0. */
typedef struct {
    cell_kind kind;
    char decimal, grouping;
    char doubtful;    /* the mark of 1,234 or 1.234, which could be either */
    bool spaced;      /* digits are grouped by plain spaces, and could be two columns */
    bool short_clock; /* 8:30, which could be h:mm or mm:ss */
} cell_shape;

/* What some cells show together. */
typedef struct {
    bool points; /* mark decimals: a cell has 1.5, or 1,234,567 */
    bool commas;
    bool grouping_commas;
} decimal_marks;

static inline void marks_note(decimal_marks *seen, cell_shape shape)
{
    seen->points |= shape.decimal == '.' || shape.grouping == ',';
    seen->commas |= shape.decimal == ',' || shape.grouping == '.';
    seen->grouping_commas |= shape.grouping == ',';
}

/* Settles what cell_shape leaves in doubt. */
typedef struct {
    number time_unit; /* in seconds */
    bool doubtful_is_decimal;
    bool short_clock_is_minutes;
} cell_reading;

static inline bool cell_has_value(cell_kind kind)
{
    return kind >= CELL_NUMBER;
}

/* The text must be trimmed. */
cell_shape cell_shape_of(span text);
/* Of a cell that has one: in the model's time unit, metres and grams, unless it is a bare number.
 */
unit cell_value(span text, const cell_reading *reading);

#endif
