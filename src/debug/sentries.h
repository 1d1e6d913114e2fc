/* Breakpoints, watches and displays. Each is evaluated only when one of its inputs has changed. */
#ifndef DEBUG_SENTRIES_H
#define DEBUG_SENTRIES_H

#include "base/array.h"
#include "model/condition.h"

typedef enum {
    SENTRY_BREAK,  /* stops the run when it becomes true */
    SENTRY_WATCH,  /* stops it when its value changes */
    SENTRY_DISPLAY /* is only shown */
} sentry_kind;

typedef struct {
    sentry_kind kind;
    int number;
    char *text;
    int64_t evaluations;

    /* Of one model. */
    const throng_condition *expression; /* NULL if an edit has taken its metric away */
    double *inputs;
    bool stale;
    double value, earlier; /* the second is from before the latest change */
    bool hit;              /* as the latest instant ended */
} sentry;

typedef struct {
    ARRAY_OF(sentry) all;
    int numbered;
} sentries;

extern const char *const sentry_kind_names[];

/* NULL after an error. A breakpoint that holds already stops the run at the next instant. */
const sentry *sentries_add(sentries *posts, sentry_kind kind, const char *text, throng_model *model,
                           throng_error *error);
/* 0 is all. False if there is none of that number. */
bool sentries_remove(sentries *posts, int number);
/* Turns to another model, or to the same after a jump, and takes the values as they are there.
 * False if memory runs out. */
bool sentries_move(sentries *posts, throng_model *model);
/* As an instant ends. Whether any is hit. */
bool sentries_test(sentries *posts);
void sentries_free(sentries *posts);

#endif
