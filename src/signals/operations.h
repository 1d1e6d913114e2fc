/* The operations that all blocks are made of, and what each computes. NAN stands for "no value". */
#ifndef SIGNALS_OPERATIONS_H
#define SIGNALS_OPERATIONS_H

#include <stddef.h>
#include <stdint.h>

/* Each row is a name, how many operands it has, and its value from the operands a, b, c and d. */
/* clang-format off */
#define OPERATIONS(ROW)                                                                            \
    ROW(COPY, 1, a)                                                                                \
    ROW(ADD, 2, a + b)                                                                             \
    ROW(SUBTRACT, 2, a - b)                                                                        \
    ROW(MULTIPLY, 2, a * b)                                                                        \
    ROW(DIVIDE, 2, a / b)                                                                          \
    ROW(SELECT, 3, isnan(a) ? a : a != 0 ? b : c)                                                  \
    ROW(AND, 2, a == 0 || b == 0 ? 0 : isunordered(a, b) ? NAN : 1)                                \
    ROW(OR, 2, islessgreater(a, 0) || islessgreater(b, 0) ? 1 : isunordered(a, b) ? NAN : 0)       \
    ROW(POWER, 2, isunordered(a, b) ? NAN : pow(a, b))                                             \
    ROW(ATAN2, 2, atan2(a, b))                                                                     \
    ROW(SQRT, 1, sqrt(a))                                                                          \
    ROW(EXP, 1, exp(a))                                                                            \
    ROW(LOG, 1, log(a))                                                                            \
    ROW(LOG10, 1, log10(a))                                                                        \
    ROW(LOG2, 1, log2(a))                                                                          \
    ROW(SIN, 1, sin(a))                                                                            \
    ROW(COS, 1, cos(a))                                                                            \
    ROW(TAN, 1, tan(a))                                                                            \
    ROW(ASIN, 1, asin(a))                                                                          \
    ROW(ACOS, 1, acos(a))                                                                          \
    ROW(ATAN, 1, atan(a))                                                                          \
    ROW(TANH, 1, tanh(a))                                                                          \
    /* Element a of the table that starts at b. */                                                 \
    ROW(LOOK_UP, 2, isnan(a) ? a : tables[(size_t)(a + b)])                                        \
    /* Switches, which keep their values through a step, and end it where they would change. */    \
    ROW(IS_NEGATIVE, 1, isnan(a) ? a : a < 0)                                                      \
    ROW(FLOOR, 1, floor(a))                                                                        \
    /* How many of the c rising numbers of the table at b are at most a. */                        \
    ROW(SEGMENT, 3, isnan(a) ? a : (double)count_up_to(a, tables + (size_t)b, (size_t)c))          \
    /* Pairs and triples of the first few, with the same roundings. Only programs have them. */    \
    ROW(MULTIPLY_ADD, 3, a * b + c)                                                                \
    ROW(MULTIPLY_SUBTRACT, 3, a * b - c)                                                           \
    ROW(SUBTRACT_PRODUCT, 3, c - a * b)                                                            \
    ROW(SCALE_DIFFERENCE, 3, (a - b) * c)                                                          \
    ROW(DIVIDE_DIFFERENCE, 3, (a - b) / c)                                                         \
    ROW(ADD_THREE, 3, a + b + c)                                                                   \
    ROW(ADD_PRODUCTS, 4, a * b + c * d)                                                            \
    ROW(SUBTRACT_PRODUCTS, 4, a * b - c * d)

#define OPERATION_NAME(name, arity, value) OP_##name,
typedef enum {
    /* Leaves, in the order in which a frame holds them. */
    OP_STATE, /* integrated */
    OP_HELD,  /* changed only at instants */
    OP_SOURCE,
    OP_NOW,
    OP_CONSTANT,
    OP_SLOPE, /* its operand's rate of change, until that has been worked out */
    OPERATIONS(OPERATION_NAME)
    OP_COUNT
} operation;
/* clang-format on */

enum { MOST_OPERANDS = 4 };

/* A place in a frame, which is an array with one value for each operation of a program. */
typedef uint32_t slot;

/* Operations of one kind, none of which reads another. Their results lie side by side. */
typedef struct {
    operation op;
    slot first;
    uint32_t count;
    const slot *operands; /* of each in turn */
} batch;

size_t operation_arity(operation op);
void batches_run(const batch *batches, size_t count, const double *tables, double *frame);

#endif
