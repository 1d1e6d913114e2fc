/* Random streams, keyed by identity so that adding one changes no other. */
#ifndef THRONG_RANDOM_H
#define THRONG_RANDOM_H

#include "throng/base.h"

THRONG_BEGIN_API

typedef struct {
    uint64_t state;
} throng_stream;

throng_key throng_key_of_name(uint64_t seed, const char *name);
throng_key throng_key_of_child(throng_key parent, uint64_t rank);
throng_stream throng_stream_from(throng_key key);

uint64_t throng_draw_bits(throng_stream *stream);
/* Uniform on 0 .. bound - 1. */
uint64_t throng_draw_below(throng_stream *stream, uint64_t bound);
/* Uniform on [0, 1). */
double throng_draw_unit(throng_stream *stream);
bool throng_draw_chance(throng_stream *stream, double probability);

/* A probability made ready for many draws; 0 is never. */
typedef uint64_t throng_odds;
throng_odds throng_odds_of(double probability);
bool throng_draw_odds(throng_stream *stream, throng_odds odds);

/* Mean 1. */
double throng_draw_exponential(throng_stream *stream);

THRONG_END_API

#endif
