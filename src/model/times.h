/* Values that are instants: one, or a list. An instant may be a clock time. */
#ifndef MODEL_TIMES_H
#define MODEL_TIMES_H

#include "model/last_unit.h"
#include "model/term.h"

enum { SECONDS_IN_AN_HOUR = 3600 };

/* Takes such as 8:30, 08:30:15 or 5 pm, if the text starts with one. */
bool clock_take(span *text, number *seconds);
/* A constant time or a clock time, for a job whose unit is "time". */
bool time_compile(compilation *job, span text, number *time, throng_time *ticks);

/* The instants of one value, as they are read. Set the first four, and zero the rest. */
typedef struct {
    const throng_section *section;
    const setting *given;
    bool strictly_rising;
    bool may_wrap; /* they may go back once, and then stay below the first */

    bool wrapped;
    span previous;
    throng_time first, latest;
    span clock, bare; /* the last clock time, and the last plain number besides 0 */
    unit_habits units;
} timeline;

/* These return false after failing the model. */
bool timeline_read(timeline *line, span text, throng_time *ticks);
bool time_read(const throng_section *section, const setting *given, throng_time *field);
bool times_read(const throng_section *section, const setting *given, throng_times *field);

#endif
