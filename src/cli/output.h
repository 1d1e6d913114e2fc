/* The two standard streams: messages go to one, and the other is checked once it is written. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "throng/base.h"

/* On standard error, without any control characters that it quotes. */
void output_message(const char *prefix, const char *message);
/* The same, and returns its exit status. */
int output_error(const throng_error *error);

/* Flushes standard output. If any of it was lost, or `complete` is false because memory ran out
 * while it was composed, this says so and returns THRONG_SYSTEM_FAILURE. */
int output_finish(bool complete);

#endif
