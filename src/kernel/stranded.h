/* A user's agents and processes that are left waiting when nothing more can happen. */
#ifndef KERNEL_STRANDED_H
#define KERNEL_STRANDED_H

#include "kernel/sim.h"

typedef struct {
    char text[sizeof(throng_label) + 32];
} wait_phrase;

/* At a safepoint: such as "waits for desk", of a process or of an agent in an entry's queue. */
wait_phrase wait_in_words(throng_sim *sim, record *agent);

/* When nothing more can happen: reports a deadlock if there are any, of kinds that do not serve. */
void stranded_report(throng_sim *sim, throng_time now);

#endif
