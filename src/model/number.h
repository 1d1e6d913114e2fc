/* Constants, kept as exact fractions for as long as they fit, so that a time becomes ticks without
 * passing through binary floating point. */
#ifndef MODEL_NUMBER_H
#define MODEL_NUMBER_H

#include "model/span.h"

#include <stdint.h>

__extension__ typedef __int128 wide_integer;

typedef struct {
    wide_integer top, bottom; /* in lowest terms; `bottom` is 0 if only `value` is known */
    double value;
} number;

number number_ratio(wide_integer top, wide_integer bottom);
number number_whole(int64_t value);
/* Exact if it is whole. */
number number_from(double value);
/* Takes a literal such as 12, .5 or 1e-3 from the start of the text, if there is one. */
bool number_take(span *text, number *literal);

number number_negate(number x);
number number_add(number x, number y);
number number_multiply(number x, number y);
number number_divide(number x, number y);
number number_raise(number x, int power);

bool number_is_whole(number x);
/* To the nearest whole number, halves going up. False if that is below 0 or not below INT64_MAX. */
bool number_round(number x, int64_t *rounded);

#endif
