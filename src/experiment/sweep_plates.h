/* The figures of a sweep. Their form follows from its layout, and from its keys' values. */
#ifndef EXPERIMENT_SWEEP_PLATES_H
#define EXPERIMENT_SWEEP_PLATES_H

#include "base/array.h"
#include "experiment/report.h"
#include "experiment/sweep_summary.h"

typedef enum { SWEEP_MEANS, SWEEP_DIFFERENCES, SWEEP_HEAT_MAP, SWEEP_SERIES } sweep_view;

/* Zeroed, it is empty. */
typedef struct {
    plate shown; /* without panels if the sweep has no such figure */
    caption legend;
    ARRAY_OF(void *) owned;
    bool lacks_memory;
} sweep_plate;

/* `index` is that of a metric, or for SWEEP_SERIES of a column. Free it afterwards. */
void sweep_plate_make(sweep_plate *made, const sweep_summary *sweep, sweep_view view, size_t index);
void sweep_plate_free(sweep_plate *made);

/* A scenario's name, or else the point's values. */
caption sweep_point_name(const sweep_summary *sweep, size_t index);
/* What a scenario leaves alone is "as in the model". */
const char *sweep_value_words(sweep_value value);

#endif
