/* A sweep's results for people. */
#ifndef CLI_SWEEP_TABLE_H
#define CLI_SWEEP_TABLE_H

#include "experiment/sweep.h"

/* On standard output. False if memory ran out. */
bool sweep_table_print(const sweep *whole, const char *title);

#endif
