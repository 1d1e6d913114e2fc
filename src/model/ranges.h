/* Whether an expression holds throughout a stretch of time in which no metric changes. */
#ifndef MODEL_RANGES_H
#define MODEL_RANGES_H

#include "model/node.h"

typedef enum { SURELY_FALSE, SURELY_TRUE, SURELY_VOID, UNSURE } verdict;

enum { READINGS_KEPT = 16 };

/* Set `self` and zero the rest. It keeps what it reads of metrics, as each reading takes a lock. */
typedef struct {
    throng_agent *self;
    throng_time from, to; /* both included */
    bool read_the_clock;
    size_t reading_count;
    struct {
        const throng_probe *probe;
        double value;
    } readings[READINGS_KEPT];
} stretch;

/* It may be UNSURE of what is so, but not for a single instant, unless it draws. */
verdict verdict_over(const node *at, stretch *times);

#endif
