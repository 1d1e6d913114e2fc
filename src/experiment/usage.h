/* What the process has used of the machine. */
#ifndef EXPERIMENT_USAGE_H
#define EXPERIMENT_USAGE_H

#include "base/futex.h"

#include <sched.h>

/* Those that the process may run on, by the system's numbers. */
typedef struct {
    int count;
    int numbers[CPU_SETSIZE];
} core_list;

void usage_list_cores(core_list *cores);

/* Totals so far, of which only differences mean anything. */
typedef struct {
    wall_time at;
    double cpu_seconds;
    int64_t voluntary_switches, forced_switches;
    struct {
        int64_t busy, all; /* in the system's ticks, whoever ran; 0 if it does not tell */
    } cores[CPU_SETSIZE];
} usage_sample;

void usage_take(usage_sample *sample);
/* 0 if the system does not tell. */
int64_t usage_resident_bytes(void);

#endif
