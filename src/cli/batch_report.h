/* What `--batch-means` adds to the summary. */
#ifndef CLI_BATCH_REPORT_H
#define CLI_BATCH_REPORT_H

#include "experiment/batch_means.h"
#include "throng/model.h"

/* False if memory ran out. */
bool batch_report_print(const throng_model *model, const batch_means *study);

#endif
