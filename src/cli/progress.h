/* A line on a terminal's standard error that follows a long run. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include "base/futex.h"
#include "throng/base.h"

#include <pthread.h>
#include <semaphore.h>

/* The fields are private. */
typedef struct {
    throng_sim *sim;
    pthread_t thread;
    sem_t ended;
    bool started;
} progress_line;

/* Shows nothing unless standard error is a terminal and the run lasts over a second. */
void progress_start(progress_line *line, throng_sim *sim);
/* What to print before a message that comes while the line may be showing. */
const char *progress_wipe(void);
/* Wipes the line. */
void progress_stop(progress_line *line);

/* The same line for many runs. It starts zeroed, but for the first two. */
typedef struct {
    wall_time began;
    double from; /* how many were done by then */
    wall_time shown_at;
} run_counter;

/* Where standard error is no terminal, as in a batch job's log, it writes a line a minute. */
void progress_count(run_counter *counter, double done, double in_all);

#endif
