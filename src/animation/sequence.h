/* Cues, which come in the simulation's order and time, and the sequences that show them, which have
 * animation time: seconds of display, from any origin. */
#ifndef ANIMATION_SEQUENCE_H
#define ANIMATION_SEQUENCE_H

#include "throng/watch.h"

enum { MAX_VIAS = 4 };

/* The stations that an item passed, or turned away from, since it last stopped. */
typedef struct {
    uint32_t nodes[MAX_VIAS];
    uint32_t count;
} via_list;

typedef enum { CUE_EVENT, CUE_KEYFRAME, CUE_MESSAGE } cue_type;

typedef struct {
    cue_type type;
    throng_event event; /* of the other types, only its time is set */
    via_list vias;
    bool was_blocked;
    throng_keyframe *keyframe;
    const char *message;
} cue;

typedef enum {
    SEQUENCE_INSTANTANEOUS,
    SEQUENCE_BINDING,       /* a move to the next station, during which the model's clock stands */
    SEQUENCE_RIGHT_BOUNDED, /* an arrival, which starts early and lands on its instant */
    SEQUENCE_LEFT_BOUNDED,  /* a move to a sink, a fall, or a move that there is no time to bind */
    SEQUENCE_TWO_SIDE,      /* a straight stretch of travel on paths, from keyframe to keyframe */
    SEQUENCE_UNBOUNDED      /* a message */
} sequence_kind;

/* In seconds. What lasts no time is instantaneous. */
typedef struct {
    double arrival, move, departure, message;
} sequence_durations;

typedef struct {
    cue shows;
    sequence_kind kind;
    double start, end;
    double instant;                     /* when the displayed state changes */
    const throng_keyframe *right_bound; /* of a two-side bounded one, unless it was cut short */
} sequence;

#endif
