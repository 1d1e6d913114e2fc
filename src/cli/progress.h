/* A line on a terminal's standard error that follows a long run. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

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

#endif
