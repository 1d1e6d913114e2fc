/* A counted resource, whose units processes hold. */
#ifndef KERNEL_PROCESS_RESOURCE_H
#define KERNEL_PROCESS_RESOURCE_H

#include "kernel/process.h"

/* Invariant: `free` and what processes hold add up to the capacity. */
struct throng_resource {
    throng_protected guard;
    int64_t capacity, free;
    throng_entry ask, line;
    throng_level busy, waiting;
    throng_tally wait;
    int64_t served, gave_up;
    const char *name;
    struct { /* for a deadlock, as the run ends */
        int64_t locked;
        throng_handle stuck; /* the first in line that has not been passed */
        throng_resource *next;
        bool is_awaited, is_listed;
    } search;
};

/* As the run ends: reports the first deadlock over resources, unless another has been. */
void resources_report_deadlock(throng_agent *observer);

#endif
