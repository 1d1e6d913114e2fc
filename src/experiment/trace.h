/* A run's steps, waits and holds as a file in the Trace Event Format, which Perfetto opens. */
#ifndef EXPERIMENT_TRACE_H
#define EXPERIMENT_TRACE_H

#include "base/draft.h"
#include "throng/contention.h"

/* A browser cannot load many more. Holds are by far the most, so they have a limit of their own. */
enum { TRACE_MOST_HOLDS = 1000000, TRACE_MOST_OTHERS = 1000000 };

typedef struct {
    int64_t room;
    throng_time left_out_from; /* or THRONG_NEVER */
} trace_quota;

/* Zeroed, it is closed. It must stay in place while it is open. */
typedef struct {
    const char *path;
    throng_sim *sim;
    draft out;
    trace_quota holds, others;
    throng_error failure;
} trace_file;

/* Before a metered run. A write that fails later fails the run. */
bool trace_open(trace_file *trace, const char *path, throng_sim *sim, const char *title,
                throng_error *error);
/* After the run: gives the file its name. */
bool trace_conclude(trace_file *trace, throng_error *error);
/* Discards it, unless it is concluded. */
void trace_close(trace_file *trace);

#endif
