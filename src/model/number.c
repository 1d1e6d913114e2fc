/* Constants as exact fractions, which fall back to floating point when they overflow. */
#include "model/number.h"

#include <math.h>
#include <stdlib.h>

enum { EXACT_DIGITS = 36, LARGEST_EXPONENT = 100000 };

/* Leaves room to negate and double without overflow. */
static const wide_integer LARGEST = (wide_integer)1 << 124;

static wide_integer magnitude(wide_integer x)
{
    return x < 0 ? -x : x;
}

static wide_integer common_divisor(wide_integer x, wide_integer y)
{
    while (y) {
        const wide_integer rest = x % y;
        x = y;
        y = rest;
    }
    return magnitude(x);
}

static bool product_fits(wide_integer x, wide_integer y, wide_integer *product)
{
    if (x && magnitude(y) > INT32_MAX && magnitude(y) > LARGEST / magnitude(x))
        return false;
    if (y && magnitude(x) > INT32_MAX && magnitude(x) > LARGEST / magnitude(y))
        return false;
    *product = x * y;
    return true;
}

static number inexact(double value)
{
    return (number){.value = value};
}

number number_ratio(wide_integer top, wide_integer bottom)
{
    if (!bottom)
        return inexact(NAN);
    if (bottom != 1) {
        const wide_integer divisor = common_divisor(top, bottom) * (bottom < 0 ? -1 : 1);
        top /= divisor;
        bottom /= divisor;
    }
    /* One division of exact doubles rounds correctly, so 0.1 is the 0.1 that C has. */
    const bool small = magnitude(top) <= (int64_t)1 << 53 && bottom <= (int64_t)1 << 53;
    const double value = small ? (double)(int64_t)top / (double)(int64_t)bottom
                               : (double)((long double)top / (long double)bottom);
    return magnitude(top) > LARGEST ? inexact(value) : (number){top, bottom, value};
}

number number_whole(int64_t value)
{
    return (number){value, 1, (double)value};
}

number number_from(double value)
{
    if (fabs(value) < 0x1p100 && value == floor(value))
        return (number){(wide_integer)value, 1, value};
    return inexact(value);
}

/* The digits of a literal, as significand * 10^exponent. */
typedef struct {
    wide_integer significand;
    int digits, exponent;
} decimal;

static void append_digits(decimal *literal, span digits, bool fraction)
{
    for (size_t i = 0; i < digits.length; i++) {
        if (literal->digits < EXACT_DIGITS) {
            literal->significand = 10 * literal->significand + (digits.start[i] - '0');
            literal->digits += literal->significand != 0;
            literal->exponent -= fraction;
        } else {
            literal->exponent += !fraction;
        }
    }
}

static int take_exponent(span *text)
{
    if (ascii_lower(span_at(*text, 0)) != 'e')
        return 0;
    const char sign = span_at(*text, 1);
    const span digits = span_digits(span_after(*text, sign == '-' || sign == '+' ? 2 : 1));
    if (!digits.length)
        return 0;
    *text = span_between(span_end(digits), span_end(*text));
    int exponent = 0;
    for (size_t i = 0; i < digits.length && exponent < LARGEST_EXPONENT; i++)
        exponent = 10 * exponent + (digits.start[i] - '0');
    return sign == '-' ? -exponent : exponent;
}

static number value_of(decimal literal)
{
    if (!literal.significand)
        return number_whole(0);
    if (abs(literal.exponent) <= EXACT_DIGITS) {
        wide_integer scale = 1;
        for (int i = abs(literal.exponent); i > 0; i--)
            scale *= 10;
        if (literal.exponent < 0)
            return number_ratio(literal.significand, scale);
        if (product_fits(literal.significand, scale, &scale))
            return number_ratio(scale, 1);
    }
    return inexact((double)((long double)literal.significand * powl(10, literal.exponent)));
}

bool number_take(span *text, number *literal)
{
    const span whole = span_digits(*text);
    const bool point = span_at(*text, whole.length) == '.';
    const span fraction = span_digits(span_after(*text, whole.length + point));
    if (!whole.length && !fraction.length)
        return false;
    *text = span_between(span_end(fraction), span_end(*text));
    decimal digits = {0};
    append_digits(&digits, whole, false);
    append_digits(&digits, fraction, true);
    digits.exponent += take_exponent(text);
    *literal = value_of(digits);
    return true;
}

number number_negate(number x)
{
    return (number){-x.top, x.bottom, 0 - x.value};
}

number number_add(number x, number y)
{
    if (x.bottom && y.bottom) {
        const wide_integer shared = common_divisor(x.bottom, y.bottom);
        wide_integer left = 0;
        wide_integer right = 0;
        wide_integer bottom = 0;
        if (product_fits(x.top, y.bottom / shared, &left) &&
            product_fits(y.top, x.bottom / shared, &right) &&
            product_fits(x.bottom, y.bottom / shared, &bottom))
            return number_ratio(left + right, bottom);
    }
    return inexact(x.value + y.value);
}

number number_multiply(number x, number y)
{
    if (y.top == 1 && y.bottom == 1)
        return x;
    if (x.bottom && y.bottom) {
        const wide_integer one = common_divisor(x.top, y.bottom);
        const wide_integer other = common_divisor(y.top, x.bottom);
        wide_integer top = 0;
        wide_integer bottom = 0;
        if (product_fits(x.top / one, y.top / other, &top) &&
            product_fits(x.bottom / other, y.bottom / one, &bottom))
            return number_ratio(top, bottom);
    }
    return inexact(x.value * y.value);
}

number number_divide(number x, number y)
{
    if (x.bottom && y.bottom && y.top)
        return number_multiply(x, number_ratio(y.bottom, y.top));
    return inexact(x.value / y.value);
}

number number_raise(number x, int power)
{
    number result = number_whole(1);
    for (int i = abs(power); i > 0; i--)
        result = power > 0 ? number_multiply(result, x) : number_divide(result, x);
    return result;
}

bool number_is_whole(number x)
{
    return x.bottom == 1;
}

bool number_round(number x, int64_t *rounded)
{
    if (!(x.value >= 0 && x.value <= 0x1p63))
        return false;
    const wide_integer nearest =
        x.bottom ? (2 * x.top + x.bottom) / (2 * x.bottom) : (wide_integer)round(x.value);
    if (nearest >= INT64_MAX)
        return false;
    *rounded = (int64_t)nearest;
    return true;
}
