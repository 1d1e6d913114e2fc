/* A graph without loops, laid out flat: batches of like operations over one array of values. */
#ifndef SIGNALS_PROGRAM_H
#define SIGNALS_PROGRAM_H

#include "signals/graph.h"

typedef struct {
    operation op;
    slot result;
    const slot *operands;
    uint32_t owner;
} switch_site;

typedef struct {
    /* Within a step only `smooth` is run: it leaves out the switches, and all that rests only on
     * them and on what is held. `driving` is the part of that which the rates need. */
    ARRAY_OF(batch) whole, smooth, driving;
    ARRAY_OF(switch_site) switches; /* those that may change within a step */
    slot *operands;
    double *blank; /* a frame with the constants in it */
    size_t frame_size;
    bool *flows;   /* of each slot: whether it may change within a step */
    slot *slot_of; /* each wire that is a leaf, or was asked for; states come first, in order */
} program;

/* Keeps only what `wanted` needs; its first so many are the rates. False if memory runs out; free
 * it all the same. */
bool program_make(program *made, graph *g, const wires *wanted, size_t rates);
void program_free(program *made);

#endif
