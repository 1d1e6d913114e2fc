/* The whole-number arithmetic of the salp model, which lets its carbon ledger balance exactly. */
#ifndef ECOLOGY_CARBON_H
#define ECOLOGY_CARBON_H

#include <stdint.h>

typedef int64_t nanograms;   /* of carbon */
typedef int64_t millionths;  /* a share or a chance */
typedef int64_t thousandths; /* a factor for temperature */
typedef int32_t millidays;   /* an age, which runs faster in warm water */

enum { THOUSAND = 1000, MILLION = 1000000 };

/* Why nothing overflows. The keys' ranges keep a body within 10^11 ng, a location's food within
 * 10^12 ng, a share of a body within 10^7 millionths, and a factor within 10^6 thousandths.
 * Reserves are never multiplied. No stock exceeds the carbon that has entered the sea, and a run
 * fails before its food supply passes MOST_CARBON, which leaves as much again for founders. */
#define MOST_FOOD INT64_C(1000000000000)
#define MOST_CARBON (INT64_C(1) << 62)

/* Amounts are never negative, so these two round down. */
static inline int64_t portion(int64_t amount, millionths share)
{
    return (int64_t)((uint64_t)(amount * share) / MILLION);
}

static inline int64_t scaled(int64_t amount, thousandths factor)
{
    return (int64_t)((uint64_t)(amount * factor) / THOUSAND);
}

static inline int64_t lesser(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t greater(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

#endif
