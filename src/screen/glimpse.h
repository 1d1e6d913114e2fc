/* What the displayed state alone can say of an item, a server or a station. */
#ifndef SCREEN_GLIMPSE_H
#define SCREEN_GLIMPSE_H

#include "animation/tableau.h"

typedef struct {
    char title[THRONG_FACT_SIZE], doing[THRONG_FACT_SIZE];
} glimpse;

/* The target's role must be one of those three. */
glimpse glimpse_of(const tableau *state, throng_target target);

#endif
