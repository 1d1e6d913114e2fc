/* The shape of a value: of a formula's draws, a schedule or a table. The loader reads the value,
 * and the run's own evaluator makes the draws. */
#ifndef EDITOR_SILHOUETTE_H
#define EDITOR_SILHOUETTE_H

#include "editor/workbench.h"
#include "screen/widgets.h"

typedef enum {
    SILHOUETTE_NONE,
    SILHOUETTE_BARS,
    SILHOUETTE_STEPS,
    SILHOUETTE_LINE
} silhouette_type;

enum { SILHOUETTE_BINS = 48, SILHOUETTE_POINTS = 200, SILHOUETTE_HEIGHT = 84 };

/* Start with it zeroed. */
typedef struct {
    silhouette_type type;
    point points[SILHOUETTE_POINTS]; /* of bars: their middles, and their shares of the draws */
    size_t count;
    double mean, sd;
    bool repeats;      /* after its last point, which ends a cycle */
    bool is_of_a_part; /* whose unit need not be the key's */
    char remark[96];   /* where the picture is not of the whole value, or not of all times */
    uint64_t subject;  /* a hash of all that it was made from */
} silhouette;

typedef struct {
    const passage *section; /* may be NULL */
    const throng_key_def *key;
    const char *value;
} silhouette_subject;

/* Does nothing if it is already of that. */
void silhouette_update(silhouette *shape, const workbench *bench, silhouette_subject subject);
void silhouette_draw(ui *face, box area, const silhouette *shape, const char *unit);

/* [run] time_unit, or its default. */
span time_unit_of(const manuscript *script);

#endif
