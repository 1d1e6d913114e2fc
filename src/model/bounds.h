/* The least and the most that an expression can give, as far as can be told without running it. */
#ifndef MODEL_BOUNDS_H
#define MODEL_BOUNDS_H

#include "model/node.h"

/* Both are NAN if they are not known. */
typedef struct {
    double low, high;
} bounds;

bounds bounds_of(const node *at);
/* A value that it never exceeds, though it may never reach it; INFINITY if none is known. */
double ceiling_of(const node *at);

#endif
