/* What reaches a debugger from outside: the lines of standard input, Ctrl-C and SIGTERM. */
#ifndef CLI_DEBUG_INPUT_H
#define CLI_DEBUG_INPUT_H

#include "debug/debugger.h"

#include <pthread.h>

typedef struct {
    debugger *session;
    bool interactive;   /* standard input is a terminal, so Ctrl-C only stops what is under way */
    bool quits_at_end;  /* of the input */
    atomic_bool killed; /* a signal has ended the session */

    /* The rest is private. */
    int closing; /* an eventfd */
    pthread_t reader, listener;
    bool reads, listens;
    bool lacked_memory; /* the reader's, until it is joined */
} debug_input;

/* Before any other thread is started, so that none of them takes the signals. */
void debug_input_block_signals(void);
/* Set the first three members. Call debug_input_stop afterwards, whatever it returns. */
bool debug_input_start(debug_input *input, throng_error *error);
/* Once the session is over. Leaves an error if a command was lost. */
void debug_input_stop(debug_input *input, throng_error *error);

#endif
