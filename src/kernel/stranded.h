/* A user's agents and processes that are left waiting when nothing more can happen. */
#ifndef KERNEL_STRANDED_H
#define KERNEL_STRANDED_H

#include "kernel/sim.h"

typedef struct {
    char text[sizeof(throng_label) + 32];
} wait_phrase;

/* At a safepoint: such as "waits for desk", of a process or of an agent in an entry's queue. */
wait_phrase wait_in_words(throng_sim *sim, record *agent);

enum { MOST_NAMED = 4 };

/* Those with the least keys are named, as keys are the same on every engine. It starts zeroed. */
typedef struct {
    record *named[MOST_NAMED + 1];
    size_t count;
} stranded;

void stranded_add(stranded *found, record *agent);
/* Reports a deadlock of that time if there are any, and sets the observer's clock to it. */
void stranded_announce(throng_sim *sim, const stranded *found, throng_time time);

/* When nothing more can happen: reports a deadlock if there are any, of kinds that do not serve. */
void stranded_report(throng_sim *sim, throng_time now);

#endif
