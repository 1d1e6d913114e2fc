/* The shape of a value: of a formula's draws, a schedule or a table. The loader reads the value,
 * and the run's own evaluator makes the draws. */
#ifndef EDITOR_VALUE_PLOT_H
#define EDITOR_VALUE_PLOT_H

#include "editor/workbench.h"
#include "screen/widgets.h"

typedef enum {
    VALUE_PLOT_NONE,
    VALUE_PLOT_BARS,
    VALUE_PLOT_STEPS,
    VALUE_PLOT_LINE
} value_plot_type;

enum { VALUE_PLOT_BINS = 48, VALUE_PLOT_POINTS = 200, VALUE_PLOT_HEIGHT = 84 };

/* Start with it zeroed. */
typedef struct {
    value_plot_type type;
    point points[VALUE_PLOT_POINTS]; /* of bars: their middles, and their shares of the draws */
    size_t count;
    double mean, sd;
    bool repeats;      /* after its last point, which ends a cycle */
    bool is_of_a_part; /* whose unit need not be the key's */
    char remark[96];   /* where the picture is not of the whole value, or not of all times */
    uint64_t subject;  /* a hash of all that it was made from */
} value_plot;

typedef struct {
    const text_section *section; /* may be NULL */
    const throng_key_def *key;
    const char *value;
} value_plot_subject;

/* Does nothing if it is already of that. */
void value_plot_update(value_plot *shape, const workbench *bench, value_plot_subject subject);
void value_plot_draw(ui *face, box area, const value_plot *shape, const char *unit);

/* [run] time_unit, or its default. */
span time_unit_of(const model_text *ini);

#endif
