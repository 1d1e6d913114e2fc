/* The loops that carry out batches of operations. */
#include "signals/operations.h"

#include <math.h>

#define ARITY(name, arity, value) [OP_##name] = (arity),

size_t operation_arity(operation op)
{
    static const uint8_t arities[OP_COUNT] = {[OP_SLOPE] = 1, OPERATIONS(ARITY)};
    return arities[op];
}

static size_t count_up_to(double x, const double *rising, size_t count)
{
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        if (rising[middle] <= x)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

#define LOOP(name, arity, value)                                                                   \
    case OP_##name:                                                                                \
        _Pragma("GCC unroll 2") for (; result < end; result++, from += (arity))                    \
        {                                                                                          \
            const double a = frame[from[0]], b = frame[from[1 % (arity)]];                         \
            const double c = frame[from[2 % (arity)]], d = frame[from[3 % (arity)]];               \
            (void)b, (void)c, (void)d;                                                             \
            *result = (value);                                                                     \
        }                                                                                          \
        break;

/* NOLINTNEXTLINE(readability-function-cognitive-complexity,readability-function-size): a table */
void batches_run(const batch *batches, size_t count, const double *tables, double *frame)
{
    for (const batch *each = batches; count > 0; count--, each++) {
        const slot *from = each->operands;
        double *result = frame + each->first;
        const double *const end = result + each->count;
        switch (each->op) {
            OPERATIONS(LOOP)
        default:
            break;
        }
    }
}
