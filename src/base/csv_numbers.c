/* Writes numbers. Only one thread at a time uses a stream, so its lock is skipped. */
#include "base/csv_numbers.h"

#include "base/plain_numbers.h"

#include <float.h>
#include <math.h>

enum { MOST_DIGITS = 20 };

__extension__ typedef unsigned __int128 wide_product;

static void put_digits(FILE *file, uint64_t value, int fewest)
{
    char digits[MOST_DIGITS];
    int count = 0;
    for (; value || count < fewest; value /= 10)
        digits[count++] = (char)('0' + value % 10);
    while (count)
        putc_unlocked(digits[--count], file);
}

void csv_put_whole(FILE *file, int64_t value)
{
    if (value < 0)
        putc_unlocked('-', file);
    put_digits(file, value < 0 ? 0 - (uint64_t)value : (uint64_t)value, 1);
}

static void put_decimal(FILE *file, uint64_t digits, int decimals)
{
    char text[2 * MOST_DIGITS];
    char *const end = text + sizeof text, *start = end;
    for (; digits % 10 == 0; digits /= 10)
        decimals--;
    for (; digits || decimals >= 0; digits /= 10) {
        *--start = (char)('0' + digits % 10);
        if (--decimals == 0)
            *--start = '.';
    }
    fwrite_unlocked(start, 1, (size_t)(end - start), file);
}

/* What %g writes without an exponent, many times sooner. The value is `bits` / 2^shift, and
 * `scale` is the gap to the next double, in the units of `scaled`. All of it is exact. */
static void put_fraction(FILE *file, double positive)
{
    /* Most measures have few decimals. Of the numbers with 15 digits, only one reads back alike. */
    const int64_t millionths = positive < 1e8 ? (int64_t)(positive * 1e6 + 0.5) : 0;
    if ((double)millionths / 1e6 == positive) {
        put_decimal(file, (uint64_t)millionths, 6);
        return;
    }
    int exponent = 0, decimals = 0;
    const uint64_t bits = (uint64_t)ldexp(frexp(positive, &exponent), DBL_MANT_DIG);
    const int shift = DBL_MANT_DIG - exponent;
    const wide_product half = (wide_product)1 << (shift - 1);
    const wide_product fewest = (wide_product)UINT64_C(100000000000000) << shift;
    for (wide_product scale = 1, scaled = bits;; scale *= 10, scaled *= 10, decimals++) {
        if (scaled < fewest)
            continue;
        const wide_product rounded = (scaled + half - 1 + (scaled >> shift & 1)) >> shift;
        const wide_product back = rounded << shift;
        if (2 * (back > scaled ? back - scaled : scaled - back) < scale) {
            put_decimal(file, (uint64_t)rounded, decimals);
            return;
        }
    }
}

static bool is_whole(double value)
{
    return value == floor(value) && fabs(value) < 0x1p63;
}

bool csv_number_is_plain(double value)
{
    return is_whole(value) || (fabs(value) >= 1e-4 && fabs(value) < 1e15);
}

void csv_put_number(FILE *file, double value)
{
    if (is_whole(value)) {
        csv_put_whole(file, (int64_t)value);
        return;
    }
    if (csv_number_is_plain(value)) {
        if (value < 0)
            putc_unlocked('-', file);
        put_fraction(file, fabs(value));
        return;
    }
    plain_number printed = {""};
    for (int digits = DBL_DIG; isfinite(value) && digits <= DBL_DECIMAL_DIG; digits++) {
        printed = plain_number_of(value, digits);
        if (digits == DBL_DECIMAL_DIG || plain_number_read(printed.text, NULL) == value)
            break;
    }
    fputs_unlocked(printed.text, file);
}

void csv_put_time(FILE *file, throng_time ticks, throng_time ticks_per_unit)
{
    const uint64_t unit = (uint64_t)ticks_per_unit;
    uint64_t scale = 1;
    int decimals = 0;
    for (; scale < unit; scale *= 10)
        decimals++;
    csv_put_whole(file, ticks / ticks_per_unit);
    /* A tick is no finer than the last decimal, so this never rounds up to a whole unit. */
    uint64_t fraction =
        (uint64_t)(((wide_product)((uint64_t)ticks % unit) * scale + unit / 2) / unit);
    if (!fraction)
        return;
    for (; fraction % 10 == 0; fraction /= 10)
        decimals--;
    putc_unlocked('.', file);
    put_digits(file, fraction, decimals);
}
