/* A simulation's visitors. Only safepoints touch them. */
#ifndef KERNEL_VISITS_H
#define KERNEL_VISITS_H

#include "base/array.h"
#include "throng/visits.h"

typedef struct {
    throng_visitor visitor;
    throng_time due;
} appointment;

typedef ARRAY_OF(appointment) appointments;

/* THRONG_NEVER if there is none. */
throng_time visits_next_due(const throng_sim *sim);
/* These three at the observer's time. */
void visits_pay(throng_sim *sim);
void visits_glance(throng_sim *sim);
void visits_end(throng_sim *sim);

#endif
