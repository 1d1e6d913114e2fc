/* The examples on the command line: --example NAME and `throng help examples`. */
#ifndef CLI_EXAMPLE_OPTIONS_H
#define CLI_EXAMPLE_OPTIONS_H

#include "cli/options.h"

/* Makes the example that --example names the operand. */
bool example_settle(options *given, throng_error *error);

/* On standard output: where they are, and how to run one. */
void examples_print_place(void);
/* The same, and each with its first sentence. False if memory ran out. */
bool examples_explain(void);

#endif
