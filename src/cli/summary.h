/* A run's results for a person to read, on standard output. */
#ifndef CLI_SUMMARY_H
#define CLI_SUMMARY_H

#include "throng/model.h"

/* False if memory ran out. */
bool summary_print(const throng_model *model, const char *title, const throng_result *result);

#endif
