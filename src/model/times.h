/* Values that are instants: one, a list, or a schedule. An instant may be a clock time. */
#ifndef MODEL_TIMES_H
#define MODEL_TIMES_H

#include "model/loaded.h"
#include "model/term.h"

/* A constant time or a clock time, for a job whose unit is "time". */
bool time_compile(compilation *job, span text, number *time, throng_time *ticks);

/* These return false after failing the model. */
bool time_read(const throng_section *section, const setting *given, throng_time *field);
bool times_read(const throng_section *section, const setting *given, throng_times *field);
bool schedule_read(const throng_section *section, const setting *given, throng_schedule *field);

#endif
