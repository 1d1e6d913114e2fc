/* history.csv: a row for each thing that happens to an item, written as it happens. */
#ifndef EXPERIMENT_HISTORY_H
#define EXPERIMENT_HISTORY_H

#include "base/draft.h"
#include "throng/model.h"

/* The network calls for one row at a time, which is what guards this. */
typedef struct {
    throng_sim *sim;
    draft rows;
    size_t attribute_count;
    throng_error failure; /* it has failed the run too */
} item_history;

/* Before the run, once `rows` is open. False if the model has no network. */
bool item_history_start(item_history *log, throng_model *model);

#endif
