/* A sum of up to 2^31 finite doubles that does not depend on their order. It starts zeroed. */
#ifndef BASE_EXACT_SUM_H
#define BASE_EXACT_SUM_H

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { FRACTION_BITS = 52, EXPONENTS = 2048, EXPONENTS_A_BIN = 32, LOWEST_BIT_BELOW_ONE = 1075 };

/* Each bin holds the significands of a range of exponents, as one whole number. */
typedef struct {
    __extension__ __int128 bins[EXPONENTS / EXPONENTS_A_BIN];
} exact_sum;

static inline void exact_sum_add(exact_sum *sum, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    const unsigned written = bits >> FRACTION_BITS & (EXPONENTS - 1);
    const unsigned exponent = written + !written;
    const int64_t significand = (int64_t)(bits & ((UINT64_C(1) << FRACTION_BITS) - 1)) |
                                (int64_t)(written != 0) << FRACTION_BITS;
    sum->bins[exponent / EXPONENTS_A_BIN] +=
        __extension__(__int128)(value < 0 ? -significand : significand) *
        (INT64_C(1) << exponent % EXPONENTS_A_BIN);
}

static inline double exact_sum_total(const exact_sum *sum)
{
    double total = 0;
    for (int bin = 0; bin < EXPONENTS / EXPONENTS_A_BIN; bin++)
        if (sum->bins[bin])
            total += ldexp((double)sum->bins[bin], bin * EXPONENTS_A_BIN - LOWEST_BIT_BELOW_ONE);
    return total;
}

#endif
