/* Writes cells. Only one thread at a time uses a stream, so its lock is skipped. */
#include "experiment/csv_cells.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DIGITS = 20, FIRST_NON_ASCII = 0x80 };

__extension__ typedef unsigned __int128 wide_product;

static bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < FIRST_NON_ASCII)
        text++;
    return !*text;
}

void csv_put_mark(FILE *file, const throng_model *model)
{
    const throng_section *any = throng_model_section(model, 0);
    bool plain = is_ascii(throng_sim_settings(throng_model_sim(model))->time_unit);
    for (size_t i = 0; plain && i < throng_model_section_count(model); i++)
        plain = is_ascii(throng_section_name(throng_model_section(model, i)));
    for (size_t i = 0; plain && i < throng_section_attribute_count(any); i++)
        plain = is_ascii(throng_section_attribute_name(any, i));
    if (!plain)
        fputs_unlocked("\uFEFF", file);
}

static bool would_be_computed(const char *text)
{
    if (*text < '0' || *text > '9')
        return *text && strchr("=+-@\t\r", *text);
    return !text[strspn(text, "0123456789.eE")];
}

void csv_put_text(FILE *file, const char *text)
{
    putc_unlocked('"', file);
    if (would_be_computed(text))
        putc_unlocked('\'', file);
    for (; *text; text++) {
        if (*text == '"')
            putc_unlocked('"', file);
        putc_unlocked(*text, file);
    }
    putc_unlocked('"', file);
}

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

void csv_put_number(FILE *file, double value)
{
    if (value == floor(value) && fabs(value) < 0x1p63) {
        csv_put_whole(file, (int64_t)value);
        return;
    }
    char text[32] = "";
    for (int digits = DBL_DIG; isfinite(value) && digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (digits == DBL_DECIMAL_DIG || strtod(text, NULL) == value)
            break;
    }
    fputs_unlocked(text, file);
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
