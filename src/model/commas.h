/* Tells commas that separate values from those that may be decimal marks, as in 1,5. */
#ifndef MODEL_COMMAS_H
#define MODEL_COMMAS_H

#include "model/span.h"
#include "throng/base.h"

/* What the commas of one list have shown so far. Starts zeroed. */
typedef struct {
    span suspect; /* the first such as 1,5, or empty */
    bool spaced;  /* some comma has a space after it */
} comma_habits;

/* `comma` points into `text`. */
void commas_note(comma_habits *habits, span text, const char *comma);
/* Whether the list reads both ways: in `1,5, 2` the writer's separator is a comma and a space. */
bool commas_are_mixed(const comma_habits *habits);
/* Blames the suspect. Returns false. */
bool commas_refuse(const comma_habits *habits, bool in_list, throng_error *cause);

#endif
