/* Whether an expression holds throughout a stretch of time in which no metric changes. */
#ifndef MODEL_RANGES_H
#define MODEL_RANGES_H

#include "model/node.h"

typedef enum { SURELY_FALSE, SURELY_TRUE, SURELY_VOID, UNSURE } verdict;

/* Set `self` and zero the rest. */
typedef struct {
    throng_agent *self;
    throng_time from, to; /* both included */
    /* The values of the parts that do not read the clock, so that each is evaluated once. The count
     * may pass the room for them. */
    throng_forecast seen;
} stretch;

/* Of an expression that draws nothing. It may be UNSURE of what is so, but not for one instant. */
verdict verdict_over(const node *at, stretch *times);

#endif
