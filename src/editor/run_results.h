/* What a run measured, kept after its model has gone, and the pane that shows it. */
#ifndef EDITOR_RUN_RESULTS_H
#define EDITOR_RUN_RESULTS_H

#include "editor/workbench.h"
#include "screen/widgets.h"

typedef struct {
    section_id id; /* NO_SECTION for one of the model's headline figures */
    const char *label, *help, *unit;
    double value;
} measurement;

/* Zeroed, it is that of no run. */
typedef struct {
    arena memory;
    ARRAY_OF(measurement) figures;
    span text; /* of the model */
    char reach[96];
} run_results;

/* After a run of that very model text. If memory runs out it is left empty. */
void run_results_take(run_results *into, throng_sim *sim, const throng_result *result,
                      const model_text *ini);
void run_results_free(run_results *taken);

static inline bool run_results_is_empty(const run_results *taken)
{
    return taken->figures.count == 0;
}

/* The latest run's figures for the selection, each beside that of the run before if it differs. */
void run_results_pane(ui *face, box area, const workbench *bench, const run_results *latest,
                      const run_results *earlier, scroller *pane);

#endif
