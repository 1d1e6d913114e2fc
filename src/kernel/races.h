/* What an unprotected run keeps. */
#ifndef KERNEL_RACES_H
#define KERNEL_RACES_H

#include "throng/races.h"

#include <stdatomic.h>

typedef struct {
    const throng_stock *stock;
    const char *writer; /* its kind */
    throng_key writer_key;
    throng_time time;
    int64_t seen, overwritten, written;
} lost_update;

typedef struct {
    bool offered;
    uint32_t lock; /* puts loads and stores in the order that a journal notes */
    _Atomic int64_t losses;
    lost_update first; /* written by whoever counts the first loss, and read at safepoints */
} races;

/* Once the model is built. False, after failing the simulation, if nothing in it could race. */
bool races_review(throng_sim *sim);
/* At a safepoint: fails the run if an update has been lost. */
void races_verify(throng_agent *observer);

#endif
