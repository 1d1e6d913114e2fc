/* The bit mixer behind keys and tie-breaking: SplitMix64's, which is one-to-one. */
#ifndef BASE_MIX_H
#define BASE_MIX_H

#include <stdint.h>

#define GOLDEN_STEP UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* Maps 64 uniform bits onto 0 .. bound - 1. The bias is below bound / 2^64. */
static inline uint64_t scale_bits(uint64_t bits, uint64_t bound)
{
    return (uint64_t)(__extension__(unsigned __int128) bits * bound >> 64);
}

#endif
