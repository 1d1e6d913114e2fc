/* What the displayed state alone can say of an item, a server or a station. */
#ifndef SCREEN_TARGET_SUMMARY_H
#define SCREEN_TARGET_SUMMARY_H

#include "animation/shown_state.h"

typedef struct {
    char title[THRONG_FACT_SIZE], doing[THRONG_FACT_SIZE];
} target_summary;

/* The target's role must be one of those three. */
target_summary target_summary_of(const shown_state *state, throng_target target);

#endif
