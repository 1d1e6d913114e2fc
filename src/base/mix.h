/* The bit mixer behind names and tie-breaking: SplitMix64's, which is one-to-one. */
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

typedef struct {
    uint64_t high, low;
} wide_product;

/* GCC tends to spill a 128-bit value to the stack, which lengthens the chain of every draw. */
static inline wide_product multiply_wide(uint64_t one, uint64_t other)
{
    wide_product product;
#if defined(__x86_64__)
    __asm__("mulq %3" : "=d"(product.high), "=a"(product.low) : "%1"(one), "rm"(other) : "cc");
#else
    __extension__ const unsigned __int128 whole = (unsigned __int128)one * other;
    product = (wide_product){(uint64_t)(whole >> 64), (uint64_t)whole};
#endif
    return product;
}

/* Maps 64 uniform bits onto 0 .. bound - 1. The bias is below bound / 2^64. */
static inline uint64_t scale_bits(uint64_t bits, uint64_t bound)
{
    return multiply_wide(bits, bound).high;
}

#endif
