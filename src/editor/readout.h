/* What a run measured, kept after its model has gone, and the pane that shows it. */
#ifndef EDITOR_READOUT_H
#define EDITOR_READOUT_H

#include "editor/workbench.h"
#include "screen/widgets.h"

typedef struct {
    passage_id id; /* NO_PASSAGE for one of the model's headline figures */
    const char *label, *help, *unit;
    double value;
} measurement;

/* Zeroed, it is that of no run. */
typedef struct {
    arena memory;
    ARRAY_OF(measurement) figures;
    span text; /* of the model */
    char reach[96];
} readout;

/* After a run of that very manuscript. If memory runs out it is left empty. */
void readout_take(readout *into, throng_sim *sim, const throng_result *result,
                  const manuscript *script);
void readout_free(readout *taken);

static inline bool readout_is_empty(const readout *taken)
{
    return taken->figures.count == 0;
}

/* The latest run's figures for the selection, each beside that of the run before if it differs. */
void readout_pane(ui *face, box area, const workbench *bench, const readout *latest,
                  const readout *earlier, scroller *pane);

#endif
