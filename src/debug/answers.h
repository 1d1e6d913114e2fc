/* How the debugger tells where a run stands. */
#ifndef DEBUG_ANSWERS_H
#define DEBUG_ANSWERS_H

#include "debug/navigator.h"

#include <stdio.h>

/* `NAME = VALUE`, on a line. */
void answer_value(FILE *out, const char *name, double value);
/* The time, who has just stepped and who is next. */
void answer_place(FILE *out, const navigator *nav);
/* After a move: why it stopped, where, and each watched or displayed value. */
void answer_stop(FILE *out, const navigator *nav);
void answer_breakpoints(FILE *out, const breakpoints *breaks);
/* Those whose names begin so. It is an error if there is none. */
bool answer_metrics(FILE *out, throng_sim *sim, const char *prefix, throng_error *error);
/* NAME.KEY as it is written. False if it is no key that has a value. */
bool answer_key(FILE *out, throng_model *model, const char *name);

#endif
