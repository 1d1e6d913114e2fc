/* Breakpoints, watches and displays. Each is evaluated only when one of its inputs has changed. */
#ifndef DEBUG_BREAKPOINTS_H
#define DEBUG_BREAKPOINTS_H

#include "base/array.h"
#include "model/condition.h"

typedef enum {
    BREAKPOINT_WHEN_TRUE, /* stops the run when it becomes true */
    BREAKPOINT_ON_CHANGE, /* stops it when its value changes */
    BREAKPOINT_DISPLAY    /* is only shown */
} breakpoint_kind;

typedef struct {
    breakpoint_kind kind;
    int number;
    char *text;
    int64_t evaluations;

    /* Of one model. */
    const throng_condition *expression; /* NULL if an edit has taken its metric away */
    double *inputs;
    bool stale;
    double value, earlier; /* the second is from before the latest change */
    bool hit;              /* as the latest instant ended */
} breakpoint;

typedef struct {
    ARRAY_OF(breakpoint) all;
    int numbered;
} breakpoints;

extern const char *const breakpoint_kind_names[];

/* NULL after an error. A breakpoint that holds already stops the run at the next instant. */
const breakpoint *breakpoints_add(breakpoints *breaks, breakpoint_kind kind, const char *text,
                                  throng_model *model, throng_error *error);
/* 0 is all. False if there is none of that number. */
bool breakpoints_remove(breakpoints *breaks, int number);
/* Turns to another model, or to the same after a jump, and takes the values as they are there.
 * False if memory runs out. */
bool breakpoints_move(breakpoints *breaks, throng_model *model);
/* As an instant ends. Whether any is hit. */
bool breakpoints_test(breakpoints *breaks);
void breakpoints_free(breakpoints *breaks);

#endif
