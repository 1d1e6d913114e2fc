/* Sources are known functions of time, in smooth pieces: waves, series, and the past of a signal.
 * Steps end where their pieces do. */
#ifndef SIGNALS_SOURCES_H
#define SIGNALS_SOURCES_H

#include "signals/graph.h"
#include "throng/keep.h"
#include "throng/series.h"

/* A time within the step that began at `since`. A source keeps to the piece that it had then. */
typedef struct {
    throng_time since, tick;
    double fraction; /* of a tick, beyond `tick` */
} moment;

enum { PIECE_POINTS = 5 };

/* A signal through one step, at evenly spaced times. */
typedef struct {
    throng_time from, to;
    double values[PIECE_POINTS];
    bool jumps; /* at its start */
} piece;

typedef struct history {
    throng_time delay;
    wire input;
    uint32_t owner;
    ARRAY_OF(piece) pieces;
    piece latest;     /* of the step under way, as far as it was last surveyed */
    size_t first;     /* those before it are spent */
    size_t next_jump; /* none before it is still to come out */
} history;

typedef enum {
    SOURCE_SINE,
    SOURCE_SQUARE,
    SOURCE_TRIANGLE,
    SOURCE_SAWTOOTH,
    SOURCE_SERIES,
    SOURCE_PAST,
    SOURCE_HAS_PAST /* 1 once the delay has passed */
} source_type;

typedef struct {
    source_type type;
    int order; /* of the derivative that it gives */
    double ticks_per_unit;
    throng_time period, shift, high; /* of a wave, which is high for so long if it is square */
    const throng_series *series;
    history *past;
    wire out;
} source;

double source_value(const source *from, moment when);
/* The first time after `since` at which a new piece begins, or THRONG_NEVER. */
throng_time source_next_break(const source *from, throng_time since);

/* The piece must start where the last one ended. False if memory runs out. */
bool history_append(history *past, piece added);
/* At that moment's time less the delay; 0 before the first piece. The rate is for each tick. */
double history_value(const history *past, moment when, int order);
throng_time history_next_break(const history *past, throng_time since);
/* A branch takes up the latest piece, and other restored runs do not. */
void history_keep(throng_archive *archive, history *past, bool branches);

#endif
